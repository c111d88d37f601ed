"""The camera's picture, with marks drawn over it."""

import itertools
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kivy.graphics import Color, Line, RoundedRectangle
from kivy.graphics.texture import Texture

from ui.art import theme
from ui.art.lettering import width
from ui.art.theme import Colour
from ui.touch.widgets import paint
from ui.touch.widgets.basics import Card, Label
from ui.touch.widgets.layout import Box, Element

if TYPE_CHECKING:
    from vision.pictures import Picture

Point = tuple[float, float]

FRAMES_A_SECOND = 15
_SHARPEST_PX = 960
_TAG_DISTANCES = (0.6, 1.0, 1.5, 2.1, 3.0)  # In a tag's own heights.
_TAG_BEARINGS = (0, 180, -45, 45, -135, 135, -90, 90)  # In degrees from straight up.


@dataclass(frozen=True)
class Stroke:
    """A line through pixels of the camera's picture. No tag covers one that is to be kept clear."""

    points: Sequence[Point]
    colour: Colour = theme.WHITE
    thickness: float = 2.2
    keep_clear: bool = False


@dataclass(frozen=True)
class Tag:
    """A few words about a pixel of the camera's picture. They stand in the nearest free place, with a line to it."""

    point: Point
    text: str
    colour: Colour = theme.WHITE


@dataclass(frozen=True)
class Shade:
    """A dimmed part of the camera's picture: left, top, right and bottom."""

    box: tuple[int, int, int, int]


Mark = Stroke | Tag | Shade


class Feed:
    """One texture that follows the camera. A screen keeps it between builds, and calls `update` each frame."""

    def __init__(self, newest: Callable[[], "Picture | None"]) -> None:
        self.texture: Any = None
        self.size_px: tuple[int, int] | None = None
        self.viewer: LivePicture | None = None
        self._newest = newest
        self._shown: object = None
        self._shown_s = 0.0

    def update(self) -> None:
        """`size_px` changes when the texture is replaced, so it belongs in the screen's stamp."""
        picture = self._newest()
        if picture is None or picture is self._shown or time.monotonic() - self._shown_s < 1 / FRAMES_A_SECOND:
            return
        size_px = picture.shape[1], picture.shape[0]
        watched = self.viewer is not None
        if size_px != self.size_px:
            shrink = min(1, _SHARPEST_PX / max(size_px))
            self.texture = Texture.create(size=tuple(max(1, round(side * shrink)) for side in size_px), colorfmt="rgba")
            self.texture.flip_vertical()
            self.size_px = size_px
        elif not watched:
            return
        import cv2  # Only a kiosk with a camera pays for loading it.

        small = cv2.resize(picture, self.texture.size, interpolation=cv2.INTER_LINEAR)
        self.texture.blit_buffer(cv2.cvtColor(small, cv2.COLOR_BGR2RGBA).reshape(-1), colorfmt="rgba")
        self._shown, self._shown_s = picture, time.monotonic()
        if self.viewer is not None:
            self.viewer.repaint()


class LivePicture(Element):
    """With `on_tap` it has the key `picture`, and reports taps in the camera's pixels."""

    def __init__(
        self, feed: Feed, marks: Sequence[Mark] = (), on_tap: Callable[[float, float], object] | None = None
    ) -> None:
        super().__init__()
        self.marks = marks
        self.key = None if on_tap is None or feed.size_px is None else "picture"
        self._feed, self._on_tap = feed, on_tap
        self._size_px = feed.size_px or (16, 9)

    def place(self, box: Box) -> None:
        super().place(box.holding(self._size_px[0] / self._size_px[1]))

    def arrange(self, box: Box) -> None:
        self._feed.viewer = self
        self._rectangle: Any = None
        if self._feed.texture is None:
            self.put(Card(Label("No picture yet", colour=theme.SOFT_INK), theme.DOUGH), box)
            return
        self.canvas.add(Color(1, 1, 1, 1))
        self._rectangle = RoundedRectangle(
            texture=self._feed.texture, pos=box[:2], size=box[2:4], radius=[20 * box.unit]
        )
        self.canvas.add(self._rectangle)
        for shade in (mark for mark in self.marks if isinstance(mark, Shade)):
            (left, top), (right, bottom) = self.on_screen(shade.box[:2]), self.on_screen(shade.box[2:])
            paint.flat(self.canvas, Box(left, bottom, right - left, top - bottom, box.unit).inset(-1), theme.INK, 0.4)
        for stroke in (mark for mark in self.marks if isinstance(mark, Stroke)):
            self._stroke(stroke)
        taken = [self.bounds(mark) for mark in self.marks if isinstance(mark, Stroke) and mark.keep_clear]
        for tag in (mark for mark in self.marks if isinstance(mark, Tag)):
            self._tag(tag, taken)

    def repaint(self) -> None:
        if self._rectangle is not None:
            self._rectangle.flag_update()

    def tapped(self, x: float, y: float) -> None:
        if self._on_tap is not None:
            scale = self._size_px[0] / self.box.width
            self._on_tap((x - self.box.x) * scale, (self._top - y) * scale)

    def on_screen(self, point: Point) -> Point:
        scale = self.box.width / self._size_px[0]
        return self.box.x + point[0] * scale, self._top - point[1] * scale

    @property
    def _right(self) -> float:
        return self.box.x + self.box.width

    @property
    def _top(self) -> float:
        return self.box.y + self.box.height

    def _stroke(self, stroke: Stroke) -> None:
        """With a dark edge, so that it shows on any mat. Whatever leaves the picture is left out."""
        for inside, points in itertools.groupby(map(self.on_screen, stroke.points), lambda at: self.box.holds(*at)):
            flat = [value for point in points for value in point]
            if inside and len(flat) > 2:
                for colour, thickness in ((theme.INK, stroke.thickness + 1.2), (stroke.colour, stroke.thickness)):
                    self.canvas.add(paint.tint(colour))
                    self.canvas.add(Line(points=flat, width=max(1.05, thickness * self.box.unit), joint="bevel"))

    def bounds(self, stroke: Stroke) -> Box:
        xs, ys = zip(*map(self.on_screen, stroke.points), strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys), self.box.unit).inset(-3)

    def _tag(self, tag: Tag, taken: list[Box]) -> None:
        """One that finds no room is left out."""
        unit, (x, y) = self.box.unit, self.on_screen(tag.point)
        size = theme.SMALL if self.box.width > 500 * unit else theme.SMALLEST
        wide, high = min((width(tag.text) * size + 22) * unit, self.box.width * 0.4), size * 1.5 * unit
        places = (
            Box(
                min(max(x + math.sin(turn) * (away * high + wide / 2) - wide / 2, self.box.x), self._right - wide),
                min(max(y + math.cos(turn) * (away + 0.5) * high - high / 2, self.box.y), self._top - high),
                wide,
                high,
                unit,
            )
            for away in _TAG_DISTANCES
            for turn in map(math.radians, _TAG_BEARINGS)
        )
        if (box := next((place for place in places if not any(map(place.overlaps, taken))), None)) is None:
            return
        taken.append(box)
        nearest = min(max(x, box.x), box.x + wide), min(max(y, box.y), box.y + high)
        self.canvas.add(paint.tint(tag.colour))
        self.canvas.add(Line(points=[*nearest, x + (nearest[0] - x) / 3, y + (nearest[1] - y) / 3], width=1.2 * unit))
        self.put(Card(Label(tag.text, size, lines=1), tag.colour, margin=4), box)
