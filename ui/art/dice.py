"""Dice as the screen shows them."""

from functools import lru_cache

from PIL import Image

from ui.art.clay import Shape, blank, press
from ui.art.lettering import lettered
from ui.art.theme import INK, WHITE, Colour

DIE_PX = 160

_CORNERS = ((30, 29), (70, 69), (70, 29), (30, 69))
_PIPS = {
    1: ((50, 49),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (50, 49)),
    4: _CORNERS,
    5: (*_CORNERS, (50, 49)),
    6: tuple((x, y) for x in (31, 69) for y in (27, 49, 71)),
}


@lru_cache(maxsize=128)
def die(face: int | None, sides: int = 6, colour: Colour = WHITE) -> Image.Image:
    """Pips on a d6 and a numeral on any other; with no face, a question mark."""
    picture, body = blank(DIE_PX), Shape(DIE_PX)
    if sides == 6:
        body.block(6, 5, 88, 88, 21)
    else:
        body.sheet([(50, 6), (92, 40), (88, 66), (50, 91), (12, 66), (8, 40)])
    press(picture, body.mask(), colour, 6)
    if face is not None and sides == 6:
        pips = Shape(DIE_PX)
        for x, y in _PIPS[face]:
            pips.ball(x, y, 12 if face == 1 else 8.6)
        picture.paste(INK, mask=pips.mask())
    else:
        mark = lettered(("?" if face is None else str(face),), DIE_PX // 2)
        picture.paste(INK, ((DIE_PX - mark.width) // 2, (DIE_PX - mark.height) // 2), mark)
    return picture
