"""Who acts first: secret sphere cards, the advantage roll and the order (G8 to G10)."""

from rules.claustrophobia.counting import advantage_score
from rules.claustrophobia.game import Game
from rules.claustrophobia.state import SPHERES, Bid, Character, Match, Sphere
from rules.dice import Dice
from rules.menu import Menu
from rules.plurals import counted
from rules.prompts import JustRoll, Roll

EDGES: dict[Sphere, str] = {"physical": "force or speed", "mental": "trickery", "social": "talk or menace"}


def bidders(state: Match) -> list[tuple[Character, Bid]]:
    """Somebody who joined after the cards were shown waits for the next round."""
    return [(who, state.round.bids[who.id]) for who in state.standing() if who.id in state.round.bids]


async def pick_card(game: Game, who: Character) -> None:
    """With one sphere left there is no secret.

    The Doom Master may lay the cards of the other creatures at the same look, before this one's.
    """
    this_round, picked = game.state.round, (who, who.spheres[0])
    if who.spheres[1:]:
        menu: Menu[tuple[Character, Sphere]] = Menu()
        for holder in (who, *_fellow_creatures(game.state, who)):
            for sphere in await _shuffled(game, holder):
                label = f"{sphere.title()} ({counted(holder.dice[sphere], 'die')}): by {EDGES[sphere]}"
                if holder is who:
                    menu.add(sphere, label, (who, sphere), seat=who.id, sphere=sphere)
                else:
                    option, label = f"card/{holder.id}/{sphere}", f"First, for {holder.label}: {label}"
                    menu.add(option, label, (holder, sphere), seat=holder.id, sphere=sphere)
        text = f"{who.label}: pick a card to win the advantage with"
        picked = await menu.pick(game.table, f"card/{who.id}", text, actor=who.id, private_to=who.id)
    holder, card = picked
    this_round.bids[holder.id] = Bid(card)
    if this_round.stage != "cards":
        game.announce("reveal", f"{holder.label} shows {card.title()} instead.", cards={holder.id: card})
    elif len(bidders(game.state)) < len(game.state.standing()):
        game.announce("card", f"{holder.label}'s card is face down.", seat=holder.id)


def _fellow_creatures(state: Match, who: Character) -> list[Character]:
    """The others that the Doom Master runs, and that still have a card to pick."""
    if state.round.stage != "cards" or not who.is_doom_masters:
        return []
    waiting = (other for other in state.standing() if other is not who and other.id not in state.round.bids)
    return [other for other in waiting if other.is_doom_masters and other.spheres[1:]]


async def _shuffled(game: Game, who: Character) -> list[Sphere]:
    """A character's cards, so dealt that where a finger lands tells nothing."""
    key = f"deal/{game.state.round.number}/{who.id}"
    deal = await game.ask(Roll(key, "Shuffle", Dice(3, 10_000), sealed=True))
    return [sphere for _, sphere in sorted(zip(deal.faces, SPHERES, strict=True)) if who.dice[sphere]]


async def show_cards(game: Game) -> None:
    bids = bidders(game.state)
    game.state.round.stage = "advantage"
    holders = {sphere: ", ".join(who.label for who, bid in bids if bid.card == sphere) for sphere in SPHERES}
    shown = " ".join(f"{sphere.title()}: {names}." for sphere, names in holders.items() if names)
    game.announce("reveal", f"The cards are shown. {shown}", cards={who.id: bid.card for who, bid in bids})


async def choose_dice(game: Game, who: Character, bid: Bid) -> None:
    """All of them are preselected: simply throwing takes them all."""
    most = who.dice[bid.card]
    menu: Menu[bool] = Menu()
    menu.add("all", f"{who.label} rolls all {most}", False)
    menu.add("fewer", "Roll fewer dice", True)
    text, throw = f"{who.label}: roll {most} dice for advantage", JustRoll("all", Dice(most), asks=True)
    fewer = most > 1 and await menu.pick(game.table, f"bid/{who.id}", text, actor=who.id, on_throw=throw)
    bid.count = await game.how_many("advantage_dice", who, bid.card, "for advantage") if fewer else most


async def roll_advantage(game: Game, who: Character, bid: Bid, count: int) -> None:
    """Its 1s cost nothing, and modifiers do not apply (G5, G9)."""
    bid.faces = await game.roll("advantage", who, count, "for advantage", sphere=bid.card)
    score = advantage_score(bid.faces)
    result = f"scores {score} for advantage" if score else f"has no success, and a total of {sum(bid.faces)}"
    game.announce("advantage", f"{who.label} {result}.", seat=who.id, score=score)


def _rank(bid: Bid) -> tuple[int, int]:
    """Equal scores are split by the sum of all the dice (GR1), which also ranks those with no success."""
    return advantage_score(bid.faces), sum(bid.faces)


def next_to_roll_off(state: Match) -> tuple[Character, Bid] | None:
    """Whoever is still level with somebody and has rolled off least often."""
    bids = bidders(state)
    level = [
        (who, bid)
        for who, bid in bids
        if any(
            other is not bid and _rank(other) == _rank(bid) and other.roll_offs[: len(bid.roll_offs)] == bid.roll_offs
            for _, other in bids
        )
    ]
    return min(level, key=lambda entry: len(entry[1].roll_offs), default=None)


async def roll_off(game: Game, who: Character, bid: Bid, _count: int) -> None:
    faces = await game.roll("roll_off", who, 1, "to break the tie")
    bid.roll_offs += faces
    game.announce("roll_off", f"{who.label} rolls off with a {faces[0]}.", seat=who.id)


async def settle_order(game: Game) -> None:
    this_round = game.state.round
    ranked = sorted(bidders(game.state), key=lambda entry: (_rank(entry[1]), entry[1].roll_offs), reverse=True)
    order = [who.id for who, _ in ranked]
    this_round.stage, this_round.order, this_round.waiting = "attacks", order, list(order)
    game.announce("order", f"Order: {', '.join(who.label for who, _ in ranked) or 'nobody'}.", order=order)
