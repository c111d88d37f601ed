"""The worked cases of initiative, attacks, distance and the clock, by their numbers."""

import pytest

from rules.street_fighter.hexes import distance
from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import DRIVING_KICK, brawl, duel, fighter


@pytest.mark.parametrize(("a_rolls", "scores", "first_to_declare"), [("2", (9, 11), "A"), ("4", (11, 11), "B")])
def test_sc1_the_loser_of_initiative_declares_first(a_rolls, scores, first_to_declare):
    table = duel()
    table.roll("initiative", "A", a_rolls)
    table.roll("initiative", "B", "5")
    assert (table["A"].initiative, table["B"].initiative) == scores
    assert table.asks() == ("declare", first_to_declare)


def test_sc3_two_successes_allow_up_to_two_bonus_dice():
    table = duel()
    table.unopposed("A Fierce", "B")
    table.roll("attack", "A", "9 7 6 5 3 2 1")
    assert table.dice() == 9 - 4
    table.pick("damage", "A", "bonus")
    assert (table.prompt.minimum, table.prompt.maximum, table.prompt.suggested) == (0, 2, 2)
    for bonus, pool in enumerate((7, 8, 9)):
        chosen = table.fork()
        chosen.pick("bonus", "A", bonus)
        assert chosen.dice() == pool - 4


def test_sc3_bonus_dice_stop_at_the_technique():
    table = duel()
    table.unopposed("A Fierce", "B")
    table.roll("attack", "A", "10 9 8 7 7 3 2")
    table.roll("damage", "A", "10 9 7 7 3 1")
    assert (table["B"].health, table["B"].conditions) == (6, ())


def test_sc4_the_dizzy_lose_a_turn_and_are_not_dizzied_twice_running():
    table = duel(b=fighter("B", health=15))
    table.unopposed("A Fierce", "B")
    table.roll("attack", "A", "9 8 7 5 4 3 2")
    table.roll("damage", "A", "10 9 8 7 7 2")
    assert (table.view.turn, table["B"].health, table["B"].conditions) == (2, 10, ("dizzy",))

    table.declare("A", "Fierce")
    table.go("A")
    table.roll("attack", "A", "9 8 7 5 4 3 2")
    table.roll("damage", "A", "10 9 8 7 7 2")
    assert (table.view.turn, table["B"].health, table["B"].conditions) == (3, 5, ())
    table.lead("A")
    assert table.asks() == ("declare", "B")


def test_sc5_a_hit_rolls_one_die_unless_the_soak_is_twice_its_pool():
    table = duel(a=fighter("A", stamina=4))
    table.unopposed("B Jab", "A")
    table.roll("attack", "B", "7 6 4 3 2")
    declined = table.fork()
    table.roll("damage", "B", "9")
    assert table["A"].health == 9

    declined.choose("bonus", 0)
    assert (declined["A"].health, declined.asks()) == (10, ("move", "A"))


def test_sc15_distance_on_the_line():
    table = duel(on=None)
    assert (table.hex("A"), table.hex("B")) == (4, 9)
    table.open("A Jab", "B Movement", to=6)
    assert "A's Jab falls 2 hexes short." in table.said()
    assert sorted(int(option[3:]) for option in table.offered()) == list(range(3, 13))
    table.go("B", 12)
    assert table.hex("B") == 12


def test_sc15_any_two_hexes_of_the_map_lie_on_a_straight_row():
    reach_3 = Maneuver("Long Arm", move=None, reach=3)
    table = brawl(fighter("A", reach_3), fighter("B"), fighter("C", like="B", wits=1), on=("D6", "E8", "D10"))
    assert (table["A"].place, table["B"].place, distance((0, 0), (2, 1))) == ((0, 0), (2, 1), 3)
    table.lead("A", "B")
    table.declare("C", "Block")
    table.declare("B", "Block")
    assert [table.declaration("Long Arm", foe).facts["reaches"] for foe in "BC"] == [True, False]
    table.declare("A", "Long Arm", "B")
    assert table.asks() == ("attack", "A")


def test_sc16_a_driving_kick_hits_twice_and_fells():
    table = duel(a=fighter("A", DRIVING_KICK))
    table.unopposed("A Driving Kick", "B")
    table.roll("attack", "A", "9 8 7 4 3 2")
    table.roll("damage", "A", "9 8 2")
    table.roll("damage", "A", "7")
    assert (table["B"].health, table.hex("B"), table["B"].conditions) == (7, 8, ("down",))
    table.go("A", 7)
    assert table.view.turn == 2


def test_sc16_a_block_that_holds_stops_a_driving_kick():
    table = duel(a=fighter("A", DRIVING_KICK))
    table.open("A Driving Kick", "B Block")
    table.roll("attack", "A", "9 8 7 4 3 2")
    table.roll("damage", "A", "8")
    table.roll("damage", "A", "4")
    assert (table["B"].health, table.hex("A"), table.hex("B"), table.view.turn) == (9, 5, 6, 2)
    assert "knocked down" not in table.said()


def test_sc22_at_the_bell_whoever_lost_less_wins():
    table = duel(b=fighter("B", health=15))
    table.fix("hurt", "A", 4)
    table.fix("hurt", "B", 6)
    for turn in range(1, 16):
        assert table.view.headline == f"Turn {turn} of 15"
        table.open("A Block", "B Block")
    assert (table.health(), table.view.headline) == ((6, 9), "A wins on points!")
