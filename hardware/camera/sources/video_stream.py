"""RTSP and other compressed video from the network, through PyAV.

OpenCV can open these too, but it hides why it failed, and stretches every frame to the size of the first.
"""

import socket
from collections.abc import Generator

import av
from av.container import InputContainer

from hardware.camera.reader import NoPicture
from hardware.camera.sources import stream_errors as errors
from hardware.camera.sources.address import Address

DEFAULT_PORTS = {"rtsp": 554, "rtsps": 322, "rtmp": 1935}
OPTIONS = {
    "rtsp_flags": "prefer_tcp",  # Lost UDP packets smear the picture.
    "tls_verify": "0",
    "http_proxy": "none",  # Anything but an http:// address overrides the environment's proxy with none.
    "analyzeduration": "500000",  # Microseconds. FFmpeg would otherwise study a stream for 5 s before its first frame.
    "fpsprobesize": "0",
}


def frames_from(address: Address) -> Generator[av.VideoFrame, None, None]:
    """Each frame as it comes, without end. Raises NoPicture."""
    with _open(address) as container:
        if not container.streams.video:
            raise NoPicture(f"{address.location} sends no video at that address; check the end of it.")
        try:
            for packet in container.demux(container.streams.video[0]):
                try:
                    yield from (frame for frame in packet.decode() if isinstance(frame, av.VideoFrame))
                except av.InvalidDataError:  # Joining between two key frames is normal.
                    continue
        except av.FFmpegError:
            pass
    raise NoPicture(errors.STOPPED)


def _demand_reachable(address: Address) -> None:
    """FFmpeg does not tell an unknown host from other faults, and on Windows takes a refusal for silence."""
    port = address.port or DEFAULT_PORTS[address.scheme]
    try:
        socket.create_connection((address.host.strip("[]"), port), errors.CONNECT_S).close()
    except (socket.gaierror, UnicodeError):
        raise errors.unknown_host(address) from None
    except ConnectionRefusedError:
        raise errors.connection_refused(address) from None
    except OSError:
        raise errors.unreachable(address) from None


def _open(address: Address) -> InputContainer:
    if address.scheme in DEFAULT_PORTS:
        _demand_reachable(address)
    for url in [address.url_with(login) for login in address.logins] or [address.url]:
        try:
            return av.open(url, options=OPTIONS, timeout=errors.FIRST_PICTURE_S)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            continue
        except av.FFmpegError as error:
            raise _explained(error, address) from None  # FFmpeg's own message holds the password.
    raise errors.LoginRefused(address)


def _explained(error: av.FFmpegError, address: Address) -> NoPicture:
    if isinstance(error, av.HTTPNotFoundError):
        return errors.no_such_path(address)
    if isinstance(error, ConnectionRefusedError):
        return errors.connection_refused(address)
    if isinstance(error, av.ExitError | TimeoutError):
        return errors.silent(address)
    if address.scheme.startswith("http"):
        return NoPicture(f"{address.location} sends something other than video there; check the end of the address.")
    return errors.wrong_protocol(address)
