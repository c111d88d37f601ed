import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice, Rolled


def test_a_d3_is_a_d6_halved_upward():
    assert Dice.parse("6D3") == Dice(6, 6, halved=True)
    assert Rolled(Dice.parse("6d3"), (1, 2, 3, 4, 5, 6)).total == 12
    assert (str(Dice.parse("d3")), Dice.parse("d3").mean) == ("1d3", 2)


@pytest.mark.parametrize("text", ["", "2", "0d6", "2d1", "2d6+1"])
def test_other_text_is_not_dice(text):
    with pytest.raises(ValueError, match="not dice"):
        Dice.parse(text)


@pytest.mark.slow
@given(st.lists(st.integers(1, 6), min_size=1, max_size=20))
def test_a_total_stands_for_faces_with_the_same_sum_and_sixes(rolled):
    faces = Dice(len(rolled)).faces_for(sum(rolled), rolled.count(6))

    assert (len(faces), sum(faces), faces.count(6)) == (len(rolled), sum(rolled), rolled.count(6))
    assert min(faces) >= 1


def test_a_total_that_needs_more_sixes_than_were_given_is_refused():
    with pytest.raises(ValueError, match="cannot add up to 11"):
        Dice(2).faces_for(11, 0)
