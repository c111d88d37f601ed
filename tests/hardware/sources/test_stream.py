"""Phone apps and small cameras, played by a loopback server."""

import base64
import hashlib
import io
import socket
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

import av
import numpy as np
import pytest
import trustme

from hardware.camera.reader import NoPicture
from hardware.camera.sources.address import parse_address
from hardware.camera.sources.stream import StreamSource
from tests.hardware.scenes import mat
from tests.hardware.waiting import until
from vision.pictures import decode_picture, encode_jpeg, encode_png

WIDE = mat(3)
TALL = np.rot90(WIDE).copy()
PART = b"--cut\r\nContent-Type: image/jpeg\r\n\r\n" + encode_jpeg(WIDE) + b"\r\n"


class App:
    """`answer` is called with each request. `time` is the clock of the sources that it opens."""

    def __init__(self, answer, tls=None):
        self.requests, self.time, self.done, self.sources = [], 0.0, threading.Event(), []
        app = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                app.requests.append(self.path)
                self.app = app
                with suppress(OSError):
                    answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls is not None:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.at = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def opened(self, address="http://AT/video"):
        self.sources.append(StreamSource(parse_address(address.replace("AT", self.at)), lambda: self.time))
        self.sources[-1].open()
        return self.sources[-1]

    def close(self):
        self.done.set()
        for source in self.sources:
            source.close()
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture
def app(closed_later):
    return lambda *arguments: closed_later(App(*arguments))


def reply(request, status, kind="text/plain", body=b"", **headers):
    request.send_response(status)
    for name, value in {"Content-Type": kind, **headers}.items():
        request.send_header(name.replace("_", "-"), value)
    request.end_headers()
    request.wfile.write(body)


def stream(request, body=PART, kind="multipart/x-mixed-replace; boundary=cut"):
    reply(request, 200, kind, body)
    request.app.done.wait()


def picture_from(source):
    image = until(source.read).image
    return decode_picture(image) if isinstance(image, bytes) else image()


def shows(source, picture=WIDE):
    seen = picture_from(source)
    return seen.shape == picture.shape and np.abs(seen.astype(int) - picture).mean() < 4


def error_of(source):
    with pytest.raises(NoPicture) as failure:
        until(source.read)
    return str(failure.value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("multipart/x-mixed-replace; boundary=cut", PART),
        ("multipart/x-mixed-replace; boundary=cut", PART.removeprefix(b"--cut\r\n")),
        ("multipart/x-mixed-replace;boundary=other", PART.replace(b"jpeg", b"jpeg;size=1\r\nContent-Length: 9")),
        ("application/octet-stream", PART),
        ("video/x-motion-jpeg", encode_jpeg(WIDE)),
    ],
    ids=["tidy", "no first boundary", "wrong boundary and length", "no type", "bare pictures"],
)
def test_a_picture_shows_without_waiting_for_the_next(app, kind, body):
    assert shows(app(lambda request: stream(request, body, kind)).opened())


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "encode"), [("image/jpeg", encode_jpeg), ("image/png", encode_png)])
def test_a_snapshot_address_is_asked_again_and_again(app, kind, encode):
    pictures = [WIDE]
    source = app(lambda request: reply(request, 200, kind, encode(pictures[-1]))).opened("AT/shot")
    assert shows(source)
    pictures.append(TALL)
    until(lambda: shows(source, TALL))


def test_a_second_jpeg_behind_a_snapshot_is_not_shown(app):
    body = encode_jpeg(WIDE) + encode_jpeg(TALL)
    source = app(lambda request: reply(request, 200, "image/jpeg", body, Content_Length=len(body))).opened()
    assert [shows(source) for _ in range(3)] == [True] * 3


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::urllib3.exceptions.InsecureRequestWarning")
def test_a_self_made_certificate_is_accepted(app):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("phone").configure_cert(tls)
    phone = app(stream, tls)
    assert shows(phone.opened("https://AT/video"))
    assert "https://" in error_of(phone.opened("http://AT/video"))
    assert "http://" in error_of(app(stream).opened("https://AT/video"))


def h264(*pictures):
    """MPEG-TS in which each picture lasts a second."""
    file = io.BytesIO()
    for second, picture in enumerate(pictures):
        with av.open(file, "w", format="mpegts") as container:
            video = container.add_stream("libx264", 10, {"preset": "ultrafast", "tune": "zerolatency"})
            video.height, video.width = picture.shape[:2]
            for number in range(10):
                frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
                frame.pts = second * 10 + number
                container.mux(video.encode(frame))
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["mjpeg", "h264"])
def test_a_turn_to_upright_keeps_its_shape_a_backlog_is_skipped_and_a_proxy_is_ignored(app, monkeypatch, kind):
    proxy = app(stream)
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
        monkeypatch.setenv(name, f"http://{proxy.at}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    sent = (PART * 50 + encode_jpeg(TALL),) if kind == "mjpeg" else (h264(WIDE, TALL, TALL), "video/mp2t")
    source = app(lambda request: stream(request, *sent)).opened()
    until(lambda: shows(source, TALL))
    assert proxy.requests == []


@pytest.mark.slow
def test_a_late_first_picture_is_waited_for_but_not_a_stream_that_has_stopped(app):
    woken = threading.Event()
    phone = app(lambda request: woken.wait(60) and stream(request))
    source = phone.opened()
    phone.time = 9
    assert source.read() is None
    woken.set()
    assert shows(source)
    phone.time += 4
    assert "has stopped" in error_of(source)


def test_a_camera_that_never_sends_a_picture_is_given_up_on(app):
    phone = app(lambda request: stream(request, b""))
    source = phone.opened()
    phone.time = 12
    assert "unlock the phone" in error_of(source)


def guarded(password, scheme="Basic"):
    def md5(*parts):
        return hashlib.md5(":".join(parts).encode()).hexdigest()

    def answer(request):
        kind, _, proof = request.headers.get("Authorization", "").partition(" ")
        right = base64.b64encode(f"pat:{password}".encode()).decode()
        if kind == "Digest":
            proof = parse_keqv_list(parse_http_list(proof))["response"]
            right = md5(md5("pat", "cam", password), "n", md5("GET", request.path))
        if (kind, proof) == (scheme, right):
            return stream(request)
        return reply(request, 401, WWW_Authenticate=f'{scheme} realm="cam", nonce="n"')

    return answer


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["Basic", "Digest"])
@pytest.mark.parametrize(("password", "typed"), [("a#b/@é?", "a#b/@é?"), ("a#b", "a%23b"), ("a%23b", "a%23b")])
def test_a_password_works_as_typed_or_escaped(app, scheme, password, typed):
    phone = app(guarded(password, scheme))
    source = phone.opened(f"pat:{typed}@AT/video")
    assert shows(source)
    assert source.name == f"Network camera {phone.at}"


def test_a_wrong_password_is_named_and_not_tried_again_for_a_minute(app):
    phone = app(guarded("right"))
    assert "asks for a name and password" in error_of(phone.opened())
    source = phone.opened("http://pat:wrong@AT/video")
    assert error_of(source) == f"{phone.at} refuses that name or password; check both in its app."
    with pytest.raises(NoPicture, match="password"):
        source.open()
    phone.time = 61
    source.open()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "front"),
    [
        ("/cam.mjpg", {"status": 200, "kind": "text/html", "body": b"<img src=logo.jpg><IMG SRC='cam.mjpg'>"}),
        ("/video", {"status": 200, "kind": "text/html", "body": b"<script></script>"}),
        ("/stream", {"status": 404}),
        ("/moved", {"status": 302, "Location": "/moved"}),
    ],
)
def test_an_address_without_its_path_finds_the_stream(app, path, front):
    def answer(request):
        if request.path == "/logo.jpg":
            return reply(request, 200, "image/jpeg", encode_jpeg(TALL))
        return stream(request) if request.path == path else reply(request, **front)

    assert shows(app(answer).opened("AT"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": 200, "kind": "text/html", "body": b"<p>Busy"}, "web page"),
        ({"status": 200, "kind": "application/json", "body": b'{"ok": 1}'}, "other than video"),
        ({"status": 200, "kind": "image/png", "body": b"oops"}, "not a picture"),
        ({"status": 404}, "no stream at that path"),
        ({"status": 403}, "forbids"),
        ({"status": 503}, "error 503"),
        ({"status": 302, "Location": "/video"}, "keeps redirecting"),
    ],
)
def test_what_is_no_stream_is_named(app, answer, cause):
    assert cause in error_of(app(lambda request: reply(request, **answer)).opened())


def test_no_redirect_or_page_leads_to_another_host(app):
    other = app(stream)
    elsewhere = f"http://{other.at}/video".replace("127.0.0.1", "localhost")
    assert "another host" in error_of(app(lambda request: reply(request, 302, Location=elsewhere)).opened())
    page = f"<img src='{elsewhere}'>".encode()
    assert "web page" in error_of(app(lambda request: reply(request, 200, "text/html", page)).opened())
    assert other.requests == []


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_an_app_that_is_not_running_is_named_without_the_password(closed_later, scheme):
    unheard = closed_later(socket.socket())
    unheard.bind(("127.0.0.1", 0))
    source = closed_later(StreamSource(parse_address(f"{scheme}://pat:hush@127.0.0.1:{unheard.getsockname()[1]}/v")))
    source.open()
    error = error_of(source)
    assert "start the stream in its app" in error
    assert "hush" not in error
