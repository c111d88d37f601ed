"""What comes next. A step is read off the state alone, so that after any fix the match finds its own way on."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from rules.claustrophobia import advantage, combat, ending, party, rounds, sheets, wounds
from rules.claustrophobia.game import Game
from rules.claustrophobia.state import Character, Clash, Match


class Step(NamedTuple):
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


def next_step(state: Match) -> Step:
    if state.editing is not None:
        return Step(sheets.edit, (state.characters[state.editing],))
    if (harm := _harm(state)) is not None:
        return harm
    if state.phase == "set_up":
        return Step(party.gather)
    if len(state.teams_left()) <= 1:
        return Step(ending.decide)
    if state.clash is not None:
        return _attack(state, state.clash)
    return _STAGES[state.round.stage](state)


def _harm(state: Match) -> Step | None:
    if state.wounds:
        first = state.wounds[0]
        victim = state.characters[first.victim]
        if not wounds.needs_chance(victim, first):
            return Step(wounds.finish_placing, (victim, first))
        if state.rules.wounds == "cards":
            return Step(wounds.place_by_card, (victim, first))
        return Step(wounds.place_by_dice, (victim, first, wounds.dice_at_once(victim, first)))
    fallen = (who for who in state.characters.values() if not who.life and who.fate is None)
    return next((Step(wounds.decide_fate, (who,)) for who in fallen), None)


def _cards(state: Match) -> Step:
    picking = (who for who in state.standing() if who.id not in state.round.bids)
    return next((Step(advantage.pick_card, (who,)) for who in picking), Step(advantage.show_cards))


def _advantage(state: Match) -> Step:
    for who, bid in advantage.bidders(state):
        if bid.faces:
            continue
        if not who.dice[bid.card]:
            return Step(advantage.pick_card, (who,))
        if bid.count is None:
            return Step(advantage.choose_dice, (who, bid))
        return Step(advantage.roll_advantage, (who, bid, min(bid.count, who.dice[bid.card])))
    level = advantage.next_to_roll_off(state)
    return Step(advantage.settle_order) if level is None else Step(advantage.roll_off, (*level, 1))


def _turn(state: Match) -> Step:
    """The order stands for the round, and skips the defeated (G16)."""
    for who in map(state.characters.__getitem__, state.round.waiting):
        if who.standing:
            return Step(combat.take_turn if who.dice[who.aim] else rounds.aim_again, (who,))
    return Step(_next_round)


async def _next_round(game: Game) -> None:
    rounds.begin_round(game)


def _attack(state: Match, clash: Clash) -> Step:
    """An attack that a fix has made impossible is dropped, and is not the attacker's one for the round."""
    attacker, target = state.characters[clash.attack.owner], state.characters[clash.defence.owner]
    has_dice = bool(clash.attack.faces or attacker.dice[clash.sphere])
    if clash.settled or not (attacker.standing and target.standing and has_dice):
        return Step(combat.clear_clash)
    if clash.defence.count is None:
        return Step(combat.choose_defence, (target, clash))
    sides = ((attacker, clash.attack), (target, clash.defence))
    for who, pool in sides:
        if not pool.faces:
            return Step(combat.roll_pool, (who, clash, pool, min(pool.count or 1, who.dice[clash.sphere] or 1)))
    for who, pool in sides:
        if combat.may_raise(who, pool):
            return Step(combat.raise_die, (who, clash, pool))
    return Step(combat.settle, (clash,))


_STAGES: dict[str, Callable[[Match], Step]] = {
    "aims": lambda _: Step(rounds.choose_aims),
    "cards": _cards,
    "advantage": _advantage,
    "attacks": _turn,
}
