"""What comes next. A step is read off the state alone, so that after any fix the match finds its own way on."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from rules.claustrophobia import advantage, combat, ending, party, rounds, sheets, wounds
from rules.claustrophobia.game import Game
from rules.claustrophobia.state import Character, Clash, Match


class NextStep(NamedTuple):
    """`play(game, *arguments)` plays it. The first argument is the character who is asked, if anybody is."""

    play: Callable[..., Awaitable[None]]
    arguments: tuple[Any, ...] = ()

    @property
    def asked(self) -> Character | None:
        return self.arguments[0] if self.arguments and isinstance(self.arguments[0], Character) else None

    @property
    def is_roll(self) -> bool:
        """Such a step's last argument is its number of dice."""
        return self.play in (advantage.roll_advantage, advantage.roll_off, combat.roll_pool, wounds.place_by_dice)


def next_step(state: Match) -> NextStep:
    if state.editing is not None:
        return NextStep(sheets.edit, (state.characters[state.editing],))
    if state.picking:
        return NextStep(sheets.pick_saved)
    if (harm := _harm(state)) is not None:
        return harm
    if state.phase == "set_up":
        return NextStep(party.gather)
    if len(state.teams_left()) <= 1:
        return NextStep(ending.decide)
    if state.clash is not None:
        return _attack(state, state.clash)
    return _STAGES[state.round.stage](state)


def _harm(state: Match) -> NextStep | None:
    if state.wounds:
        first = state.wounds[0]
        victim = state.characters[first.victim]
        if not wounds.needs_chance(victim, first):
            return NextStep(wounds.finish_placing, (victim, first))
        if state.rules.wounds == "cards":
            return NextStep(wounds.place_by_card, (victim, first))
        return NextStep(wounds.place_by_dice, (victim, first, wounds.dice_at_once(victim, first)))
    fallen = (who for who in state.characters.values() if not who.life and who.fate is None)
    return next((NextStep(wounds.decide_fate, (who,)) for who in fallen), None)


def _cards(state: Match) -> NextStep:
    picking = (who for who in state.standing() if who.id not in state.round.bids)
    return next((NextStep(advantage.pick_card, (who,)) for who in picking), NextStep(advantage.show_cards))


def _advantage(state: Match) -> NextStep:
    for who, bid in advantage.bidders(state):
        if bid.faces:
            continue
        if not who.dice[bid.card]:
            return NextStep(advantage.pick_card, (who,))
        if bid.count is None:
            return NextStep(advantage.choose_dice, (who, bid))
        return NextStep(advantage.roll_advantage, (who, bid, min(bid.count, who.dice[bid.card])))
    level = advantage.next_to_roll_off(state)
    return NextStep(advantage.settle_order) if level is None else NextStep(advantage.roll_off, (*level, 1))


def _turn(state: Match) -> NextStep:
    """The order stands for the round, and skips the defeated (G16)."""
    for who in map(state.characters.__getitem__, state.round.waiting):
        if who.standing:
            return NextStep(combat.take_turn if who.dice[who.aim] else rounds.aim_again, (who,))
    return NextStep(_next_round)


async def _next_round(game: Game) -> None:
    rounds.begin_round(game)


def _attack(state: Match, clash: Clash) -> NextStep:
    """An attack that a fix has made impossible is dropped, and is not the attacker's one for the round."""
    attacker, target = state.characters[clash.attack.owner], state.characters[clash.defence.owner]
    has_dice = bool(clash.attack.faces or attacker.dice[clash.sphere])
    if clash.settled or not (attacker.standing and target.standing and has_dice):
        return NextStep(combat.clear_clash)
    if clash.defence.count is None:
        return NextStep(combat.choose_defence, (target, clash))
    sides = ((attacker, clash.attack), (target, clash.defence))
    for who, pool in sides:
        if not pool.faces:
            return NextStep(combat.roll_pool, (who, clash, pool, min(pool.count or 1, who.dice[clash.sphere] or 1)))
    for who, pool in sides:
        if combat.may_raise(state, clash, pool):
            return NextStep(combat.raise_die, (who, clash, pool))
    return NextStep(combat.settle, (clash,))


_STAGES: dict[str, Callable[[Match], NextStep]] = {
    "aims": lambda _: NextStep(rounds.choose_aims),
    "cards": _cards,
    "advantage": _advantage,
    "attacks": _turn,
}
