"""A recording holds the frames around each throw, and replays to what the table got."""

import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from hardware.camera.recording.format import OpenRoll, RecordingError, ReportedDie, read_recording
from hardware.camera.recording.recorder import Recorder
from hardware.camera.replay import replay_recording
from hardware.camera.watching.dice import DiceWatch
from hardware.rig import open_rig
from hardware.sensors.interface import DiceWanted, Thrown
from hardware.storage.settings import Settings
from tests.hardware.scenes import Scripted, mat
from tests.hardware.tables import watched
from tests.hardware.waiting import Inbox, until
from tests.vision.filming import Film

RELEASED = Path(__file__).parents[1] / "fixtures" / "recording-v1.tar"


class Recorded:
    """Puts a DiceWatch in the place of the film's watcher."""

    def __init__(self, home, tray=None, **limits):
        self.notices, self.roll, self._rolls = [], None, 0
        self.recorder = Recorder(home, self.notices.append, **limits)
        self.recorder.switch(True)
        self._watch = DiceWatch(tray, self.recorder)
        self.film = Film(size=(180, 320), fps=10)
        self.film.watcher = self
        self.film.wait(0.2)

    def open(self, sides, time_s):
        self._rolls += 1
        self.roll = OpenRoll(self._rolls, 2, sides, True, time_s)

    def see(self, picture, time_s):
        return self._watch.see(picture, time_s, self.roll)

    def throw(self, *landings):
        self.film.ask()
        self.film.throw(*landings)
        self.film.wait()
        self.roll = None


def recordings(home):
    return sorted((home / "recordings").glob("*"))


@pytest.mark.slow
@pytest.mark.parametrize("tray", [None, (20, 10, 300, 170)])
def test_a_replay_gives_the_very_dice_that_the_table_got_and_leaves_out_the_time_between(home, tray):
    table = Recorded(home, tray)
    table.throw((3, 120, 60), (5, 200, 90))
    table.film.wait(2)
    table.film.throw((1, 60, 130))  # For fun, with no roll open.
    table.film.wait(7)
    table.throw((6, 250, 130))

    (file,) = recordings(home)
    reports = list(replay_recording(file))

    assert table.film.throws == [[3, 5], [6]]
    assert [report.dice for report in reports] == [throw.dice for throw in table.film.reports]
    assert [(report.serial, report.originally) for report in reports] == [(1, None), (2, None)]
    assert len(list(read_recording(file))) < table.film.now * 10 / 2


def test_nothing_is_written_until_there_is_something_to_keep(home):
    table = Recorded(home)
    table.film.throw((1, 60, 130))
    table.film.wait(2.5)
    table.film.ask()
    table.film.wait(2.5)

    assert not home.exists()


def test_a_throw_that_the_camera_missed_is_kept_too(home):
    table = Recorded(home)
    table.film.ask()
    table.film.shoot([table.film.die(4, 100, 100)])
    table.film.reach(100, 100)

    assert table.film.throws == []
    assert any(entry.roll for entry, _ in read_recording(*recordings(home)))


def test_recording_stops_at_its_limit_which_counts_earlier_files_and_the_throw_still_counts(home):
    (home / "recordings").mkdir(parents=True)
    (home / "recordings" / "earlier.tar").write_bytes(bytes(100_000))
    table = Recorded(home, most_bytes=150_000)
    table.throw((3, 120, 60))

    assert table.film.throws == [[3]]
    assert sum(file.stat().st_size for file in recordings(home)) <= 150_000
    assert "Recording has stopped, because the recordings have reached" in table.notices[-1]


def test_a_folder_that_cannot_be_written_is_told_once_and_the_throw_still_counts(home):
    home.mkdir()
    (home / "recordings").write_text("in the way")
    table = Recorded(home)
    table.throw((3, 120, 60))

    assert table.film.throws == [[3]]
    assert ["cannot be written" in notice for notice in table.notices] == [True]


@pytest.mark.slow
def test_the_rig_records_only_once_the_host_has_turned_it_on(home, closed_later):
    camera, rig = Scripted(mat()), closed_later(open_rig(home, None, None))
    rig.use_camera(camera)
    inbox, kept = Inbox(rig), []
    for serial, faces in enumerate([(2, 5), (1, 6)]):
        rig.configure(replace(Settings(), record_throws=bool(serial)))
        watched(rig)
        settled_s = rig.frame_at_rest().time + 1.2
        until(lambda at=settled_s: (frame := rig.frame_at_rest()) and frame.time > at)
        rig.want(DiceWanted(serial, 2, 6))
        camera.picture = mat(*faces, seed=serial)
        thrown = inbox.next(Thrown)
        kept.append(len(recordings(home)))
    rig.close()

    assert kept == [0, 1]
    assert [(report.serial, report.dice) for report in replay_recording(*recordings(home))] == [(1, thrown.dice)]


def test_a_recording_of_version_1_replays_to_what_its_table_got():
    (report,) = replay_recording(RELEASED)

    assert ([die.value for die in report.dice], report.serial, report.originally) == ([3, 5], 1, None)


def test_a_recording_that_was_cut_short_is_good_up_to_its_last_whole_frame(tmp_path):
    whole = list(read_recording(RELEASED))
    for lost in (700, 3000, 20_000):
        (tmp_path / "cut.tar").write_bytes(RELEASED.read_bytes()[:-lost])
        frames = list(read_recording(tmp_path / "cut.tar"))

        assert 0 < len(frames) < len(whole)
        assert frames == whole[: len(frames)]


def test_a_replay_says_where_the_table_reported_something_else(tmp_path):
    (tmp_path / "misread.tar").write_bytes(RELEASED.read_bytes().replace(b'"value":5', b'"value":4'))

    (report,) = replay_recording(tmp_path / "misread.tar")

    assert report.originally == (ReportedDie(3, None), ReportedDie(4, None))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b'"version":1', b'"version":2', "newer Clay Master"),
        (b'"sides":6', b'"sides":7', r"damaged \(.*sides"),
        (b"claymaster-", b"someone-els", "not a recording"),
        (b"\xff\xd8\xff", b"\0\0\0", "damaged frame"),
        (b"000003.json", b"XXXXXX.json", "damaged after byte"),
    ],
)
def test_a_damaged_or_newer_recording_is_refused_in_a_sentence(tmp_path, old, new, complaint):
    (tmp_path / "bad.tar").write_bytes(RELEASED.read_bytes().replace(old, new))

    with pytest.raises(RecordingError, match=complaint):
        list(replay_recording(tmp_path / "bad.tar"))


def test_any_archiver_opens_a_recording():
    with tarfile.open(RELEASED) as archive:
        assert archive.getnames()[:3] == ["recording.json", "000001.json", "000001.jpg"]
