from contextlib import closing
from dataclasses import replace

import pytest

from hardware.sensors.interface import Sensors
from rules.plain import to_plain
from tests.hardware.disks import full_disk
from tests.rules.toy import Toy
from ui.controller.games import GAMES
from ui.controller.venue import MatchError, Venue


@pytest.fixture
def venue(home, monkeypatch):
    monkeypatch.setitem(GAMES, "toy", Toy())
    with closing(Venue(home, Sensors())) as venue:
        yield venue


def test_matches_begun_in_the_same_second_are_kept_apart(venue):
    names = [venue.new_match("toy").name for _ in range(3)]
    assert [match.name for match in venue.unfinished()] == names[::-1]


def test_a_new_match_never_overwrites_an_old_one(venue):
    venue.new_match("toy", "Friday").answer("end")
    with pytest.raises(MatchError, match="already a match"):
        venue.new_match("toy", "Friday")
    assert venue.resume("Friday").prompt.key == "turn/bob"


def test_the_latest_finished_match_decides_what_returns(venue):
    venue.new_match("toy").fix("health/bob", 0)
    last = venue.new_match("toy")
    last.fix("health/ann", 0)
    assert [entry.name for entry in venue.roster("toy")] == ["bob"]

    last.undo()
    assert [entry.name for entry in venue.roster("toy")] == ["ann"]


@pytest.mark.parametrize("change", [{"version": 99}, {"game": "chess"}])
def test_a_match_from_a_newer_release_is_refused_untouched(venue, change):
    store = venue.new_match("toy", "Friday").store
    summary = store.summary() | change
    store.write(store.count(), [], summary)
    venue.leave()

    with pytest.raises(MatchError, match="newer Clay Master"):
        venue.resume("Friday")
    assert (venue.matches(), to_plain(venue.saves.matches()[0].summary)) == ([], summary)
    assert [notice.split(" and ")[0] for notice in venue.take_notices()] == ['"Friday" needs a newer Clay Master']
    assert (venue.matches(), venue.take_notices()) == ([], [])


def test_steps_that_quitting_would_lose_are_known_even_after_their_match_is_left(venue):
    match = venue.new_match("toy")
    with full_disk():
        match.answer("end")
        venue.leave()
        assert "Not saving" in venue.saves.unsaved()
    assert venue.saves.unsaved() is None


def test_faulty_house_rules_start_nothing(venue):
    with pytest.raises(MatchError, match="house rules"):
        venue.new_match(house_rules="reuse_limbs = ")
    assert venue.matches() == []


def test_settings_outlast_the_app(venue, home):
    venue.change_settings(replace(venue.settings, mute=True))
    assert Venue(home, Sensors()).settings.mute
