"""Files on offer, such as a recap or the printed targets. Each has a key of its own, which opens nothing else."""

import re
import secrets
from dataclasses import dataclass
from urllib.parse import quote

from aiohttp import hdrs, web

from ui.controller.sharing import new_key

MOST_FILES = 8


@dataclass(frozen=True)
class _File:
    key: str
    name: str
    data: bytes
    content_type: str


class Downloads:
    """The latest few stay on offer until sharing stops."""

    def __init__(self) -> None:
        self._files: tuple[_File, ...] = ()

    def offer(self, name: str, data: bytes, content_type: str) -> str:
        """Returns the path of its link."""
        same = (file for file in self._files if (file.name, file.data) == (name, data))
        file = next(same, None) or _File(new_key(), name, data, content_type)
        self._files = (*(other for other in self._files if other is not file), file)[-MOST_FILES:]
        return f"/file/{file.key}"

    async def send(self, request: web.Request) -> web.Response:
        key = ascii(request.match_info["file"])
        file = next((file for file in self._files if secrets.compare_digest(ascii(file.key), key)), None)
        if file is None:
            raise web.HTTPNotFound(text="This file is no longer on offer. Ask the kiosk for it again.")
        name = re.sub(r'[\x00-\x1f\\/:*?"<>|]', "_", file.name)
        disposition = f"attachment; filename*=UTF-8''{quote(name, errors='replace')}"
        headers = {hdrs.CONTENT_TYPE: file.content_type, hdrs.CONTENT_DISPOSITION: disposition}
        return web.Response(body=file.data, headers=headers)
