"""Whether a state from another kiosk hangs together. The rules trust their own state, and check none of this."""

from collections.abc import Iterator

from rules.claydonia.catalogue import all_powers
from rules.claydonia.state import Attack, Form, Match, Player
from rules.claydonia.tables import MOST_PLAYERS, HouseRules, standard_rules
from rules.dice import MOST_DICE
from rules.plain import require, require_known


def check(state: Match) -> None:
    """Raises ShapeError."""
    _check_tables(state.rules)
    filed = [(key, each.id) for key, each in state.players.items()] + [
        (key, each.id) for key, each in state.bodies.items()
    ]
    for key, own in filed:
        require(key == own, f"{own[:40]!r} is filed as {key[:40]!r}")
    players, bodies = list(state.players.values()), [*state.bodies.values(), *filter(None, [state.draft])]
    attacks = [*filter(None, [state.attack]), *state.earlier_hits]
    volleys = [*filter(None, [state.volley]), *state.earlier_volleys]
    require(all(1 <= player.number <= MOST_PLAYERS for player in players), "a seat's number is out of range")
    require(state.phase != "play" or state.active in state.order, "it is nobody's turn")
    standing = (body for body in state.bodies.values() if body.standing)
    require(all(body.form.max_hit_points > 0 for body in standing), "a body has no maximum of hit points")

    require_known("player", [*state.order, state.active, *state.winners], state.players)
    require_known("player", (each for body in bodies for each in (body.owner, body.hurt_by)), state.players)
    require_known("body", (body.twin for body in bodies), state.bodies)
    require_known("body", (player.holder for player in players), state.bodies)
    require_known("body", (each for attack in attacks for each in (attack.attacker, attack.target)), state.bodies)
    for volley in volleys:
        require_known("body", (volley.attacker, volley.target, volley.counter_at, *volley.provoked), state.bodies)
    require_known("power", (power for player in players for power in _powers_of(player)), all_powers())
    require_known("power", (power for attack in attacks for power in _powers_in(attack)), all_powers())
    require_known("power", (power for body in bodies for power in body.turn.armed), all_powers())
    require_known("missile", (scrap.missile for scrap in state.scraps), state.rules.missiles)
    for form in (*(body.form for body in bodies), *(each for p in players for each in (p.spare, p.sketch) if each)):
        check_form(form, state.rules)
    for champion in state.champions.values():
        require_known("power", (*champion.powers, *champion.shown, *champion.twisted), all_powers())
        check_form(champion.form, state.rules)
    thrown = [*(scrap.dice for scrap in state.scraps if scrap.dice), *(dice for each in attacks for dice in each.sixes)]
    require(all(0 <= dice.count <= MOST_DICE and dice.sides == 6 for dice in thrown), "some dice cannot be rolled")


def check_form(form: Form, rules: HouseRules) -> None:
    require_known("size of limb", (limb.size for limb in form.limbs + form.ripped), rules.attacks)
    require_known("missile", form.missiles + form.bought, rules.missiles)


def _check_tables(rules: HouseRules) -> None:
    standard = standard_rules()
    for table in ("movement", "attacks", "missiles", "critical_hits", "random_powers"):
        require(set(getattr(rules, table)) == set(getattr(standard, table)), f"its table of {table} has other rows")
    rows = (*rules.critical_hits.values(), *rules.random_powers.values())
    require_known("power", (*rules.banned_powers, *(row.power for row in rows)), all_powers())
    dice = [row.dice for row in rules.attacks.values()] + [row.dice for row in rules.missiles.values()]
    require(all(each.sides == 6 for each in dice), "its tables have other dice than d6 and d3")


def _powers_of(player: Player) -> Iterator[str | None]:
    yield from (*player.powers, *player.revealed, *player.twisted, player.shared)


def _powers_in(attack: Attack) -> Iterator[str | None]:
    yield from (attack.power, *(carried.power for carried in attack.riders + attack.extras))
