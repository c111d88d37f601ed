import shutil
import sys
import time
import unicodedata
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.storage.records import RecordFile, sqlite_uri
from hardware.storage.saves import SaveError, Saves
from rules.journal import MemoryStore
from tests.hardware.storing import file_of, played, reopened, step


def test_a_new_name_is_empty_and_leaves_no_match_behind(home):
    with closing(Saves(home)) as saves:
        store = saves.open("Friday")
        assert (store.count(), store.summary(), store.attachment("portrait")) == (0, {}, b"")
        assert saves.matches() == []
    assert Saves(home).matches() == []


def test_steps_summary_and_attachments_outlast_the_app(home):
    with closing(Saves(home)) as saves:
        store = saves.open("Friday")
        store.attach("portrait", b"\x89PNG")
        store.write(0, [step(0), step(1)], {"serial": 2})
        store.attach("tracker", b"old")
        store.attach("tracker", b"new")
    with closing(Saves(home)) as saves:
        store = saves.open("Friday")
        assert store.read(0, 9) == [step(0), step(1)]
        assert store.summary() == {"serial": 2}
        assert (store.attachment("portrait"), store.attachment("tracker")) == (b"\x89PNG", b"new")


@pytest.mark.slow
@given(st.lists(st.tuples(st.integers(0, 90), st.integers(0, 90), st.booleans()), max_size=6))
def test_any_writes_and_restarts_leave_what_a_store_in_memory_holds(tmp_path_factory, writes):
    saves, model = Saves(tmp_path_factory.mktemp("home")), MemoryStore()
    for store in (saves.open("m"), model):
        store.write(0, [{"start": True}], {})
    for number, (undone, added, restart) in enumerate(writes):
        start = max(model.count() - undone, 1)
        for store in (saves.open("m"), model):
            store.write(start, [{"write": number, "n": n} for n in range(added)], {"serial": number})
        if restart:
            saves.close()
        store = saves.open("m")
        assert (store.count(), store.summary()) == (model.count(), model.summary())
        assert store.read(0, 999) == model.read(0, 999)
        assert store.read(undone, added) == model.read(undone, added)
    saves.close()
    assert saves.notices == []


def test_a_step_that_is_not_json_changes_nothing(home):
    played(home, 2)
    with closing(Saves(home)) as saves, pytest.raises(TypeError):
        saves.open("m").write(1, [step(7), {"bad": object()}], {})
    assert reopened(home).steps == [step(0), step(1)]


def test_matches_are_listed_newest_first_whether_open_or_not(home):
    for name in ("first", "second", "third"):
        played(home, 1, name)
    with closing(Saves(home)) as saves:
        assert [match.name for match in saves.matches()] == ["third", "second", "first"]
        saves.open("first").write(1, [step(1)], {"count": 2})
        assert [(match.name, match.summary["count"]) for match in saves.matches()][:2] == [("first", 2), ("third", 1)]
        saves.close()
        assert saves.matches()[0].summary == {"count": 2}


@pytest.mark.slow
def test_names_are_only_text(home):
    names = [
        "../../up",
        "a/b",
        "a\\b",
        "A/B",
        "CON",
        "x'); DROP TABLE records;--",
        "🎲",
        "?#%",
        "\0",
        "\udc80",
        "界" * 200,
    ]
    for number, name in enumerate(names, 1):
        played(home, number, name)
    assert {match.name: match.summary["count"] for match in Saves(home).matches()} == {
        name: number for number, name in enumerate(names, 1)
    }
    assert {path.parent for path in home.parent.rglob("*.sqlite")} == {home / "matches"}


def test_an_accent_typed_either_way_names_the_same_match(home):
    played(home, 3, unicodedata.normalize("NFD", "Zoë"))
    assert len(reopened(home, "Zoë").steps) == 3


def test_a_save_folder_may_have_any_name(tmp_path):
    home = tmp_path / ("a #1 100%" if sys.platform == "win32" else "a?b #1 100%")
    played(home, 2)
    assert len(reopened(home).steps) == 2


@pytest.mark.parametrize(("name", "complaint"), [(" ", "needs a name"), ("x" * 201, "200 characters")])
def test_a_blank_or_endless_name_is_refused(home, name, complaint):
    with pytest.raises(SaveError, match=complaint):
        Saves(home).open(name)


def test_a_removed_match_is_gone(home):
    played(home, 2, "kept")
    played(home, 2, "dropped")
    Saves(home).remove("dropped")
    assert [match.name for match in Saves(home).matches()] == ["kept"]


def test_a_file_renamed_or_copied_by_hand_still_opens(home):
    played(home, 3)
    original = file_of(home)
    shutil.copy(original, original.with_name("backup.sqlite"))
    assert {match.name for match in Saves(home).matches()} == {"m", "backup"}
    assert len(reopened(home, "backup").steps) == 3
    original.unlink()
    assert len(reopened(home, "m").steps) == 3


def test_a_second_copy_can_list_a_match_but_not_open_it(home):
    with closing(Saves(home)) as first, closing(Saves(home)) as second:
        first.open("m").write(0, [step(0)], {"count": 1})
        assert [match.name for match in second.matches()] == ["m"]
        with pytest.raises(SaveError, match="open in another Clay Master"):
            second.open("m")
        second.open("other").write(0, [step(0)], {})
        first.open("m").write(1, [step(1)], {"count": 2})
        first.close()
        assert second.open("m").read(0, 9) == [step(0), step(1)]


def test_matches_keep_their_order_when_the_clock_is_set_back(home, monkeypatch):
    played(home, 1, "first")
    yesterday = time.time() - 86_400
    monkeypatch.setattr("time.time", lambda: yesterday)
    played(home, 1, "second")
    played(home, 2, "third")
    played(home, 2, "first")
    listed = Saves(home).matches()
    assert [(match.name, match.updated) for match in listed] == [(n, yesterday) for n in ("first", "third", "second")]


def test_copies_of_the_app_that_create_a_match_together_get_one_each(home):
    played(home, 1, "noon")
    with closing(Saves(home)) as first, closing(Saves(home)) as second:
        names = [saves.create("noon").name for saves in (first, second, first)]
    assert names == ["noon (2)", "noon (3)", "noon (4)"]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\our games\m.sqlite", "file:////nas/our%20games/m.sqlite"),
        (r"C:\Users\Zoë\m#1.sqlite", "file:///C:/Users/Zo%C3%AB/m%231.sqlite"),
    ],
)
def test_a_windows_path_becomes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri


def test_sqlite_is_told_to_flush_the_drives_own_cache(home):
    played(home, 1)
    with closing(RecordFile(file_of(home), writable=True)) as file:
        assert (file._pragma("fullfsync"), file._pragma("synchronous")) == (1, 2)
