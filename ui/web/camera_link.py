"""The phone that is the camera. It posts each frame, as Safari refuses `wss:` under a clicked-through certificate."""

import asyncio
import hashlib
import logging
import time
from collections import deque
from dataclasses import dataclass
from typing import Annotated, TypeVar

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from ui.controller.sharing import PhoneSource
from ui.web import limits
from ui.web.guard import read_body
from ui.web.uploads import UnusablePicture, frame_size

Q = TypeVar("Q")

GONE_S = 3.0
"""After this long without a frame, another phone may take over."""
ADVICE_EVERY_S = 2.0
MOST_UPLOADS = 6

ASLEEP = "The camera phone is locked or shows another app; wake it, and it rejoins by itself."

log = logging.getLogger(__name__)

Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{4,32}\Z")]


class _Sender(Struct):
    """`phone` is the browser's secret, and `visit` one loading of the page, whose clock starts at 0."""

    phone: Id
    visit: Id


class _FrameQuery(_Sender):
    """`lens` is the camera's label. `time` is that of capture, and `age` how long encoding took, in seconds."""

    lens: Annotated[str, Meta(max_length=200)]
    time: Annotated[float, Meta(ge=0, le=1e9)]
    age: Annotated[float, Meta(ge=0, le=60)] = 0
    aiming: bool = False


class _Reply(Struct):
    advice: str = ""
    good: bool = True


@dataclass
class _Phone:
    last: _FrameQuery
    source: PhoneSource
    size: tuple[int, int]
    heard_s: float
    asleep: bool = False


class CameraLink:
    """The kiosk's thread uses `sending` and the two `take_` methods. The rest belongs to the server's."""

    def __init__(self) -> None:
        self._phone: _Phone | None = None
        self._sources: deque[PhoneSource] = deque(maxlen=1)
        self._news: deque[str] = deque(maxlen=4)
        self._uploads = 0
        self._reply = _Reply()
        self._advising: asyncio.Task[None] | None = None

    @property
    def sending(self) -> bool:
        phone = self._phone
        return phone is not None and not phone.asleep and time.monotonic() - phone.heard_s < GONE_S

    def take_source(self) -> PhoneSource | None:
        """A phone that has just asked to be the camera."""
        return self._sources.pop() if self._sources else None

    def take_news(self) -> list[str]:
        """Sentences for the host."""
        return [self._news.popleft() for _ in range(len(self._news))]

    async def frame(self, request: web.Request) -> web.Response:
        query = _query(request, _FrameQuery)
        self._must_be_free_for(query)
        if self._uploads >= MOST_UPLOADS:
            raise web.HTTPTooManyRequests(text="Too many frames are on their way at once.")
        self._uploads += 1
        try:
            jpeg = await read_body(request, limits.FRAME_BYTES, "A frame")
            size = frame_size(jpeg)
        except UnusablePicture as problem:
            raise web.HTTPBadRequest(text=str(problem)) from None
        finally:
            self._uploads -= 1
        self._must_be_free_for(query)
        self._take(query, jpeg, size)
        if query.aiming and (self._advising is None or self._advising.done()):
            self._advising = asyncio.create_task(self._advise(jpeg))
        return web.Response(body=msgspec.json.encode(self._reply), content_type="application/json")

    async def asleep(self, request: web.Request) -> web.Response:
        sender, phone = _query(request, _Sender), self._phone
        if phone is not None and (sender.phone, sender.visit) == (phone.last.phone, phone.last.visit):
            phone.asleep = True
            phone.source.interrupt(ASLEEP)
            self._news.append(ASLEEP)
        return web.Response(status=204)

    def _must_be_free_for(self, query: _FrameQuery) -> None:
        phone = self._phone
        if phone is not None and self.sending and (query.phone, query.visit) != (phone.last.phone, phone.last.visit):
            raise web.HTTPConflict(text="Another phone or page is the camera. Close that one, and this takes over.")
        if phone is not None and query.visit == phone.last.visit and not phone.source.in_use:
            raise web.HTTPConflict(text="The kiosk is using another camera. Reload this page to take over.")

    def _take(self, query: _FrameQuery, jpeg: bytes, size: tuple[int, int]) -> None:
        phone = self._phone
        same_visit = phone is not None and (query.visit, query.lens) == (phone.last.visit, phone.last.lens)
        if phone is not None and same_visit and query.time <= phone.last.time:
            return  # It was overtaken by a later frame.
        if news := self._change(query, size):
            self._news.append(news)
        source = phone.source if phone is not None and same_visit else PhoneSource(_identity(query))
        if not same_visit:
            self._sources.append(source)
        self._phone = _Phone(query, source, size, time.monotonic())
        source.put(jpeg, query.age, query.time)

    def _change(self, query: _FrameQuery, size: tuple[int, int]) -> str | None:
        phone = self._phone
        if phone is None or query.phone != phone.last.phone:
            return "A phone is now the camera."
        if query.lens != phone.last.lens:
            return "The camera phone has changed lens. Each lens needs its own Set up table."
        if size != phone.size and size[::-1] == phone.size:
            return "The camera phone has turned. To go on measuring, turn it back and lock its rotation."
        if size != phone.size:
            return f"The camera phone now sends {size[0]}x{size[1]} pictures, not {phone.size[0]}x{phone.size[1]}."
        return None if self.sending else "The camera phone is back."

    async def _advise(self, jpeg: bytes) -> None:
        def look() -> _Reply:
            from ui.web.aiming import advise  # It loads OpenCV and the dice reader.

            advice = advise(jpeg)
            return _Reply(advice.text, advice.good)

        try:
            self._reply = await asyncio.to_thread(look)
        except Exception:
            log.exception("The phone's aim could not be checked")
            self._reply = _Reply("The kiosk cannot look for dice; run `claymaster doctor` on it.", good=False)
        await asyncio.sleep(ADVICE_EVERY_S)


def _identity(query: _FrameQuery) -> str:
    """It is stored with calibrations, so it must not give the phone's secret away."""
    return hashlib.sha256(ascii((query.phone, query.lens)).encode()).hexdigest()[:6].upper()


def _query(request: web.Request, shape: type[Q]) -> Q:
    try:
        return msgspec.convert(dict(request.query), shape, strict=False)
    except msgspec.ValidationError as problem:
        raise web.HTTPBadRequest(text=f"That request is malformed ({problem}); reload the page.") from None
