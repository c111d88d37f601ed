"""Rows, columns and grids that place their children in one pass.

A screen is built afresh after every change, so its elements are plain objects that draw on one Kivy widget's canvas.
Kivy's own widgets cost several times as much to make and to collect, and its layouts settle over several passes.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self

from ui.art.theme import GAP


class Box(NamedTuple):
    """A place on the screen in pixels, y upwards. `unit` is the pixels in one of the theme's units."""

    x: float
    y: float
    width: float
    height: float
    unit: float

    def inset(self, across: float, down: float | None = None) -> "Box":
        """With a margin in units."""
        across, down = across * self.unit, (across if down is None else down) * self.unit
        return self.centred(self.width - 2 * across, self.height - 2 * down)

    def centred(self, width_px: float, height_px: float) -> "Box":
        width, height = max(width_px, 1), max(height_px, 1)
        return Box(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height, self.unit)

    def holding(self, aspect: float) -> "Box":
        """The largest centred box that is `aspect` times as wide as it is high."""
        height = min(self.height, self.width / aspect)
        return self.centred(height * aspect, height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height

    def overlaps(self, other: "Box") -> bool:
        """By more than a pixel each way."""
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return across > 1 and down > 1

    def part(self, left: float, top: float, width: float, height: float) -> "Box":
        """A part given in shares of this box, from its top left."""
        y = self.y + (1 - top - height) * self.height
        return Box(self.x + left * self.width, y, width * self.width, height * self.height, self.unit)


class Element:
    """Anything on a screen. Subclasses draw themselves and place their children in `arrange`.

    An element with a `key` takes taps. The key names what it does, and stays the same when the screen is rebuilt.
    One that `repeats` may be tapped in quick succession, and one with a `hold_s` may be held down for that long.
    `canvas` and `shorten`, which abbreviates long names in any text, are handed down as elements are placed.
    """

    key: str | None = None
    repeats = False
    hold_s: float | None = None
    canvas: Any = None
    shorten: Callable[[str], str] = str

    def __init__(self, *children: "Element | None") -> None:
        self.children: list[Element] = []
        self.parts = [child for child in children if child is not None]
        self.length: float | None = None
        self.weight = 1.0
        self.box = Box(0, 0, 1, 1, 1)

    def fixed(self, length: float) -> Self:
        """Take this many units of the row or column that holds it."""
        self.length = length
        return self

    def share(self, weight: float) -> Self:
        """Take this many shares of what the fixed elements leave. The default is one."""
        self.weight = weight
        return self

    def place(self, box: Box) -> None:
        self.box = box
        self.arrange(box)

    def arrange(self, box: Box) -> None:
        """By default the children lie on top of each other, first at the back."""
        for part in self.parts:
            self.put(part, box)

    def put(self, child: "Element", box: Box) -> None:
        self.children.append(child)
        child.canvas, child.shorten = self.canvas, self.shorten
        child.place(box)

    def elements(self) -> Iterator["Element"]:
        """This element and all within it, from back to front."""
        waiting = [self]
        while waiting:
            element = waiting.pop()
            yield element
            waiting += reversed(element.children)

    def discard(self) -> None:
        """Kivy's drawing instructions point back at their group, and would wait for a slow collection."""
        for canvas in {element.canvas for element in self.elements()}:
            canvas.clear()

    def pressed(self, down: bool) -> None:
        """A finger landed on this element, or left it."""

    def tapped(self, x: float, y: float) -> None:
        """Called for an element with a `key`."""

    def held(self) -> None:
        """A finger has stayed on it for `hold_s`."""

    def released(self) -> None:
        """That finger has lifted."""

    def repeating(self) -> Self:
        self.repeats = True
        return self


class Row(Element):
    """Children from left to right; None is skipped."""

    def __init__(self, *children: Element | None, gap: float = GAP) -> None:
        super().__init__(*children)
        self.gap = gap

    def arrange(self, box: Box) -> None:
        if self.runs_across(box):
            for part, start, length in self._spans(box.width, box.unit):
                self.put(part, Box(box.x + start, box.y, length, box.height, box.unit))
        else:
            for part, start, length in self._spans(box.height, box.unit):
                self.put(part, Box(box.x, box.y + box.height - start - length, box.width, length, box.unit))

    def runs_across(self, box: Box) -> bool:
        return True

    def _spans(self, total: float, unit: float) -> Iterator[tuple[Element, float, float]]:
        """Fixed elements that leave room over are centred, and those that need more than there is shrink together."""
        gap = self.gap * unit
        room = total - gap * (len(self.parts) - 1)
        fixed = sum(part.length or 0 for part in self.parts) * unit
        shares = sum(part.weight for part in self.parts if part.length is None)
        squeeze, spare = min(1, room / fixed) if fixed else 1, max(room - fixed, 0)
        start = 0 if shares else spare / 2
        for part in self.parts:
            length = spare * part.weight / shares if part.length is None else part.length * unit * squeeze
            yield part, start, max(length, 1)
            start += length + gap


class Column(Row):
    """Children from top to bottom; None is skipped."""

    def runs_across(self, box: Box) -> bool:
        return False


class Split(Row):
    """A row in a wide place and a column in a tall one."""

    def runs_across(self, box: Box) -> bool:
        return box.width >= box.height


class Inset(Element):
    """A child with a margin, and at most the size `most`, centred."""

    def __init__(
        self, child: Element, across: float = 0, down: float | None = None, *, most: tuple[float, float] = (1e6, 1e6)
    ) -> None:
        super().__init__(child)
        self._margins, self._most = (across, down), most

    def arrange(self, box: Box) -> None:
        box = box.inset(*self._margins)
        super().arrange(
            box.centred(min(box.width, self._most[0] * box.unit), min(box.height, self._most[1] * box.unit))
        )


class Grid(Element):
    """Equal cells of at most the size `cell`, and of `least` if they can be.

    Unless `columns` is given, there are as many as makes the cells largest.
    """

    def __init__(
        self,
        children: Iterable[Element | None],
        cell: tuple[float, float],
        *,
        columns: int = 0,
        gap: float = GAP,
        least: tuple[float, float] = (0, 0),
    ) -> None:
        super().__init__(*children)
        self.cell, self.columns, self.gap, self.least = cell, columns, gap, least

    def arrange(self, box: Box) -> None:
        if not self.parts:
            return
        count, gap = len(self.parts), self.gap * box.unit
        columns = self.columns or max(range(1, count + 1), key=lambda columns: self._merit(box, columns))
        width, height = self._cell_px(box, columns)
        top = box.y + (box.height + math.ceil(count / columns) * (height + gap) - gap) / 2
        for index, part in enumerate(self.parts):
            row, column = divmod(index, columns)
            in_row = min(columns, count - row * columns)
            x = box.x + (box.width - in_row * (width + gap) + gap) / 2 + column * (width + gap)
            self.put(part, Box(x, top - row * (height + gap) - height, width, height, box.unit))

    def _cell_px(self, box: Box, columns: int) -> tuple[float, float]:
        gap, rows = self.gap * box.unit, math.ceil(len(self.parts) / columns)
        width, height = (box.width + gap) / columns - gap, (box.height + gap) / rows - gap
        return max(1, min(width, self.cell[0] * box.unit)), max(1, min(height, self.cell[1] * box.unit))

    def _merit(self, box: Box, columns: int) -> tuple[bool, float, int, int]:
        width, height = self._cell_px(box, columns)
        wide, high = width / self.cell[0], height / self.cell[1]
        roomy = width + 1 >= self.least[0] * box.unit and height + 1 >= self.least[1] * box.unit
        return (
            roomy,
            round(min(wide, high) * math.sqrt(wide * high), 3),
            -math.ceil(len(self.parts) / columns),
            -columns,
        )
