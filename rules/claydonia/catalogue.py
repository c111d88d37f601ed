"""Every power: its class joined to its row of powers.toml."""

from collections.abc import Mapping
from functools import cache

from rules.claydonia.power import Power
from rules.claydonia.powers import bodies, borrowing, hits, manhandling, nature, throws, travel
from rules.claydonia.tables import packaged

_CLASSES: dict[str, type[Power]] = {
    "anti_mutant": nature.AntiMutant,
    "berserk": hits.Berserk,
    "bite": manhandling.Bite,
    "blobs_of_death": throws.BlobsOfDeath,
    "borrow_power": borrowing.BorrowPower,
    "bowl": manhandling.Bowl,
    "charge": travel.Charge,
    "change_places": travel.ChangePlaces,
    "divide_self": bodies.DivideSelf,
    "drop": manhandling.Drop,
    "endurance": nature.Endurance,
    "flight": travel.Flight,
    "frenzy": hits.Frenzy,
    "missile_mastery": throws.MissileMastery,
    "poison": hits.Poison,
    "poke": hits.Poke,
    "regeneration": nature.Regeneration,
    "rip_off_limb": hits.RipOffLimb,
    "scavenger": nature.Scavenger,
    "shape_shift": bodies.ShapeShift,
    "slam": manhandling.Slam,
    "speed": nature.Speed,
    "stomp": manhandling.Stomp,
    "teleport": travel.Teleport,
    "toss": manhandling.Toss,
    "trade_bodies": bodies.TradeBodies,
    "twisted_mutant": nature.TwistedMutant,
    "use_opponent_as_missile": throws.UseOpponentAsMissile,
    "use_self_as_missile": throws.UseSelfAsMissile,
    "vampiric_regeneration": hits.VampiricRegeneration,
}


@cache
def all_powers() -> Mapping[str, Power]:
    """By id. Each has a `name`, a one-line `summary` and a `help` paragraph for screens."""
    return {power: _CLASSES[power](id=power, **row) for power, row in packaged("powers.toml").items()}
