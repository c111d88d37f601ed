"""Why a network camera gives no picture, in the same words whichever protocol it speaks."""

import sys

from hardware.camera.reader import NoPicture
from hardware.camera.sources.address import Address

CONNECT_S = 4.0
FIRST_PICTURE_S = 10.0  # A phone's app starts its camera only once somebody connects.

STOPPED = "The stream has stopped; check the network, and that its app is running."


class LoginRefused(NoPicture):
    def __init__(self, address: Address) -> None:
        if address.user is None:
            example = f"{address.scheme}://NAME:PASSWORD@{address.location}/..."
            super().__init__(f"{address.location} asks for a name and password; give them as {example}")
        else:
            super().__init__(f"{address.location} refuses that name or password; check both in its app.")


def unknown_host(address: Address) -> NoPicture:
    return NoPicture(f"Nothing on this network is called {address.host}; use the numbers that the camera's app shows.")


def connection_refused(address: Address) -> NoPicture:
    port = "add its port, such as :8080" if address.port is None else "check the port"
    return NoPicture(f"{address.location} refuses the connection; start the stream in its app, and {port}.")


def unreachable(address: Address) -> NoPicture:
    mac = " Allow this app under Privacy & Security, Local Network." if sys.platform == "darwin" else ""
    advice = "check the address, and join both to one network that is not for guests"
    return NoPicture(f"{address.host} cannot be reached; {advice}.{mac}")


def no_such_path(address: Address) -> NoPicture:
    return NoPicture(f"{address.location} has no stream at that path; check the end of the address, often /video.")


def wrong_protocol(address: Address) -> NoPicture:
    others = " or ".join(f"{scheme}://" for scheme in ("http", "https", "rtsp") if scheme != address.scheme)
    return NoPicture(
        f"{address.location} does not answer in {address.scheme.upper()}; "
        f"restart its app, or begin the address with {others} if the app does."
    )


def silent(address: Address) -> NoPicture:
    return NoPicture(
        f"{address.location} sent no picture in {FIRST_PICTURE_S:.0f} s; "
        "unlock the phone, bring its app to the front, and close other viewers."
    )
