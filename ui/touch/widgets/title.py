"""Big words rolled out of clay."""

from functools import cache

from PIL import Image

from ui.art.clay import press
from ui.art.lettering import lettered, width
from ui.art.sketch import CLAYS
from ui.touch.widgets.basics import Picture

_SIZE_PX = 170
_COLOURS = ("red", "orange", "green", "blue", "purple", "pink", "teal")


class Title(Picture):
    """A line for each word, and a colour for each letter."""

    def __init__(self, *words: str) -> None:
        super().__init__(_rolled(words))


@cache
def _rolled(words: tuple[str, ...]) -> Image.Image:
    widest = max(map(width, words)) * 1.06 + 0.5
    picture = Image.new("RGBA", (round(widest * _SIZE_PX), round((len(words) * 0.9 + 0.5) * _SIZE_PX)))
    count = 0
    for row, word in enumerate(words):
        x = (widest - width(word) * 1.06) / 2 - 0.12
        for letter in word:
            tilted = lettered((letter,), _SIZE_PX).rotate((5, -4, 3, -6)[count % 4], Image.Resampling.BICUBIC)
            mask = Image.new("L", picture.size)
            mask.paste(tilted, (round(x * _SIZE_PX), round((row * 0.9 - 0.05 + 0.03 * (count % 2)) * _SIZE_PX)))
            press(picture, mask, CLAYS[_COLOURS[count % len(_COLOURS)]], 6)
            x, count = x + width(letter) * 1.06, count + 1
    return picture
