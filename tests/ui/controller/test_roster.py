import json
import shutil
import time
from contextlib import closing

import pytest

from main import main
from rules.claydonia import champions
from rules.ruleset import Setup
from tests.hardware.disks import full_disk
from tests.ui.controller.hosting import FIXTURES, Host, beat, pick, say, unpack


@pytest.fixture
def host(home):
    with closing(Host(home)) as host:
        yield host


def record(sheet):
    return sheet["wins"], sheet["losses"], sheet["rank"]


def champion(host, name):
    return next(champions.read(entry) for entry in host.roster.entries("claydonia") if entry.name == name)


def test_a_new_fighter_is_in_the_roster_as_soon_as_he_is_made_and_undo_unmakes_him(host):
    fight = host.begin("street-fighter", "A", "add", "new", "name", "Ken")
    assert list(Host(host.home).blurbs("street-fighter")) == ["Ken"]
    while fight.undo_label is not None:
        fight.undo()
    assert host.blurbs("street-fighter") == {}


def test_a_script_can_ask_for_a_ready_made_fighter_who_was_made_but_never_fought(host):
    host.begin("street-fighter", "A", "add", "ready/ox")
    host.begin("street-fighter", "B", "add", "ready/ox")
    assert len(host.roster.entries("street-fighter")) == 1


def test_an_old_fight_adds_its_result_to_the_career_as_it_now_stands(host):
    say(host.fight("old", "Tiger", "Ox"), "sheet", "p1", "rating", "kick", 5, "done", "start")
    beat(
        say(host.fight("new", "Tiger", "Ox"), "sheet", "p1", "rating", "kick", 6, "rating", "grab", 4, "done", "start"),
        "Ox",
    )
    between = host.sheet("Tiger")
    host.restart()
    old = beat(host.resume("old"), "Ox")
    tiger = host.sheet("Tiger")
    assert (record(tiger), record(host.sheet("Ox"))) == ((2, 0, 2), (0, 2, 0))
    assert (tiger["kick"], tiger["grab"], tiger["glory_points"]) == (6, 4, 2 * between["glory_points"])

    old.undo()
    assert host.sheet("Tiger") == between
    say(old, "confirm")
    for _ in range(2):
        host.restart()
        host.resume("old")
        assert host.sheet("Tiger") == tiger


def test_honor_lost_in_an_old_fight_comes_off_points_that_were_earned_since(host):
    old = say(host.fight("old", "Tiger", "Ox"), "start")
    say(host.fight("new", "Tiger"), "sheet", "p1", "rating", "honor_points", 5)
    old.fix("draw")
    say(old, "change/p1", "row/19", "confirm")
    assert host.sheet("Tiger")["honor_points"] == 3


def test_an_old_fight_does_not_bring_back_a_retired_fighter(host):
    old = say(host.fight("old", "Tiger", "Ox"), "start")
    say(host.fight("new", "Tiger"), "sheet", "p1", "more", "retire", "retire")
    beat(old, "Ox")
    assert list(host.blurbs("street-fighter")) == ["Ox"]


def test_a_champion_keeps_the_wins_and_powers_of_two_matches_played_side_by_side(host):
    beat(host.creatures("first", Crab="poison", Slug="bite"), "Slug")
    old = host.creatures("old", Crab=None, Slug="bite")
    beat(host.creatures("new", Crab=None, Slug="bite"), "Slug")
    between = champion(host, "Crab")
    beat(old, "Slug")
    crab = champion(host, "Crab")
    assert crab.wins == 3
    assert set(crab.powers) == {*between.powers, *champions.read(old.roster_entries()[0]).powers}
    old.undo()
    assert champion(host, "Crab") == between


def test_warming_up_passes_over_a_champion_that_needs_a_newer_release(host):
    beat(host.creatures("first", Crab="poison", Slug="bite"), "Slug")
    (match,) = host.roster.store.load().values()
    match.changes[0].entry["data"]["version"] = 99
    host.roster.store.save(match)
    host.restart()
    list(host.roster.warm_up())
    assert "Crab cannot return" in host.begin("claydonia", "second").question.prompt.text


def test_a_clock_set_back_does_not_revive_a_defeated_champion(host, monkeypatch):
    first = beat(host.creatures("first", Crab="poison", Slug="bite"), "Slug")
    yesterday = time.time() - 86_400
    monkeypatch.setattr("time.time", lambda: yesterday)
    beat(host.creatures("second", Crab=None, Newt="bite"), "Crab")
    assert list(host.blurbs("claydonia")) == ["Newt"]
    again = host.begin("claydonia", "again", setup=first.rematch(Setup("again")))
    assert "champion Crab" not in " ".join(option.label for option in again.question.prompt.options)
    host.restart()
    assert list(host.blurbs("claydonia")) == ["Newt"]


def test_a_match_holds_nothing_of_those_who_do_not_play_in_it(host, tmp_path):
    beat(host.creatures("first", Crab="poison", Slug="bite"), "Slug")
    beat(say(host.fight("duel", "Tiger", "Ox"), "start"), "Ox")
    beat(host.creatures("second", Bat="toss", Newt="bite"), "Newt")
    host.fight("brawl", "Bear", "Wasp")
    assert main(["export", str(tmp_path / "out.json"), "--match", "second", "--match", "brawl"]) == 0
    text = (tmp_path / "out.json").read_text()
    assert ("Bat" in text, "Crab" in text, "Tiger" in text) == (True, False, False)


def test_gnomes_and_creatures_come_back_with_their_sheets_and_wounds(host):
    fight = host.begin("claustrophobia", "A", "add/gnome", "name", "Gretta", "set/modifier", 1, "done")
    say(fight, "add/creature", "done", "start").fix("dice/c1/mental", 4)
    assert host.blurbs("claustrophobia") == {"Gretta": "Gnome 8/7/5, +1", "Bird": "Creature 2/0/1"}
    fight.fix("wound/c2", 3)
    say(fight, "dead")
    assert host.blurbs("claustrophobia") == {"Gretta": "Gnome 8/7/5, +1, 3 dice lost", "Bird": "Creature 2/0/1"}

    later = host.begin("claustrophobia", "B")
    for name in ("Gretta", "Bird", "Bird"):
        pick(say(later, "saved"), name)
    assert [seat.health for seat in later.view().seats] == [17, 3, 3]
    assert len(host.roster.entries("claustrophobia")) == 2
    say(later, "sheet/c1", "remove")
    assert "Gretta" in host.blurbs("claustrophobia")
    say(later, "sheet/c2", "delete")
    assert list(host.blurbs("claustrophobia")) == ["Gretta"]


def test_dice_that_a_gnome_lost_in_two_fights_add_up(host):
    old = host.begin("claustrophobia", "A", "add/gnome", "done", "add/creature", "done", "start")
    new = say(pick(host.begin("claustrophobia", "B", "saved"), "Pip"), "add/creature", "done", "start")
    for fight, left in ((new, 5), (old, 6)):
        fight.fix("dice/c1/physical", left)
        fight.fix("call")
    assert host.blurbs("claustrophobia")["Pip"] == "Gnome 8/7/5, 5 dice lost"


def test_the_roster_outlasts_its_matches_and_a_copied_match_counts_once(host):
    for name in "AB":
        beat(say(host.fight(name, "Tiger", "Ox"), "start"), "Ox")
    host.restart()
    shutil.copy(next(host.home.glob("matches/b-*.sqlite")), host.home / "matches" / "copy.sqlite")
    assert record(host.sheet("Tiger")) == (2, 0, 2)
    shutil.rmtree(host.home / "matches")
    assert record(Host(host.home).sheet("Tiger")) == (2, 0, 2)


def test_a_result_that_a_crash_kept_from_the_roster_reaches_it_later(host, tmp_path):
    beat(host.creatures("first", Crab="poison", Slug="bite"), "Slug")
    second = host.creatures("second", Crab=None, Newt="bite")
    shutil.copytree(host.home / "roster", tmp_path / "before")
    beat(second, "Crab")
    host.restart()
    shutil.copytree(tmp_path / "before", host.home / "roster", dirs_exist_ok=True)
    assert list(host.blurbs("claydonia")) == ["Newt"]


def test_a_change_that_the_disk_refused_is_saved_once_it_allows(host):
    fight = host.fight("A")
    with full_disk():
        say(fight, "add", "ready/ox")
        assert list(host.blurbs("street-fighter")) == ["Ox"]
    say(fight, "options")
    assert list(Host(host.home).blurbs("street-fighter")) == ["Ox"]


@pytest.mark.parametrize("where", [0.1, 0.4999, 0.9, None])
def test_a_damaged_roster_file_loses_no_career(host, where):
    beat(say(host.fight("A", "Tiger", "Ox"), "start"), "Ox")
    (file,) = host.home.glob("roster/*")
    data = bytearray(file.read_bytes())
    data[int((where or 0) * len(data))] ^= 4
    file.write_bytes(data if where else b"gone")
    host.restart()
    assert record(host.sheet("Tiger")) == (1, 0, 1)
    assert bool(host.saves.notices) == (where is None)


@pytest.mark.slow
def test_careers_travel_in_any_order_and_count_once(host, tmp_path, monkeypatch):
    for name in "ABC":
        beat(say(host.fight(name, "Tiger", "Ox"), "start"), "Ox")
        assert main(["export", str(tmp_path / f"{name}.json"), "--match", name]) == 0
    monkeypatch.setenv("CLAYMASTER_HOME", str(tmp_path / "there"))
    for name in "CAB":
        assert main(["import", str(tmp_path / f"{name}.json")]) == 0
        assert Host(tmp_path / "there").sheet("Tiger") == host.sheet("Tiger")


@pytest.mark.slow
@pytest.mark.parametrize("exported", [False, True])
def test_the_first_releases_saves_fill_the_roster(home, tmp_path, monkeypatch, request, exported):
    unpack("saves-v1.zip", home)  # "Crab loses" was played last, with the clock set back a day.
    if exported:
        assert main(["export", str(tmp_path / "all.json")]) == 0
        monkeypatch.setenv("CLAYMASTER_HOME", str(home := tmp_path / "there"))
        assert main(["import", str(tmp_path / "all.json")]) == 0
    request.addfinalizer((host := Host(home)).close)
    assert sorted(host.blurbs("claydonia")) == ["Bat", "Newt"]
    assert host.blurbs("claustrophobia") == {"Gretta": "Gnome 8/7/5, 3 dice lost", "Bird": "Creature 2/0/1"}
    assert (record(host.sheet("Tiger")), host.sheet("Tiger")["kick"]) == ((1, 0, 1), 2)

    beat(say(host.fight("Since", "Tiger", "Ox"), "start"), "Ox")
    beat(host.resume("Unfinished fight"), "Ox")
    assert (host.sheet("Tiger")["wins"], host.sheet("Tiger")["kick"]) == (3, 5)
    host.resume("Crab loses").undo()
    assert sorted(host.blurbs("claydonia")) == ["Bat", "Crab"]
    assert host.saves.notices == []


def test_a_match_of_the_first_release_is_exported_without_its_copy_of_the_roster(home, tmp_path, capsys):
    unpack("saves-v1.zip", home)
    assert main(["export", str(tmp_path / "out.json"), "--match", "Crab loses"]) == 0
    assert "Bat" not in json.dumps(
        [match["steps"] for match in json.loads((tmp_path / "out.json").read_text())["matches"]]
    )
    assert main(["import", str(tmp_path / "out.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["already_here"] == 1


@pytest.mark.parametrize("stored", ["saves-v2.zip", "export-v2.json"])
def test_the_second_releases_roster_and_matches_still_open(home, host, stored):
    if stored.endswith(".zip"):
        unpack(stored, home)
    else:
        assert main(["import", str(FIXTURES / stored)]) == 0
    assert (host.sheet("Tiger").style, record(host.sheet("Tiger"))) == ("Savate", (1, 0, 1))
    assert (list(host.blurbs("claydonia")), list(host.blurbs("claustrophobia"))) == (["Crab"], ["Bird", "Pip"])
    assert host.resume("Return").view().seats[0].hexes == ("4", "6", "6")
    assert host.resume("Cave").question.prompt.key == "card/c2"
    assert host.saves.notices == []
