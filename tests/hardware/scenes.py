"""Small drawn pictures of dice, and stand-ins for the cameras that would see them."""

import itertools
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from hardware.camera.reader import NoPicture, Source
from vision.pictures import encode_jpeg
from vision.synthetic.dice import paint_dice, scatter

WIDTH, HEIGHT = 480, 270
FRAME_S = 0.04
GRAINS = 7  # A prime, so that the frames which the camera passes on do not all get the same mark.


def mat(*faces, seed=0, box=(40, 30, WIDTH - 40, HEIGHT - 30)):
    picture = np.full((HEIGHT, WIDTH, 3), (80, 120, 50), np.uint8)
    paint_dice(picture, scatter(faces, box, 36, np.random.default_rng(seed)))
    return picture


def write_video(path, pictures, rate=10):
    codec = cv2.VideoWriter.fourcc(*("mp4v" if path.suffix == ".mp4" else "MJPG"))
    writer = cv2.VideoWriter(str(path), codec, rate, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path


def grainy(picture, number):
    """A faint mark that differs from frame to frame, as sensor noise does."""
    marked = picture.copy()
    marked[:8, :8] += np.uint8(number % GRAINS)
    return marked


class Scripted(Source):
    """A camera that shows `picture`, or is unplugged while that is None. `shown` counts its frames."""

    name = "Scripted"
    fidgets = False

    def __init__(self, picture):
        self.picture, self.shown, self.threads = picture, 0, set()

    def open(self):
        self.threads.add(threading.current_thread())

    close = open

    def read(self):
        time.sleep(FRAME_S)
        if (picture := self.picture) is None:
            raise NoPicture("Pulled out.")
        self.shown += 1
        picture = grainy(picture, self.shown)
        if self.fidgets:
            picture[100:200, :16] = self.shown * 90 % 256
        return picture


class Phone:
    """A loopback MJPEG server, like a phone's camera app. `mode` is live, frozen, stalled or off."""

    def __init__(self, picture, frame_s=FRAME_S):
        self.picture, self.mode, self.closed = picture, "live", False
        self.sent, self._frame_s, self._encoded = 0, frame_s, (None, [])
        self._jpeg = encode_jpeg(picture)
        phone = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    phone._serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def _serve(self, request):
        if self.mode == "off":
            return
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        due = time.monotonic()
        for number in itertools.count():
            if self.closed or self.mode == "off":
                return
            if self.mode == "live":
                self._jpeg = self._jpegs(self.picture)[number % GRAINS]
            if self.mode != "stalled":
                part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n"
                request.wfile.write(part % (len(self._jpeg), self._jpeg))
                self.sent += 1
            due = max(due + self._frame_s, time.monotonic())
            time.sleep(max(0, due - time.monotonic()))

    def _jpegs(self, picture):
        if self._encoded[0] is not picture:
            self._encoded = picture, [encode_jpeg(grainy(picture, number)) for number in range(GRAINS)]
        return self._encoded[1]

    def close(self):
        self.closed = True
        self._server.shutdown()
        self._server.server_close()
