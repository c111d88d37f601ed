"""Damage reports: a quip that hints at how much is left."""

from rules.claydonia.game import Game
from rules.claydonia.state import Body, Player
from rules.menu import Menu

# One row for each fifth of the maximum, from nearly dead to nearly whole.
QUIPS = (
    ("Tell my can I loved it.", "I am mostly crumbs.", "Is that the lid closing?"),
    ("I have been rounder.", "Held together by thumbprints.", "Please stop asking."),
    ("Half squashed, half furious.", "These dents suit me.", "I meant to be this shape."),
    ("A little kneaded.", "That will roll out.", "Barely a fingerprint."),
    ("Fresh from the can.", "Never been smoother.", "I feel great!"),
)


def _quips(body: Body) -> tuple[str, ...]:
    fifths = (5 * body.hit_points - 1) // body.form.max_hit_points
    return QUIPS[min(fifths, len(QUIPS) - 1)]


async def report(game: Game, player: Player) -> None:
    """The owner picks the words in private, and may give the number instead, which shows only once it is said."""
    menu: Menu[tuple[Body, str] | None] = Menu()
    for body in game.state.standing(player.id):
        quips, tell = _quips(body), "Tell everybody my hit points"
        for place, quip in enumerate(quips):
            menu.add(f"quip/{body.id}/{place}", f'{body.name}: "{quip}"', (body, quip), short=quip, body=body.id)
        number = (body, f"I have {body.hit_points} hit points.")
        menu.add(f"quip/{body.id}/{len(quips)}", f"{body.name}: {tell}", number, short=tell, body=body.id)
    menu.add("back", "Say nothing", None)
    text = f"How is {player.label} doing?"
    said = await menu.pick(game.table, f"report/{player.id}", text, actor=player.id, private_to=player.id)
    if said is not None:
        body, body.report = said
        game.announce("report", f'{body.name}: "{body.report}"', body=body.id, quip=body.report)
