"""One shared screen, and secrets that stay secret on it."""

import re

import pytest

from tests.ui.touch.driver import SIZES, Driver
from tests.ui.touch.playing import TEN, answer, begin, open_power, seat, weaken
from tests.ui.touch.tray import play
from ui.touch.screens.claydonia.guide import PowerBrowser, PowerHelp
from ui.touch.screens.frame.private import IDLE_S, LONGEST_GLANCE_S, SecretCard

PUBLIC_PLAY = [
    "@Slug",
    "Small Claw",
    "pair/3/4",
    "face/5",
    "more",
    "!Slug",
    "back",
    "others, power/p2",
    "report/p2",
    "uncover",
    "back",
    "counter, Small Fist, pair/1/1",
    "@Slug",
    "fix, tab/p2",
    "back, log",
    "back, missile, @Slug",
    "!Slug",
    "back, face/2, end",
]


def what_the_table_sees(folder, power):
    """Every picture, with the small private panel covered by a hand, and every sound and spoken call."""
    with Driver(folder, size=SIZES[2]) as ui:
        ui.controller.change_settings(reduced_motion=True)
        build = [["add_missile/marble"], ["wings/more"]]
        begin(ui, *TEN[:3], powers=["speed", power], build=build)
        pictures = []
        for step in PUBLIC_PLAY:
            play(ui, step)
            picture = ui.screenshot()
            for x, y, width, height, _ in (element.box for element in ui.elements if isinstance(element, SecretCard)):
                top = picture.height - y - height
                picture.paste("black", (int(x), int(top), int(x + width), int(top + height)))
            pictures.append(picture.tobytes())
        assert len(set(ui.speech)) > 5
        return pictures, (ui.sounds, ui.speech)


@pytest.mark.slow
def test_matches_that_differ_only_in_a_secret_draw_the_same_pixels_and_make_the_same_sounds(tmp_path):
    pictures, sounds = what_the_table_sees(tmp_path / "stomp", "stomp")
    assert len(set(pictures)) > 12
    for power in ("anti_mutant", "endurance", "twisted_mutant", "missile_mastery", "divide_self"):
        other_pictures, other_sounds = what_the_table_sees(tmp_path / power, power)
        differing = [step for step, a, b in zip(PUBLIC_PLAY, pictures, other_pictures, strict=True) if a != b]
        assert (power, differing, other_sounds) == (power, [], sounds)


def test_a_private_panel_chimes_names_its_owner_and_shows_its_time_running_out(ui):
    begin(ui, powers=["speed", "stomp"])
    open_power(ui, "Slug")
    assert (ui.sounds[-1], "Slug is looking" in ui.text) == ("chime", True)

    ui.wait(IDLE_S - 2.5)
    assert "Closes in 3" in ui.text
    ui.tap("more_time")
    ui.wait(IDLE_S - 1)
    assert "Stomp" in ui.text
    ui.wait(2)

    assert "Stomp" not in ui.text


def test_a_late_tap_on_a_panel_that_has_closed_hits_nothing_beneath(ui):
    begin(ui, powers=["stomp"])
    beneath = ui.target("Small Claw").box.centre
    open_power(ui, "Crab")
    ui.wait(IDLE_S + 1)
    ui.wait(2)

    ui.tap_at(*beneath)

    assert (ui.purpose, "end" in ui.keys) == ("turn", True)


def test_a_peek_lasts_as_long_as_the_finger_and_no_longer_than_stuck_clay_should(ui):
    begin(ui, powers=["stomp"])
    ui.tap("power/p1", "peek")
    assert "Stomp" not in ui.text
    with ui.holding("peek"):
        assert "Stomp" in ui.text
    assert "Stomp" not in ui.text
    with ui.holding("peek"):
        ui.wait(LONGEST_GLANCE_S + 1)
        assert "Stomp" not in ui.text


MANY_ALIKE = ("pair/", "face/", "add_", "limb/l", "legs/", "wings/", "attacks/", "undo")


def at_a_turn(ui):
    begin(ui, *TEN[:3], powers=["stomp"] * 3, build=[["add_missile/marble"]])


def aiming(ui):
    at_a_turn(ui)
    play(ui, "@Slug")


def after_a_blow(ui):
    aiming(ui)
    play(ui, "Small Claw, pair/1/2")


def hitting_back(ui):
    after_a_blow(ui)
    play(ui, "counter")


def under_a_missile(ui):
    at_a_turn(ui)
    play(ui, "missile, @Slug")


def among_the_others(ui):
    at_a_turn(ui)
    play(ui, "others")


def after_the_victory(ui):
    begin(ui, powers=["stomp"] * 2)
    weaken(ui, "Slug", to=1)
    play(ui, "Small Claw, pair/3/4, face/1, done, colours_out, smashed, rematch")


def changing_a_creature(ui):
    ui.new_match()
    answer(ui, "add", "done", "stomp", "keep", "change/p1", "legs/more")
    ui.wait(1)
    ui.wait(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "scene",
    [
        at_a_turn,
        aiming,
        after_a_blow,
        hitting_back,
        under_a_missile,
        among_the_others,
        after_the_victory,
        changing_a_creature,
    ],
)
def test_no_single_tap_shows_a_secret_nor_does_a_second_in_the_same_place(ui, scene):
    scene(ui)
    shown, steps, covers = list(ui.kiosk.screens), ui.match.referee.steps, 0
    for place in [target.box.centre for target in ui.kiosk.targets() if not target.key.startswith(MANY_ALIKE)]:
        for pause_s in (1, 0.15):
            ui.tap_at(*place, after_s=pause_s)
            browsing = isinstance(ui.kiosk.top, PowerBrowser | PowerHelp)
            assert browsing or not re.search(r"Stomp|\d+ of \d+ hit points|starts with", ui.text), ui.text
            covers += " only" in ui.text and "look away" in ui.text
        while ui.match.referee.steps > steps:
            ui.match.undo()
        ui.kiosk.return_to(shown[0])
        ui.kiosk.screens[1:] = shown[1:]
        ui.wait(1)
    assert covers


def test_a_damage_report_starts_covered_and_never_shows_the_number_unasked(ui):
    begin(ui)
    weaken(ui, "Slug", to=37)
    play(ui, "others, power/p2, report/p2")
    assert "For Slug only" in ui.text
    play(ui, "uncover")
    assert ("Tell everybody my hit points" in ui.text, "37" in ui.text) == (True, False)


def test_a_private_panel_is_covered_after_a_restart_and_after_undo(home):
    with Driver(home) as ui:
        begin(ui, *TEN[:3], powers=["bowl"])
        play(ui, "!Crab, Bowl")

    with Driver(home) as ui:
        ui.tap("resume")
        assert "For Crab only" in ui.text
        assert "Bowl" not in ui.text
        ui.tap("uncover")
        assert "Bowl on whom?" in ui.text
        ui.tap("undo")
        assert "Bowl" not in ui.text


@pytest.mark.slow
def test_a_failed_try_names_no_power_on_the_screen_or_in_the_log(ui):
    begin(ui, powers=["slam"])
    ui.tap("power/p1", "uncover", "Slam", "pair/1/2")
    assert "Slam" not in ui.text
    ui.tap("log")
    assert "tries something" in ui.text
    assert "Slam" not in ui.text


def test_picking_a_power_starts_covered_and_covers_itself_again(ui):
    ui.new_match()
    answer(ui, "add", "done")
    ui.frame()
    assert "surprise" not in ui.keys
    ui.tap("uncover")
    assert "surprise" in ui.keys
    ui.wait(60)
    assert "surprise" not in ui.keys


def test_victory_shows_the_losers_powers_but_not_the_winners(ui):
    begin(ui, powers=["bowl", "stomp"])
    weaken(ui, "Slug", to=1)
    ui.tap("Small Claw", "pair/3/4", "face/1", "done", "colours_out", "smashed")

    shown = [element.art for element in ui.elements if isinstance(getattr(element, "art", None), str)]
    assert "stomp" in shown
    assert "bowl" not in shown
    assert not seat(ui, "Crab").powers
