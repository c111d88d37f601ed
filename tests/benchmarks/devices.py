"""Tablets and phones in Chromium, beside the window and a stream. Run: python -m tests.benchmarks.devices"""

import argparse
import asyncio
import io
import itertools
import json
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import aiohttp
import numpy as np
from PIL import Image

from tests.conftest import SHARED_DATA
from tests.ui.web import films
from tests.ui.web.browsing import CHROMIUM, PHONE, Browser

FULL_HD = (1920, 1080)
TABLET = {"viewport": {"width": 1280, "height": 800}}
DENSE_TABLET = {"viewport": {"width": 1180, "height": 820}, "device_scale_factor": 2}
TURN = ("Small Claw", "pair/3/4", "face/1", "end")
FINGER_S = 0.1
EMPTY_S, REST_S = 3.5, 2.5  # The film repeats, and dice that are soon back just as they lay are no new throw.

# In the tablet's page: when a finger last lifted, when each new scene was painted, and how many bytes have come.
_INSTRUMENTS = """() => {
  const now = () => (performance.timeOrigin + performance.now()) / 1000, canvas = document.getElementById("kiosk");
  let scene = canvas.dataset.scene;
  window.seen = {lifted: 0, painted: [], bytes: 0, pictures: 0};
  addEventListener("pointerup", () => { seen.lifted = now(); seen.painted = [] }, true);
  new MutationObserver(() => {
    if (canvas.dataset.scene !== scene) requestAnimationFrame(() => seen.painted.push(now()));
    scene = canvas.dataset.scene;
  }).observe(canvas, {attributes: true});
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (!this.counted) this.addEventListener("message", ({data}) => {
      seen.bytes += data.byteLength ?? data.length;
      seen.pictures += typeof data !== "string";
    });
    this.counted = true;
    send.call(this, text);
  };
}"""


class App:
    """`device_host` in its own process."""

    def __init__(self, folder, mode):
        command = [sys.executable, "-m", "tests.benchmarks.device_host", str(folder / mode), mode]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __call__(self, *question):
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def begin(self, players):
        self("new_match")
        self("answer", *["add", "done", "speed", "keep"] * players, "start", "first/", *["clockwise"] * (players > 2))

    def close(self):
        self._process.communicate()


class Stream(ThreadingHTTPServer):
    """The film as a phone's camera app would stream it. `rested_s` is when its dice last came to rest."""

    daemon_threads = True

    def __init__(self, frames):
        stream = self
        self.rested_s, rest = 0.0, frames.index(frames[-1])

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                began = time.time()
                with suppress(OSError):
                    for number in itertools.count():
                        time.sleep(max(0, began + number / films.RATE - time.time()))
                        jpeg = frames[number % len(frames)]
                        stream.rested_s = time.time() if number % len(frames) == rest else stream.rested_s
                        self.wfile.write(b"--frame\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg))

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.serve_forever, daemon=True).start()


def spread(seconds):
    return f"{statistics.median(seconds) * 1000:.0f} ms, and {np.percentile(seconds, 95) * 1000:.0f} ms at p95"


def open_tablet(browser, links, device):
    page = browser.open(links["screen"], device)
    page.wait_for_selector("#kiosk[data-scene]:not([data-scene='0'])")
    page.evaluate(_INSTRUMENTS)
    return page


def taps(browser, window, served, links, device, turns):
    """The same taps on both, in turn, so that both meet the same load."""
    page, size = open_tablet(browser, links, device), device["viewport"]
    local, remote, finger = [], [], page.context.new_cdp_session(page.inner)
    for app in (window, served):
        app.begin(2)
    browser.pause(1)  # The kiosk ignores taps for a moment after it has changed by itself.
    for name in TURN * turns:
        browser.pause(0.2)
        local.append(window("tap", name, time.time()))
        x, y = served("place_of", name)
        browser.until(lambda: page.evaluate("kiosk.dataset.scene") == str(served("scene")))
        for kind, points in (("touchStart", [{"x": x * size["width"], "y": y * size["height"]}]), ("touchEnd", [])):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            browser.pause(FINGER_S)
        browser.pause(0.2)
        page.wait_for_function("() => seen.painted.length")
        remote.append(page.evaluate("seen.painted[0] - seen.lifted"))
    page.close()
    return local[len(TURN) :], remote[len(TURN) :]  # The first turn draws the art.


def still_film():
    """A mat under a noisy sensor."""
    mat, noise = films.drawn_mat(FULL_HD), np.random.default_rng(1)
    return [films.jpeg((mat + noise.normal(0, 5, mat.shape)).clip(0, 255).astype(np.uint8)) for _ in range(7)]


def traffic(browser, served, links, device, seconds):
    """Megabits a second: as sent, and if the whole picture went each time."""
    page = open_tablet(browser, links, device)
    browser.pause(7)
    before, began = page.evaluate("seen"), time.time()
    browser.pause(seconds)
    after, scale = page.evaluate("seen"), 8 / 1e6 / (time.time() - began)
    whole = served("whole_picture_bytes") * (after["pictures"] - before["pictures"])
    page.close()
    return (after["bytes"] - before["bytes"]) * scale, whole * scale


def frame_rate(browser, served, seconds):
    served("keep_frames", False)
    browser.pause(seconds)
    times = served("frame_times")
    return (len(times) - 1) / (times[-1] - times[0])


def rest_to_screen(browser, served, tablet, rested_s, throws):
    """Until the tablet has painted the question after the roll."""
    delays = []
    for _ in range(throws + 1):
        browser.pause(1)
        tablet.evaluate("seen.painted = []")
        tablet.wait_for_function("() => seen.painted.length", polling=100)
        painted_s = tablet.evaluate("seen.painted[0]")
        if served("purpose") != "to_hit":
            delays.append(painted_s - rested_s())
            served("answer", None)
    return delays[1:]  # The first loads the reader.


class Card:
    def __init__(self, socket):
        self.socket, self.page, self.changed = socket, {}, asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            if (page := json.loads(message.data))["type"] == "card":
                self.page = page
                self.changed.set()

    async def send(self, **message):
        """Seconds until its next page has come."""
        began, ticket = time.perf_counter(), self.page.get("ticket")
        await self.socket.send_json(message if message["type"] in ("hello", "join") else message | {"ticket": ticket})
        while self.page.get("ticket") == ticket:
            self.changed.clear()
            await self.changed.wait()
        return time.perf_counter() - began

    async def tap(self, start):
        buttons = (button for section in self.page["question"]["sections"] for button in section["buttons"])
        option = next(button["id"] for button in buttons if button["id"].startswith(start) and not button["barred"])
        return await self.send(type="answer", value=option)


async def ten_cards(served, url, turns):
    """Each builds with a photo. In each turn one attacks and misses, and the next reads its power. Gives the time of
    each tap, and the app's memory after each quarter of the match."""
    photo = io.BytesIO()
    Image.effect_noise((1024, 768), 40).convert("RGB").save(photo, "JPEG")
    served("new_match")
    async with aiohttp.ClientSession() as session:
        cards = []
        for number in range(10):
            card, token = Card(await session.ws_connect(f"{url}/socket")), secrets.token_hex(16)
            await card.send(type="hello", token=token)
            await card.send(type="join", name=f"Player {number}")
            for option in ("add", "done", "speed"):
                await card.tap(option)
            await session.post(f"{url}/photo", data=photo.getvalue(), headers={"X-Card-Token": token})
            await card.send(type="do", action="send")
            await card.tap("keep")
            cards.append(card)
        served("answer", "start", "first/", "clockwise")
        times, memory = [], []
        for turn in range(turns):
            card, following = cards[turn % 10], cards[(turn + 1) % 10]
            for player, step in (
                (card, "attack/"),
                (card, None),
                (following, "power/"),
                (following, "back"),
                (card, "end"),
            ):
                await asyncio.sleep(0.2)
                times.append(await (player.send(type="answer", value=[1, 2]) if step is None else player.tap(step)))
            if (turn + 1) % (turns // 4) == 0:
                memory.append(served("usage")[0])
        return times, memory


def measure_taps(browser, folder, served, links, size):
    with closing(App(folder, "window")) as window:
        for title, device in (("1280x800", TABLET), ("2360x1640", DENSE_TABLET)):
            local, remote = taps(browser, window, served, links, device, 1 + 4 * size)
            print(f"Tap to new picture, {len(local)} taps: window {spread(local)}; tablet of {title} {spread(remote)}")


def measure_traffic(browser, _folder, served, links, size):
    browser.film.write_bytes(b"".join(still_film()))
    served.begin(4)
    browser.open(links["camera"], PHONE)
    browser.until(lambda: served("sees"))
    for title, device in (("1280x800", TABLET), ("2360x1640", DENSE_TABLET)):
        sent, whole = traffic(browser, served, links, device, 4 * size)
        print(f"Traffic to a tablet of {title}, table still: {sent:.2f} Mbit/s; as whole pictures {whole:.2f} Mbit/s")
    print(f"Phone camera, noisy 1080p: {frame_rate(browser, served, 3 * size):.1f} frames a second")


def measure_camera(browser, _folder, served, links, size):
    frames = films.drawn_throw((5, 3), FULL_HD, EMPTY_S, REST_S)
    browser.film.write_bytes(b"".join(frames))
    served.begin(4)
    served("answer", "attack/")
    tablet = open_tablet(browser, links, TABLET)
    with Stream(frames) as stream:
        served("use_camera", f"http://127.0.0.1:{stream.server_port}/")
        local = rest_to_screen(browser, served, tablet, lambda: stream.rested_s, 3 * size)
        served("use_camera", None)
        stream.shutdown()
    served("keep_frames", True)
    origin_s = browser.open(links["camera"], PHONE).evaluate("performance.timeOrigin") / 1000
    phone = rest_to_screen(
        browser, served, tablet, lambda: origin_s + served("last_movement") + 1 / films.RATE, 3 * size
    )
    print(f"Rest to the tablet's screen, {len(phone)} throws: phone {spread(phone)}; local stream {spread(local)}")
    print(f"Of that, the browser took {spread(served('frame_ages'))} from capturing a frame to sending it")
    print(f"Phone camera, 1080p throws: {frame_rate(browser, served, 3 * size):.1f} frames a second")


def measure_cards(browser, _folder, served, links, size):
    browser.film.write_bytes(b"".join(still_film()))
    open_tablet(browser, links, TABLET)
    browser.open(links["camera"], PHONE)
    browser.until(lambda: served("sees"))
    times, memory = browser._loop.run_until_complete(ten_cards(served, links["players"], 48 * size))
    print(f"Tablet, camera and ten cards, {len(times)} taps: a card's tap is answered in {spread(times)}")
    print(f"The app's memory after each quarter: {', '.join(f'{each:.0f}' for each in memory)} MB")


def measure_videos(browser, _folder, served, links, _size):
    """The first throw of each real video, at its own pace."""
    folder = SHARED_DATA / "throws"
    for row in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()) if folder.is_dir() else ():
        faces, frames = row["throws"][0]["values"], films.filmed(folder / row["file"])
        browser.film.write_bytes(b"".join(frames))
        served("new_match", "claustrophobia")
        served("answer", "add/gnome", "done", "check", "check/c1/physical", len(faces))
        browser.open(links["camera"], PHONE)
        rate = frame_rate(browser, served, 3 + row["throws"][0]["rest_s"] + 2.5)
        print(f"{row['file']} from a phone at {rate:.1f} frames a second: {faces} was read as {served('first_roll')}")
        browser.put_away()


PARTS = {
    "taps": measure_taps,
    "traffic": measure_traffic,
    "camera": measure_camera,
    "videos": measure_videos,
    "cards": measure_cards,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--size", type=int, default=3, help="how long each part runs")
    arguments = parser.parse_args()
    if CHROMIUM is None:
        return "Chromium is not installed."
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = stack.enter_context(closing(Browser(folder)))
        for part in arguments.parts:
            with closing(App(folder / part, "serve")) as served:
                PARTS[part](browser, folder, served, served("links"), arguments.size)
                browser.put_away()
            print(f"  (load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
