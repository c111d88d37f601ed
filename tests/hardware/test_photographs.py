import math

import pytest

from hardware.rig import open_rig
from hardware.sensors.interface import DiceWanted, Thrown
from tests.hardware.scenes import mat
from tests.hardware.tables import CRAB, SLUG, calibration, drawn
from tests.hardware.waiting import Inbox, faces, until
from vision.pictures import encode_png


def images(folder, pictures):
    folder.mkdir()
    for name, picture in pictures.items():
        (folder / name).write_bytes(picture if isinstance(picture, bytes) else encode_png(picture))
    return str(folder)


@pytest.mark.slow
def test_each_roll_gets_the_next_photograph_and_broken_ones_are_named(home, tmp_path, closed_later):
    pictures = {"1.png": mat(1, 2), "2.png": b"torn", "3.png": mat(), "10.png": mat(6)}
    rig = closed_later(open_rig(home, images(tmp_path / "dice", pictures), None))
    inbox, seen = Inbox(rig), []
    for serial in (4, 5, 6):
        rig.want(DiceWanted(serial, 2, 6))
        seen.append(faces(inbox.next(Thrown, serial=serial)))
    assert seen == [[1, 2], [], [6]]
    assert inbox.all(Thrown) == []
    assert "2.png" in rig.take_notices()[0]


@pytest.mark.slow
def test_a_single_picture_is_one_throw_until_it_is_saved_over(home, tmp_path, closed_later):
    (tmp_path / "roll.png").write_bytes(encode_png(mat(4)))
    rig = closed_later(open_rig(home, str(tmp_path / "roll.png"), None))
    inbox = Inbox(rig)
    rig.want(DiceWanted(1, 1, 6))
    assert faces(inbox.next(Thrown)) == [4]
    rig.want(DiceWanted(2, 1, 6))
    until(lambda: rig.status.camera == "ended")
    assert not rig.status.reads_dice
    assert inbox.all(Thrown) == []
    (tmp_path / "next.png").write_bytes(encode_png(mat(3)))
    (tmp_path / "next.png").replace(tmp_path / "roll.png")
    assert faces(inbox.next(Thrown, serial=2)) == [3]


@pytest.mark.slow
def test_a_recorded_table_steps_one_frame_for_each_measurement(home, tmp_path, closed_later):
    table, walked = drawn(), CRAB.at(-20, 0)
    pictures = {
        "calibration.json": calibration().to_json().encode(),
        "empty.png": table.empty(),
        "00.png": table.picture([CRAB, SLUG]),
        "01.png": table.picture([walked, SLUG]),
    }
    rig = closed_later(open_rig(home, images(tmp_path / "game", pictures), None))
    inbox = Inbox(rig)
    until(lambda: rig.status.measures)
    for name, creature in (("Crab", CRAB), ("Slug", SLUG)):
        inbox.enrolled(name, table.pixel_on(creature))
        before = inbox.surveyed(1).survey
    after = inbox.surveyed(2).survey
    assert math.isclose(before.gap("Crab", "Slug").mm, CRAB.gap_mm(SLUG), abs_tol=8)
    assert math.isclose(after.gap("Crab", "Slug").mm, walked.gap_mm(SLUG), abs_tol=8)
