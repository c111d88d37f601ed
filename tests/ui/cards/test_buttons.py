"""How options look on a card."""

from rules.prompts import Distance, Gap
from rules.views import COLOURS
from ui.controller.cards.games import CardRules
from ui.controller.cards.questions import question_for


def test_only_limbs_have_the_icons_of_limbs(party):
    (ana,) = party.join("Ana")
    ana.tap("add", "add_limb/huge")

    icons = {button.title: button.icon for button in ana.buttons if button.icon}

    assert icons == {
        "Small Fist": "fist",
        "Small Claw": "claw",
        "Small Horn": "horn",
        "Small Tail": "tail",
        "Huge Jaws": "bite",
    }


def test_colours_are_shown_as_themselves_and_so_is_the_one_that_was_picked(party):
    (ana,) = party.join("Ana")
    ana.tap("add", "colour")
    assert [COLOURS[button.colour - 1] for button in ana.buttons if button.colour] == list(COLOURS)

    ana.tap("colour/green")

    assert [(button.id, COLOURS[button.colour - 1]) for button in ana.buttons if button.colour] == [("colour", "green")]


def test_reach_is_asked_as_on_the_kiosk(duel):
    party, _, _ = duel
    view = party.table.game
    reach = Distance(
        "reach", "How many fingers?", unit="fingers", maximum=1, measure=Gap(*(each.id for each in view.figures))
    )

    question = question_for(reach, view, CardRules())

    assert (question.text, question.unit, question.maximum) == ("Is Crab within a finger of Slug?", "fingers", 1)
