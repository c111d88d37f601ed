"""Labels, pictures, cards and buttons."""

from collections.abc import Callable
from typing import Any

from kivy.animation import Animation
from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Scale
from PIL import Image

from ui.art import theme
from ui.art.icons import icon
from ui.art.lettering import LINE_HEIGHT, Align, Fitted, fitted, width
from ui.art.theme import Colour
from ui.touch.widgets import paint
from ui.touch.widgets.layout import Box, Element

Action = Callable[[], object]
Art = str | Image.Image
"""An icon's name, or any picture."""


class Label(Element):
    """Text, shown literally. It wraps, then shrinks, and at last ends in an ellipsis, so it never leaves its place."""

    def __init__(
        self,
        text: str,
        size: float = theme.BODY,
        *,
        colour: Colour = theme.INK,
        align: Align = "center",
        lines: int = 20,
    ) -> None:
        super().__init__()
        self.text = text
        self.setting = Fitted((), 0)
        self._style = size, colour, align, lines

    def arrange(self, box: Box) -> None:
        size, colour, align, lines = self._style
        largest, smallest = round(size * box.unit), max(1, round(theme.SMALLEST * box.unit))
        self.setting = fitted(self.shorten(self.text), int(box.width), int(box.height), largest, smallest, lines)
        if self.text:
            paint.lines(self.canvas, box, self.setting.lines, self.setting.size_px, colour, align)


class Springy(Element):
    """An element that can be squashed like clay."""

    _scale: Any = None

    def place(self, box: Box) -> None:
        shared, self.canvas = self.canvas, InstructionGroup()
        shared.add(self.canvas)
        super().place(box)

    def squash(self, amount: float, seconds: float = 0) -> None:
        """Flatten it by a share of its height, and spring back over `seconds` if any are given."""
        if self._scale is None:
            self._scale = Scale(1, 1, 1, origin=(self.box.centre[0], self.box.y + self.box.height * 0.3))
            self.canvas.insert(0, self._scale)
            self.canvas.insert(0, PushMatrix())
            self.canvas.add(PopMatrix())
        self._scale.x, self._scale.y = 1 + amount / 3, 1 - amount
        if seconds:
            Animation(x=1, y=1, duration=seconds, t="out_elastic", step=1 / 30).start(self._scale)


class Picture(Springy):
    """An icon or a picture, as large as fits. With `bounce` it lands with a squash."""

    def __init__(self, art: Art, *, opacity: float = 1, bounce: bool = False) -> None:
        super().__init__()
        self.art = art
        self._opacity, self._bounce = opacity, bounce

    def arrange(self, box: Box) -> None:
        paint.picture(self.canvas, box, icon(self.art) if isinstance(self.art, str) else self.art, self._opacity)
        if self._bounce:
            self.squash(0.45, 0.8)


class Caption(Element):
    """A picture with its words and a smaller note: side by side in a wide place, one above the other otherwise."""

    def __init__(
        self, text: str, art: Art | None = None, note: str = "", size: float = theme.BUTTON, colour: Colour = theme.INK
    ) -> None:
        super().__init__()
        self._text, self._art, self._note, self._size, self._colour = text, art, note, size, colour

    def arrange(self, box: Box) -> None:
        self._text, self._note = self.shorten(self._text), self.shorten(self._note)
        if self._art is not None:
            art_box, rest = self._parted(box)
            longest = max(map(width, self._text.split()), default=0)
            # The picture gives way before a word has to be broken.
            if longest * (theme.SMALLEST + 2) * box.unit <= rest.width or rest.width == box.width:
                self.put(Picture(self._art), art_box)
                box = rest
        if not self._note:
            if self._text:
                self.put(Label(self._text, self._size, colour=self._colour, lines=3), box)
            return
        note_lines = min(
            4 if box.height > 100 * box.unit else 2,
            1 + int(width(self._note) * theme.SMALL * 0.8 * box.unit / box.width),
        )
        text_lines = min(2, 1 + int(width(self._text) * self._size * 0.7 * box.unit / box.width))
        high, note_high = self._size * text_lines, theme.SMALL * note_lines
        box = box.centred(box.width, min(box.height, (high + note_high) * LINE_HEIGHT * box.unit + 2))
        split = high / (high + note_high)
        self.put(Label(self._text, self._size, colour=self._colour, lines=2), box.part(0, 0, 1, split))
        self.put(Label(self._note, theme.SMALL, colour=self._colour), box.part(0, split, 1, 1 - split))

    def _parted(self, box: Box) -> tuple[Box, Box]:
        if not self._text:
            return box.centred(box.width, min(box.height, 72 * box.unit)), box
        if box.width < box.height * 1.75:
            words = min(
                0.62 if self._note or " " in self._text else 0.46,
                (
                    self._size * (1.3 if width(self._text) * self._size * 0.85 * box.unit < box.width else 2.4)
                    + 34 * bool(self._note)
                )
                * box.unit
                / box.height,
            )
            return box.part(0, 0, 1, 1 - words), box.part(0, 1 - words, 1, words)
        side = min(box.height, box.width * 0.28, self._size * 2.4 * box.unit)
        needed = max(width(self._text) * self._size, width(self._note) * theme.SMALL) * box.unit + side * 1.25
        box = box.centred(min(box.width, needed), box.height)
        share = side / box.width
        return box.part(0, 0, share, 1), box.part(share * 1.1, 0, 1 - share * 1.1, 1)


class Card(Springy):
    """A slab behind a child. A `ringed` one has a dark rim and a grey one is faded, so both read in greyscale."""

    def __init__(
        self, child: Element | None, colour: Colour = theme.WHITE, *, margin: float = 16, ringed: bool = False
    ) -> None:
        super().__init__(child)
        self.colour, self.margin, self.ringed = colour, margin, ringed

    def arrange(self, box: Box) -> None:
        seed = self.key or ""
        if self.ringed:
            paint.slab(self.canvas, box.inset(-4), theme.INK, seed, corner=58)
        paint.slab(self.canvas, box.inset(2) if self.ringed else box, self.colour, seed)
        if self.key is not None and min(box.width, box.height) >= 84 * box.unit and box.width > 130 * box.unit:
            side = min(box.height * 0.8, 84 * box.unit)
            paint.thumbprint(
                self.canvas, Box(box.x + box.width - side * 1.15, box.y + side * 0.14, side, side, box.unit)
            )
        super().arrange(box.inset(self.margin, self.margin * 0.7))
        if self.colour == theme.GREY:
            paint.slab(self.canvas, box, theme.CREAM, seed, opacity=0.45)


class Button(Card):
    """Something to tap. `key` defaults to the text; `face` replaces the usual picture, words and note."""

    def __init__(
        self,
        text: str,
        action: Action,
        *,
        art: Art | None = None,
        note: str = "",
        colour: Colour = theme.DOUGH,
        key: str | None = None,
        size: float = theme.BUTTON,
        ringed: bool = False,
        face: Element | None = None,
        margin: float = 14,
    ) -> None:
        super().__init__(Caption(text, art, note, size) if face is None else face, colour, margin=margin, ringed=ringed)
        self.text, self.note, self.key = text, note, key or text
        self._action = action

    def pressed(self, down: bool) -> None:
        self.squash(0.08 if down else 0)

    def tapped(self, x: float, y: float) -> None:
        self._action()


class HoldButton(Button):
    """Does one thing when tapped, and another when held down."""

    def __init__(
        self, text: str, tapped: Action, held: Action, *, hold_s: float, released: Action | None = None, **look: Any
    ) -> None:
        super().__init__(text, tapped, **look)
        self.hold_s, self._held, self._released = hold_s, held, released

    def held(self) -> None:
        self._held()

    def released(self) -> None:
        if self._released is not None:
            self._released()


class Spot(Springy):
    """Makes any element tappable, with no slab behind it."""

    def __init__(self, child: Element | None, action: Action, key: str) -> None:
        super().__init__(child)
        self.key, self._action = key, action

    def pressed(self, down: bool) -> None:
        self.squash(0.08 if down else 0)

    def tapped(self, x: float, y: float) -> None:
        self._action()


class Wash(Element):
    """A flat colour over all that lies behind it."""

    def __init__(self, colour: Colour, opacity: float = 1) -> None:
        super().__init__()
        self._wash = colour, opacity

    def arrange(self, box: Box) -> None:
        paint.flat(self.canvas, box, *self._wash)
