"""The frame of a turn: the clock, initiative, and the order in which everything else happens."""

from itertools import groupby

from rules.dice import Dice
from rules.menu import Menu
from rules.plurals import counted
from rules.prompts import Roll
from rules.street_fighter.ending import go_to_the_judges
from rules.street_fighter.fight import Fight, Step
from rules.street_fighter.pools import SIDES, Pool, roll_pool
from rules.street_fighter.state import TURNS, Fighter, Match, Task, TaskKind, Turn

AFTER_BLOCK = 2
AFTER_FUMBLE = -2
JUDGES_EVERY = 5


async def open_turn(fight: Fight, task: Task) -> list[Task]:
    state = fight.state
    state.turn, state.order = state.turn + 1, []
    for fighter in state.fighters.values():
        if not fighter.out:
            # A turn that it was out for is blank, as is one that the first release played.
            fighter.hexes += [""] * (state.turn - 1 - len(fighter.hexes)) + [state.ground.names[fighter.place]]
        fighter.turn, fighter.banked = Turn(carried=_carried(fighter)), False
    clock = f"Turn {state.turn}" + ("" if state.limit is None else f" of {state.limit}")
    places = ", ".join(f"{fighter.label} on {fight.where(fighter.place)}" for fighter in state.standing())
    fight.table.announce("round", f"{clock}: {places}.", round=state.turn)
    if state.home:
        _draw_from_nest(fight, fight[state.home])
    return [*(Task("grip", fighter.id) for fighter in state.standing() if fighter.hold), Task("order")]


def _carried(fighter: Fighter) -> tuple[int, int]:
    last = fighter.turn
    speed, move = fighter.sheet.rising if last.slowed else (0, 0)
    return speed + AFTER_BLOCK * last.guarding + AFTER_FUMBLE * last.fumbled, move


def _draw_from_nest(fight: Fight, fighter: Fighter) -> None:
    drawn = min(fighter.sheet["dragon_nest"], fighter.sheet["chi"] - fighter.chi)
    if drawn and not fighter.out:
        fighter.chi += drawn
        fight.tell("chi", fighter, f"draws {drawn} Chi from the Dragon Nest.", amount=drawn)


async def initiative(fight: Fight, task: Task) -> list[Task]:
    """The helpless roll none, and one fighter alone has nobody to roll against."""
    fighter, able = fight[task.who], _able(fight.state)
    if fighter not in able or len(able) < 2:
        return []
    tied = bool(fighter.turn.initiative)
    bonus = 0 if tied else _reflexes(fighter)
    text = f"{fighter.label}: roll 1 die {'to break the tie' if tied else f'for initiative, plus {bonus}'}"
    key, label = f"{'roll_off' if tied else 'initiative'}/{fighter.id}", f"{fighter.label}'s roll"
    score = bonus + (await fight.ask(Roll(key, text, Dice(1, SIDES), actor=fighter.id, label=label))).total
    fighter.turn.initiative.append(score)
    fight.tell("initiative", fighter, f"{'rolls off with' if tied else 'has initiative'} {score}.")
    return []


async def order(fight: Fight, task: Task) -> list[Task]:
    """Call for initiative and settle ties, then lay out the turn: the lowest declares first, the highest acts first."""
    state = fight.state
    able = _able(state)
    if len(able) > 1 and (late := [fighter for fighter in able if not fighter.turn.initiative]):
        return [*(Task("initiative", fighter.id) for fighter in late), task]
    able.sort(key=_standing, reverse=True)
    for _, group in groupby(able, _standing):
        if len(tied := list(group)) > 1:
            return [*(Task("initiative", fighter.id) for fighter in tied), task]
    state.order = [fighter.id for fighter in able]
    state.order += [fighter.id for fighter in state.standing() if fighter.id not in state.order]
    if len(able) > 1:
        fight.tell("lead", able[0], "has the lead.")
    stages: tuple[TaskKind, ...] = ("slot", "charge", "struggle", "recover")
    return [
        *(Task("declare", fighter.id) for fighter in reversed(able)),
        *(Task(stage, fighter) for stage in stages for fighter in state.order),
        Task("close_turn"),
    ]


def _able(state: Match) -> list[Fighter]:
    return [fighter for fighter in state.standing() if not state.is_helpless(fighter)]


def _reflexes(fighter: Fighter) -> int:
    return fighter.sheet.trait("dexterity") + fighter.sheet.trait("wits")


def _standing(fighter: Fighter) -> tuple[int, ...]:
    """The author's sentence on ties breaks off; we go by Dexterity + Wits, Wits, Perception and then roll-offs."""
    scores, sheet = fighter.turn.initiative, fighter.sheet
    return (*(scores[:1] or [0]), _reflexes(fighter), sheet.trait("wits"), sheet.trait("perception"), *scores[1:])


async def recover(fight: Fight, task: Task) -> list[Task]:
    """A wrestler's Stamina clears marked boxes."""
    fighter = fight[task.who]
    if fighter.boxes:
        tally = await roll_pool(fight, fighter, Pool("recovery", fighter.sheet.trait("stamina"), "to recover"))
        cleared = min(tally.successes, fighter.boxes)
        fighter.boxes -= cleared
        fight.tell("recover", fighter, f"clears {counted(cleared, 'box', zero='no')}.", amount=cleared)
    return []


async def close_turn(fight: Fight, task: Task) -> list[Task]:
    state = fight.state
    time_up = state.turn >= state.limit if state.limit is not None else await _table_calls_time(fight)
    for fighter in state.fighters.values():
        fighter.blocks_running = fighter.blocks_running + 1 if fighter.turn.guarding else 0
    return go_to_the_judges(fight) if time_up else [Task("open_turn")]


async def _table_calls_time(fight: Fight) -> bool:
    """A fight with no limit may have nobody left who can hurt the others, so a long one offers a decision."""
    turn = fight.state.turn
    if turn < TURNS or turn % JUDGES_EVERY:
        return False
    menu: Menu[bool] = Menu()
    menu.add(
        "judges",
        "Go to the judges (the least Health lost wins)",
        True,
        short="Go to the judges",
        note="The least Health lost wins",
    )
    menu.add("fight_on", "Fight on", False, short="Fight on")
    return await menu.pick(fight.table, "overtime", f"{turn} turns are gone, and this fight has no limit. Go on?")


STEPS: dict[TaskKind, Step] = {
    "open_turn": open_turn,
    "initiative": initiative,
    "order": order,
    "recover": recover,
    "close_turn": close_turn,
}
