"""A network camera's address, read as people type it. Nothing here touches the network."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "udp", "tcp")
RTSP_PORTS = (554, 8554)
MAX_CHARACTERS = 2000

_HOST = r"\[[0-9a-f:.]+(?:%[\w.]+)?\]|[\w.-]+"
_LOCATION = re.compile(rf"(?P<host>{_HOST})(?::(?P<port>[0-9]*))?(?P<path>[/?].*)?", re.IGNORECASE)
# What can hardly be a file's name or a user's: an IP address, a name on the local network, or a host with a port.
_SURE_HOST = r"(?:[0-9]{1,3}(?:\.[0-9]{1,3}){3}|localhost|[\w.-]+\.local|\[[0-9a-f:.]+\])(?::[0-9]+)?"
_SURE_LOCATION = re.compile(rf"(?:{_SURE_HOST}|[\w.-]{{2,}}:[0-9]+)(?:[/?].*)?", re.IGNORECASE)
_SCHEME = re.compile(rf"(\w+)://|({'|'.join(SCHEMES)})(?::[/\\]*|//)", re.IGNORECASE)


class AddressError(Exception):
    """The message never repeats the address, which may hold a password."""


@dataclass(frozen=True)
class Address:
    """`user` and `password` are as they were typed. `path` includes the query."""

    scheme: str
    host: str
    port: int | None
    path: str = field(repr=False)
    user: str | None = field(default=None, repr=False)
    password: str = field(default="", repr=False)

    @property
    def location(self) -> str:
        """The host and port, which are all that may be shown: some cameras take a password in the path."""
        return self.host if self.port is None else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.location}{self.path}"

    @property
    def logins(self) -> list[tuple[str, str]]:
        """The user and password to try. `%23` usually stands for `#`, but may be meant as it is."""
        if self.user is None:
            return []
        return list(dict.fromkeys([(unquote(self.user), unquote(self.password)), (self.user, self.password)]))

    def url_with(self, login: tuple[str, str]) -> str:
        return f"{self.scheme}://{quote(login[0], safe='')}:{quote(login[1], safe='')}@{self.location}{self.path}"


def looks_like_address(text: str) -> bool:
    text = _trimmed(text)[:MAX_CHARACTERS]
    if "://" in text or _SCHEME.match(text) or _SURE_LOCATION.fullmatch(text):
        return True
    login, _, location = text.rpartition("@")
    return bool(re.match(r"[\w.@-]{2,}:\S", login) and _LOCATION.fullmatch(location))


def parse_address(text: str) -> Address:
    """With no scheme it is HTTP, or RTSP on that protocol's usual ports. Raises AddressError."""
    text = _trimmed(text)
    if len(text) > MAX_CHARACTERS:
        raise AddressError(f"A stream's address may have up to {MAX_CHARACTERS:,} characters; check it.")
    scheme = None
    if found := _SCHEME.match(text):
        scheme, text = (found[1] or found[2]).lower(), text[found.end() :]
    if scheme not in (None, *SCHEMES):
        raise AddressError(f"A stream's address must start with one of {', '.join(SCHEMES)}; check it.")
    login, rest = _split_login(text)
    if scheme == "udp" and re.match(":[0-9]", rest):  # udp://@:1234 listens on every interface.
        rest = "0.0.0.0" + rest
    location = _LOCATION.fullmatch(rest.partition("#")[0])
    if location is None:
        raise AddressError("A stream's address looks like http://192.168.1.20:8080/video; check it for slips.")
    port = int(location["port"]) if location["port"] else None
    if port is not None and not 0 < port < 65536:
        raise AddressError("The port in a stream's address, after the colon, runs from 1 to 65535; check it.")
    user, _, password = login.partition(":")
    scheme = scheme or ("rtsp" if port in RTSP_PORTS else "http")
    return Address(scheme, location["host"].lower(), port, location["path"] or "", user if login else None, password)


def _trimmed(text: str) -> str:
    return text.strip().strip("\"'<>").strip()


def _split_login(text: str) -> tuple[str, str]:
    """A password may hold any of `@ / ? #`, and a path may hold an `@`, so the split is where a host begins."""
    if "@" not in text or re.match(rf"(?:{_SURE_HOST}|[\w.-]+|[\w-]+\.[\w.-]+:[0-9]+)[/?]", text, re.IGNORECASE):
        return "", text
    marks = [found.start() for found in re.finditer("@", text)]
    at = next((mark for mark in marks if _SURE_LOCATION.fullmatch(text, mark + 1)), marks[-1])
    return text[:at], text[at + 1 :]
