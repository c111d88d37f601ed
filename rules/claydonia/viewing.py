"""The one filter between a match and a screen."""

from functools import lru_cache

from rules.claydonia.anatomy import attacks_per_turn, limb_labels, missile_cost, missile_counts
from rules.claydonia.claims import secrets_of
from rules.claydonia.ending import verdict
from rules.claydonia.game import Game
from rules.claydonia.limits import allowance, cannot_move, handspans_left
from rules.claydonia.seating import colour_of
from rules.claydonia.state import Body, Limb, Player
from rules.claydonia.tables import AttackRow
from rules.claydonia.view import ClaydoniaSeat, ClaydoniaView, CreatureView, LimbView, MissileView, PowerView
from rules.views import Figure


def view_of(game: Game, viewer: str | None) -> ClaydoniaView:
    state, draft = game.state, game.state.draft
    hidden = draft is not None and state.draft_is_secret and draft.owner != viewer
    return ClaydoniaView(
        phase=state.phase,
        headline=_headline(game),
        seats=tuple(_seat(game, player, player.id == viewer) for player in state.players.values()),
        figures=tuple(_figure(game, body) for body in state.bodies.values() if body.fate == "alive" and not body.stuck),
        active=state.active,
        winners=tuple(state.winners),
        secrets=tuple(secrets_of(game, state.players[viewer])) if viewer in state.players else (),
        round=state.round,
        order=tuple(state.order),
        draft=None if draft is None or hidden else _creature(game, draft, own=False),
        target=None if state.volley is None else state.volley.target,
        plain_words=game.rules.plain_words,
        unlisted_powers=game.rules.unlisted_powers,
    )


def _headline(game: Game) -> str:
    state = game.state
    if state.phase == "over":
        return verdict(game)
    return "Setting up" if state.active is None else f"Round {state.round}: {state.players[state.active].label}'s turn"


def _figure(game: Game, body: Body) -> Figure:
    left = None
    if body.owner == game.state.active:
        left = 0 if cannot_move(game, body) else handspans_left(game, body)
    return Figure(id=body.id, name=body.name, seat=body.owner, handspans_left=left)


def _seat(game: Game, player: Player, own: bool) -> ClaydoniaSeat:
    bodies = [body for body in game.state.bodies.values() if body.owner == player.id]
    creatures = tuple(_creature(game, body, own or game.rules.shows_hit_points) for body in bodies)
    secret = [held for held in player.powers if held not in player.revealed] if own else []
    powers = tuple(_power(game, player, held) for held in player.revealed + secret)
    status = " | ".join(_status(body, creature) for body, creature in zip(bodies, creatures, strict=True))
    return ClaydoniaSeat(
        id=player.id,
        number=player.number,
        name=player.name,
        player=player.person,
        colour=colour_of(player),
        status="; ".join([status, *(power.name for power in powers if power.revealed)]) if bodies else "not ready",
        out=bool(bodies) and all(creature.out for creature in creatures),
        health=sum(_reckoned(game, body) for body in bodies) if bodies else None,
        creatures=creatures,
        powers=powers,
        kills=player.kills,
        best_hit=player.best_hit,
        wins=player.wins,
        ready=player.ready,
    )


def _reckoned(game: Game, body: Body) -> int:
    """Hit points as the whole table can count them, supposing that no power changed the start."""
    if body.hit_points == 0 or body.fate not in ("alive", "escaped"):
        return 0
    if game.rules.shows_hit_points:
        return body.hit_points
    usual = game.rules.starting_hit_points - missile_cost(game.rules, body.form)
    return max((usual if body.twin is None else usual // 2) - body.seen_dents, 1)


def _status(body: Body, creature: CreatureView) -> str:
    if creature.out:
        return body.fate
    if creature.hit_points is not None:
        health = f"{creature.hit_points} of {creature.max_hit_points} hit points"
    elif body.hit_points == 0:
        health = "done for"
    else:
        health = f"{creature.dents} damage" if creature.dents > 0 else "unhurt"
    states = {"stunned": creature.stunned, "confused": creature.confused, "on the ceiling": creature.stuck}
    attacks = f"{creature.attacks_left} of {creature.attacks} attacks left"
    return ", ".join([health, attacks, *(word for word, holds in states.items() if holds)])


def _power(game: Game, player: Player, held: str) -> PowerView:
    power = game.powers[held]
    return PowerView(
        id=held,
        name=power.name,
        summary=game.summary(power),
        help=game.help(power),
        revealed=held in player.revealed,
        uses_left=game.uses_left(player, power),
    )


def _creature(game: Game, body: Body, own: bool) -> CreatureView:
    rules, form, turn = game.rules, body.form, body.turn
    used = () if rules.reuse_limbs else tuple(turn.limbs_used)
    missiles = tuple(
        MissileView(size=size, label=rules.missiles[size].name, dice=rules.missiles[size].damage, count=count)
        for size, count in missile_counts(rules, form).items()
    )
    return CreatureView(
        id=body.id,
        seat=body.owner,
        name=body.name,
        limbs=_limbs(tuple(form.limbs), used, tuple(rules.attacks.items())),
        legs=form.count("leg"),
        wings=form.count("wing"),
        missiles=missiles,
        missile_cost=missile_cost(rules, form),
        attacks=attacks_per_turn(rules, form),
        attacks_left=turn.attacks_left,
        handspans=allowance(game, body),
        handspans_left=handspans_left(game, body),
        dents=body.dents if game.rules.shows_hit_points and body.hit_points else body.seen_dents,
        report=body.report,
        stunned=turn.stunned,
        confused=turn.confused,
        stuck=body.stuck,
        doomed=body.fate == "alive" and body.hit_points == 0 and body is not game.state.draft,
        out=body.fate != "alive",
        hit_points=body.hit_points if own else None,
        max_hit_points=form.max_hit_points if own else None,
    )


@lru_cache(maxsize=256)
def _limbs(
    limbs: tuple[Limb, ...], used: tuple[str, ...], rows: tuple[tuple[str, AttackRow], ...]
) -> tuple[LimbView, ...]:
    """Cached, as a step seldom changes the limbs of more than one creature."""
    sizes = dict(rows)
    labels = limb_labels(sizes, limbs)
    return tuple(
        LimbView(
            id=limb.id,
            label=labels[limb.id],
            shape=limb.shape,
            size=limb.size,
            dice=None if limb.size is None else sizes[limb.size].damage,
            need=None if limb.size is None else sizes[limb.size].target,
            traits=limb.traits,
            used=limb.id in used,
        )
        for limb in limbs
    )
