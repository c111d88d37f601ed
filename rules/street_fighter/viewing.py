"""Makes the view of a match."""

from typing import Literal

from rules.street_fighter import backgrounds, formulas, last_moment, renown
from rules.street_fighter.awards import total
from rules.street_fighter.career import career_menu
from rules.street_fighter.editing import more_menu
from rules.street_fighter.ending import headline
from rules.street_fighter.fight import Fight
from rules.street_fighter.ratings import RATINGS
from rules.street_fighter.saved import blurb
from rules.street_fighter.state import BAR, BOXES, Fighter, Match, Task
from rules.street_fighter.view import FighterSeat, FighterSheet, FightView, SheetView

_PHASES: dict[str, Literal["set_up", "play", "over"]] = {
    "set_up": "set_up",
    "fight": "play",
    "aftermath": "play",
    "over": "over",
}


def view_of(fight: Fight) -> FightView:
    state = fight.state
    task = state.agenda[0] if state.agenda else Task("close")
    return FightView(
        phase=_PHASES[state.phase],
        headline=_headline(state),
        seats=tuple(_seat(state, fighter) for fighter in state.fighters.values()),
        active=task.who or None,
        winners=tuple(state.winners),
        options=state.options,
        is_duel=state.is_duel,
        fighting=state.phase == "fight",
        turn=state.turn,
        limit=state.limit,
        lead=state.order[0] if state.order and state.phase == "fight" else None,
        home=state.home or None,
        sheet=_sheet(fight, task) if task.kind in ("sheet", "special") else None,
        notices=tuple(state.unreadable),
        last_moment=tuple(option for option, _ in last_moment.choices(fight)),
    )


def _headline(state: Match) -> str:
    if state.phase == "set_up":
        return "Who is fighting?"
    if state.phase == "fight":
        return f"Turn {state.turn}" + ("" if state.limit is None else f" of {state.limit}")
    return headline(state)


def _seat(state: Match, fighter: Fighter) -> FighterSeat:
    sheet, turn, fighting = fighter.sheet, fighter.turn, state.phase == "fight"
    maneuver = turn.maneuver if fighting and not fighter.out else None
    conditions = _conditions(state, fighter)
    honor, glory = _gained(fighter)
    dodge_speed = formulas.dodge_speed(fighter) if turn.dodging else None
    return FighterSeat(
        id=fighter.id,
        number=fighter.number,
        name=fighter.label,
        status=_status(state, fighter, conditions),
        out=fighter.out,
        health=fighter.health,
        max_health=sheet.trait("health"),
        chi=fighter.chi,
        max_chi=sheet["chi"],
        willpower=fighter.willpower,
        max_willpower=sheet["willpower"],
        bar=fighter.bar,
        boxes=fighter.boxes,
        place=fighter.place,
        team=fighter.team,
        initiative=turn.initiative[0] if turn.initiative and fighting else None,
        plan=maneuver.name if maneuver else "Dodge" * (turn.dodging and fighting),
        technique=maneuver.technique if maneuver else "",
        speed=dodge_speed if maneuver is None else formulas.speed(fighter, maneuver),
        target=turn.target or None,
        done=turn.done,
        conditions=conditions,
        career=blurb(sheet),
        rank=sheet["rank"],
        rank_change=0 if fighter.rank_before is None else sheet["rank"] - fighter.rank_before,
        best_hit=fighter.best_hit,
        awards=tuple(fighter.awards),
        has_nest=sheet["dragon_nest"] > 0,
        honor=honor,
        glory=glory,
        hexes=_hexes(state, fighter),
        sheet=FighterSheet.of(sheet),
    )


def _gained(fighter: Fighter) -> tuple[int, int]:
    """The first release kept no note of it, so its finished fights go by what is left on the sheet."""
    due, sheet = total(fighter.awards), fighter.sheet
    if fighter.rank_before is None:
        return renown.gain(sheet, *due)
    return fighter.gained or (due[0] * bool(sheet["honor_points"]), due[1] * bool(sheet["glory_points"]))


def _hexes(state: Match, fighter: Fighter) -> tuple[str, ...]:
    if not state.turn:
        return ()
    gone = fighter.out and 0 < len(fighter.hexes) < state.turn
    blanks = [""] * (state.turn - len(fighter.hexes))
    last = state.ground.names[fighter.place]
    return (*fighter.hexes, last, *blanks) if gone else (*fighter.hexes, *blanks, last)


def _conditions(state: Match, fighter: Fighter) -> tuple[str, ...]:
    if fighter.out:
        return ({"pin": "pinned", "submission": "submitted", None: "knocked out"}.get(fighter.beaten, "disqualified"),)
    sheet, fighting = fighter.sheet, state.phase == "fight"
    in_the_fight = {
        "dizzy": state.is_dizzy(fighter),
        "held": state.holder_of(fighter) is not None,
        "down": fighter.turn.down,
        "holding": fighter.hold is not None,
        "blocking": fighter.turn.guarding and not state.is_helpless(fighter),
        "on the ropes": fighter.on_ropes,
    }
    lasting = {"coma": sheet.coma, "weak": sheet.weak, "depressed": sheet.depressed_days > 0}
    return tuple(word for word, holds in ((in_the_fight if fighting else {}) | lasting).items() if holds)


def _status(state: Match, fighter: Fighter, conditions: tuple[str, ...]) -> str:
    sheet, fighting = fighter.sheet, state.phase == "fight"
    parts = [
        f"Health {fighter.health} of {sheet.trait('health')}, Chi {fighter.chi}, Willpower {fighter.willpower}",
        f"bar {fighter.bar} of {BAR}" * (fighting and state.options.special_bar),
        f"{fighter.boxes} of {BOXES} boxes marked" * (fighting and state.options.wrestling),
        f"hex {state.ground.names[fighter.place]}" if fighting else f"Rank {sheet['rank']}",
        f"team {fighter.team}" * bool(fighter.team),
        *conditions,
    ]
    return ", ".join(filter(None, parts))


def _sheet(fight: Fight, task: Task) -> SheetView:
    fighter = fight[task.who]
    sheet = fighter.sheet
    money = [backgrounds.livelihood(sheet), f"${sheet.earned:,} earned" * bool(sheet.earned)]
    return SheetView(
        seat=fighter.id,
        ratings={rating: sheet[rating] for rating in RATINGS},
        traits={rating: sheet.trait(rating) for rating in RATINGS},
        specials=tuple(sheet.specials),
        special=sheet.specials[task.count] if task.kind == "special" else None,
        summary=". ".join(filter(None, [blurb(sheet), *money])),
        more=tuple(more_menu(fight, fighter).options.values()),
        career=tuple(career_menu(fight, fighter).options.values()),
    )
