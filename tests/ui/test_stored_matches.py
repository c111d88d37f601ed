"""Files that the first release wrote. They are never regenerated: a new format gets new files beside them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from hardware.sensors.interface import Sensors
from main import main
from tests.ui.inside import coordinator_of
from ui.controller.app import Controller

FIXTURES = Path(__file__).parents[1] / "fixtures"


def hit_points(match, seat):
    view = match.referee.view(seat)
    return next(each for each in view.seats if each.id == seat).creatures[0].hit_points


@pytest.mark.parametrize("stored", ["match-v1.sqlite", "export-v1.json"])
def test_a_stored_match_resumes_mid_attack_and_can_be_undone_to_its_start(home, stored):
    if stored.endswith(".json"):
        assert main(["import", str(FIXTURES / stored)]) == 0
    else:
        (home / "matches").mkdir(parents=True)
        shutil.copy(FIXTURES / stored, home / "matches")
    with closing(Controller(home, Sensors())) as controller:
        match = coordinator_of(controller.resume("Friday"))
        assert (match.prompt.purpose, hit_points(match, "p2")) == ("damage", 45)
        assert controller.match.portrait("p1").startswith(b"\x89PNG")
        assert match.throw([4])
        assert hit_points(match, "p2") == 41
        while match.referee.undo_label is not None:
            assert match.undo()
        assert controller.take_notices() == []


def test_an_exported_champion_can_return(home):
    assert main(["import", str(FIXTURES / "export-v1.json")]) == 0
    with closing(Controller(home, Sensors())) as controller:
        assert [champion.entry.name for champion in controller.champions()] == ["Crab"]
