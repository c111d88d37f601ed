"""Each of the 30 powers, used by taps; and the reference match."""

import pytest

from rules.claydonia.catalogue import all_powers
from tests.ui.touch.audit import problems
from tests.ui.touch.driver import Driver
from tests.ui.touch.playing import TEN, answer, begin, hit_points, seat, story, weaken
from tests.ui.touch.tray import Tray, play

CLAW = "@Slug, Small Claw"
BITTEN = "end, @Crab, Small Claw, 34, 6, end, end"

# Crab has the power. Each row gives its use, and the hit points of Crab, Slug and Twins afterwards.
USES = {
    "anti_mutant": (f"{CLAW}, 66, 2", (50, 48, 50)),
    "berserk": (f"{CLAW}, 34, 6, 3", (50, 41, 50)),
    "bite": ("!Crab, Bite, @Slug, 34, Torn", (50, 38, 50)),
    "blobs_of_death": ("!Crab, Blobs of Death, @Slug, @Slug, 4, Dent", (46, 43, 50)),
    "borrow_power": (f"{CLAW}, 34, 2, !Crab, use/, 6", (50, 42, 50)),
    "bowl": ("!Crab, Bowl, @Slug, 34, Scratch, length/2, 5", (50, 44, 50)),
    "change_places": ("!Crab, Change Places with nobody in reach, 34, @Slug, @Twins", (50, 50, 50)),
    "charge": ("!Crab, Charge, @Slug, length/1, 44, 123", (50, 44, 50)),
    "divide_self": ("!Crab, use/, amount/more, take, done", (41, 50, 50)),
    "drop": ("!Crab, Drop, @Slug, 34, Dent, 25, too_far", (50, 40, 50)),
    "endurance": (
        "end, end, @Crab, Small Claw, 12, counter, Small Fist, 11, counter, Small Horn, 34, 4",
        (None, 50, 46),
    ),
    "flight": ("!Crab, Swoop, @Slug, length/2, 34, 1, Small Claw, 34, 5, length/1", (50, 45, 50)),
    "frenzy": (f"{CLAW}, 44, 334, 2, 5", (50, 43, 50)),
    "missile_mastery": ("end, missile, @Crab, !Crab, Absorb the missile (7+), 34, 4", (54, 48, 50)),
    "poison": (f"{CLAW}, 34, 2, 5", (50, 43, 50)),
    "poke": (f"{CLAW}, 34, 2, !Crab, Poke Slug, Dent", (50, 45, 50)),
    "regeneration": (f"{BITTEN}, 111", (47, 50, 50)),
    "rip_off_limb": ("@Slug, Small Fist, 46, 2, !Crab, Rip a limb off Slug, Small Tail, Misshapen", (50, 42, 50)),
    "scavenger": (f"{BITTEN}, missile, missed, !Crab, Eat discarded clay, eat/, 4", (44, 50, 50)),
    "shape_shift": ("!Crab, Shape Shift, 34, add_missile/pea, done", (49, 50, 50)),
    "slam": ("!Crab, Slam, @Slug, 34, Pancake", (50, 30, 50)),
    "speed": ("!Crab, use/, length/6", (50, 50, 50)),
    "stomp": ("!Crab, Stomp, @Slug, 34, done, key/3, key/0, sixes/0", (50, 20, 50)),
    "teleport": ("!Crab, Teleport, 34", (50, 50, 50)),
    "toss": ("!Crab, Toss, @Slug, 34, stuck, type, key/7, key/done", (50, 43, 50)),
    "trade_bodies": (f"{BITTEN}, !Crab, Trade Bodies, @Slug, 34", (50, 44, 50)),
    "use_opponent_as_missile": (
        f"!Crab, Use Opponent As Missile, {CLAW}, {'34, 1, ' * 4}use, @Twins, Dent, 11, Dent, 1111",
        (50, 41, 43),
    ),
    "use_self_as_missile": ("!Crab, Use Self As Missile, @Slug, Dent, 1111111, Scratch, 2", (47, 40, 50)),
    "vampiric_regeneration": (f"{BITTEN}, {CLAW}, 34, 4", (48, 46, 50)),
}
BUILDS = {
    "blobs_of_death": [["add_missile/marble"] * 2],
    "flight": [["wings/more"]],
    "missile_mastery": [[], ["add_missile/marble"]],
    "scavenger": [["add_missile/marble"] * 2],
}


def test_every_power_has_a_test():
    assert {*USES, "twisted_mutant"} == set(all_powers())


@pytest.mark.slow
@pytest.mark.parametrize("power", USES)
def test_a_power_is_used_by_taps_and_then_known(table, power):
    script, expected = USES[power]
    begin(
        table, *TEN[:3], powers=[power, "poison" if power == "borrow_power" else "speed"], build=BUILDS.get(power, ())
    )
    assert not seat(table, "Crab").powers

    play(table, script)

    assert table.purpose == "turn"
    assert [known.id for known in seat(table, "Crab").powers] == [power]
    assert [
        None if want is None else hit_points(table, name) for name, want in zip(TEN, expected, strict=False)
    ] == list(expected)
    assert problems(table) == []


@pytest.mark.slow
@pytest.mark.parametrize("power", ["change_places", "teleport"])
def test_a_known_power_with_long_labels_fits_beside_the_limbs_and_the_grid(ui, power):
    begin(ui, powers=[power], build=[["add_missile/pea"]])
    ui.tap("power/p1", "uncover", {"teleport": "Teleport"}.get(power, "Change Places if the next attack hits"))
    ui.tap(*["pair/3/4"] * (power == "teleport"), "Small Claw", "pair/1/2")
    assert problems(ui) == []
    ui.tap("more")
    assert problems(ui) == []


def test_a_second_form_is_entered_behind_the_cover(table):
    begin(table, powers=["shape_shift"])
    play(table, "!Crab, Enter the second form")
    assert "For Crab only" in table.text
    play(table, "uncover, add_missile/egg, done, !Crab, Shape Shift, 34")
    assert (table.purpose, hit_points(table, "Crab")) == ("turn", 42)


def test_berserk_rolls_on_for_the_sixes_in_a_typed_total(ui):
    ui.controller.save_house_rules("claydonia", '[attacks.small]\ndamage = "5d6"')
    begin(ui, powers=["berserk"])
    ui.tap("Small Claw", "pair/3/4", "key/2", "key/0", "sixes/2", "pair/1/3")
    assert hit_points(ui, "Slug") == 50 - 20 - 4


def test_a_power_is_named_and_explained_in_full(ui):
    ui.new_match()
    ui.tap("add", "done", "uncover")
    for _ in range(3):
        assert problems(ui) == []
        ui.tap("page/next")
    ui.seek("twisted_mutant")
    powers = ui.match.referee.view("p1").seats[0].powers
    assert [power.help in ui.text for power in powers] == [True] * 3


def test_got_it_stands_in_one_place_whether_or_not_a_power_may_be_rolled_again(ui):
    places = {}
    for seed in (0, 13):
        ui.kiosk.play(lambda seed=seed: ui.controller.new_match(seed=seed))
        answer(ui, "add", "done", "surprise")
        ui.frame()
        ui.tap("uncover")
        places[len(ui.match.prompt.options)] = ui.target("keep").box
    assert (len(places), len(set(places.values()))) == (2, 1)


@pytest.mark.slow
def test_the_reference_match(home):
    """Bat is a Twisted Mutant. The table rolls its own d30, so that the drawn powers are the story's."""
    with Driver(home, Tray()) as ui:
        ui.new_match()
        ui.tap("secret_dice", "d30")
        for name, power in (("Crab", "stomp"), ("Slug", "anti_mutant"), ("Twins", "divide_self")):
            answer(ui, "add", "name", name, "done", power, "keep")
        answer(ui, "add", "name", "Bat", "add_missile/marble", "done", "twisted_mutant")
        ui.frame()
        play(ui, "uncover, face/5, face/5")
        assert "5 is Borrow Power, which it cannot have" in ui.text
        play(ui, f"face/20, keep, start, first/{seat(ui, 'Bat').id}, clockwise")
        assert hit_points(ui, "Bat") == 33

        assert play(ui, "missile, @Crab, 4, end") <= 3 + 1
        assert hit_points(ui, "Crab") == 46
        assert not any(each.powers for each in ui.match.referee.view().seats)

        assert play(ui, "!Crab, Stomp, @Twins, 34, @Crab, number/2, @Slug, number/3") == 4 - 1 + 2 + 2
        assert "Anti-Mutant" not in story(ui)
        play(ui, "done, 3333444, 34")
        assert [hit_points(ui, name) for name in ("Twins", "Crab", "Slug")] == [26, 39, 50]
        assert "Anti-Mutant" in story(ui)

        play(ui, "!Twins, Divide Self, uncover, face/6, done, end, end")
        assert [half.hit_points for half in ui.match.referee.view("p3").seats[2].creatures] == [13, 13]
        assert "Bowl" not in story(ui)
        assert play(ui, "!Twins, use/, @Bat, 34, Dent, length/4, 34") == 4 + 1
        assert hit_points(ui, "Bat") == 23

        play(ui, "end, !Bat, Shape Shift, 34, done")
        assert hit_points(ui, "Bat") == 25
        play(ui, "@Crab, Small Claw, 34, 1, !Bat, Borrow Crab's Stomp, @Crab, 34, done, 11111")

    with Driver(home, Tray()) as ui:
        assert play(ui, "resume") == 1
        assert "(7 more)" in ui.text
        play(ui, "1111111")
        assert hit_points(ui, "Crab") == 26
        assert "Twisted Mutant" in story(ui)

        play(ui, "end, end")
        weaken(ui, "Twins", to=13 + 5)
        play(ui, "@Twins, Small Claw, 34, 6")
        assert "Dice right?" in ui.text
        damage_die = next(key for key in ui.keys if key.startswith("die/"))
        assert play(ui, f"{damage_die}, face/4") == 2
        assert (ui.purpose, hit_points(ui, "Twins")) == ("turn", 14)

        for loser in ("Crab", "Twins"):
            ui.match.fix(f"retire/{seat(ui, loser).id}")
        weaken(ui, "Bat", to=1)
        play(ui, "Small Fist, 34, 1, done, colours_out, smashed")
        assert "Slug wins!" in ui.text

        play(ui, "rematch")
        play(ui, f"build/{seat(ui, 'Slug').id}, uncover, face/22, keep")
        own = next(each for each in ui.match.referee.view(seat(ui, "Slug").id).seats if each.name == "Slug")
        assert [(power.id, power.revealed) for power in own.powers] == [("anti_mutant", True), ("speed", False)]
        assert hit_points(ui, "Slug") == 50
