"""The end of combat (G17)."""

from rules.claustrophobia.game import Game
from rules.claustrophobia.wounds import close

_VICTORS = {"gnomes": "The gnomes win!", "doom": "The Doom Master wins!"}


async def decide(game: Game) -> None:
    """At most one side is standing."""
    teams = game.state.teams_left()
    finish(game, teams[0] if teams else None, "Nobody is left standing.")


def finish(game: Game, team: str | None, otherwise: str) -> None:
    """A side wins together, its fallen included."""
    state = game.state
    for wounds in list(state.wounds):
        close(game, wounds)
    winners = [who for who in state.characters.values() if state.team(who) == team]
    state.phase, state.clash, state.editing, state.picking = "over", None, None, False
    for who in state.characters.values():
        who.brought = None
    state.winners = [who.id for who in winners]
    state.verdict = f"{winners[0].label} wins!" if len(winners) == 1 else _VICTORS.get(team or "", otherwise)
    game.announce("victory" if winners else "draw", state.verdict, winners=list(state.winners))
