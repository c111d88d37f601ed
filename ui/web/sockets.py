"""A page's WebSocket, under the limits on size and rate, with messages checked against their types."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from ui.web import limits
from ui.web.guard import TOO_FAST

M = TypeVar("M")

PING, PONG = "ping", "pong"
"""A page cannot send the protocol's own pings, and without any it learns of a lost network only after minutes."""


class Refusal(msgspec.Struct, tag="refused"):
    text: str


class PageSocket:
    def __init__(self, request: web.Request, rate: limits.Rate) -> None:
        self.address = request.remote
        self._request = request
        self._bucket = limits.TokenBucket(rate)
        self._socket = web.WebSocketResponse(
            timeout=1, heartbeat=limits.IDLE_S, compress=False, max_msg_size=limits.MESSAGE_BYTES
        )

    async def open(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        return self._socket

    async def messages(self, decoder: msgspec.json.Decoder[M]) -> AsyncIterator[M]:
        """A malformed message is refused and skipped. An oversized one or a flood ends the connection."""
        async for message in self._socket:
            if message.type is WSMsgType.ERROR:
                return
            if not self._bucket.allows():
                await self.refuse(TOO_FAST)
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=TOO_FAST.encode())
            elif message.data == PING:
                await self.send_text(PONG)
            else:
                try:
                    decoded = decoder.decode(message.data)
                except (ValueError, RecursionError) as problem:
                    await self.refuse(f"That message is malformed ({str(problem)[:200]}); reload the page.")
                else:
                    yield decoded

    @asynccontextmanager
    async def sending(self, *senders: Callable[[], Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
        """Run these beside the block, which reads."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(sender()) for sender in senders]
            yield
            for task in tasks:
                task.cancel()

    async def refuse(self, text: str) -> None:
        await self.send(Refusal(text))

    async def send(self, message: msgspec.Struct) -> None:
        await self.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)

    async def send_text(self, text: str) -> None:
        await self.send_frame(text.encode(), WSMsgType.TEXT)

    async def send_frame(self, data: bytes, kind: WSMsgType) -> None:
        """A device that takes nothing is cut off. It starts afresh when it reconnects."""
        try:
            with suppress(ConnectionError):
                async with asyncio.timeout(limits.IDLE_S):
                    await self._socket.send_frame(data, kind)
        except TimeoutError:
            self.cut_off()

    def cut_off(self) -> None:
        if self._request.transport is not None:
            self._request.transport.abort()
