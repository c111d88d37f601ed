"""Makes art and sounds in idle frames, so that no tap has to wait for them."""

from collections.abc import Iterator

from ui.art.creatures import badge
from ui.art.dice import die
from ui.art.icons import SKETCHES, icon
from ui.art.sounds import TUNES
from ui.art.theme import SEAT_COLOURS
from ui.touch.speaker import Speaker


def warm_up(speaker: Speaker | None) -> Iterator[object]:
    """Each step takes a few milliseconds."""
    yield from (speaker.load(tune) for tune in TUNES if speaker is not None)
    yield from map(icon, list(SKETCHES))
    yield from map(die, range(1, 7))
    yield from (badge(number, colour) for number, colour in enumerate(SEAT_COLOURS, 1))
