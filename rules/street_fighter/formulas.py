"""The arithmetic of a fight. Nothing here asks or changes anything."""

from rules.street_fighter.maneuvers import BLOCK, Maneuver
from rules.street_fighter.state import Boost, Fighter

TOTAL_BLOCK_MARGIN = 5


def boost(fighter: Fighter, maneuver: Maneuver, kind: Boost) -> int:
    """The points of the Special bar that this maneuver can use in this way."""
    usable = {"speed": not maneuver.charges, "move": maneuver.move is not None}.get(kind, maneuver.attacks)
    return fighter.turn.boosts.get(kind, 0) if usable else 0


def speed(fighter: Fighter, maneuver: Maneuver) -> int:
    if maneuver.charges:
        return 0
    sheet, turn = fighter.sheet, fighter.turn
    bonuses = sheet.speed_bonus + turn.carried[0] + turn.adjusted.get("speed", 0) + boost(fighter, maneuver, "speed")
    return sheet.trait("dexterity") + maneuver.speed + bonuses


def dodge_speed(fighter: Fighter) -> int:
    """That of a Block, without any boost bought for the maneuver that the Dodge replaces."""
    return speed(fighter, BLOCK) - boost(fighter, BLOCK, "speed")


def move(fighter: Fighter, maneuver: Maneuver) -> int:
    if maneuver.move is None:
        return 0
    sheet, turn = fighter.sheet, fighter.turn
    bonuses = sheet.move_bonus + turn.carried[1] + turn.adjusted.get("move", 0) + boost(fighter, maneuver, "move")
    return max(0, maneuver.move + (0 if maneuver.fixed_move else sheet.trait("athletics")) + bonuses)


def reach(fighter: Fighter, maneuver: Maneuver) -> int:
    return maneuver.reach + boost(fighter, maneuver, "reach")


def attack_pool(fighter: Fighter, maneuver: Maneuver) -> int:
    sheet = fighter.sheet
    return max(0, sheet.trait("dexterity") + sheet.technique_for(maneuver) + fighter.turn.adjusted.get("attack", 0))


def base_damage(fighter: Fighter, maneuver: Maneuver) -> int:
    return fighter.sheet.base_damage(maneuver) + fighter.turn.adjusted.get("damage", 0)


def soak(fighter: Fighter) -> int:
    """Without a Block."""
    return max(0, fighter.sheet.trait("stamina") + fighter.turn.adjusted.get("soak", 0))


def damage_dice(pool: int, soaked: int, *, behind_block: bool) -> int:
    """A hit rolls one die at least, unless the soak is twice its pool or, behind a Block, five more than it."""
    shrugged_off = min(pool + TOTAL_BLOCK_MARGIN, 2 * pool) if behind_block else 2 * pool
    return 0 if soaked >= shrugged_off else max(1, pool - soaked)
