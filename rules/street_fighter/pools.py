"""Rolling pools of d10s, with the chance to spend Willpower first."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Dice
from rules.plurals import counted
from rules.prompts import Choice, JustRoll, Option, Roll
from rules.street_fighter.fight import Fight
from rules.street_fighter.state import Fighter, Tally

SIDES = 10
SUCCESS = 7


@dataclass(frozen=True)
class Pool:
    """`why` ends the sentence "Tiger: roll 7 dice ...". A `stranger` rolls in place of the fighter."""

    purpose: str
    count: int
    why: str
    difficulty: int = 0
    stranger: str = ""
    warning: str = ""

    def net(self, tally: Tally) -> int:
        return max(0, tally.successes - self.difficulty)


def count_up(faces: Sequence[int], bought: bool = False) -> Tally:
    """A botch is judged before any difficulty or Dodge, and a bought success prevents it."""
    successes = sum(face >= SUCCESS for face in faces) + bought
    return Tally(successes, successes == 0 and 1 in faces)


def successes_phrase(count: int) -> str:
    return counted(count, "success", zero="no")


def tally_phrase(tally: Tally) -> str:
    return "a botch" if tally.botched else successes_phrase(tally.successes)


async def roll_pool(fight: Fight, fighter: Fighter, pool: Pool) -> Tally:
    tally = await roll_unless(fight, fighter, pool, None)
    assert tally is not None
    return tally


async def roll_unless(fight: Fight, fighter: Fighter, pool: Pool, instead: Option | None) -> Tally | None:
    """Roll, or return None if the player takes the other option."""
    outcome = await roll_or_pick(fight, fighter, pool, instead)
    return outcome if isinstance(outcome, Tally) else None


async def roll_or_pick(
    fight: Fight, fighter: Fighter, pool: Pool, instead: Option | None, extras: Sequence[Option] = ()
) -> Tally | str:
    """Roll, or return the id of the option that was taken instead. An empty pool fails with no question.

    Where there is anything to decide first, the roll opens as a menu at which simply throwing the dice declines it.
    `extras` join that menu, but never bring one about.
    """
    if pool.count <= 0:
        return Tally()
    dice, name = Dice(pool.count, SIDES), pool.stranger or fighter.label
    facts = {"success": SUCCESS, "difficulty": pool.difficulty, "roll": pool.purpose}
    others = tuple(filter(None, (_purchase(fight, fighter, pool), instead)))
    if others:
        go = Option("roll", f"Roll {counted(pool.count, 'die')}")
        key, just_roll = f"ready/{pool.purpose}/{fighter.id}", JustRoll("roll", dice, asks=True)
        picked = await fight.ask(
            Choice(
                key, _request(fighter, pool), (go, *others, *extras), actor=fighter.id, facts=facts, on_throw=just_roll
            )
        )
        if picked == "buy":
            _buy(fight, fighter, pool)
        elif picked != "roll":
            return picked
    key, label = f"{pool.purpose}/{fighter.id}", f"{name}'s {pool.purpose} roll"
    rolled = await fight.ask(Roll(key, _request(fighter, pool), dice, actor=fighter.id, label=label, facts=facts))
    bought, fighter.banked = fighter.banked, False
    return count_up(rolled.faces, bought)


def _request(fighter: Fighter, pool: Pool) -> str:
    text = f"{pool.stranger or fighter.label}: roll {counted(pool.count, 'die')} {pool.why}"
    if pool.difficulty:
        text += f", need {successes_phrase(pool.difficulty + 1)}"
    if fighter.banked:
        text += " (one success is bought)"
    if pool.difficulty >= pool.count + fighter.banked:
        text += ". The dice alone cannot pass, but a botch still counts"
    return text + f". {pool.warning}" * bool(pool.warning)


def _purchase(fight: Fight, fighter: Fighter, pool: Pool) -> Option | None:
    """Once a turn in a fight, and once a roll outside one."""
    spent = fighter.banked or (fight.state.phase == "fight" and fighter.turn.bought)
    if spent or not (pool.stranger or fighter.willpower):
        return None
    left = "" if pool.stranger else f"{fighter.willpower} Willpower left"
    label = "Buy a success (1 Willpower, before the roll)"
    return Option("buy", label, facts={"short": "Buy a success", "note": left})


def _buy(fight: Fight, fighter: Fighter, pool: Pool) -> None:
    fighter.banked = fighter.turn.bought = True
    fighter.willpower -= not pool.stranger
    fight.table.announce("willpower", f"{pool.stranger or fighter.label} buys a success.", seat=fighter.id)
