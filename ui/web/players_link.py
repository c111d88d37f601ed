"""The players' phones. The server's thread carries their messages, and the kiosk's thread acts on them."""

import asyncio
import base64
import hashlib
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import wait
from typing import Annotated

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Meta, Struct

from ui.controller.cards.cards import Cards
from ui.controller.cards.messages import CardCommand
from ui.web import limits
from ui.web.guard import TOO_FAST, read_body
from ui.web.sockets import PageSocket
from ui.web.uploads import UnusablePicture, portrait_from

TOKEN_HEADER = "X-Card-Token"
WORK_S = 0.02
"""How long the kiosk works for phones in one frame. Each has one command waiting at most, so all get their turn."""
SENDING_S = 0.01
MOST_PHOTOS_AT_ONCE = 12
MOST_PHOTOS_A_DEVICE = 4

_FAULT = "Something went wrong on the kiosk, and that did not count."

Token = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
Job = Callable[[Cards], str | None]
"""It gives the reason for a refusal, if any."""


class Hello(Struct, tag="hello", forbid_unknown_fields=True):
    """A phone's first message. `token` is a secret that it made up, by which it gets its seat back."""

    token: Token


class Portrait(Struct, tag="portrait"):
    """A data URL, or empty for none."""

    url: str


_DECODER: msgspec.json.Decoder[Hello | CardCommand] = msgspec.json.Decoder(Hello | CardCommand)


class _Phone:
    """Only the newest page and portrait wait in `outbox`, so a slow phone costs no memory."""

    def __init__(self, socket: PageSocket) -> None:
        self.socket = socket
        self.card: str | None = None
        self.page = self.portrait = b""
        self.outbox: dict[str, bytes] = {}
        self.news = asyncio.Event()

    def post(self, kind: str, message: bytes) -> None:
        self.outbox[kind] = message
        self.news.set()

    async def send(self) -> None:
        while True:
            await self.news.wait()
            self.news.clear()
            while self.outbox:
                await self.socket.send_frame(self.outbox.pop(next(iter(self.outbox))), WSMsgType.TEXT)


class PlayersLink:
    """`work` and `publish` are for the kiosk's thread, and the rest for the server's."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._phones: list[_Phone] = []
        self._greeted: list[_Phone] = []
        self._jobs: deque[tuple[Job, asyncio.Future[str | None]]] = deque()
        self._published = -1
        self._new_sockets, self._photos = limits.DeviceBuckets(limits.NEW_SOCKETS), limits.DeviceBuckets(limits.PHOTOS)
        self._uploading: list[str | None] = []
        self._decoding = asyncio.Lock()

    def work(self, cards: Cards) -> None:
        until_s = time.monotonic() + WORK_S
        while self._jobs and time.monotonic() < until_s:
            (job, done), outcome = self._jobs.popleft(), _FAULT
            try:
                outcome = job(cards) or ""
            finally:
                self._loop.call_soon_threadsafe(_settle, done, outcome or None)

    def publish(self, cards: Cards) -> None:
        """A phone is sent something only when its own page differs, so that not even the timing tells a secret."""
        if cards.revision == self._published:
            return
        self._published = cards.revision
        for phone in self._greeted:
            assert phone.card is not None
            page, portrait = msgspec.json.encode(cards.page(phone.card)), cards.portrait(phone.card)
            if page != phone.page:
                self._loop.call_soon_threadsafe(phone.post, "page", page)
            if portrait != phone.portrait:
                self._loop.call_soon_threadsafe(phone.post, "portrait", _portrait_message(portrait))
            phone.page, phone.portrait = page, portrait
        # While this thread went on to draw, the server's would wait for Python's lock at each phone in turn.
        wait([asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop)], SENDING_S)

    def cut_off(self) -> None:
        for phone in self._phones:
            phone.socket.cut_off()

    async def connect(self, request: web.Request) -> web.StreamResponse:
        own = sum(phone.socket.address == request.remote for phone in self._phones)
        if len(self._phones) >= limits.MOST_CARDS or own >= limits.MOST_CARDS_A_DEVICE:
            raise web.HTTPServiceUnavailable(text="Too many cards are open. Close this page wherever else it is open.")
        if not self._new_sockets.allows(request.remote):
            raise web.HTTPTooManyRequests(text=TOO_FAST)
        phone = _Phone(PageSocket(request, limits.CARD_MESSAGES))
        self._phones.append(phone)
        try:
            response = await phone.socket.open()
            async with phone.socket.sending(phone.send):
                async for message in phone.socket.messages(_DECODER):
                    if (refusal := await self._on_kiosk(self._job_for(phone, message))) is not None:
                        await phone.socket.refuse(refusal)
        finally:
            self._phones.remove(phone)
            self._jobs.append((lambda cards: self._part(cards, phone), self._loop.create_future()))
        return response

    async def photo(self, request: web.Request) -> web.Response:
        try:
            card = _card_of(msgspec.convert(request.headers.get(TOKEN_HEADER), Token))
        except msgspec.ValidationError:
            raise web.HTTPBadRequest(text="That photo does not say whose it is; reload the page.") from None
        crowded = len(self._uploading) >= MOST_PHOTOS_AT_ONCE
        if crowded or self._uploading.count(request.remote) >= MOST_PHOTOS_A_DEVICE:
            raise web.HTTPTooManyRequests(text="Other photos are on their way. Try again in a moment.")
        if not self._photos.allows(request.remote):
            raise web.HTTPTooManyRequests(text=TOO_FAST)
        self._uploading.append(request.remote)
        try:
            data = await read_body(request, limits.PHOTO_BYTES, "A photo")
            async with self._decoding:
                jpeg = await asyncio.to_thread(portrait_from, data)
        except UnusablePicture as problem:
            raise web.HTTPBadRequest(text=str(problem)) from None
        finally:
            self._uploading.remove(request.remote)
        if (refusal := await self._on_kiosk(lambda cards: cards.set_photo(card, jpeg))) is not None:
            raise web.HTTPConflict(text=refusal)
        return web.Response(status=204)

    def _on_kiosk(self, job: Job) -> asyncio.Future[str | None]:
        done: asyncio.Future[str | None] = self._loop.create_future()
        self._jobs.append((job, done))
        return done

    def _job_for(self, phone: _Phone, message: Hello | CardCommand) -> Job:
        def job(cards: Cards) -> str | None:
            if not isinstance(message, Hello):
                return "Say hello first; reload the page." if phone.card is None else cards.submit(phone.card, message)
            if phone.card is not None:
                return "This connection is a card already."
            phone.card = _card_of(message.token)
            self._greeted.append(phone)
            cards.connect(phone.card)
            return None

        return job

    def _part(self, cards: Cards, phone: _Phone) -> str | None:
        if phone.card is not None:
            self._greeted.remove(phone)
            cards.disconnect(phone.card)
        return None


def _card_of(token: str) -> str:
    """Only this is stored, so the save folder lets nobody pose as a phone."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def _settle(done: asyncio.Future[str | None], outcome: str | None) -> None:
    if not done.done():
        done.set_result(outcome)


def _portrait_message(picture: bytes) -> bytes:
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    url = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}" if picture else ""
    return msgspec.json.encode(Portrait(url))
