"""Who is who: a seat's badge, and a portrait cut from the camera's picture."""

import io
from functools import lru_cache

from PIL import Image, ImageFilter, ImageOps

from rules.views import Seat
from ui.art import theme
from ui.art.creatures import badge
from ui.touch.widgets.basics import Label, Picture
from ui.touch.widgets.layout import Box, Element

_LONGEST_SIDE_PX = 512
_PORTRAIT_PX = 256
_RIM_PX = 14


class Badge(Element):
    """A seat's number on its shape and colour."""

    def __init__(self, seat: Seat | int) -> None:
        super().__init__()
        self._seat, self._colour = seat if isinstance(seat, int) else seat.number, theme.seat_colour(seat)

    def arrange(self, box: Box) -> None:
        box = box.holding(1)
        self.put(Picture(badge(self._seat, self._colour)), box)
        self.put(Label(str(self._seat), max(theme.SMALLEST, box.height / box.unit * 0.5)), box.part(0, 0.08, 1, 0.92))


@lru_cache(maxsize=16)
def portrait(data: bytes) -> Image.Image | None:
    """A cut-out with a white rim like a sticker's, so that it shows on a card of its own colour."""
    cut_out = photograph(data)
    if cut_out is None:
        return None
    cut_out = ImageOps.pad(cut_out, (_PORTRAIT_PX - 2 * _RIM_PX,) * 2)
    cut_out = ImageOps.expand(cut_out, _RIM_PX)
    rim = Image.new("RGB", cut_out.size, theme.WHITE)
    rim.putalpha(cut_out.getchannel("A").filter(ImageFilter.GaussianBlur(4)).point(lambda alpha: (alpha - 12) * 12))
    return Image.alpha_composite(rim, cut_out)


@lru_cache(maxsize=48)
def photograph(data: bytes) -> Image.Image | None:
    """A saved PNG or JPEG; None if there is none, or it is damaged."""
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > 16_000_000:
                return None
            image.thumbnail((_LONGEST_SIDE_PX, _LONGEST_SIDE_PX))
            return image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
