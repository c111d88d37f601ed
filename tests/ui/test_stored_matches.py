"""Files that the app once wrote. They are never regenerated: a new format gets new files beside them."""

import io
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from hardware.sensors.interface import Sensors
from main import main
from tests.ui.controller.hosting import unpack
from tests.ui.inside import coordinator_of
from ui.controller.app import Controller

FIXTURES = Path(__file__).parents[1] / "fixtures"


def hit_points(match, seat):
    view = match.referee.view(seat)
    return next(each for each in view.seats if each.id == seat).creatures[0].hit_points


@pytest.mark.slow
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


def test_a_stored_photo_and_a_second_format_champion_return_together(home):
    unpack("saves-champion-v2.zip", home)
    with closing(Controller(home, Sensors())) as controller:
        later, final = controller.matches()
        assert (later.name, final.name, later.updated < final.updated) == ("Clock behind", "Final", True)
        (champion,) = controller.champions()
        photo = champion.likeness()[1]
        assert Image.open(io.BytesIO(photo)).getpixel((192, 192)) == (210, 30, 30, 255)

        match = controller.new_match()
        assert coordinator_of(match).answer(f"champion/{champion.entry.id}")
        (seat,) = match.view(None).game.seats
        assert (seat.name, seat.player, seat.colour, match.portrait(seat.id)) == ("Crab", "Zoë", "red", photo)
        assert controller.take_notices() == []


def test_reopening_the_match_that_crowned_a_first_format_champion_counts_no_second_win(home):
    unpack("saves-v1.zip", home)
    with closing(Controller(home, Sensors())) as controller:
        before = {each.entry.name: each.entry.blurb for each in controller.champions()}
        for name in ("Crab wins", "Bat wins"):  # Crab has been beaten since.
            controller.resume(name)
        assert {each.entry.name: each.entry.blurb for each in controller.champions()} == before
        assert [each.likeness()[0].name for each in controller.champions() if each.entry.name in ("Bat", "Tiger")] == [
            "Bat",
            "Tiger",
        ]
