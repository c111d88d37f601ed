import pytest

from rules.prompts import Choice, Distance, Number, Option, Refused
from ui.terminal.typing_in import typed_answer, typed_faces, typed_number

MENU = Choice(
    "turn",
    "Go",
    (
        Option("kick", "Kick Slug", barred="Too tired."),
        Option("claw", "Claw at Slug"),
        Option("bite", "Claw at Slugger"),
        Option("end", "End turn"),
    ),
)


@pytest.mark.parametrize("line", ["3 5", "3,5", "3, 5", "3+5", "35"])
def test_faces_can_be_typed_any_usual_way(line):
    assert typed_faces(line, 6) == [3, 5]


def test_the_nought_of_a_d10_is_ten():
    assert typed_faces("0 10 7", 10) == [10, 10, 7]


@pytest.mark.parametrize(("line", "number"), [("2", 2), ("1.5", 1.5), ("1,5", 1.5), (".5", 0.5), ("-3", -3)])
def test_a_decimal_comma_is_a_decimal_point(line, number):
    assert typed_number(line) == number


@pytest.mark.parametrize("line", ["1,000", "nan", "1e9", "two", ""])
def test_an_ambiguous_number_is_refused(line):
    with pytest.raises(Refused, match="plain number"):
        typed_number(line)


@pytest.mark.parametrize(("line", "picked"), [("1", "claw"), ("4", "kick"), ("END", "end"), ("claw at slug", "claw")])
def test_an_option_is_picked_by_number_or_words(line, picked):
    assert typed_answer(MENU, line) == picked


@pytest.mark.parametrize("line", ["claw", "0", "5", ""])
def test_words_that_fit_several_options_or_none_pick_nothing(line):
    with pytest.raises(Refused):
        typed_answer(MENU, line)


def test_options_that_are_numbers_are_picked_by_that_number_not_by_place():
    hexes = Choice("move", "To?", tuple(Option(f"hex/{n}", f"To hex {n}", facts={"number": n}) for n in (8, 2, 1)))
    assert [typed_answer(hexes, line) for line in ("1", "8")] == ["hex/1", "hex/8"]


def test_enter_takes_what_is_suggested_and_the_camera_before_the_assumption():
    gap = Distance("gap", "?", "fingers", assumed=0)
    assert (typed_answer(gap, ""), typed_answer(gap, "", measured=0.8)) == (0, 0.8)
    assert typed_answer(Number("n", "?", suggested=4), "") == 4
