import json
import math

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from calibration.camera import Lens, Viewpoint
from calibration.record import Calibration
from main import main
from tests.calibration.drawn import KITCHEN, SHEETS, table
from vision.synthetic.sheets import with_sheet

ENDS_MM = [(-380, -180), (380, 180)]


def pictures():
    drawn = table(**KITCHEN)
    return [with_sheet(drawn.empty(), drawn.view, sheet) for sheet in SHEETS]


def calibrate(*words):
    return main(["calibrate", *map(str, words)])


def error_share(out, true):
    view = Calibration.from_json(out.read_bytes()).view
    return abs(math.dist(*view.to_mat(true.to_pixels(ENDS_MM))) / math.dist(*ENDS_MM) - 1)


@pytest.mark.slow
def test_photographs_as_a_phone_takes_them_calibrate_and_every_useless_one_is_named(tmp_path, capsys):
    """They are tagged with every turn, and the shutter shook the tripod."""
    shots, shake = [*pictures(), table(**KITCHEN).empty()], np.array([[1, 0, 3], [0, 1, -2.0]])
    shots[3] = cv2.warpAffine(shots[3], shake, (1280, 720), borderMode=cv2.BORDER_REPLICATE)
    for number, (picture, turn) in enumerate(zip(shots, (1, 6, 3, 8, 6, 1), strict=True)):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = turn
        Image.fromarray(picture[..., ::-1]).save(tmp_path / f"IMG {number}.JPG", quality=92, exif=exif)
    (tmp_path / "torn.jpg").write_bytes(b"not a picture")
    cv2.imwrite(str(tmp_path / "small.png"), shots[0][::2, ::2])

    assert calibrate("--blank", tmp_path, "--paper", "A4", "--out", tmp_path / "table.json", "--json") == 0

    report = json.loads(capsys.readouterr().out)
    assert (report["views_used"], report["grade"], report["paper"], report["tags"]) == (5, "good", "A4", [])
    assert [name in note for name, note in zip(("torn", "small", "IMG 5"), report["notes"], strict=True)] == [True] * 3
    assert error_share(tmp_path / "table.json", table(**KITCHEN).view) < 0.003


@pytest.mark.slow
def test_a_video_gives_a_place_for_each_pause(tmp_path, capsys):
    video = cv2.VideoWriter(str(tmp_path / "sheet.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    for picture in pictures():
        for frame in (cv2.circle(picture.copy(), (600, 500), 200, (120, 150, 210), -1), picture, picture):
            video.write(frame)
    video.release()

    assert calibrate("--blank", tmp_path / "sheet.avi", "--out", tmp_path / "table.json") == 0

    assert "from 5 views" in capsys.readouterr().out
    assert error_share(tmp_path / "table.json", table(**KITCHEN).view) < 0.004


@pytest.mark.parametrize(("words", "cause"), [([], "found in 0 places"), (["--ruler-mm", "190"], "printed board")])
def test_a_failure_names_its_cause_and_writes_nothing(tmp_path, capsys, words, cause):
    cv2.imwrite(str(tmp_path / "bare.png"), np.full((90, 160, 3), 120, np.uint8))

    assert calibrate("--blank", tmp_path, "--out", tmp_path / "table.json", *words) == 1

    assert cause in capsys.readouterr().err
    assert not (tmp_path / "table.json").exists()


@pytest.mark.slow
def test_a_table_that_others_rendered_is_measured_to_a_third_of_a_percent(shared_data, tmp_path):
    folder = shared_data / "no-printer" / "cloth-webcam"
    truth = json.loads((folder / "truth.json").read_text())
    ((fx, _, cx), (_, fy, cy), _), pose = truth["camera"]["K"], truth["frames"][0]["pose"]
    true = Viewpoint.of(Lens(1920, 1080, fx, fy, cx, cy, truth["camera"]["distortion"]), pose["rvec"], pose["tvec"])

    assert calibrate("--blank", folder / "blank", "--paper", "a4", "--out", tmp_path / "table.json") == 0

    assert error_share(tmp_path / "table.json", true) < 0.0033
