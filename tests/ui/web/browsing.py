"""A real browser on loopback. Whenever a test waits for it, the kiosk takes its frames on the same thread."""

import asyncio
import inspect
import shutil
import time
from pathlib import Path

from playwright.async_api import async_playwright

from tests.ui.web.hosting import DEADLINE_S, finish

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True}
WIDE, UPRIGHT = ({"viewport": {"width": width, "height": height}} for width, height in ((960, 600), (600, 960)))

# Playwright itself turns off background networking, updates and sync. The first of these lets no name resolve.
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--use-fake-ui-for-media-stream",
    "--use-fake-device-for-media-stream",
)

# Where a card's button is once it takes taps, and the card's ticket. Playwright's own waiting draws many frames.
_PLACE = """(selector) => {
  const button = document.querySelector(`body:not(.settling) ${selector}`);
  if (!button) return null;
  button.scrollIntoView({block: "center"});
  const {x, y, width, height} = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2, document.body.dataset.ticket];
}"""


class Blocking:
    """One of Playwright's objects, whose calls wait for their results."""

    def __init__(self, browser, inner):
        self._browser, self.inner = browser, inner

    def __getattr__(self, name):
        found = getattr(self.inner, name)
        return (
            (lambda *given, **named: self._wrapped(found(*given, **named))) if callable(found) else self._wrapped(found)
        )

    def _wrapped(self, result):
        result = self._browser.finish(result) if inspect.isawaitable(result) else result
        return Blocking(self._browser, result) if type(result).__module__.startswith("playwright") else result


class Browser:
    """Each page is a device of its own. `step` is what the kiosk does in a frame, and `film` is the camera."""

    def __init__(self, folder):
        self.step = lambda: None
        self.film = Path(folder) / "camera.mjpeg"
        self.complaints = []
        self._devices = []
        self._loop = asyncio.new_event_loop()
        self._playwright = Blocking(self, self.finish(async_playwright().start()))
        flags = [*_FLAGS, f"--use-file-for-fake-video-capture={self.film}"]
        self._browser = self._playwright.chromium.launch(executable_path=CHROMIUM, args=flags)

    def finish(self, awaitable):
        return finish(self._loop, awaitable, lambda: self.step())

    def pause(self, seconds):
        self.finish(asyncio.sleep(seconds))

    def until(self, condition, describe=lambda: ""):
        deadline = time.monotonic() + DEADLINE_S
        while not condition():
            assert time.monotonic() < deadline, f"still waiting: {describe()} {self.complaints}"
            self.pause(0.015)

    def open(self, url, device):
        context = self._browser.new_context(has_touch=True, ignore_https_errors=True, **device)
        self._devices.append(context)
        page = context.new_page()
        page.set_default_timeout(DEADLINE_S * 1000)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.complaints.append(line.text))
        page.goto(url)
        return page

    def put_away(self):
        """Close every page, and return the script errors and breaches of the content policy that they had."""
        self.step = lambda: None
        while self._devices:
            self._devices.pop().close()
        complaints, self.complaints = self.complaints, []
        return complaints

    def close(self):
        self._browser.close()
        self._playwright.stop()
        self._loop.close()


class CardPage:
    """A player's phone."""

    def __init__(self, browser, url, name):
        self.browser, self.page = browser, browser.open(url, PHONE)
        self.page.fill("#name", name)
        self.page.press("#name", "Enter")
        self.reads(name)

    @property
    def text(self):
        return self.page.inner_text("body")

    @property
    def question(self):
        return self.page.inner_text("#question")

    def reads(self, words):
        self.page.wait_for_function("(words) => document.body.innerText.includes(words)", arg=words, polling=50)

    def press(self, selector):
        """With a finger, and wait for the kiosk's answer."""
        ticket = self._touch(selector)
        self.page.wait_for_function("(ticket) => document.body.dataset.ticket !== ticket", arg=ticket, polling=50)

    def tap(self, *options):
        """By id, or by the start of one if it ends in a slash."""
        for option in options:
            self.press(f'[data-option{"^" * option.endswith("/")}="{option}"]:not([aria-disabled])')

    def type(self, text):
        self.page.fill("#question input", text)
        self.press("#question [type=submit]")

    def pick_power(self, power):
        self._touch(f'[data-fold="{power}"] summary')
        self.tap(power)

    def photograph(self, jpeg):
        self.page.set_input_files("#photo-file", {"name": "clay.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
        self.page.wait_for_selector('#portrait[src^="data:"]')

    def roll(self, *faces):
        for face in faces[:-1]:
            self._touch(f".faces :nth-child({face})")
        self.press(f".faces :nth-child({faces[-1]})")

    def _touch(self, selector):
        x, y, ticket = self.page.wait_for_function(_PLACE, arg=selector, polling=50).json_value()
        self.page.touchscreen.tap(x, y)
        return ticket
