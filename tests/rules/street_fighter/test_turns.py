"""Initiative, declaring, moving, the clock and the result."""

import pytest

from rules.prompts import Objection
from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import FIREBALL, brawl, duel, fighter


@pytest.mark.parametrize(
    ("b", "lead"),
    [({"dexterity": 3, "wits": 4}, "B"), ({"perception": 4}, "B"), ({"perception": 2}, "A")],
)
def test_equal_initiative_goes_to_wits_and_then_perception(b, lead):
    table = duel(b=fighter("B", like="A", **b))
    table.roll("initiative", "A", "5")
    table.roll("initiative", "B", "5")
    assert table.view.lead == table[lead].id


def test_twins_roll_off_until_it_is_settled():
    table = duel(b=fighter("B", like="A"))
    for purpose, a, b in (("initiative", "5", "5"), ("roll_off", "3", "3"), ("roll_off", "2", "9")):
        table.roll(purpose, "A", a)
        table.roll(purpose, "B", b)
    assert (table.view.lead, table.asks()) == ("p2", ("declare", "A"))


def test_the_lead_is_told_what_the_trail_declared():
    table = duel()
    table.lead("A")
    table.declare("B", "Fierce")
    assert table.prompt.text == "A: pick a maneuver. B plays Fierce at Speed 2"


def test_the_basic_maneuvers_have_their_speed_damage_and_move():
    table = duel(a=fighter("A", punch=0, kick=0, grab=0))
    table.lead("B")
    assert {
        each.facts["short"]: [each.facts[n] for n in ("speed", "damage", "move")] for each in table.prompt.offered
    } == {
        "Jab": [6, 3, 2],
        "Strong": [4, 5, 2],
        "Fierce": [3, 7, 1],
        "Short": [5, 4, 2],
        "Forward": [4, 6, 1],
        "Roundhouse": [2, 8, 1],
        "Grab": [4, 4, 1],
        "Block": [8, None, 0],
        "Movement": [7, None, 5],
        "Pose": [4, None, 0],
    }


def test_speed_may_go_negative_but_move_stops_at_nothing():
    table = duel(a=fighter("A", dexterity=1, athletics=0))
    table.lead("B")
    assert [table.declaration("Roundhouse").facts[figure] for figure in ("speed", "move")] == [-1, 0]


def test_what_cannot_be_paid_for_is_barred_but_can_be_allowed():
    table = duel(a=fighter("A", FIREBALL, chi=0))
    table.lead("A")
    table.declare("B", "Block")
    with pytest.raises(Objection, match="Fireball costs 1 Chi"):
        table.declare("A", "Fireball")
    table.declare("A", "Fireball", overrule=True)
    assert (table.asks(), table["A"].chi) == (("attack", "A"), 0)


def test_an_attack_out_of_reach_costs_nothing():
    table = duel(a=fighter("A", FIREBALL), on=None)
    table.open("A Fireball", "B Block")
    assert (table["A"].chi, table.view.turn) == (5, 2)


@pytest.mark.parametrize(("maneuver", "first"), [("Strong", "B"), ("Jab", "A")])
def test_a_trail_whose_movement_is_faster_moves_first(maneuver, first):
    table = duel()
    table.lead("A")
    table.declare("B", "Movement")
    table.declare("A", maneuver)
    assert table.asks() == ("move", first)


def test_finished_movement_leaves_no_dodge():
    table = duel()
    table.open("A Strong", "B Movement")
    table.go("B", 7)
    table.go("A", 6)
    assert table.asks() == ("attack", "A")


def test_fighters_may_pass_and_share_a_hex_but_not_go_too_far():
    table = duel()
    table.lead("A")
    table.declare("B", "Block")
    table.declare("A", "Jab")
    assert table.offered()[0] == "to/5"
    assert sorted(table.offered()) == ["to/3", "to/4", "to/5", "to/6", "to/7"]
    with pytest.raises(Objection, match="Jab moves 2 hexes at most"):
        table.go("A", 8)


def test_each_turn_logs_the_countdown_with_both_hexes():
    table = duel()
    table.skip_turn()
    assert (table.events[-1].kind, table.events[-1].text) == ("round", "Turn 2 of 15: A on hex 5, B on hex 6.")


def test_damage_and_healing_carry_the_facts_that_the_recap_reads():
    table = duel()
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 1)
    table.score("damage", "A", 3)
    table.fix("heal", "B", 9)
    assert [(event.kind, event.facts) for event in table.events if event.kind in ("damage", "heal")] == [
        ("damage", {"seat": "p2", "by_seat": "p1", "amount": 3}),
        ("heal", {"seat": "p2", "amount": 3}),
    ]


def test_equal_losses_at_the_bell_are_a_draw():
    table = duel()
    for _ in range(15):
        table.skip_turn()
    assert (table.view.headline, table.view.winners) == ("It is a draw!", ())


def test_a_double_knockout_is_a_draw():
    table = duel()
    table.fix("hurt", "A", 9)
    table.fix("hurt", "B", 9)
    table.open("A Fierce", "B Short")
    table.choose("interrupt", "to/6", "press")
    for purpose in ("attack", "damage"):
        table.score(purpose, "A", 1)
        table.score(purpose, "B", 1)
    assert (table.health(), table.view.headline) == ((0, 0), "A double knockout: it is a draw!")


def test_a_fight_with_no_limit_offers_the_judges_from_turn_15():
    table = duel(rules="wrestling = true")
    table.fix("hurt", "B", 1)
    for _ in range(15):
        table.skip_turn()
    table.pick("overtime", None, "fight_on")
    for _ in range(5):
        table.skip_turn()
    table.pick("overtime", None, "judges")
    assert (table.view.turn, table.view.headline) == (20, "A wins on points!")


def three(**details):
    """A, B and C side by side, acting in that order."""
    table = brawl(fighter("A"), fighter("B"), fighter("C", like="B", wits=1), on=("D6", "D7", "C6"), **details)
    table.lead("A", "B")
    return table


def test_in_a_brawl_only_an_attack_aimed_at_the_attacker_can_interrupt():
    table = three()
    table.declare("C", "Jab", "A")
    table.declare("B", "Jab", "C")
    table.declare("A", "Fierce", "B")
    table.go("A")
    assert table.offered() == ["trade", "dodge"]
    table.choose("trade")
    assert table.asks() == ("attack", "A")


def test_in_a_brawl_one_dodge_is_rolled_against_each_attack():
    table = three()
    table.declare("C", "Strong", "B")
    table.declare("B", "Strong", "A")
    table.declare("A", "Strong", "B")
    table.go("A")
    table.choose("dodge")
    for attacker in "AC":
        table.score("attack", attacker, 1)
        table.score("dodge", "B", 1)
        table.pick("retreat", "B", table.offered()[0])
        if attacker == "A":
            table.go("C", table.offered()[0][3:])
    assert (table["B"].health, table.view.turn) == (10, 2)


def test_a_brawl_ends_when_one_side_stands_and_a_fallen_team_mate_wins_too():
    table = three(teams=(1, 1, 0))
    assert {option.facts["target"] for option in table.prompt.options} == {None, "p1", "p2"}
    table.declare("C", "Block")
    assert {option.facts["target"] for option in table.prompt.options} == {None, "p3"}
    table.fix("hurt", "A", 10)
    assert table.view.fighting
    table.fix("hurt", "C", 10)
    assert table.view.headline == "A and B win by knockout!"


def test_beating_two_at_once_earns_the_outnumbered_award():
    table = three(teams=(1, 1, 0))
    table.fix("hurt", "A", 10)
    table.fix("hurt", "B", 10)
    assert table["C"].awards == ("14", "15", "16", "17")


def test_a_dragon_nest_gives_its_owner_chi_each_turn_only_at_home():
    chi = []
    for at_home in (False, True):
        table = duel(a=fighter("A", dragon_nest=2), on=None)
        table.referee.undo()
        table.choose(*["options", "home/p1"] * at_home, "start")
        table.fix("chi", "A", 0)
        for _ in range(3):
            table.skip_turn()
            chi.append(table["A"].chi)
    assert chi == [0, 0, 0, 2, 4, 5]


@pytest.mark.parametrize(
    ("special", "ratings", "dice"),
    [
        (Maneuver("X", "focus"), {"elemental": 5}, 4 + 3),
        (Maneuver("X", "focus"), {"cyborg": 2, "weapon": 5}, 4 + 5),
        (Maneuver("X", "punch", flags=("hybrid",)), {"hybrid": 5}, 4 + 2),
    ],
)
def test_hybrid_cyborg_and_elemental_are_never_the_technique(special, ratings, dice):
    table = duel(a=fighter("A", special, **ratings))
    table.unopposed("A X", "B")
    assert table.dice() == dice


def test_fighters_all_on_one_team_are_told_that_each_fights_alone():
    table = three(teams=(1, 1, 1))
    assert [seat.team for seat in table.view.seats] == [0, 0, 0]
    assert "each fights alone" in table.said()
