"""What a tablet and the kiosk say to each other, besides pictures."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Side = Annotated[int, Meta(ge=100, le=20_000)]
Share = Annotated[float, Meta(ge=-1, le=2)]


class Size(Struct, tag="size", frozen=True):
    """The page's size in the tablet's own pixels."""

    width: Side
    height: Side


class Shown(Struct, tag="shown", frozen=True):
    """The last picture is on the glass, so another may be sent."""


class Touch(Struct, tag="touch", frozen=True):
    """A finger, at shares of the picture from its top left corner. `scene` is that of the picture under it."""

    phase: Literal["down", "up", "cancel"]
    finger: Annotated[int, Meta(ge=0, le=15)]
    x: Share
    y: Share
    scene: int
    width: Annotated[float, Meta(gt=0, le=10_000)] | None = None


class Key(Struct, tag="key", frozen=True):
    """From a real keyboard; backspace is `\\b` and enter is `\\n`."""

    text: Annotated[str, Meta(min_length=1, max_length=8)]
    scene: int


class Sound(Struct, tag="sound", frozen=True):
    name: str


class Say(Struct, tag="say", frozen=True):
    text: str


class Hush(Struct, tag="hush", frozen=True):
    """Stop speaking, and drop what was still to be said."""


class Download(Struct, tag="download", frozen=True):
    name: str
    path: str
