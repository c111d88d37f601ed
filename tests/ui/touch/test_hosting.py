"""The host's side: settings, quitting, sleep, and what happens when things go wrong."""

import os
import subprocess
import sys

import pytest

from hardware.rig import open_rig
from hardware.storage.settings import SettingsStore
from tests.ui.touch.audit import problems
from tests.ui.touch.driver import Driver, Touch, Window
from tests.ui.touch.playing import begin, body, hit_points, weaken
from ui.art.sounds import TUNES
from ui.touch.app import KioskApp
from ui.touch.launch import has_display
from ui.touch.screens.frame.panels import Panel
from ui.touch.speaker import Speaker


def test_mute_and_reduced_motion_hold_after_a_restart(home):
    with Driver(home) as ui:
        ui.tap("settings", "mute", "motion")

    with Driver(home) as ui:
        begin(ui)
        ui.tap("Small Claw", "pair/3/4", "face/5")
        assert ui.sounds == []
        assert not any(getattr(element, "_scale", None) for element in ui.elements)


def test_a_hit_sounds_and_squashes_its_victim(ui):
    begin(ui)
    ui.tap("Small Claw", "pair/3/4", "face/5")
    assert ui.sounds[-1] == "hit"
    assert sum(getattr(element, "_scale", None) is not None for element in ui.elements) == 1


def test_every_sound_loads(ui):
    assert all(Speaker(ui.controller).load(tune).length > 0.04 for tune in TUNES)


@pytest.mark.slow
def test_a_tower_is_chosen_from_a_list_or_typed(ui, home):
    ui.tap("settings", "tower", "Find it for me")
    assert SettingsStore(home).load().tower == "auto"
    ui.tap("tower", "Type an address")
    ui.type("\b\b\b\bloop://\n")
    assert SettingsStore(home).load().tower == "loop://"
    ui.tap("tower", "No tower")
    assert SettingsStore(home).load().tower is None


def test_the_host_code_guards_settings_and_quit(ui):
    ui.tap("settings", "host_code", "Set a code", "key/0", "key/7", "key/done", "key/0", "key/7", "key/done", "back")
    ui.tap("settings", "key/7", "key/done")
    assert "not the host code" in ui.text
    ui.tap("ok", "quit", "key/0", "key/7", "key/done")
    assert not ui.quit
    ui.tap("confirm")
    assert ui.quit


def test_a_code_that_was_not_repeated_is_not_set(ui):
    ui.tap("settings", "host_code", "Set a code", "key/1", "key/done", "key/2", "key/done")
    assert ui.controller.settings.host_code == ""


def test_closing_the_window_in_a_match_asks_first(ui):
    begin(ui)
    app = KioskApp(ui.controller, ui.sharing)
    app.kiosk = ui.kiosk
    assert app.close_requested()
    assert "Quit Clay Master?" in ui.text
    ui.tap("back")
    assert not ui.quit


def test_the_screen_never_sleeps_in_a_match_and_a_waking_tap_does_nothing_else(ui):
    begin(ui)
    ui.wait(3600)
    assert not Window.allow_screensaver
    ui.tap("home")
    new = ui.target("new").box.centre
    ui.wait(3600)
    assert Window.allow_screensaver
    ui.tap_at(*new)
    assert "resume" in ui.keys
    assert not Window.allow_screensaver


def test_an_unexpected_error_is_logged_and_returns_to_the_saved_question(ui, home):
    begin(ui)
    ui.tap("Small Claw")
    ui.match.throw = None
    ui.tap("seat/")
    ui.time_s += 1
    Touch(*ui.target("pair/3/4").box.centre).down().up()

    assert "Something went wrong" in ui.text
    assert "TypeError" in (home / "errors.log").read_text()
    ui.tap("ok", "pair/3/4", "face/5")
    assert hit_points(ui, "Slug") == 45


def test_a_screen_that_cannot_be_drawn_leads_home_with_the_match_kept(ui, monkeypatch):
    begin(ui)
    with monkeypatch.context() as broken:
        broken.setattr(Panel, "heading", lambda self: 1 / 0)
        Touch(*ui.target("end").box.centre).down().up()
    ui.tap("ok", "resume")
    assert "Slug's turn" in ui.text


@pytest.mark.slow
def test_fix_changes_hit_points_and_stun_and_says_why_it_cannot(ui):
    begin(ui)
    ui.tap("fix", "tab/p2", "hurt/", "key/0", "key/done")
    assert "above 0" in ui.text
    ui.tap("ok", "hurt/", "key/7", "key/done", "fix", "tab/p2", "stun/")
    assert (hit_points(ui, "Slug"), body(ui, "Slug").stunned) == (43, True)


@pytest.mark.slow
def test_a_finished_match_saves_its_story_and_can_be_undone(ui, home):
    begin(ui)
    weaken(ui, "Slug", to=1)
    ui.tap("Small Claw", "pair/3/4", "face/1", "done", "colours_out", "smashed", "recap")
    (page,) = (home / "recaps").iterdir()
    assert "open" in ui.keys
    assert "Crab" in page.read_text(encoding="utf-8")
    ui.tap("ok", "undo")
    assert "Dice right?" in ui.text


@pytest.mark.slow
def test_a_champion_returns_after_a_restart(home):
    with Driver(home) as ui:
        begin(ui)
        weaken(ui, "Slug", to=1)
        ui.tap("Small Claw", "pair/3/4", "face/1", "done")

    with Driver(home) as ui:
        ui.tap("champions")
        assert "Won 1 match" in ui.text
        ui.tap("back")
        ui.new_match()
        ui.tap("champion/", "uncover")
        ui.tap(next(key for key in ui.keys if key.startswith("keep")))
        assert "Crab | Champion: tap to change" in ui.text


@pytest.mark.parametrize(
    ("environment", "seen"),
    [
        ({}, False),
        ({"DISPLAY": ":0"}, True),
        ({"SDL_VIDEODRIVER": "kmsdrm"}, True),
        ({"SDL_VIDEODRIVER": "dummy"}, False),
    ],
)
def test_what_counts_as_a_display(monkeypatch, environment, seen):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", environment)
    assert has_display() == seen


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_kiosk_says_so():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "SDL_VIDEODRIVER"}
    run = subprocess.run([sys.executable, "-m", "main"], env=bare, capture_output=True, text=True, timeout=120)
    assert run.returncode == 1
    assert run.stderr.count("\n") == 1
    assert "no display" in run.stderr


def test_settings_say_how_to_mend_a_tower_that_is_not_ready(home, tmp_path):
    with Driver(home, open_rig(home, None, str(tmp_path / "no tower")), size=(800, 480)) as ui:
        ui.tap("settings")

        ui.until(lambda: "cable" in ui.text)
        assert problems(ui) == []
