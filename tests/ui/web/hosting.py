"""Sharing on loopback, stepped by the test's own thread whenever the test waits for a device."""

import asyncio
import io
import json
import secrets
import struct
import time

import aiohttp
from PIL import Image

from hardware.sensors.interface import Sensors
from ui.controller.app import Controller
from ui.web.addresses import Listen
from ui.web.sharing import Sharing

LOOPBACK = Listen("127.0.0.1", 0)
DEADLINE_S = 60


def finish(loop, awaitable, step=lambda: None):
    """Run a coroutine to its end, and `step` the kiosk meanwhile."""

    async def stepping():
        task = asyncio.ensure_future(asyncio.wait_for(awaitable, DEADLINE_S))
        while not task.done():
            step()
            await asyncio.wait([task], timeout=1 / 60)
        return task.result()

    return loop.run_until_complete(stepping())


def jpeg(size=(320, 240), colour="green", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG", **options)
    return file.getvalue()


def patches(update):
    """A picture for a tablet: its header, and each patch as its corner and image."""
    start = 4 + struct.unpack(">I", update[:4])[0]
    header, found = json.loads(update[4:start]), []
    for patch in header["patches"]:
        found.append(((patch["x"], patch["y"]), Image.open(io.BytesIO(update[start : start + patch["bytes"]]))))
        start += patch["bytes"]
    return header, found


class Socket:
    """A page's WebSocket. `heard` is all that it has read."""

    def __init__(self, site, socket):
        self.site, self.socket, self.heard = site, socket, []

    def send(self, **message):
        self.send_raw(json.dumps(message))

    def send_raw(self, text):
        self.site.finish(self.socket.send_str(text))

    def receive(self):
        """A picture's bytes, any other message as a dict, or the code with which the server closed."""
        message = self.site.finish(self.socket.receive())
        if message.type not in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
            return message.data if message.type is aiohttp.WSMsgType.CLOSE else self.socket.close_code
        self.heard.append(message.data)
        return message.data if isinstance(message.data, bytes) or message.data == "pong" else json.loads(message.data)

    def drain(self):
        """Whatever the server has sent in answer to all that went before."""
        messages = []
        for _ in range(2):
            self.send_raw("ping")
            messages += iter(self.receive, "pong")
            self.site.step()
        self.heard = [message for message in self.heard if message != "pong"]
        return messages


class Card(Socket):
    page = None

    def hear(self):
        """Bring `page` up to date, and return the refusals."""
        messages = self.drain()
        self.page = next((each for each in reversed(messages) if each["type"] == "card"), self.page)
        return [each["text"] for each in messages if each["type"] == "refused"]

    def command(self, kind, **fields):
        self.hear()
        self.send(type=kind, ticket=self.page["ticket"], **fields)
        return self.hear()

    def answer(self, *values):
        for value in values:
            assert self.command("answer", value=value) == []

    def create(self, power):
        self.answer("add", "done", power)
        assert self.command("do", action="send") == []
        self.answer("keep")


class Site:
    """A controller with sharing on. Each device has a loopback address of its own, 127.0.0.`device`."""

    def __init__(self, folder, sensors=None, sharing=None):
        self.sharing = sharing or Sharing(Controller(folder, sensors or Sensors()), LOOPBACK)
        self.controller = self.sharing._controller
        self.sharing.start()
        self.loop, self._sessions = asyncio.new_event_loop(), {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.sharing.close()
        for session in self._sessions.values():
            self.finish(session.close())
        self.loop.close()
        self.controller.close()

    @property
    def links(self):
        return self.sharing.links()

    def step(self):
        self.sharing.work()
        self.sharing.publish()

    def finish(self, awaitable):
        return finish(self.loop, awaitable, self.step)

    def until(self, condition):
        deadline = time.monotonic() + DEADLINE_S
        while not condition():
            assert time.monotonic() < deadline
            self.finish(asyncio.sleep(0.005))

    def session(self, device=1):
        async def opened():
            connector = aiohttp.TCPConnector(ssl=False, limit=0, local_addr=(f"127.0.0.{device}", 0))
            return aiohttp.ClientSession(connector=connector)

        if device not in self._sessions:
            self._sessions[device] = self.finish(opened())
        return self._sessions[device]

    def fetch(self, url, data=None, device=1, **options):
        """The response, with its body read into `content_bytes` and `words`."""
        session = self.session(device)

        async def fetched():
            async with session.request("GET" if data is None else "POST", url, data=data, **options) as response:
                response.content_bytes = await response.read()
                response.words = response.content_bytes.decode(errors="replace")
                return response

        return self.finish(fetched())

    def connect(self, link, kind=Socket, device=1, **options):
        return kind(self, self.finish(self.session(device).ws_connect(f"{self.links[link]}/socket", **options)))

    def card(self, name=None, token=None, device=1):
        card = self.connect("players", Card, device)
        card.token = token or secrets.token_hex(16)
        card.send(type="hello", token=card.token)
        assert card.hear() == []
        if name is not None:
            card.send(type="join", name=name)
            assert card.hear() == []
        return card

    def post_frame(self, picture, time_s, phone="aaaa", visit="bbbb", lens="Back", **query):
        query = {"phone": phone, "visit": visit, "lens": lens, "time": time_s, **query}
        return self.fetch(f"{self.links['camera']}/frame", picture, params=query)
