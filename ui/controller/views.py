"""What a front end may know of the open match."""

from dataclasses import dataclass, field
from typing import Any

from calibration.units import Hand
from hardware.sensors.status import Status
from rules.dice import Dice
from rules.journal import Source
from rules.prompts import Prompt
from rules.ruleset import Fix
from rules.views import Figure, View
from ui.controller.measures import Measure
from ui.controller.throws import Doubt
from vision.dice.reading import Die
from vision.figures.survey import Point, Survey

Viewer = str | None
"""A seat's id, or None for the whole table."""


@dataclass(frozen=True)
class Refusal:
    """Why a command changed nothing. With `can_allow`, `AllowAnyway` can still take its `value`.

    Only the `viewer` who was refused is told.
    """

    text: str
    can_allow: bool = False
    value: object = None
    source: Source = "hand"
    viewer: Viewer = None


@dataclass(frozen=True)
class CameraView:
    """What the camera knows of the mat.

    `paths` are this turn's walks, and `counted` the last dice that a sensor settled. `unenrolled` are the figures
    that it could follow after one tap each, and `enrol_error` says why the last such tap failed.
    """

    hand: Hand = field(default_factory=Hand)
    survey: Survey = field(default_factory=lambda: Survey({}))
    places: dict[str, Point] = field(default_factory=dict)
    paths: tuple[tuple[Point, Point], ...] = ()
    counted: tuple[Die, ...] = ()
    unenrolled: tuple[Figure, ...] = ()
    enrol_error: str | None = None


@dataclass(frozen=True, kw_only=True)
class MatchView:
    """The match as one viewer may see it. `game` is the rules' own view.

    `prompt` is None once the match is over, and while it is `private_to` a seat other than the viewer's. `serial`
    changes with every step, and `rewrites` counts the undos and corrections among them. `dice_wanted` are the dice
    that would count if thrown now, and `measure` is what the camera makes of an open distance. `save_error` is set
    while the disk refuses saves.
    """

    game: View
    serial: int
    over: bool
    private_to: str | None
    prompt: Prompt[Any] | None = None
    faces_so_far: tuple[int, ...] = ()
    dice_wanted: Dice | None = None
    refusal: Refusal | None = None
    # The rest is for the whole table, and a seat's view leaves it out.
    steps: int = 0
    rewrites: int = 0
    undo_label: str | None = None
    fixes: tuple[Fix, ...] = ()
    doubt: Doubt | None = None
    measure: Measure | None = None
    offers_throw: bool = True
    camera: CameraView = field(default_factory=CameraView)
    devices: Status = field(default_factory=Status)
    save_error: str | None = None
