"""Puts art on a canvas. Textures are kept, so a rebuilt screen uploads only what is new."""

import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from kivy.graphics import BorderImage, Color, Rectangle, opengl
from kivy.graphics.texture import Texture
from PIL import Image

from ui.art import clay
from ui.art.lettering import Align, lettered
from ui.art.theme import INK, Colour
from ui.touch.widgets.layout import Box

_SLAB_VARIANTS = 5


@dataclass(frozen=True, eq=False)
class _Held:
    """A picture as a cache key: equal only to itself, and kept alive for as long as its texture is."""

    image: Image.Image

    def __hash__(self) -> int:
        return id(self.image)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Held) and other.image is self.image


def tint(colour: Colour, opacity: float = 1, brightness: float = 1) -> Any:
    return Color(*(channel / 255 * brightness for channel in colour), opacity)


def flat(canvas: Any, box: Box, colour: Colour, opacity: float = 1) -> None:
    canvas.add(tint(colour, opacity))
    canvas.add(Rectangle(texture=_white(), pos=(box.x, box.y), size=(box.width, box.height)))


def slab(canvas: Any, box: Box, colour: Colour, seed: str = "", corner: float = 52, opacity: float = 1) -> None:
    """A pat of clay that fills the box. The same `seed` gives the same dents."""
    corner_px = min(corner * box.unit, box.width / 2, box.height / 2)
    bleed = corner_px * 0.07
    canvas.add(tint(colour, opacity, brightness=1 / clay.SLAB_FACE))
    canvas.add(
        BorderImage(
            texture=_texture_of(_Held(clay.slab(zlib.crc32(ascii(seed).encode()) % _SLAB_VARIANTS)), None),
            pos=(box.x - bleed, box.y - bleed * 2),
            size=(box.width + bleed * 2, box.height + bleed * 3),
            border=(clay.SLAB_CORNER_PX,) * 4,
            display_border=(corner_px,) * 4,
        )
    )


def thumbprint(canvas: Any, box: Box, opacity: float = 0.07) -> None:
    canvas.add(tint(INK, opacity))
    square = box.holding(1)
    texture = _texture_of(_Held(clay.thumbprint()), None)
    canvas.add(Rectangle(texture=texture, pos=(square.x, square.y), size=(square.width, square.height)))


def picture(canvas: Any, box: Box, image: Image.Image, opacity: float = 1) -> Box:
    """The picture as large as fits, and where it went."""
    box = box.holding(image.width / image.height)
    size = max(1, round(box.width)), max(1, round(box.height))
    canvas.add(Color(1, 1, 1, opacity))
    canvas.add(Rectangle(texture=_texture_of(_Held(image), size), pos=(round(box.x), round(box.y)), size=size))
    return box


def lines(canvas: Any, box: Box, text: tuple[str, ...], size_px: int, colour: Colour, align: Align) -> None:
    texture = _lettering(text, size_px, align)
    margin = size_px // 8 + 1
    x = box.x - margin + (box.width + 2 * margin - texture.width) * {"left": 0, "center": 0.5, "right": 1}[align]
    canvas.add(tint(colour))
    canvas.add(
        Rectangle(texture=texture, pos=(round(x), round(box.y + (box.height - texture.height) / 2)), size=texture.size)
    )


@lru_cache(maxsize=400)
def _lettering(text: tuple[str, ...], size_px: int, align: Align) -> Any:
    mask = lettered(text, size_px, align)
    white = Image.new("RGB", mask.size, "white")
    white.putalpha(mask)
    return _unscaled(white)


@lru_cache(maxsize=400)
def _texture_of(held: _Held, size: tuple[int, int] | None) -> Any:
    image = held.image.convert("RGBA")
    return _uploaded(image) if size is None else _unscaled(image.resize(size, Image.Resampling.BICUBIC))


@cache
def _white() -> Any:
    return _unscaled(Image.new("RGBA", (1, 1), "white"))


def _unscaled(image: Image.Image) -> Any:
    """A texture to draw pixel for pixel. Interpolating it is free on a graphics chip, but slow without one."""
    texture = _uploaded(image)
    if draws_in_software():
        texture.min_filter = texture.mag_filter = "nearest"
    return texture


@cache
def draws_in_software() -> bool:
    return b"llvmpipe" in opengl.glGetString(opengl.GL_RENDERER)


def _uploaded(image: Image.Image) -> Any:
    texture = Texture.create(size=image.size, colorfmt="rgba")
    texture.blit_buffer(image.tobytes("raw", "RGBA", 0, -1), colorfmt="rgba")
    return texture
