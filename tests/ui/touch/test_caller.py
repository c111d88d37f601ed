"""What the kiosk says aloud."""

import pytest

from tests.ui.touch.driver import Driver
from tests.ui.touch.playing import begin
from tests.ui.touch.tray import Tray, play
from ui.controller.caller import spoken
from vision.dice.reading import Die


@pytest.fixture
def table(home):
    with Driver(home, Tray()) as ui:
        begin(ui)
        yield ui


def test_it_says_whose_turn_it_is_what_to_roll_and_what_happened(table):
    assert table.speech[-1].endswith("Crab's turn.")
    play(table, "Small Claw")
    assert table.speech[-1] == "Crab, roll 2 dice, need 7 or more."
    play(table, "34, 5")
    assert table.speech[-1] == "Crab hits Slug for 5."
    play(table, "end")
    assert table.speech[-1] == "Slug's turn."


def test_it_asks_for_a_missing_die_and_about_a_doubtful_one(table):
    play(table, "Small Claw, 3")
    assert "1 more" in table.speech[-1]
    table.sensors.throw(Die(4, 0.5, (0, 0, 9, 9), "unclear"))
    table.frame()
    assert table.speech[-1].startswith("Not sure of the ringed dice.")


@pytest.mark.slow
@pytest.mark.parametrize("button", ["undo", "home"])
def test_it_stops_at_an_undo_and_on_leaving(table, button):
    play(table, "Small Claw")
    table.tap(button)
    assert table.speech[-1] == ""


@pytest.mark.slow
@pytest.mark.parametrize("setting", [{"mute": True}, {"caller": False}])
def test_it_can_be_silenced(table, setting):
    table.controller.change_settings(**setting)
    table.speech.clear()
    play(table, "Small Claw, 34, 5, end")
    assert not any(table.speech)


def test_settings_say_how_to_get_a_voice(home, monkeypatch):
    monkeypatch.setattr("hardware.speech.voice.is_installed", lambda: False)
    with Driver(home) as ui:
        ui.tap("settings")
        assert "no voice to call the game with" in ui.text
        ui.tap("caller")
        assert "no voice" not in ui.text


@pytest.mark.parametrize(
    ("written", "said"),
    [("Slug: roll 3d6, need 9+", "Slug, roll 3 dice, need 9 or more"), ("1d6 −2", "1 die minus 2"), ("4d10", "4 D 10")],
)
def test_signs_are_said_as_words(written, said):
    assert spoken(written) == said
