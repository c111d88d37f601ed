"""Makes art and sounds in idle frames, so that no tap has to wait for them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ui.touch.art.creatures import badge
from ui.touch.art.dice import die
from ui.touch.art.icons import SKETCHES, icon
from ui.touch.art.sounds import TUNES
from ui.touch.theme import SEAT_COLOURS

if TYPE_CHECKING:
    from ui.touch.kiosk import Kiosk


def warm_up(kiosk: "Kiosk") -> Iterator[object]:
    """Each step takes a few milliseconds."""
    yield from (kiosk.speaker.load(tune) for tune in TUNES if not kiosk.venue.settings.mute)
    yield from map(icon, list(SKETCHES))
    yield from map(die, range(1, 7))
    yield from map(badge, range(1, len(SEAT_COLOURS) + 1))
