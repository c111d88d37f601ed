import shutil
import sys

import pytest

from hardware.storage.saves import Saves
from tests.hardware.disks import full_disk, read_only
from tests.hardware.storing import played, reopened, step


def play_on(store, stop):
    for number in range(store.count(), stop):
        store.write(number, [step(number)], {"count": number + 1})


@pytest.mark.slow
@pytest.mark.parametrize("before", [0, 100])
@pytest.mark.parametrize("room_bytes", [0, 9000, 40000])
def test_a_full_disk_says_so_and_catches_up_when_there_is_room(home, closed_later, before, room_bytes):
    played(home, before)
    saves = closed_later(Saves(home))
    with full_disk(room_bytes):
        store = saves.open("m")
        play_on(store, before + 80)
        store.write(20, [], {"count": 20})
        play_on(store, 40)
        store.attach("portrait", b"clay")
        seen = store.error, store.read(0, 99), store.attachment("portrait"), saves.matches()[0].summary
    assert "full" in seen[0]
    assert seen[1:] == ([step(number) for number in range(40)], b"clay", {"count": 40})
    store.retry()
    assert store.error is None
    saves.close()
    assert reopened(home).steps == seen[1]
    assert saves.open("m").attachment("portrait") == b"clay"


def test_a_match_that_could_not_be_saved_leaves_its_last_good_save(home):
    played(home, 5)
    saves = Saves(home)
    with full_disk():
        play_on(saves.open("m"), 9)
        saves.close()
    after = reopened(home)
    assert (len(after.steps), after.notices) == (5, [])


@pytest.mark.parametrize("before", [0, 100])
def test_a_read_only_folder_says_so_and_catches_up_when_it_is_mended(open_home, closed_later, before):
    played(open_home, before)
    saves = closed_later(Saves(open_home))
    with read_only(open_home):
        store = saves.open("m")
        play_on(store, before + 3)
        error, steps = store.error, store.read(0, 999)
    assert "read-only" in error or "permission denied" in error
    assert steps == [step(number) for number in range(before + 3)]
    store.retry()
    assert store.error is None
    saves.close()
    assert reopened(open_home).steps == steps


def test_steps_that_waited_never_overwrite_what_another_copy_saved_meanwhile(open_home, closed_later):
    played(open_home, 2)
    shutil.rmtree(open_home / "matches" / ".locks")
    with read_only(open_home):
        waiting = closed_later(Saves(open_home)).open("m")
        waiting.write(2, [{"from": "the first copy"}], {})
    other = Saves(open_home)
    play_on(other.open("m"), 4)
    other.close()
    waiting.retry()
    assert "Another Clay Master" in waiting.error
    assert reopened(open_home).steps == [step(number) for number in range(4)]


@pytest.mark.parametrize("before", [0, 100])
@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_a_match_whose_folder_is_deleted_during_play_is_written_again(home, closed_later, before):
    played(home, before)
    saves = closed_later(Saves(home))
    store = saves.open("m")
    play_on(store, before + 1)
    shutil.rmtree(home)
    play_on(store, before + 3)
    assert store.error is None
    saves.close()
    assert reopened(home).steps == [step(number) for number in range(before + 3)]
