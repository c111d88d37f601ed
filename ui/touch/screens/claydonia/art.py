"""Which drawing stands for a creature or a power."""

from rules.claydonia.view import CreatureView
from rules.views import Seat
from ui.art.creatures import MOST_DENTS, Looks, Mood
from ui.art.theme import seat_colour

SIZES = ("tiny", "small", "medium", "large", "huge")
DAMAGE_A_DENT = 7


def looks_of(body: CreatureView, seat: Seat) -> Looks:
    arms = tuple(SIZES.index(limb.size) for limb in body.limbs if limb.size in SIZES and "leg" not in limb.traits)
    dents = min(MOST_DENTS, max(0, -(-body.dents // DAMAGE_A_DENT)))
    mood: Mood = "splat" if body.out else "dizzy" if body.stunned or body.doomed else "happy"
    return Looks(
        seat.number, body.legs, arms, body.wings, mood, MOST_DENTS if body.doomed else dents, seat_colour(seat)
    )
