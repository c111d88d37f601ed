"""What a form's limbs and missiles come to."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.claydonia.state import Form, Limb
from rules.claydonia.tables import USUAL_ATTACKS, AttackRow, HouseRules


def attacks_per_turn(rules: HouseRules, form: Form) -> int:
    """House default: one for each attack limb, from one to four, unless the table agreed another number."""
    if form.attacks is not None:
        return form.attacks
    return USUAL_ATTACKS if rules.reuse_limbs else min(max(len(form.weapons), 1), USUAL_ATTACKS)


def missile_cost(rules: HouseRules, form: Form) -> int:
    return sum(rules.missiles[size].cost for size in form.bought)


def limb_name(sizes: Mapping[str, AttackRow], limb: Limb) -> str:
    return limb.name if limb.size is None else f"{sizes[limb.size].name} {limb.name}"


def limb_labels(sizes: Mapping[str, AttackRow], limbs: Sequence[Limb]) -> dict[str, str]:
    """A name for each limb by its id, numbered where several are alike."""
    names = [limb_name(sizes, limb) for limb in limbs]
    return {
        limb.id: name if names.count(name) == 1 else f"{name} {names[: place + 1].count(name)}"
        for place, (limb, name) in enumerate(zip(limbs, names, strict=True))
    }


def missile_counts(rules: HouseRules, form: Form) -> dict[str, int]:
    """How many missiles of each size are left, smallest first."""
    counts = Counter(form.missiles)
    return {size: counts[size] for size in rules.missiles if size in counts}
