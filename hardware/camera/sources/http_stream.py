"""Pictures over HTTP: an MJPEG stream, or a snapshot address that is asked again and again."""

import re
import socket
import ssl
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from hardware.camera.reader import NoPicture
from hardware.camera.sources import stream_errors as errors
from hardware.camera.sources.address import Address
from hardware.camera.sources.mjpeg import MAX_JPEG_BYTES, START, JpegSplitter, StreamedJpeg
from vision.pictures import PictureError, decode_picture, encode_jpeg

SNAPSHOT_S = 1 / 15
READ_BYTES = 1 << 18
MAX_PAGE_BYTES = 1 << 18
MAX_REDIRECTS = 5
MAX_LINKS = 4
# Where IP Webcam and DroidCam, uStreamer and ESP32 sketches, and mjpg-streamer keep their streams.
USUAL_PATHS = ("/video", "/stream", "/?action=stream")

urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)


class NotJpeg(Exception):
    """The address serves some other kind of video."""


def jpegs_from(address: Address) -> Generator[StreamedJpeg, None, None]:
    """Each picture as it comes, without end. Raises NoPicture, or NotJpeg before the first."""
    with closing(_Client(address)) as client:
        try:
            response = client.open()
            while True:
                asked = time.monotonic()
                with response:
                    yield from _pictures_in(response, address)
                time.sleep(max(0.0, asked + SNAPSHOT_S - time.monotonic()))
                response = client.checked(client.get(response.url))
        except (requests.RequestException, urllib3.exceptions.HTTPError, OSError, UnicodeError) as error:
            raise _explained(error, address) from None


class _Client:
    """Talks to the named host and to no other, whatever a redirect, a page or a proxy setting says."""

    def __init__(self, address: Address) -> None:
        self._address, self._logins = address, iter(address.logins)
        self._session = requests.Session()
        # Nobody vouches for a phone's certificate: each app makes its own.
        self._session.trust_env = self._session.verify = False

    def close(self) -> None:
        self._session.close()

    def open(self) -> requests.Response:
        """The stream at the address, or else the one that its page shows or that lies in a usual place."""
        response = self.get(self._address.url)
        is_page = response.ok and _content_type(response) in ("text/html", "application/xhtml+xml")
        if not is_page and not (response.status_code == 404 and self._address.path in ("", "/")):
            return self.checked(response)
        with response:
            page = response.raw.read(MAX_PAGE_BYTES, decode_content=True).decode(errors="replace")
        for link in dict.fromkeys([*_stream_links(page), *USUAL_PATHS]):
            if (url := self._on_this_host(response.url, link)) is not None:
                candidate = self.get(url)
                if candidate.ok and _content_type(candidate).startswith("multipart/"):
                    return candidate
                candidate.close()
        if not is_page:
            raise errors.no_such_path(self._address)
        raise NoPicture(
            f"{self._address.location} gives a web page there, not a stream; use the video address that its app shows, "
            "and close other viewers."
        )

    def get(self, url: str) -> requests.Response:
        for _ in range(MAX_REDIRECTS + len(self._address.logins) + 1):
            timeouts = errors.CONNECT_S, errors.FIRST_PICTURE_S
            response = self._session.get(url, stream=True, timeout=timeouts, allow_redirects=False)
            if response.status_code == 401:
                response.close()
                self._log_in(response.headers.get("WWW-Authenticate", ""))
            elif response.is_redirect:
                response.close()
                if (target := self._on_this_host(url, response.headers["Location"])) is None:
                    raise NoPicture(f"{self._address.location} redirects to another host; give that one's address.")
                url = target
            else:
                return response
        raise NoPicture(f"{self._address.location} keeps redirecting; give the address of the stream itself.")

    def checked(self, response: requests.Response) -> requests.Response:
        if response.ok:
            return response
        response.close()
        location, status = self._address.location, response.status_code
        if status == 403:
            raise NoPicture(f"{location} forbids access; check the name and password, and allow viewers in its app.")
        if status == 404:
            raise errors.no_such_path(self._address)
        if status == 400:  # What many HTTPS servers say to plain HTTP.
            raise errors.wrong_protocol(self._address)
        raise NoPicture(f"{location} answers with HTTP error {status}; close other viewers, or restart its app.")

    def _log_in(self, challenge: str) -> None:
        if (login := next(self._logins, None)) is None:
            raise errors.LoginRefused(self._address)
        user, password = login
        if "digest" in challenge.lower():
            self._session.auth = HTTPDigestAuth(user, password)
        else:
            self._session.auth = HTTPBasicAuth(user.encode(), password.encode())

    def _on_this_host(self, base: str, link: str) -> str | None:
        try:
            url = urljoin(base, link)
            parts = urlsplit(url)
        except ValueError:
            return None
        same = parts.hostname == self._address.host.strip("[]") and "@" not in parts.netloc
        return url if same and parts.scheme in ("http", "https") else None


def _content_type(response: requests.Response) -> str:
    return response.headers.get("Content-Type", "").partition(";")[0].strip().lower()


def _stream_links(page: str) -> list[str]:
    links: list[str] = []

    class Images(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            source = dict(attrs).get("src") or ""
            if tag == "img" and source and not re.search(r"\.(png|gif|svg|ico)$", source, re.IGNORECASE):
                links.append(source)

    Images().feed(page)
    return links[:MAX_LINKS]


def _pictures_in(response: requests.Response, address: Address) -> Iterator[StreamedJpeg]:
    """Returns at the end of a snapshot, and raises at the end of a stream."""
    kind, splitter, count = _content_type(response), JpegSplitter(), 0
    data = response.raw.read(len(START), decode_content=True)
    # A photograph may carry further JPEGs, such as a map of its highlights, so one of a stated length is taken whole.
    if kind.startswith("image/") and (data != START or "Content-Length" in response.headers):
        snapshot = data + response.raw.read(MAX_JPEG_BYTES, decode_content=True)
        yield StreamedJpeg(snapshot) if data == START else _converted(snapshot, address)
        return
    if data != START and not kind.startswith("multipart/") and not data.lstrip().startswith(b"-"):
        raise NotJpeg
    while data:
        for picture in splitter.feed(data):
            count += 1
            yield picture
        data = response.raw.read1(READ_BYTES, decode_content=True)
    if count != 1:
        raise NoPicture(errors.STOPPED)


def _converted(encoded: bytes, address: Address) -> StreamedJpeg:
    try:
        return StreamedJpeg(encode_jpeg(decode_picture(encoded, f"What {address.location} sends"), quality=95))
    except PictureError as error:
        raise NoPicture(str(error)) from None


def _explained(error: BaseException, address: Address) -> NoPicture:
    causes: list[BaseException] = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) is not None:
        causes.append(cause)

    def because(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in causes)

    if because(socket.gaierror, requests.exceptions.InvalidURL, urllib3.exceptions.LocationParseError):
        return errors.unknown_host(address)
    if because(ConnectionRefusedError):
        return errors.connection_refused(address)
    if because(urllib3.exceptions.ConnectTimeoutError):
        return errors.unreachable(address)
    if because(urllib3.exceptions.ReadTimeoutError):
        return errors.silent(address)
    if because(ssl.SSLError, requests.ConnectionError):
        return errors.wrong_protocol(address)
    return NoPicture(errors.STOPPED)
