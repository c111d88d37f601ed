"""The one menu between actions. It holds what anybody at the table may do, and never varies with a secret."""

from functools import partial

from rules.claydonia import limits
from rules.claydonia.anatomy import missile_counts
from rules.claydonia.attacks import counterattack, decline, limb_attack, play_claims
from rules.claydonia.claims import add_power_options, between_attacks
from rules.claydonia.ending import call_draw, escape, fall
from rules.claydonia.game import Game, handspans
from rules.claydonia.missiles import throw_missile
from rules.claydonia.movement import walk
from rules.claydonia.odds import add_limb_options, again
from rules.claydonia.reports import report
from rules.claydonia.state import Body, Player
from rules.claydonia.turns import end_turn, next_player
from rules.claydonia.volleys import open_windows
from rules.menu import Action, Menu

# Creatures that heal as fast as they are hurt could fight for ever.
DRAW_OFFERED_AFTER_ROUND = 60


async def play(game: Game) -> None:
    state = game.state
    player = state.players[state.active or ""]
    defender = limits.awaited(game)
    menu: Menu[Action] = Menu()
    if defender is None:
        on_move = _add_turn(game, menu, player)
        text, actor = f"{player.label}'s turn", player.id
    else:
        _add_counters(game, menu)
        label = f"{defender.name} is done counterattacking"
        menu.add("decline", label, partial(decline, game), actor=defender.owner, kind="decline", short="Done")
        text, actor, on_move = f"{defender.name} may counterattack", defender.owner, {}
    _add_any_time(game, menu)
    action = await menu.pick(
        game.table, f"turn/{player.id}", text, actor=actor, on_throw=again(game, menu), on_move=on_move
    )
    await action()
    await play_claims(game)


def _add_turn(game: Game, menu: Menu[Action], player: Player) -> dict[str, str]:
    """Returns the option that moving each of the player's figures picks."""
    bodies = game.state.standing(player.id)
    armed = any(body.form.weapons or body.form.missiles for body in game.state.standing())
    if game.state.round > DRAW_OFFERED_AFTER_ROUND or not armed:
        menu.add("truce", "Call the match a draw", partial(call_draw, game), actor=player.id, kind="truce")
    for body in bodies:
        _add_attacks(game, menu, body)
    _add_counters(game, menu)
    for body in bodies:
        _add_missiles(game, menu, body)
    following = next_player(game)
    label = f"End {player.label}'s turn; {following.label} is next"
    menu.add("end", label, partial(end_turn, game), actor=player.id, kind="end", next=following.id, short="End turn")
    for body in bodies:
        _add_moves(game, menu, body)
    return {body.id: f"move/{body.id}" for body in bodies}


def _add_attacks(game: Game, menu: Menu[Action], body: Body) -> None:
    """The target of the volley under way comes first."""
    barred, volley = limits.cannot_attack(game, body), game.state.volley
    opponents = sorted(game.opponents(body), key=lambda other: volley is None or other.id != volley.target)
    targets = [(other, barred or limits.cannot_reach(body, other)) for other in opponents]
    add_limb_options(game, menu, "attack", body, targets, partial(partial, limb_attack, game, body))


def _add_counters(game: Game, menu: Menu[Action]) -> None:
    for volley in open_windows(game.state):
        body, target = game.state.bodies[volley.target], game.state.bodies[volley.counter_at]
        targets = [(target, limits.cannot_counter(game, body, target))]
        add_limb_options(game, menu, "counter", body, targets, partial(partial, counterattack, game, body))


def _add_missiles(game: Game, menu: Menu[Action], body: Body) -> None:
    for size, count in missile_counts(game.rules, body.form).items() if body.form.missiles else ():
        row = game.rules.missiles[size]
        menu.add(
            f"missile/{body.id}/{size}",
            f"{body.name} throws its {row.name.lower()} ({game.dice_words(row.dice)}, {count} left)",
            partial(throw_missile, game, body, size),
            actor=body.owner,
            barred=limits.cannot_attack(game, body),
            kind="missile",
            body=body.id,
            size=size,
            short=row.name,
            dice=row.damage,
            count=count,
        )


def _add_moves(game: Game, menu: Menu[Action], body: Body) -> None:
    left, stopped = limits.handspans_left(game, body), limits.cannot_move(game, body)
    barred = stopped or (None if left else f"{body.name} has no movement left.")
    label, action = f"{body.name} moves (up to {handspans(left)})", partial(walk, game, body)
    menu.add(f"move/{body.id}", label, action, actor=body.owner, barred=barred, kind="move", body=body.id, left=left)
    if game.rules.escape_variant:
        last = game.rules.escape_round
        menu.add(
            f"escape/{body.id}",
            f"{body.name} is at the table's edge and escapes for good",
            partial(escape, game, body),
            actor=body.owner,
            barred=f"The walls stand until round {last} is over." if game.state.round <= last else stopped,
            kind="escape",
            body=body.id,
            short="Escape",
        )


def _add_any_time(game: Game, menu: Menu[Action]) -> None:
    for body in game.state.bodies.values():
        if body.stuck and body.standing:
            label, action = f"{body.name} has fallen from the ceiling", partial(fall, game, body)
            menu.add(f"fallen/{body.id}", label, action, actor=body.owner, kind="use", body=body.id, short="It fell")
    players = game.state.players_left()
    for player in players:
        add_power_options(game, menu, player, between_attacks)
    for player in players:
        menu.add(
            f"report/{player.id}",
            f"{player.label}: damage report",
            partial(report, game, player),
            actor=player.id,
            kind="report",
            player=player.id,
        )
