"""Each common flow within its budget of taps. A power that is still secret may take one more."""

import pytest

from tests.ui.touch.playing import TEN, begin, body, hit_points, seat, story, weaken
from tests.ui.touch.tray import play

FOUR = TEN[:4]
SECRET = 1


def test_passing_takes_one_tap(table):
    begin(table, *FOUR)
    assert play(table, "end") == 1
    assert "Slug's turn" in table.text


def test_an_attack_takes_two_taps_and_the_same_again_none(table):
    begin(table, *FOUR)
    assert play(table, "@Bat, Small Claw, 34, 5") == 2
    assert "again? Just roll" in table.text
    assert play(table, "45, 3") == 0
    assert hit_points(table, "Bat") == 42


def test_the_limb_may_come_before_the_target(table):
    begin(table, *FOUR)
    assert play(table, "Small Claw, @Twins, 34, 5") == 2
    assert hit_points(table, "Twins") == 45


@pytest.mark.slow
def test_a_turn_of_four_like_attacks_takes_three_taps(table):
    begin(table, *FOUR)
    assert play(table, "@Bat, Small Claw, 34, 5, 12, 45, 3, 23, end") == 3
    assert (hit_points(table, "Bat"), body(table, "Crab").attacks_left) == (42, 0)


@pytest.mark.slow
def test_that_turn_by_hand_with_two_hits_of_two_dice_stays_within_eleven(ui):
    medium = [step for limb in range(5, 9) for step in (f"limb/l{limb}", "size/medium")]
    begin(ui, *FOUR, build=[medium])
    taps = play(ui, "@Bat, Medium Claw, pair/4/4, pair/5/1, pair/1/2, pair/4/5, pair/3/3, pair/2/3, end")
    assert taps == 9
    assert (hit_points(ui, "Bat"), body(ui, "Crab").attacks_left) == (38, 0)


@pytest.mark.slow
def test_a_counterattack_takes_two_taps_and_the_heading_switches_to_the_defender_and_back(table):
    begin(table, *FOUR)
    play(table, "@Bat, Small Claw, 12")
    assert play(table, "counter, Small Horn") == 2
    assert "Bat: roll 2 dice" in table.text
    play(table, "44, 6, end")
    assert hit_points(table, "Crab") == 44
    assert "Slug's turn" in table.text


@pytest.mark.slow
def test_undo_takes_one_tap_and_fixing_a_die_two(table):
    begin(table, *FOUR)
    play(table, "@Bat, Small Claw, 34, 5")
    assert play(table, "die/, face/2") == 2
    assert "Was: Crab hits Bat for 5. Now: Crab hits Bat for 2." in table.text
    assert play(table, "undo") == 1
    assert hit_points(table, "Bat") == 45


@pytest.mark.slow
def test_a_missile_takes_three_taps(table):
    begin(table, *FOUR, build=[["add_missile/marble", "add_missile/walnut"]])
    assert play(table, "missile, pick/1, @Twins, 26") == 3
    assert hit_points(table, "Twins") == 42


@pytest.mark.slow
def test_a_stomp_takes_three_taps_and_two_a_bystander(table):
    begin(table, *FOUR, powers=["stomp"])
    assert play(table, "!Crab, Stomp, @Bat, 34, done, 111111") == 3 + SECRET
    assert "6 more" in table.text
    play(table, "111111, end, end, end, end")
    assert play(table, "Stomp, @Bat, 34, @Slug, number/2, done, 1111111111, 66") == 3 + 2
    assert (hit_points(table, "Bat"), hit_points(table, "Slug")) == (28, 38)


@pytest.mark.slow
def test_a_bowl_takes_four_taps_and_off_the_table_one(table):
    begin(table, *FOUR, powers=["bowl"])
    assert play(table, "!Crab, Bowl, @Bat, 34, Dent, length/4, 25") == 4 + SECRET
    assert hit_points(table, "Bat") == 40
    play(table, "Bowl, @Slug, 34")
    assert play(table, "off") == 1
    assert hit_points(table, "Slug") == 50


@pytest.mark.slow
def test_dividing_out_of_turn_takes_three_taps_and_one_a_limb_moved(table):
    begin(table, *FOUR, powers=["speed", "divide_self"])
    play(table, "@Slug, Small Claw, 34, 2")
    assert play(table, "!Slug, Divide Self, Small Fist, done") == 3 + 1 + SECRET
    assert [len(half.limbs) for half in seat(table, "Slug").creatures] == [3, 5]


@pytest.mark.slow
def test_a_shape_shift_takes_one_tap_once_the_second_body_is_in(table):
    begin(table, *FOUR, powers=["shape_shift"])
    play(table, "!Crab, Shape Shift, 34, legs/more, done")
    assert play(table, "Shape Shift, 44") == 1
    assert body(table, "Crab").legs == 4


@pytest.mark.slow
def test_borrowing_takes_two_taps_and_those_of_the_power(table):
    begin(table, *FOUR, powers=["borrow_power", "poison"])
    play(table, "@Slug, Small Claw, 34, 2")
    assert play(table, "!Crab, use/, 6") == 2
    assert hit_points(table, "Slug") == 42


@pytest.mark.slow
def test_a_rematch_takes_two_taps_and_only_the_loser_creates_anew(table):
    begin(table)
    weaken(table, "Slug", to=1)
    play(table, "Small Claw, 34, 2, done, colours_out, smashed")
    assert play(table, f"rematch, build/{seat(table, 'Crab').id}") == 2
    play(table, "uncover, keep, build/, done, uncover, surprise")
    table.tap(next(key for key in table.keys if key.startswith("keep")), "start")
    assert "It is a champion" in story(table)
    assert "Crab's turn" in table.text
