"""The tablet that is the kiosk: it gets the newest picture when it is ready, and sends back touches and keys."""

import asyncio
import itertools
import math
import time
from collections import deque
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from ui.web import limits
from ui.web.patches import Screenshot, changed_boxes, encode, is_faint
from ui.web.screen_messages import Download, Hush, Key, Say, Shown, Size, Sound, Touch
from ui.web.sockets import PageSocket

MOST_PIXELS = 2_400_000  # Beyond this a tablet looks no sharper from across a table, and every tap is slower.
MOST_PIXELS_IN_SOFTWARE = 1_050_000  # Without a graphics chip, drawing them is most of a tap.
SHORTEST_SIDE_PX = 320
LONGEST_SHAPE = 2.6
FAINT_BYTES_A_SECOND = 60_000

_DECODER: msgspec.json.Decoder[Size | Shown | Touch | Key] = msgspec.json.Decoder(Size | Shown | Touch | Key)


def layout_size(asked: Size, most_pixels: int = MOST_PIXELS) -> tuple[int, int]:
    """The size at which to draw the kiosk for a page of this size."""
    width, height = min(asked.width, asked.height * LONGEST_SHAPE), min(asked.height, asked.width * LONGEST_SHAPE)
    scale = max(min(1, math.sqrt(most_pixels / (width * height))), SHORTEST_SIDE_PX / min(width, height))
    return round(width * scale), round(height * scale)


class _Tablet:
    """`ready` while it has shown all that it was sent."""

    def __init__(self, number: int, socket: PageSocket) -> None:
        self.number, self.socket = number, socket
        self.size: Size | None = None
        self.ready = True
        self.fingers: set[int] = set()
        self.news = asyncio.Event()
        self.cues: asyncio.Queue[Sound | Say | Hush | Download] = asyncio.Queue(16)


class ScreenLink:
    """The kiosk's thread uses all but `connect` and `cut_off`, which belong to the server's."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.draws_in_software = False
        self._loop = loop
        self._tablets: tuple[_Tablet, ...] = ()
        self._numbers = itertools.count(1)
        self._newest: Screenshot | None = None
        self._input: deque[tuple[int, Touch | Key]] = deque(maxlen=256)

    @property
    def size(self) -> tuple[int, int] | None:
        """What the tablet that came last asks for, or None without one."""
        asked = next((tablet.size for tablet in reversed(self._tablets) if tablet.size is not None), None)
        most_pixels = MOST_PIXELS_IN_SOFTWARE if self.draws_in_software else MOST_PIXELS
        return None if asked is None else layout_size(asked, most_pixels)

    @property
    def tablets(self) -> int:
        return len(self._tablets)

    @property
    def wants_picture(self) -> bool:
        """Drawing faster than any tablet can show would be wasted."""
        return any(tablet.ready for tablet in self._tablets)

    def show(self, picture: Screenshot | None) -> None:
        """With None, the last picture is out of date, and is not for a tablet that comes later."""
        self._newest = picture
        for tablet in self._tablets:
            self._loop.call_soon_threadsafe(tablet.news.set)

    def cue(self, message: Sound | Say | Hush | Download) -> None:
        """For the tablet that came last, so that two do not speak at once."""
        for tablet in self._tablets[-1:]:
            self._loop.call_soon_threadsafe(_queue_cue, tablet, message)

    def take_input(self) -> list[tuple[int, Touch | Key]]:
        """Each with the number of its tablet."""
        return [self._input.popleft() for _ in range(len(self._input))]

    def cut_off(self) -> None:
        for tablet in self._tablets:
            tablet.socket.cut_off()

    async def connect(self, request: web.Request) -> web.StreamResponse:
        if len(self._tablets) >= limits.MOST_TABLETS:
            raise web.HTTPServiceUnavailable(text=f"{limits.MOST_TABLETS} tablets already show the kiosk; close one.")
        tablet = _Tablet(next(self._numbers), PageSocket(request, limits.SCREEN_MESSAGES))
        self._tablets += (tablet,)
        try:
            response = await tablet.socket.open()
            async with tablet.socket.sending(lambda: self._send_pictures(tablet), lambda: _send_cues(tablet)):
                async for message in tablet.socket.messages(_DECODER):
                    self._hear(tablet, message)
        finally:
            self._tablets = tuple(other for other in self._tablets if other is not tablet)
            self._input.extend((tablet.number, Touch("cancel", finger, 0, 0, 0)) for finger in tablet.fingers)
        return response

    def _hear(self, tablet: _Tablet, message: Size | Shown | Touch | Key) -> None:
        match message:
            case Size():
                tablet.size = message
                tablet.news.set()
            case Shown():
                tablet.ready = True
                tablet.news.set()
            case Touch(phase=phase, finger=finger):
                (tablet.fingers.add if phase == "down" else tablet.fingers.discard)(finger)
                self._input.append((tablet.number, message))
            case Key():
                self._input.append((tablet.number, message))

    async def _send_pictures(self, tablet: _Tablet) -> None:
        sent: Screenshot | None = None
        faint_due_s, patience_s = 0.0, None
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(tablet.news.wait(), patience_s)
            tablet.news.clear()
            picture, patience_s = self._newest, None
            if not tablet.ready or picture is None or picture is sent or picture.pixels.shape[::-1] != self.size:
                continue
            early_s = faint_due_s - time.monotonic()
            update = await asyncio.to_thread(_update, sent, picture, early_s > 0)
            if update is None:
                patience_s = early_s if early_s > 0 else None
                continue
            sent, tablet.ready = picture, False
            faint_due_s = time.monotonic() + len(update) / FAINT_BYTES_A_SECOND
            await tablet.socket.send_frame(update, WSMsgType.BINARY)


def _update(sent: Screenshot | None, picture: Screenshot, skip_faint: bool) -> bytes | None:
    boxes = changed_boxes(sent, picture)
    same = not boxes and sent is not None and sent.scene == picture.scene
    return None if same or (skip_faint and is_faint(sent, picture, boxes)) else encode(picture, boxes)


def _queue_cue(tablet: _Tablet, message: Sound | Say | Hush | Download) -> None:
    if tablet.cues.full():
        tablet.cues.get_nowait()
    tablet.cues.put_nowait(message)


async def _send_cues(tablet: _Tablet) -> None:
    while True:
        await tablet.socket.send(await tablet.cues.get())
