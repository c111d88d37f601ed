"""The worked cases of the rules, by their numbers. The special maneuvers in them are invented."""

import pytest

from rules.prompts import Objection
from rules.street_fighter.hexes import distance
from rules.street_fighter.maneuvers import Maneuver
from tests.rules.street_fighter.playing import DRIVING_KICK, FIREBALL, HOLD, THROW, brawl, duel, fighter, seated

WRESTLING = "wrestling = true"


@pytest.mark.parametrize(("a_rolls", "scores", "first_to_declare"), [("2", (9, 11), "A"), ("4", (11, 11), "B")])
def test_sc1_the_loser_of_initiative_declares_first(a_rolls, scores, first_to_declare):
    table = duel()
    table.roll("initiative", "A", a_rolls)
    table.roll("initiative", "B", "5")
    assert (table["A"].initiative, table["B"].initiative) == scores
    assert table.asks() == ("declare", first_to_declare)


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ("10 8 7 1", "rides out the crash"),
        ("9 7 1 1", "Strength and Dexterity are 1."),
        ("6 5 2 1", "Call a doctor!"),
        ("6 5 2 2", "Strength and Dexterity are 1."),
    ],
)
def test_sc2_difficulty_2_takes_three_successes_and_a_botch_takes_none_and_a_1(faces, told):
    table = duel(b=fighter("B", biochem=2))
    table.fix("draw")
    table.pick("awards", None, "confirm")
    table.roll("stamina", "B", faces)
    assert told in table.events[-1].text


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


@pytest.mark.parametrize(("attack", "damage", "health"), [("8 6 5 4 3 2 2", None, 10), ("8 7 5 4 3 2 2", "7", 9)])
def test_sc6_a_faster_block_adds_to_soak_and_speeds_the_next_turn(attack, damage, health):
    table = duel()
    table.open("A Jab", "B Block")
    assert (table["A"].speed, table["B"].speed) == (6, 7)
    table.roll("attack", "A", attack)
    if damage:
        table.roll("damage", "A", damage)
    table.lead("A")
    assert (table["B"].health, table.declaration("Jab").facts["speed"]) == (health, 7)


@pytest.mark.parametrize(("stamina", "blocks", "dice"), [(7, True, 0), (6, True, 1), (4, False, 1)])
def test_sc7_a_total_block_needs_five_over_the_pool(stamina, blocks, dice):
    table = duel(b=fighter("B", stamina=stamina))
    if blocks:
        table.open("A Jab", "B Block")
    else:
        table.fix("raise_soak", "B", 7)
        table.unopposed("A Jab", "B")
    table.roll("attack", "A", "9 8 7 5 4 3 2")
    assert "6 less soak" in (table.prompt.text if dice else table.said())
    assert (table.asks()[0], table.dice()) == (("damage", 1) if dice else ("initiative", 1))


@pytest.mark.parametrize(("lead", "damage", "health"), [("A", "9 8", 8), ("B", "9", 9)])
def test_sc8_a_block_of_equal_speed_holds_only_for_the_lead(lead, damage, health):
    table = duel()
    table.open("A Block", "B Jab")
    table.go("B", 8)
    table.fix("place", "B", 6)
    if lead == "A":
        table.open("A Short", "B Block")
    else:
        table.open("B Block", "A Short")
        table.go("A")
    assert (table["A"].speed, table["B"].speed) == (7, 7)
    table.roll("attack", "A", "8 7 6 5 3 2")
    table.roll("damage", "A", damage)
    assert table["B"].health == health


def test_sc9_a_dodge_cancels_successes_and_retreats():
    table = duel()
    table.open("A Fierce", "B Roundhouse")
    table.pick("respond", "B", "dodge")
    table.roll("attack", "A", "9 8 7 5 4 3 2")
    partial = table.fork()

    table.roll("dodge", "B", "10 8 7 4 2 1")
    assert table.offered() == ["to/7", "to/8", "to/9"]
    table.pick("retreat", "B", "to/7")
    assert (table["B"].health, table.hex("B"), table.view.turn) == (10, 7, 2)

    partial.roll("dodge", "B", "10 8 6 4 2 1")
    partial.roll("damage", "A", "9 7 3 2")
    partial.pick("retreat", "B", "to/7")
    assert (partial["B"].health, partial.hex("B")) == (8, 7)


def test_sc9_a_faster_attack_beats_a_dodge_with_no_roll():
    table = duel()
    table.fix("raise_speed", "A", 2)
    table.open("A Jab", "B Roundhouse")
    table.pick("respond", "B", "dodge")
    table.score("attack", "A", 3)
    table.score("damage", "A", 1)
    assert (table["B"].health, table.hex("B"), table.view.turn) == (9, 6, 2)


def interrupt():
    table = duel()
    table.open("A Fierce", "B Short")
    table.pick("respond", "B", "interrupt")
    table.go("B")
    table.pick("answer", "A", "press")
    return table


def test_sc10_an_interrupt_with_more_successes_hits_first():
    table = interrupt()
    table.roll("attack", "A", "8 6 5 4 3 2 2")
    table.roll("attack", "B", "9 8 7 5 3 1")
    table.roll("damage", "B", "8 7 4")
    assert (table.health(), table.view.turn) == ((8, 10), 2)


def test_sc11_equal_successes_are_a_double_hit_at_base_damage():
    table = interrupt()
    table.roll("attack", "A", "8 7 5 4 3 2 2")
    table.roll("attack", "B", "9 8 6 5 3 1")
    table.roll("damage", "A", "9 7 2")
    table.roll("damage", "B", "8")
    assert table.health() == (9, 8)


@pytest.mark.parametrize(
    ("counter", "damage", "health"), [("9 8 7 2 2", None, 10), ("9 8 6 2 2", "10 3", 9), ("9 6 6 2 2", "9 8 7 3 2", 7)]
)
def test_sc12_a_counter_stops_softens_or_fails_and_never_hurts(counter, damage, health):
    table = duel()
    table.open("A Fierce", "B Strong")
    table.pick("respond", "B", "counter")
    table.pick("answer", "A", "press")
    table.roll("attack", "A", "8 7 5 4 3 2 2")
    table.roll("attack", "B", counter)
    if damage:
        table.roll("damage", "A", damage)
    assert (table.health(), table.view.turn) == ((10, health), 2)


def test_sc13_an_abort_leaves_the_one_bought_success_of_the_turn():
    table = duel()
    table.open("A Fierce", "B Jab")
    table.pick("respond", "B", "interrupt")
    table.go("B")
    table.pick("answer", "A", "abort")
    table.pick("attack", "B", "buy")
    table.roll("attack", "B", "8 5 4 3 2")
    assert (table["A"].willpower, table["B"].willpower) == (4, 3)
    assert "4 less soak 5" in table.prompt.text
    assert "buy" not in table.offered()
    table.roll("damage", "B", "7")
    assert table["A"].health == 9


def test_sc13_the_fighter_who_aborted_may_still_buy_a_success():
    table = duel(b=fighter("B", Maneuver("Quick Hug", "grab", 2, 2, flags=("hold", "ignores_block"))))
    table.open("A Fierce", "B Quick Hug")
    table.choose("interrupt", "to/6", "abort")
    table.score("attack", "B", 1)
    table.score("damage", "B", 1)
    table.pick("escape", "A", "buy")
    assert table["A"].willpower == 3


def test_sc14_a_grab_ignores_a_block():
    table = duel()
    table.open("A Block", "B Grab")
    table.go("B", 5)
    table.roll("attack", "B", "9 7 5 4 3 2")
    table.roll("damage", "B", "9 8")
    assert table["A"].health == 8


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


def charging():
    table = duel(rules="power_up = true\ntaunts = true")
    table.fix("chi", "B", 1)
    return table


def test_sc17_power_up_regains_chi_for_each_net_success():
    table = charging()
    table.open("A Block", "B Power Up")
    table.roll("focus", "B", "10 9 8 7")
    assert table["B"].chi == 3


def test_sc17_an_attack_in_reach_spoils_a_power_up_even_by_missing():
    table = charging()
    table.open("A Jab", "B Power Up")
    table.pick("respond", "B", "take")
    table.score("attack", "A", 0)
    assert (table["B"].chi, table.view.turn) == (1, 2)


def test_sc17_a_taunt_drains_chi():
    table = charging()
    table.open("A Block", "B Taunt")
    table.roll("taunt", "B", "9 8 7 2")
    assert table["A"].chi == 4


def boosted(focus=3, chi=5):
    table = duel(a=fighter("A", FIREBALL, focus=focus), rules="special_bar = true", on=None)
    table.fix("bar", "A", 4)
    table.fix("chi", "A", chi)
    table.lead("A")
    table.declare("B", "Roundhouse")
    table.choose("boost/reach", "boost/damage", "boost/damage")
    return table


def test_sc18_boosts_stop_at_focus():
    with pytest.raises(Objection, match="cannot exceed Focus"):
        boosted().choose("boost/damage")
    assert "boost/damage" in boosted(focus=4).offered()


@pytest.mark.parametrize(("chi", "left"), [(5, (1, 4)), (0, (0, 0))])
def test_sc18_the_bar_boosts_a_fireball_and_pays_when_chi_is_gone(chi, left):
    table = boosted(chi=chi)
    table.declare("A", "Fireball")
    table.choose("trade", "press")
    table.roll("attack", "A", "8 6 5 4 3 2 2")
    table.roll("damage", "A", "9 8 7 3 2")
    assert (table["B"].health, (table["A"].bar, table["A"].chi)) == (7, left)


def test_sc19_a_wrestlers_boxes_take_damage_first():
    table = duel(rules=WRESTLING)
    table.fix("boxes", "B", 2)
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 3)
    table.score("damage", "A", 5)
    assert (table["B"].boxes, table["B"].health, table["B"].conditions) == (5, 8, ("dizzy",))
    table.roll("recovery", "B", "9 7 3 1")
    assert table["B"].boxes == 3


def test_sc19_a_steel_chair_hurts_for_real():
    table = duel(a=fighter("A", Maneuver("Chair", "weapon", damage=3, flags=("metal",))), rules=WRESTLING)
    table.fix("boxes", "B", 2)
    table.unopposed("A Chair", "B")
    table.score("attack", "A", 1)
    table.score("damage", "A", 2)
    assert (table["B"].boxes, table["B"].health) == (2, 8)


def test_sc20_the_ring_softens_a_throw_and_a_botched_one_hurts_for_real():
    table = duel(a=fighter("A", THROW), rules=WRESTLING)
    table.unopposed("A Throw", "B", to=6)
    botched = table.fork()

    table.roll("attack", "A", "9 7 5 4 3 2")
    table.roll("damage", "A", "8 3")
    assert (table["B"].boxes, table["B"].health, table["B"].conditions) == (1, 10, ("down",))

    botched.roll("attack", "A", "6 5 4 3 2 1")
    botched.roll("damage", "A", "9 8 7 4 3 2")
    assert (botched["B"].boxes, botched["B"].health) == (0, 7)


@pytest.mark.parametrize("hold", ["Pin", "Hug"])
def test_sc21_a_pin_wins_in_two_turns_and_a_submission_in_the_victims_stamina(hold):
    table = duel(b=fighter("B", HOLD), rules=WRESTLING)
    table.unopposed(f"B {hold}", "A", to=5)
    table.score("attack", "B", 1)
    table.score("damage", "B", 1)
    table.roll("escape", "A", "8 5 3 2")
    table.roll("hold", "B", "7 4 2")
    table.score("recovery", "A", 1)
    for _ in range(1 if hold == "Pin" else 2):
        table.pick("grip", "B", "keep")
        table.score("damage", "B", 0)
        table.roll("escape", "A", "6 5 3 2")
        table.roll("hold", "B", "9 4 2")
    assert table.view.headline == f"B wins by {'pin' if hold == 'Pin' else 'submission'}!"


def test_sc22_at_the_bell_whoever_lost_less_wins():
    table = duel(b=fighter("B", health=15))
    table.fix("hurt", "A", 4)
    table.fix("hurt", "B", 6)
    for turn in range(1, 16):
        assert table.view.headline == f"Turn {turn} of 15"
        table.open("A Block", "B Block")
    assert (table.health(), table.view.headline) == ((6, 9), "A wins on points!")


def test_sc23_the_referee_proposes_the_awards_it_saw():
    table = duel(fighter("A", rank=1, honor_points=1), fighter("B", rank=5, glory_points=6))
    table.skip_turn()
    table.unopposed("A Fierce", "B")
    table.score("attack", "A", 3)
    table.score("damage", "A", 5)
    table.declare("A", "Fierce")
    table.go("A")
    table.score("attack", "A", 3)
    table.score("damage", "A", 5)
    assert (table["A"].awards, table["B"].awards) == (("5", "11", "14", "15", "17"), ("13", "18"))
    assert "A: Honor -2, Glory +9" in table.prompt.text
    assert "B: Glory -4" in table.prompt.text
    saved = table.finish()
    assert (saved["A"]["honor_points"], saved["A"]["glory_points"], saved["B"]["glory_points"]) == (0, 9, 2)


def test_sc24_rank_moves_one_step_a_fight():
    table = seated(fighter("A", glory=3, honor=2, fame=5), fighter("B"))
    careers = [table["A"].career]
    for loser in "BBAAA":
        table.choose("start")
        table.fix("hurt", loser, 10)
        table.finish()
        table = table.again()
        careers.append(table["A"].career)
    assert careers[:4] == [
        "Rank 0, Renown 10, 0 won, 0 lost",
        "Rank 1, Renown 10, 1 won, 0 lost",
        "Rank 2, Renown 10, 2 won, 0 lost",
        "Rank 1, Renown 10, 2 won, 1 lost",
    ]
    assert careers[5] == "Rank 0, Renown 7, 2 won, 3 lost"


def test_sc25_a_manager_raises_the_months_earnings():
    table = seated(fighter("A", resources=3, manager=2))
    table.between_fights("A", "month", 0)
    assert table.events[-1].text == "A earns $3,600 this month."


@pytest.mark.parametrize(("cost", "taught"), [(4, True), (5, False)])
def test_sc25_a_sensei_teaches_up_to_their_rating(cost, taught):
    table = seated(fighter("A", sensei=4))
    table.choose("sheet", "p1", "specials", "new", "number", "power_points", cost)
    assert ("sensei" in table.offered()) == taught


def test_sc25_contacts_are_a_pool_in_a_new_city():
    table = seated(fighter("A", contacts=3))
    table.between_fights("A", "city", 1)
    table.roll("contacts", "A", "9 7 2")
    assert "gets connected" in table.said()


def test_sc25_a_companion_strikes_with_its_owners_focus():
    table = duel(a=fighter("A", Maneuver("Bite", damage=1, flags=("companion",)), animal_companion=2))
    table.lead("B")
    assert table.declaration("Bite").facts["damage"] == 4


@pytest.mark.parametrize(("depressed", "jab"), [(0, (9, 5, 4)), (5, (5, 5, 1))])
def test_sc26_biochem_gains_add_up(depressed, jab):
    sheet = fighter("A", biochem=5)
    sheet.depressed_days = depressed
    table = seated(sheet, fighter("B"))
    table.choose("sheet", "p1")
    assert [table.view.sheet.traits[each] for each in ("strength", "dexterity", "athletics", "health")] == [6, 5, 3, 12]
    table.choose("done", "start")
    table.lead("B")
    assert tuple(table.declaration("Jab").facts[figure] for figure in ("speed", "damage", "move")) == jab


@pytest.mark.parametrize(("damage", "dizzy"), [(6, False), (7, True)])
def test_sc26_biochem_3_doubles_what_it_takes_to_dizzy(damage, dizzy):
    table = duel(fighter("A", biochem=3), fighter("B", strength=6))
    table.unopposed("B Fierce", "A")
    table.score("attack", "B", 2)
    table.score("damage", "B", damage)
    assert ("dizzy" in table["A"].conditions) == dizzy


def test_sc27_after_a_fight_biochem_passes_weakens_or_stops_the_heart():
    table = duel(b=fighter("B", biochem=2))
    table.fix("draw")
    table.choose("confirm")
    passed, failed = table.fork(), table.fork()
    passed.roll("stamina", "B", "9 8 7 2")
    failed.roll("stamina", "B", "9 8 3 1")
    assert (passed.kept()["B"].weak, failed.kept()["B"].weak) == (False, True)

    table.roll("stamina", "B", "6 4 3 1")
    table.pick("doctor", "B", 5)
    table.roll("medicine", "B", "8 7 4 3 2")
    table.roll("medicine", "B", "9 5 4 3 2")
    assert (table.prompt, table.kept()["B"].ailments()) == (None, ["weak"])


def test_sc27_a_bad_week_depresses_and_a_bad_year_costs_a_dot():
    table = seated(fighter("B", biochem=2))
    table.between_fights("B", "week")
    table.roll("willpower", "B", "8 7 5 2")
    assert "depressed for 2 more days" in table["B"].career
    table.between_fights("B", "year")
    table.roll("stamina", "B", "7 5 4 2")
    assert table.offered() == ["strength", "dexterity", "stamina"]
    table.pick("lose_dot", "B", "dexterity")
    assert (table.asks(), table.view.sheet.ratings["dexterity"]) == (("sheet", "B"), 2)
