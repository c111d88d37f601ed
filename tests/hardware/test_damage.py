import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.storage.saves import SaveError, Saves
from tests.hardware.disks import full_disk
from tests.hardware.storing import file_of, played, reopened, step

COUNT, PAGE = 150, 4096
WHOLE = [step(number) for number in range(COUNT)]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    home = tmp_path_factory.mktemp("sound")
    played(home, COUNT)
    return file_of(home)


def planted(home, sound, data):
    (home / "matches").mkdir(parents=True)
    (home / "matches" / sound.name).write_bytes(data)
    return data


def scribbled(data, at, length):
    return data[:at] + random.Random(at).randbytes(length) + data[at + length :]


def set_aside(home):
    return [path.read_bytes() for path in home.glob("damaged/*/*.sqlite")]


@pytest.mark.slow
@pytest.mark.parametrize(("at", "length"), [(0, 16), (0, 100), (0, PAGE), (PAGE, PAGE), (0, 3 * PAGE)])
def test_a_ruined_header_or_index_loses_no_step(home, sound, at, length):
    damaged = planted(home, sound, scribbled(sound.read_bytes(), at, length))
    after = reopened(home)
    assert (after.steps, after.summary) == (WHOLE, {"count": COUNT})
    assert f"{COUNT} of its steps were recovered" in after.notices[0]
    assert set_aside(home) == [damaged]
    assert reopened(home).notices == []


def test_listing_mends_a_match_and_finds_its_name(home):
    played(home, 3, "Zoë's party")
    file_of(home).write_bytes(scribbled(file_of(home).read_bytes(), 0, 100))
    assert [match.name for match in Saves(home).matches()] == ["Zoë's party"]


def test_a_file_cut_short_keeps_its_beginning_with_a_summary_to_match(home, sound):
    planted(home, sound, sound.read_bytes()[: sound.stat().st_size // 2])
    after = reopened(home)
    assert COUNT // 3 < len(after.steps) < COUNT
    # A long step's end is stored after its neighbours, so the one that the cut goes through need not be the last.
    wrong = [number for number, found in enumerate(after.steps) if found != WHOLE[number]]
    assert len(wrong) <= 1
    assert all(after.steps[number] == {} and number >= len(after.steps) - 5 for number in wrong)
    assert abs(after.summary["count"] - len(after.steps)) <= 1


def test_one_changed_letter_costs_one_step_and_is_never_believed(home, sound):
    planted(home, sound, sound.read_bytes().replace(b'{"number":7,', b'{"number":8,'))
    after = reopened(home)
    assert after.steps == [*WHOLE[:7], {}, *WHOLE[8:]]
    assert after.notices


@pytest.mark.parametrize("data", [b"", b"not a database" * 999], ids=["empty", "text"])
def test_a_file_with_nothing_readable_is_set_aside_and_its_name_can_be_used_again(home, sound, data):
    planted(home, sound, data)
    saves = Saves(home)
    assert saves.matches() == []
    assert "none of it could be read" in saves.notices[0]
    played(home, 2)
    assert set_aside(home) == [data]


@pytest.mark.slow
@given(where=st.floats(0, 1), length=st.sampled_from([1, 8, 300, PAGE]))
def test_any_scribble_costs_a_few_steps_at_most_and_changes_none(tmp_path_factory, sound, where, length):
    home, data = tmp_path_factory.mktemp("home"), sound.read_bytes()
    planted(home, sound, scribbled(data, int(where * (len(data) - length)), length))
    steps = reopened(home).steps
    assert all(found in (true, {}) for found, true in zip(steps, WHOLE, strict=False))
    assert len(steps) - steps.count({}) >= COUNT - 25
    with closing(Saves(home)) as saves:
        saves.open("m").write(len(steps), [step(0)], {})
        assert saves.open("m").error is None
    assert reopened(home).steps == [*steps, step(0)]


def test_undone_steps_do_not_come_back_from_a_damaged_file(home, sound):
    planted(home, sound, sound.read_bytes())
    with closing(Saves(home)) as saves:
        saves.open("m").write(10, [], {"count": 10})
    file_of(home).write_bytes(scribbled(file_of(home).read_bytes(), 0, 100))
    assert reopened(home).steps == WHOLE[:10]


@pytest.mark.parametrize("emptied", [False, True])
def test_steps_that_a_crash_left_in_the_log_are_recovered_too(home, tmp_path, emptied):
    with closing(Saves(tmp_path / "running")) as saves:
        for number in range(6):
            saves.open("m").write(number, [step(number)], {})
        shutil.copytree(tmp_path / "running", home)
    file_of(home).write_bytes(b"" if emptied else scribbled(file_of(home).read_bytes(), 0, PAGE))
    assert reopened(home).steps[1:] == WHOLE[1:6]


@pytest.mark.parametrize("at", [0, 3 * PAGE])
def test_damage_to_the_log_does_not_silently_cost_the_steps_after_it(home, tmp_path, at):
    with closing(Saves(tmp_path / "running")) as saves:
        for number in range(9):
            saves.open("m").write(number, [step(number)], {})
        shutil.copytree(tmp_path / "running", home)
    (log,) = home.glob("matches/*-wal")
    log.write_bytes(scribbled(log.read_bytes(), at, 100))
    after = reopened(home)
    assert after.steps[3:] == WHOLE[3:9]
    assert "damaged" in after.notices[0]


def test_with_no_room_for_a_copy_the_damaged_file_stays_and_the_match_is_playable(home, sound, closed_later):
    damaged = planted(home, sound, scribbled(sound.read_bytes(), 0, 100))
    with full_disk(PAGE):
        store = closed_later(Saves(home)).open("m")
        store.write(COUNT, [step(0)], {})
    assert "full" in store.error
    assert file_of(home).read_bytes() == damaged
    store.close()
    assert (reopened(home).steps, set_aside(home)) == ([*WHOLE, step(0)], [damaged])


def test_a_newer_file_is_refused_untouched(home, sound):
    planted(home, sound, sound.read_bytes())
    with closing(sqlite3.connect(file_of(home))) as database:
        database.execute("PRAGMA user_version = 2")
    newer, saves = file_of(home).read_bytes(), Saves(home)
    assert saves.matches() == []
    assert "newer Clay Master" in saves.notices[0]
    with pytest.raises(SaveError, match="newer Clay Master"):
        saves.open("m")
    assert (file_of(home).read_bytes(), set_aside(home)) == (newer, [])


@pytest.mark.slow
@given(where=st.floats(0, 1), bit=st.integers(0, 7), number=st.integers(0, COUNT - 1))
def test_one_flipped_bit_in_a_step_is_corrected(tmp_path_factory, sound, where, bit, number):
    home, data = tmp_path_factory.mktemp("home"), bytearray(sound.read_bytes())
    data[data.index(b'{"number":%d,' % number) + int(where * 60)] ^= 1 << bit
    planted(home, sound, bytes(data))
    after = reopened(home)
    assert after.steps == WHOLE
    assert "damaged" in after.notices[0]
