from contextlib import closing

import pytest

from hardware.sensors.interface import Sensors
from rules.plain import to_plain
from tests.hardware.disks import full_disk
from tests.rules.toy import Toy
from tests.ui.inside import coordinator_of, library_of
from ui.controller.app import Controller
from ui.controller.errors import MatchError
from ui.controller.games import GAMES


@pytest.fixture
def controller(home, monkeypatch):
    monkeypatch.setitem(GAMES, "toy", Toy())
    with closing(Controller(home, Sensors())) as controller:
        yield controller


def test_matches_begun_in_the_same_second_are_kept_apart(controller):
    names = [controller.new_match("toy").name for _ in range(3)]
    assert [match.name for match in controller.matches()] == names[::-1]


def test_a_new_match_never_overwrites_an_old_one(controller):
    coordinator_of(controller.new_match("toy", "Friday")).answer("end")
    with pytest.raises(MatchError, match="already a match"):
        controller.new_match("toy", "Friday")
    assert coordinator_of(controller.resume("Friday")).prompt.key == "turn/bob"


def test_the_latest_finished_match_decides_what_returns(controller):
    coordinator_of(controller.new_match("toy")).fix("health/bob", 0)
    last = coordinator_of(controller.new_match("toy"))
    last.fix("health/ann", 0)
    assert [entry.name for entry in library_of(controller).rosters.entries("toy")] == ["bob"]

    last.undo()
    assert [entry.name for entry in library_of(controller).rosters.entries("toy")] == ["ann"]


@pytest.mark.parametrize("change", [{"version": 99}, {"game": "chess"}])
def test_a_match_from_a_newer_release_is_refused_untouched(controller, change):
    store = coordinator_of(controller.new_match("toy", "Friday")).store
    summary = store.summary() | change
    store.write(store.count(), [], summary)
    controller.leave()

    with pytest.raises(MatchError, match="newer Clay Master"):
        controller.resume("Friday")
    assert (controller.matches(), to_plain(library_of(controller).saves.matches()[0].summary)) == ([], summary)
    assert [notice.split(" and ")[0] for notice in controller.take_notices()] == ['"Friday" needs a newer Clay Master']
    assert (controller.matches(), controller.take_notices()) == ([], [])


def test_steps_that_quitting_would_lose_are_known_even_after_their_match_is_left(controller):
    match = coordinator_of(controller.new_match("toy"))
    with full_disk():
        match.answer("end")
        controller.leave()
        assert "Not saving" in library_of(controller).saves.unsaved()
    assert library_of(controller).saves.unsaved() is None


def test_faulty_house_rules_start_nothing(controller):
    with pytest.raises(MatchError, match="house rules"):
        controller.new_match(house_rules="reuse_limbs = ")
    assert controller.matches() == []


def test_settings_outlast_the_app(controller, home):
    controller.change_settings(mute=True)
    assert Controller(home, Sensors()).settings.mute
