"""Dice that a sensor was unsure of."""

from collections.abc import Sequence
from functools import partial

from PIL import Image, ImageDraw, ImageOps

from ui.art import theme
from ui.art.dice import die
from ui.controller.throws import Doubt
from ui.touch.screens.frame.context import MatchContext
from ui.touch.widgets.basics import Button, Card, Label, Picture, Spot
from ui.touch.widgets.dice import face_pad
from ui.touch.widgets.layout import Column, Element, Grid, Row
from ui.touch.widgets.portraits import photograph
from vision.dice.reading import Die

_CLOSE_UP_PX = 400


def close_up(doubt: Doubt, ringed: Sequence[Die]) -> Image.Image | None:
    """The throw as it was read, since the dice may have been picked up by now."""
    crop = photograph(doubt.picture)
    side = max((die.box[2] - die.box[0] for die in doubt.pictured), default=0)
    if crop is None or side <= 0:
        return crop
    # The crop has a margin of half a die.
    left, top = (max(0, min(die.box[edge] for die in doubt.pictured) - side / 2) for edge in (0, 1))
    right, bottom = (max(die.box[edge] for die in doubt.pictured) + side / 2 for edge in (2, 3))
    picture = ImageOps.contain(crop.convert("RGB"), (_CLOSE_UP_PX, _CLOSE_UP_PX))
    across, down = picture.width / (right - left), picture.height / (bottom - top)
    pen = ImageDraw.Draw(picture)
    for each in ringed:
        centre = ((each.box[0] + each.box[2]) / 2 - left) * across, ((each.box[1] + each.box[3]) / 2 - top) * down
        pen.circle(centre, side * across * 0.8 + 8, outline=theme.INK, width=12)
        pen.circle(centre, side * across * 0.8 + 6, outline=theme.ORANGE, width=8)
    return picture


class DoubtEntry:
    """The doubtful dice, ringed, with the likeliest face first."""

    def __init__(self, screen: MatchContext, doubt: Doubt, sides: int) -> None:
        self.doubt = doubt
        self._match, self._sides = screen.match, sides
        self._faces = [each.value for each in doubt.dice]
        self._picked: list[int] = []
        self._asking = 0 if doubt.reason == "unclear" else None

    def build(self) -> Element:
        ringed = [self.doubt.dice[place] for place in (self._picked if self._asking is None else [self._asking])]
        crop = close_up(self.doubt, ringed)
        dice = Grid(map(self._die, range(len(self._faces))), (130, 130))
        by_hand = Button("Enter by hand", self._match.dismiss, art="hand", key="by_hand", size=30)
        below: Element | None = None
        if self._asking is not None:
            seen = self.doubt.dice[self._asking]
            below = face_pad(self._sides, self._face_tapped, (seen.value, *seen.others)).share(2)
        elif self.doubt.reason == "confirm":
            confirm = partial(self._match.throw, list(self._faces), "camera" if self._is_as_read() else "hand")
            below = Button("Yes, that's right", confirm, art="yes", key="confirm", colour=theme.GREEN).fixed(120)
        return Column(
            Card(Label(self.doubt.text), theme.pale(theme.YELLOW), margin=10).fixed(80),
            Row(dice.share(1.4), None if crop is None else Picture(crop)).share(1.3),
            below,
            by_hand.fixed(theme.TARGET) if self._asking is None else None,
        )

    def _die(self, place: int) -> Element:
        ringed = place == self._asking or place in self._picked
        unsure = self.doubt.dice[place].doubt is not None
        picture = Picture(die(self._faces[place], self._sides, theme.YELLOW if unsure else theme.WHITE))
        face = Card(picture, theme.GREEN if place in self._picked else theme.ORANGE, margin=10, ringed=True)
        return Spot(face if ringed else Picture(picture.art), partial(self._die_tapped, place), f"seen/{place}")

    def _die_tapped(self, place: int) -> None:
        if self.doubt.reason != "too_many":
            self._asking = place
        elif place in self._picked:
            self._picked.remove(place)
        elif self.doubt.dice[place].doubt is not None:
            self._asking = place
        else:
            self._pick(place)

    def _face_tapped(self, face: int) -> None:
        place, self._asking = self._asking, None
        assert place is not None
        self._faces[place] = face
        if self.doubt.reason != "confirm":
            self._pick(place)

    def _pick(self, place: int) -> None:
        self._picked = list(dict.fromkeys([*self._picked, place]))
        if len(self._picked) == min(self.doubt.needed, len(self._faces)):
            self._match.throw([self._faces[picked] for picked in self._picked])
        elif self.doubt.reason == "unclear":
            self._asking = next(other for other in range(len(self._faces)) if other not in self._picked)

    def _is_as_read(self) -> bool:
        return self._faces == [each.value for each in self.doubt.dice]
