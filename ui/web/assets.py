"""The pages' own files, and the kiosk's colours, typeface, icons and sounds in forms that a browser can use."""

import io
from collections.abc import Callable
from functools import cache, partial
from importlib import resources
from pathlib import PurePath

from PIL import Image

from ui.art import theme
from ui.art.creatures import Looks, creature
from ui.art.icons import SKETCHES, icon
from ui.art.sounds import TUNES, wav

_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".wav": "audio/wav",
}
_COLOURS = ("CREAM", "INK", "SOFT_INK", "WHITE", "DOUGH", "GREEN", "YELLOW", "ORANGE", "PINK", "PURPLE", "BLUE", "GREY")


def exists(name: str) -> bool:
    return name in _makers()


def content_type(name: str) -> str:
    return _CONTENT_TYPES[PurePath(name).suffix]


@cache
def contents(name: str) -> bytes:
    """Some take a moment to draw."""
    return _makers()[name]()


@cache
def _makers() -> dict[str, Callable[[], bytes]]:
    """Every name that is served, so that no part of a request ever becomes a path."""
    files = (file for file in resources.files("ui.web").joinpath("pages").iterdir() if file.is_file())
    makers: dict[str, Callable[[], bytes]] = {
        file.name: file.read_bytes for file in files if PurePath(file.name).suffix in _CONTENT_TYPES
    }
    makers |= {f"{name}.wav": partial(wav, name) for name in TUNES}
    makers |= {f"icon-{name}.png": partial(_png, partial(icon, name)) for name in SKETCHES}
    for seat in range(1, len(theme.SEAT_COLOURS) + 1):
        makers[f"creature-{seat}.png"] = partial(_png, partial(creature, Looks(seat, 4, (1, 1))))
    return makers | {
        "theme.css": _theme,
        "icon.png": makers["creature-1.png"],
        "fredoka.ttf": resources.files("font_fredoka_one").joinpath("files/FredokaOne-Regular.ttf").read_bytes,
    }


def _png(draw: Callable[[], Image.Image]) -> bytes:
    file = io.BytesIO()
    draw().save(file, "PNG")
    return file.getvalue()


def _theme() -> bytes:
    colours: dict[str, theme.Colour] = {name.lower().replace("_", "-"): getattr(theme, name) for name in _COLOURS}
    colours |= {f"pale-{name}": theme.pale(colour) for name, colour in colours.items()}
    for number, colour in enumerate(theme.SEAT_COLOURS, 1):
        colours |= {
            f"bright-seat-{number}": theme.blend(colour, theme.WHITE, 0.25),
            f"pale-seat-{number}": theme.pale(colour),
        }
    lines = "".join(f"  --{name}: #{bytes(colour).hex()};\n" for name, colour in colours.items())
    return f":root {{\n{lines}}}\n".encode()
