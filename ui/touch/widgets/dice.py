"""Dice to tap."""

from collections.abc import Callable, Sequence
from functools import partial

from ui.art import theme
from ui.art.dice import die
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Button, Picture, Spot, Springy
from ui.touch.widgets.layout import Box, Element, Grid

_PIPPED = 6


def face_pad(sides: int, tapped: Callable[[int], object], likeliest: Sequence[int] = ()) -> Element:
    """Every face of a die, with the key `face/N`. Those in `likeliest` come first, and its first is yellow."""
    faces = list(dict.fromkeys([*(face for face in likeliest if 1 <= face <= sides), *range(1, sides + 1)]))
    colours = [theme.YELLOW if likeliest and face == likeliest[0] else theme.WHITE for face in faces]
    keys = (
        Spot(Picture(die(face, sides, colour)), partial(tapped, face), f"face/{face}")
        if sides <= 12
        else Button(str(face), partial(tapped, face), key=f"face/{face}", colour=colour, margin=6)
        for face, colour in zip(faces, colours, strict=True)
    )
    return Grid(keys, (170, 170))


def pair_grid(tapped: Callable[[list[int]], object], need: int | None = None, halved: bool = False) -> Element:
    """Both of two d6 in one tap, with the key `pair/A/B`. Pairs that reach `need` are green, and their sum is dark."""
    faces = range(1, _PIPPED + 1)
    return Grid(
        (_Pair(a, b, tapped, need, halved) for a in faces for b in faces),
        (130, 100),
        columns=_PIPPED,
        gap=theme.KEY_GAP,
    )


class _Pair(Springy):
    """Draws straight onto its own canvas, since there are 36 of them."""

    def __init__(self, a: int, b: int, tapped: Callable[[list[int]], object], need: int | None, halved: bool) -> None:
        super().__init__()
        self.key = f"pair/{a}/{b}"
        self._faces, self._tapped, self._need = [a, b], tapped, need
        self._total = sum((face + 1) // 2 if halved else face for face in self._faces)

    def arrange(self, box: Box) -> None:
        reaches = self._need is not None and self._total >= self._need
        plain = (
            theme.DOUGH if self._need is not None else theme.blend(theme.DOUGH, theme.ORANGE, (self._total - 2) / 10)
        )
        paint.slab(self.canvas, box, theme.GREEN if reaches else plain, self.key or "", corner=30)
        for place, face in enumerate(self._faces):
            paint.picture(self.canvas, box.part(0.06 + place * 0.44, 0.08, 0.44, 0.52), die(face))
        colour = theme.INK if reaches or self._need is None else theme.SOFT_INK
        size_px = round(box.height * (0.36 if reaches else 0.3))
        paint.lines(self.canvas, box.part(0, 0.56, 1, 0.38), (str(self._total),), size_px, colour, "center")

    def pressed(self, down: bool) -> None:
        self.squash(0.1 if down else 0)

    def tapped(self, x: float, y: float) -> None:
        self._tapped(self._faces)
