import sys
import time

import pytest

from hardware.sensors.interface import Sensors
from hardware.storage.saves import Saves
from tests.rules.toy import health, toy_match
from ui.controller.client import TableClient
from ui.controller.coordinator import Coordinator
from ui.controller.match import Match
from ui.terminal.people import PeopleDialogue


@pytest.fixture
def match(home):
    saves = Saves(home)
    store = saves.open("test")
    yield Coordinator("test", toy_match(store), store, Sensors(), assume=False, clock=time.monotonic)
    saves.close()


@pytest.fixture
def typing(match, capsys):
    dialogues = []

    def type_lines(*lines):
        dialogues[:] = dialogues or [PeopleDialogue(TableClient(Match(match)))]
        for line in lines:
            dialogues[0].hear(line)
        return capsys.readouterr().out

    return type_lines


def test_an_attack_is_typed_a_handful_at_a_time(match, typing):
    shown = typing("hit", "", "34", "6", "1 2")
    assert "Roll 3 dice (2 more)" in shown
    assert "ann hits for 9." in shown


def test_dice_typed_at_a_menu_attack_again(typing):
    assert "ann misses." in typing("1 2", "")


def test_a_refusal_can_be_allowed(match, typing):
    assert "Type /allow" in typing("hit", "2,5")
    assert "Allowed anyway" in typing("/allow")
    assert match.prompt.key == "to_hit"


def test_a_barred_option_is_listed_with_its_reason(typing):
    assert "8  Rest: Nobody rests unhurt." in typing("/more")


def test_the_log_gives_the_number_that_corrects_a_roll(match, typing):
    assert "4  the damage: 1 2 3, by hand" in typing("hit", "", "3 4", "1 2 3", "/log")
    typing("/correct 4 6 6 6")
    assert health(match.referee, "bob") == 2


def test_fixes_are_listed_made_and_undone(match, typing):
    assert "2  Set bob's health (add the number)" in typing("/fix")
    typing("/fix 2 7")
    assert health(match.referee, "bob") == 7
    assert "Undone: Set bob's health" in typing("undo")


@pytest.mark.parametrize("line", ["/dance", "/fix 99", "/peek 9", "/correct 1 1", "99", "/allow", "/undo"])
def test_a_slip_gets_a_message_and_changes_nothing(match, typing, line):
    assert "! " in typing(line)
    assert match.referee.steps == 1


def test_on_a_real_terminal_a_secret_waits_for_enter_and_is_wiped_afterwards(typing, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("ui.terminal.streams.obeys_escapes", lambda: True)

    veiled = typing("wish")
    assert "look away" in veiled
    assert "Wish for?" not in veiled
    assert "Wish for?" in typing("")
    afterwards = typing("7", "5")
    assert "\x1b[2J" in afterwards
    assert "wished" not in afterwards
    assert "You wished for 7" in typing("/peek 1")
