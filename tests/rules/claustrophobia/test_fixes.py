"""The Doom Master's rulings, whatever question is open."""

from random import Random

import pytest

from rules.bots import any_answer
from rules.claustrophobia.ruleset import Claustrophobia
from rules.prompts import Refused
from rules.referee import Referee
from tests.rules.claustrophobia.playing import BIRD, MOSS, PIP, combat, fight


def test_dice_are_taken_given_and_restored_by_hand():
    table = fight(PIP, MOSS)
    table.fix("dice", "Moss", "mental", value=2)
    table.fix("dice", "Moss", "social", value=9)
    assert table.dice("Moss") == (6, 2, 9)
    table.fix("restore", "Moss")

    assert table.dice("Moss") == (6, 6, 9)
    assert [(event.facts["seat"], event.facts["amount"]) for event in table.events("heal")] == [("c2", 1), ("c2", 4)]


def test_a_number_past_the_limit_is_refused_and_changes_nothing():
    table = fight(PIP, MOSS)
    before = table.referee.digest
    with pytest.raises(Refused, match="from 0 to 30"):
        table.fix("dice", "Moss", "mental", value=31)

    assert table.referee.digest == before


def test_wounds_by_decree_are_placed_at_random_and_then_the_attack_goes_on():
    table = fight(PIP, MOSS, BIRD)
    table.declare("Pip", "Moss", 2, 2)
    table.fix("wound", "Bird", value=1)
    table.place("Bird", 6)

    assert (table.dice("Bird"), table.asked) == ((2, 0, 0), ("attack", "Pip"))


def test_a_roll_under_way_keeps_its_dice_unless_the_fix_shrinks_it():
    table = fight(PIP, MOSS)
    table.declare("Pip", "Moss", 4, 2)
    table.answer("attack", [6], handful=True)
    table.fix("dice", "Moss", "social", value=1)
    assert table.referee.question.faces_so_far == (6,)
    table.fix("dice", "Pip", "physical", value=2)

    assert (table.referee.question.faces_so_far, table.prompt.dice.count) == ((), 2)


def test_an_attack_whose_target_leaves_is_not_spent():
    table = fight(PIP, MOSS, BIRD)
    table.declare("Pip", "Moss", 2, 2)
    table.fix("withdraw", "Moss")
    assert (table.asked, table.offered) == (("turn", "Pip"), ["attack/c3", "pass"])
    table.fix("return", "Moss")

    assert "attack/c2" in table.offered


def test_the_doom_master_has_the_last_word_on_the_sphere():
    table = fight(PIP, MOSS)
    table.declare("Pip", "Moss", 8, 2)
    table.fix("aim", "Pip", "social")
    table.answer("turn", "attack/c2", "Pip")

    assert table.prompt.maximum == 5


def test_a_shown_card_whose_sphere_is_emptied_is_picked_again():
    table = combat(PIP, MOSS)
    table.aims()
    table.cards(Pip="social")
    table.fix("dice", "Pip", "social", value=0)
    table.answer("card", "mental", "Pip")

    assert (table.seat("Pip").card, table.prompt.on_throw.dice.count) == ("mental", 7)


def test_a_latecomer_can_be_attacked_at_once_and_acts_next_round():
    table = fight(PIP, MOSS)
    table.fix("add/creature")
    table.answer("sheet", "done")
    table.attack("Pip", "Bird", [2], [2])
    table.answer("turn", "pass", "Moss")
    table.open_round()

    assert table.order == ["Pip", "Moss", "Bird"]


def test_the_order_can_be_overruled():
    table = fight(PIP, MOSS, BIRD)
    table.fix("next", "Bird")
    for who in ("Bird", "Pip", "Moss"):
        table.answer("turn", "pass", who)

    assert table.view.round == 2


def test_wounds_still_to_place_can_be_cancelled():
    table = fight(PIP, BIRD)
    table.attack("Pip", "Bird", [6, 6], [2])
    table.roll("place", "Bird", 1)
    table.fix("cancel")

    assert (table.dice("Bird"), table.asked) == ((1, 0, 1), ("turn", "Bird"))
    assert table.events("damage")[0].facts["amount"] == 1


@pytest.mark.parametrize(("call", "winners"), [("call", ()), ("call/doom", ("c3",)), ("call/gnomes", ("c1", "c2"))])
def test_the_doom_master_may_call_the_fight(call, winners):
    table = fight(PIP, MOSS, BIRD)
    table.fix(call)
    assert (table.prompt, table.view.winners) == (None, winners)
    table.referee.undo()

    assert table.asked == ("turn", "Pip")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_fix_at_any_question_leaves_a_match_that_resumes_and_undoes(seed):
    table, chance = combat(PIP, MOSS, BIRD), Random(seed)
    referee = table.referee
    for _ in range(150):
        if table.prompt is None:
            referee.undo()
        before = referee.digest
        fixes = [fix for fix in referee.fixes() if not fix.id.startswith("call")]
        if chance.random() < 0.3:
            fix = chance.choice(fixes)
            least = fix.id.startswith("wound")
            referee.fix(fix.id, "note" if fix.takes == "text" else chance.randint(least, 3))
        else:
            referee.answer(any_answer(table.prompt, chance))
        assert Referee(Claustrophobia(), table.store).digest == referee.digest
        assert all(0 <= seat.dice[sphere] <= most for seat in table.view.seats for sphere, most in seat.sheet.items())
        if chance.random() < 0.1:
            referee.undo()
            assert referee.digest == before


def test_an_attack_whose_wounds_are_all_taken_cannot_be_cancelled():
    table = fight(PIP, MOSS, BIRD)
    table.attack("Pip", "Bird", [6, 6, 6], [2])

    assert table.prompt.purpose == "fate"
    assert "cancel" not in [fix.id for fix in table.referee.fixes()]


def test_a_defender_whose_empty_sphere_is_refilled_picks_a_number():
    table = fight(PIP, BIRD, Pip="mental")
    table.declare("Pip", "Bird", 3, 1)
    table.fix("dice", "Bird", "mental", value=4)

    assert (table.asked, table.prompt.maximum) == (("defence_dice", "Bird"), 4)
