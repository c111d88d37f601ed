"""One shared screen, and secrets that stay secret on it."""

import pytest

from tests.ui.touch.driver import SIZES, Driver
from tests.ui.touch.playing import TEN, answer, begin, card, seat, weaken
from tests.ui.touch.tray import play
from ui.touch.screens.frame.private import IDLE_S, SecretCard

PUBLIC_PLAY = [
    "@Slug",
    "Small Claw",
    "pair/3/4",
    "face/5",
    "more",
    "!Slug",
    "back",
    "peek/p2",
    "back",
    "report/p2",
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


def test_matches_that_differ_only_in_a_secret_draw_the_same_pixels_and_make_the_same_sounds(tmp_path):
    pictures, sounds = what_the_table_sees(tmp_path / "stomp", "stomp")
    assert len(set(pictures)) > 12
    for power in ("anti_mutant", "endurance", "twisted_mutant", "missile_mastery", "divide_self"):
        other_pictures, other_sounds = what_the_table_sees(tmp_path / power, power)
        differing = [step for step, a, b in zip(PUBLIC_PLAY, pictures, other_pictures, strict=True) if a != b]
        assert (power, differing, other_sounds) == (power, [], sounds)


@pytest.mark.parametrize("button", ["power/p2", "peek/p2"])
def test_a_private_panel_chimes_names_its_owner_and_closes_when_idle(ui, button):
    begin(ui, powers=["speed", "stomp"])
    ui.tap(card(ui, "Slug"), button)
    assert ui.sounds[-1] == "chime"
    assert "Slug is looking" in ui.text

    ui.wait(IDLE_S - 1)
    assert "Stomp" in ui.text
    ui.wait(2)

    assert "Stomp" not in ui.text
    assert "end" in ui.keys


def test_a_private_panel_is_covered_after_a_restart_and_after_undo(home):
    with Driver(home) as ui:
        begin(ui, *TEN[:3], powers=["bowl"])
        ui.tap("power/p1", "Bowl")

    with Driver(home) as ui:
        ui.tap("resume")
        assert "For Crab only" in ui.text
        assert "Bowl" not in ui.text
        ui.tap("uncover")
        assert "Bowl on whom?" in ui.text
        ui.tap("undo")
        assert "Bowl" not in ui.text


def test_a_failed_try_names_no_power_on_the_screen_or_in_the_log(ui):
    begin(ui, powers=["slam"])
    ui.tap("power/p1", "Slam", "pair/1/2")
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
