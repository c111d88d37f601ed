import subprocess
import sys
import time
from dataclasses import replace

import pytest

from hardware.camera.reader import Capture
from hardware.rig import Rig, open_rig
from hardware.sensors.interface import DeviceError, DiceWanted, Enrolled, Surveyed, Thrown
from hardware.sensors.status import Status
from hardware.storage.settings import Settings, SettingsStore
from tests.hardware.scenes import Scripted, mat
from tests.hardware.tables import watched
from tests.hardware.waiting import Inbox, faces, until
from vision.pictures import decode_picture


def test_with_no_devices_every_request_is_still_answered(home, closed_later):
    rig = closed_later(open_rig(home, None, None))
    assert (rig.status, rig.newest_frame()) == (Status(), None)
    rig.survey(4)
    rig.enrol("Crab", 1, 1)
    inbox = Inbox(rig)
    assert "no camera" in inbox.next(Surveyed, serial=4).survey.error
    assert "no camera" in inbox.next(Enrolled).error


@pytest.mark.slow
def test_dice_that_land_answer_the_open_roll_and_those_lying_there_do_not(home, closed_later):
    camera, rig = Scripted(mat(6, 6, seed=1)), closed_later(Rig(home))
    rig.use_camera(camera)
    rig.want(DiceWanted(7, 2, 6))
    watched(rig)
    camera.picture = mat(2, 5)
    thrown = Inbox(rig).next(Thrown)
    assert (thrown.serial, thrown.source, faces(thrown)) == (7, "camera", [2, 5])
    assert decode_picture(thrown.picture).size


@pytest.mark.slow
def test_a_throw_counts_once_and_never_for_a_later_roll(home, closed_later):
    camera, rig = Scripted(mat()), closed_later(Rig(home))
    rig.use_camera(camera)
    watched(rig)
    camera.picture = mat(1, 1)
    watched(rig)
    rig.want(DiceWanted(1, 2, 6))
    camera.picture = mat(3, 4, seed=2)
    inbox = Inbox(rig)
    assert faces(inbox.next(Thrown)) == [3, 4]
    rig.want(DiceWanted(2, 2, 6))
    watched(rig)
    assert inbox.all(Thrown) == []


class Lagging(Scripted):
    """Its frames come late, and say so."""

    def read(self):
        return Capture(super().read(), age_s=1.0)


@pytest.mark.slow
def test_dice_that_stopped_before_the_roll_opened_do_not_answer_it_though_their_frames_come_later(home, closed_later):
    camera, rig = Lagging(mat()), closed_later(Rig(home))
    rig.use_camera(camera)
    watched(rig)
    rig.want(DiceWanted(1, 2, 6))
    opened = time.monotonic()
    camera.picture = mat(6, 6, seed=1)
    until(lambda: rig.newest_frame().time > opened + 0.2)
    watched(rig)
    camera.picture = mat(2, 5)
    assert faces(Inbox(rig).next(Thrown)) == [2, 5]


@pytest.mark.slow
def test_a_picture_that_will_not_rest_while_a_roll_is_open_asks_for_hands_out(home, closed_later):
    camera, rig = Scripted(mat()), closed_later(Rig(home))
    rig.use_camera(camera)
    camera.fidgets = True
    rig.want(DiceWanted(1, 1, 6))
    until(lambda: rig.status == Status("hands out", reads_dice=True))
    camera.fidgets = False
    until(lambda: rig.status.camera == "ready")


@pytest.mark.slow
def test_the_live_picture_skips_frames_only_while_nothing_moves(home, closed_later):
    camera, rig = Scripted(mat()), closed_later(Rig(home))
    rig.use_camera(camera)
    watched(rig)
    until(lambda: rig.newest_frame().number > rig.frame_to_show().number + 3)
    camera.fidgets = True
    until(lambda: not rig.frame_at_rest())
    shown = camera.shown
    until(lambda: rig.newest_frame().number > shown + 3)
    assert rig.newest_frame().number <= rig.frame_to_show().number


@pytest.mark.slow
def test_cameras_can_be_changed_while_a_roll_is_open(home, closed_later):
    first, second, rig = Scripted(mat()), Scripted(mat(6)), closed_later(Rig(home))
    rig.use_camera(first)
    rig.want(DiceWanted(1, 1, 6))
    watched(rig)
    rig.use_camera(second)
    until(lambda: second.shown)
    watched(rig)
    second.picture = mat(2, seed=5)
    assert faces(Inbox(rig).next(Thrown)) == [2]
    assert not any(thread.is_alive() for thread in first.threads)
    rig.use_camera(None)
    until(lambda: rig.status == Status())


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("missing.mp4", "no camera, file or folder"),
        ("x" * 5000, "no camera, file or folder"),
        ("gopher://127.0.0.1/", "must start with"),
        ("folder", "no pictures in it"),
        ("notes.txt", "not a video or picture"),
        ("notes.jpg", "not a picture"),
    ],
    ids=lambda text: text[:20],
)
def test_a_source_that_can_never_work_is_refused_in_a_sentence(home, tmp_path, monkeypatch, source, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    for name in ("notes.txt", "notes.jpg"):
        (tmp_path / name).write_text("shopping")
    with pytest.raises(DeviceError, match=complaint):
        open_rig(home, source, None)


def test_a_remembered_camera_that_has_gone_is_only_a_notice(home, closed_later):
    SettingsStore(home).save(replace(Settings(), camera=str(home / "gone.mp4")))
    rig = closed_later(open_rig(home, None, None, remembered=True))
    assert rig.status.camera == "none"
    assert "gone.mp4" in rig.take_notices()[0]


@pytest.mark.slow
def test_a_rig_without_a_camera_never_loads_opencv(home):
    script = (
        "import sys, pathlib; from hardware.rig import open_rig; import hardware.storage.saves\n"
        "rig = open_rig(pathlib.Path(sys.argv[1]), None, None); rig.survey(1); rig.forget('a'); rig.close()\n"
        "print(sorted({'cv2', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, home], text=True).strip() == "[]"
