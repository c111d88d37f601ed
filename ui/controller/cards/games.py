"""The little that a card must be told about each game. A game that is not listed still gets its seats' questions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rules.claydonia.view import ClaydoniaSeat, ClaydoniaView
from rules.views import Seat, View
from ui.controller.cards.messages import Help


@dataclass(frozen=True)
class CardRules:
    """`lobby` is the purpose of the question that gathers the players, and `joins` are its options that add a seat.

    Seats may answer questions of the purposes in `together` at the same time, and are then asked in the words given.
    `sections` has headings for options, and `left_out` those that no card offers. Options go by their `purpose`.
    `names_player` is the option, if any, that asks for the player's own name, which a card knows already.
    `plain_words` says whether the labels are written for children, so that no dice notation may replace them.
    """

    lobby: str | None = None
    joins: tuple[str, ...] = ()
    together: Mapping[str, str] = field(default_factory=dict)
    sections: Mapping[str, str] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    names_player: str | None = None
    plain_words: Callable[[View], bool] = lambda _: False
    helps: Callable[[Seat], tuple[Help, ...]] = lambda _: ()


def _powers(seat: Seat) -> tuple[Help, ...]:
    powers = seat.powers if isinstance(seat, ClaydoniaSeat) else ()
    return tuple(Help(power.name, power.help) for power in powers)


CARD_RULES = {
    "claydonia": CardRules(
        lobby="roster",
        joins=("add", "champion"),
        sections={
            "champion": "Champions",
            "name": "Name and colour",
            "colour": "Name and colour",
            "legs": "Legs and wings",
            "wings": "Legs and wings",
            "add_limb": "Add a limb",
            "limb": "Tap a limb to change it",
            "add_missile": "Add a missile",
            "drop_missile": "Take a missile away",
            "attacks": "Attacks a turn",
            "size": "Size",
            "shape": "Shape",
            "trait": "What it can do",
            "missile": "Missiles",
        },
        # An offered name depends on who else has joined, so it would change while the draft waits.
        left_out=("next_name", "player_name"),
        names_player="player_name",
        plain_words=lambda view: isinstance(view, ClaydoniaView) and view.plain_words,
        helps=_powers,
    ),
    "street-fighter": CardRules(
        lobby="roster", joins=("add",), together={"declare": "Pick a maneuver"}, sections={"boost": "Special bar"}
    ),
    "claustrophobia": CardRules(
        lobby="party",
        joins=("add", "saved"),
        together={"card": "Pick a card to win the advantage with"},
        # The Doom Master may lay other creatures' cards at one look, but those are other seats.
        left_out=("card", "delete", "remove"),
    ),
}
