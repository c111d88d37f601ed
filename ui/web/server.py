"""The web server, on a thread of its own, and what it serves at which path."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from aiohttp import hdrs, web
from aiohttp.http_exceptions import HttpProcessingError

from ui.controller.sharing import Keys, Link
from ui.web import assets, limits
from ui.web.camera_link import CameraLink
from ui.web.certificate import server_context
from ui.web.downloads import Downloads
from ui.web.guard import Guard
from ui.web.listening import Acceptor
from ui.web.players_link import PlayersLink
from ui.web.screen_link import ScreenLink

STOP_S = 5.0
WORKERS = 4  # For a tablet's picture, a photo, the camera's aim and an icon, so that none waits for another.

log = logging.getLogger(__name__)
# aiohttp would log a malformed request whole, key and all, as often as anybody cared to send one.
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


class WebServer:
    """Serves on two sockets that already listen, plain and secure, until it is stopped. It then closes them.

    `visited` says whether any device has opened a link.
    """

    def __init__(
        self, listeners: tuple[socket.socket, socket.socket], certificate: str, keys: Callable[[], Keys], name: str
    ) -> None:
        with ThreadPoolExecutor(1) as elsewhere:  # On Windows, a loop made on the main thread takes over its signals.
            self._loop = elsewhere.submit(asyncio.new_event_loop).result()
        self.screen, self.players, self.camera = ScreenLink(self._loop), PlayersLink(self._loop), CameraLink()
        self.downloads = Downloads()
        self.visited = False
        self._listeners = list(zip(listeners, (None, server_context(certificate)), strict=True))
        self._guard = Guard(keys, name)
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def cut_off(self, link: Link) -> None:
        """End the connections of a link's pages. The camera keeps none: each of its frames shows the key."""
        if link != "camera":
            self._loop.call_soon_threadsafe((self.screen if link == "screen" else self.players).cut_off)

    def stop(self) -> None:
        self.cut_off("screen")
        self.cut_off("players")
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(STOP_S)

    def _run(self) -> None:
        self._loop.set_default_executor(ThreadPoolExecutor(WORKERS, "web"))
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            logger=log,
            keepalive_timeout=limits.IDLE_S,
            lingering_time=2,
            shutdown_timeout=0.1,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server is not None
        acceptor = Acceptor(runner.server)
        accepting = [asyncio.create_task(acceptor.serve(*listener)) for listener in self._listeners]
        await self._stopping.wait()
        for task in accepting:
            task.cancel()
        await asyncio.wait(accepting)
        for listener, _ in self._listeners:
            listener.close()
        await runner.cleanup()
        acceptor.close()

    def _application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard.check])
        application.on_response_prepare.append(self._guard.add_headers)
        application.add_routes(
            [
                web.get("/{link:screen|players|camera}/{key}", self._page),
                web.get("/{link:screen}/{key}/socket", self.screen.connect),
                web.get("/{link:players}/{key}/socket", self.players.connect),
                web.post("/{link:players}/{key}/photo", self.players.photo),
                web.post("/{link:camera}/{key}/frame", self.camera.frame),
                web.post("/{link:camera}/{key}/asleep", self.camera.asleep),
                web.get("/file/{file}", self.downloads.send),
                web.get("/static/{name}", _static),
            ]
        )
        return application

    async def _page(self, request: web.Request) -> web.Response:
        link = request.match_info["link"]
        if request.secure != (link == "camera"):
            raise web.HTTPNotFound(text="That link is at another address. Scan its code on the kiosk.")
        self.visited = True
        return await _asset(f"{link}.html")


async def _static(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if not assets.exists(name) or name.endswith(".html"):
        raise web.HTTPNotFound(text="There is no such file.")
    response = await _asset(name)
    if name.endswith((".png", ".ttf", ".wav")):
        response.headers[hdrs.CACHE_CONTROL] = "max-age=86400"
    return response


async def _asset(name: str) -> web.Response:
    body = await asyncio.to_thread(assets.contents, name)
    response = web.Response(body=body, headers={hdrs.CONTENT_TYPE: assets.content_type(name)})
    response.force_close()  # A browser would keep six connections open for nothing.
    return response
