"""What every request must pass: its rate, its Host and Origin, and its link's key."""

import asyncio
import secrets
from collections.abc import Callable

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from ui.controller.sharing import Keys
from ui.web import limits

WRONG_KEY = "This link is wrong or has been renewed. Scan the code on the kiosk again."
TOO_FAST = "This device asks too much at once. Wait a moment and try again."

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'{socket}; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Guard:
    """Routes name their link and key in the path. `name` is the host name that was listened on, if any."""

    def __init__(self, keys: Callable[[], Keys], name: str) -> None:
        self._keys, self._name = keys, name
        # Requests with a key have buckets of their own, which a flood without one cannot empty.
        self._buckets = {link: limits.DeviceBuckets(limits.REQUESTS) for link in (*Keys.__struct_fields__, "open", "")}

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        link, key = request.match_info.get("link"), request.match_info.get("key", "")
        keyed = link is not None and secrets.compare_digest(ascii(key), ascii(getattr(self._keys(), link)))
        known = link is None and request.match_info.http_exception is None
        if not self._buckets[link if link and keyed else "open" if known else ""].allows(request.remote):
            raise web.HTTPTooManyRequests(text=TOO_FAST)
        if not self._is_own_host(request):
            raise web.HTTPForbidden(text="Clay Master answers only at its own address. Scan the code on the kiosk.")
        own_origin = f"{request.scheme}://{request.host}"
        if request.headers.get(hdrs.ORIGIN, own_origin) != own_origin:
            raise web.HTTPForbidden(text="Only Clay Master's own pages may use this link.")
        if link is not None and not keyed:
            raise web.HTTPForbidden(text=WRONG_KEY)
        if not (keyed or known):
            raise web.HTTPNotFound(text="This is Clay Master. To join, scan a code on the kiosk.")
        return await handler(request)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Safari before 15.4 does not count a WebSocket as 'self'.
        socket = f" ws://{request.host}" if self._is_own_host(request) else ""
        response.headers["Content-Security-Policy"] = _POLICY.format(socket=socket)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers[hdrs.SERVER] = "Clay Master"
        response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")

    def _is_own_host(self, request: web.Request) -> bool:
        """A foreign name that resolves to this computer must not make its pages somebody else's."""
        local = request.get_extra_info("sockname")
        if local is None:
            return False
        address = local[0].removeprefix("::ffff:")
        names = [f"[{address}]" if ":" in address else address, self._name]
        names += ["localhost"] if address in ("127.0.0.1", "::1") else []
        ports = [f":{local[1]}", *([""] if local[1] == (443 if request.secure else 80) else [])]
        return request.headers.get(hdrs.HOST, "").lower() in [name + port for name in names if name for port in ports]


async def read_body(request: web.Request, most_bytes: int, what: str) -> bytes:
    """Refuses at once what says that it is too large, and in time what never ends."""
    size = request.content_length
    if size is None:
        raise web.HTTPLengthRequired(text=f"{what} must say how large it is.")
    if size > most_bytes:
        raise web.HTTPRequestEntityTooLarge(most_bytes, size, text=f"{what} may have {most_bytes:,} bytes at most.")
    try:
        async with asyncio.timeout(limits.UPLOAD_S):
            return await request.content.readexactly(size)
    except (TimeoutError, asyncio.IncompleteReadError, ConnectionError):
        raise web.HTTPRequestTimeout(text=f"{what} did not arrive whole. Try again.") from None
