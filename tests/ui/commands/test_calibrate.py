import json

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from calibration.boards import DEFAULT_BOARD
from calibration.record import Calibration
from calibration.units import Hand
from main import main
from tests.calibration.drawn import table


def save(folder, pictures):
    folder.mkdir(exist_ok=True)
    for index, picture in enumerate(pictures):
        cv2.imwrite(str(folder / f"{index}.jpg"), picture)
    return folder


@pytest.fixture(scope="module")
def shots(tmp_path_factory):
    """Taken with a board that was printed at 96%, in a folder that also holds rubbish."""
    folder, board = tmp_path_factory.mktemp("shots"), DEFAULT_BOARD.scaled(0.96)
    views = table().board_views(board)
    views[0] = np.pad(views[0], ((0, 1), (0, 1), (0, 0)), "edge")
    save(folder / "views", [*views, table().empty()])
    (folder / "views" / "torn.jpg").write_bytes(b"not a picture")
    (folder / "views" / "notes.txt").write_text("the kitchen table")
    no_tags = table(tags=())
    save(
        folder,
        [no_tags.flat_board(board=board), no_tags.flat_board(250, 60, 40, board), table().flat_board(board=board)],
    )
    return folder


def calibrate(*words):
    return main(["calibrate", *map(str, words)])


@pytest.mark.slow
def test_an_untidy_folder_and_a_shrunken_print_still_calibrate(shots, tmp_path, capsys):
    out = tmp_path / "new folder" / "table.json"
    places = "--views", shots / "views", "--flat", shots / "0.jpg", "--check", shots / "1.jpg", "--out", out

    assert calibrate(*places, "--ruler-mm", "19,2 cm", "--finger-mm", "3/4 in", "--json") == 0

    report, stored = json.loads(capsys.readouterr().out), Calibration.from_json(out.read_text())
    assert report["fx"] == pytest.approx(table().view.lens.fx, rel=0.005)
    assert report["views_used"] == 6
    assert report["check"]["measured_mm"] == pytest.approx(report["check"]["true_mm"], abs=1)
    assert "torn.jpg" in report["notes"][0]
    assert "6.jpg, where the board was not found" in report["notes"][1]
    assert stored.view.height_mm == pytest.approx(720, abs=4)
    assert stored.hand == Hand(200, pytest.approx(19.05))


def test_people_get_the_verdict_in_sentences(shots, tmp_path, capsys):
    assert calibrate("--views", shots / "views", "--flat", shots / "0.jpg", "--out", tmp_path / "table.json") == 0

    said = capsys.readouterr().out
    assert "big enough" in said
    assert "0 of the 4 corner tags" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--views", "views/1.jpg", "views/2.jpg"], "found in 2 views"),
        (["--views", "nowhere"], "does not exist"),
        (["--views", "views/notes.txt"], "neither a picture nor a video"),
        (["--views", "views", "--flat", "views/6.jpg"], "not found lying on the mat"),
        (["--views", "views", "--flat", "2.jpg"], "print them at one scale"),
        (["--views", "views", "--board", "dots"], "is not a board"),
        (["--views", "views", "--handspan-mm", "8"], "check the number and its unit"),
    ],
)
def test_a_failure_is_one_sentence_and_keeps_the_last_good_calibration(
    shots, tmp_path, monkeypatch, capfd, words, cause
):
    monkeypatch.chdir(shots)
    out = tmp_path / "table.json"
    out.write_text(last := '{"format": "claymaster-calibration"}')

    assert calibrate(*words, "--out", out) == 1

    (said,) = capfd.readouterr().err.splitlines()
    assert cause in said
    assert out.read_text() == last


def test_views_that_a_phone_tagged_with_different_turns_are_all_used(tmp_path, capsys):
    for number, (view, turn) in enumerate(zip(table().board_views(), (1, 6, 6, 3, 8, 6), strict=True)):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = turn
        Image.fromarray(view).save(tmp_path / f"{number}.jpg", quality=95, exif=exif)

    assert calibrate("--views", tmp_path, "--out", tmp_path / "lens.json", "--json") == 0

    report = json.loads(capsys.readouterr().out)
    assert (report["views_used"], report["notes"]) == (6, [])
    assert report["cx"] == pytest.approx(table().view.lens.cx, abs=3)


def test_mirrored_views_are_refused_with_advice(tmp_path, capsys):
    views = save(tmp_path / "views", [view[:, ::-1] for view in table().board_views()[:3]])

    assert calibrate("--views", views, "--out", tmp_path / "table.json") == 1
    assert "mirror or selfie" in capsys.readouterr().err


def test_targets_are_written_but_never_over_another_kind_of_file(tmp_path, capsys):
    out, photo = tmp_path / "sheets.pdf", tmp_path / "photo.jpg"
    photo.write_bytes(b"precious")

    assert [main(["targets", str(path), "--paper", "Letter"]) for path in (out, out, photo)] == [0, 0, 1]

    assert out.read_bytes().startswith(b"%PDF")
    assert photo.read_bytes() == b"precious"
    assert "left alone" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("views", "board", "focal", "margin"),
    [
        ("opencv-left", "chessboard:9x6:25", (532.8, 532.9), 0.01),
        ("caliscope-charuco/cam_0.mp4", "charuco:4x5:54:40.5:DICT_4X4_1000", (875.7, 880.6), 0.03),
    ],
)
def test_real_photographs_give_their_reference_focal_length(shared_data, tmp_path, capsys, views, board, focal, margin):
    assert (
        calibrate("--views", shared_data / "boards" / views, "--board", board, "--out", tmp_path / "lens", "--json")
        == 0
    )

    report = json.loads(capsys.readouterr().out)
    assert (report["fx"], report["fy"]) == pytest.approx(focal, rel=margin)
