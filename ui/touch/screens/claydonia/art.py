"""Which drawing stands for a creature or a power."""

from rules.claydonia.view import CreatureView
from ui.art.creatures import MOST_DENTS, Looks
from ui.art.icons import SKETCHES

SIZES = ("tiny", "small", "medium", "large", "huge")
DAMAGE_A_DENT = 7


def power_art(power: str) -> str:
    name = power.replace("_", "-")
    return name if name in SKETCHES else "power"


def looks_of(body: CreatureView, seat: int) -> Looks:
    arms = tuple(SIZES.index(limb.size) for limb in body.limbs if limb.size in SIZES and "leg" not in limb.traits)
    dents = min(MOST_DENTS, max(0, -(-body.dents // DAMAGE_A_DENT)))
    return Looks(
        seat, body.legs, arms, body.wings, "splat" if body.out else "dizzy" if body.stunned else "happy", dents
    )
