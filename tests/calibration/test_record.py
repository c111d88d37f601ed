import json
from pathlib import Path

import pytest

from calibration.errors import CalibrationError
from calibration.record import Calibration, lens_to_json
from calibration.units import Hand

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXT = (FIXTURES / "calibration-1.json").read_text()
TABLE = json.loads(TEXT)["table"]


def test_the_first_format_still_loads_and_is_written_back_unchanged():
    calibration = Calibration.from_json(TEXT)

    assert (calibration.size, calibration.hand, calibration.camera) == ((1280, 720), Hand(184, 22.5), "Küche")
    assert (sorted(calibration.tags), calibration.tray) == ([0, 1, 2, 3], (700, 200, 1000, 450))
    assert calibration.to_json() == TEXT


def test_a_calibration_from_a_blank_sheet_keeps_its_area_and_its_picture():
    text = (FIXTURES / "calibration-1-blank.json").read_text()

    calibration = Calibration.from_json(text)

    assert (len(calibration.play_area) >= 4, calibration.reference[:2], calibration.tags) == (True, b"\xff\xd8", {})
    assert calibration.to_json() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_saved_loads(encoding):
    assert Calibration.from_json(TEXT.replace("\n", "\r\n").encode(encoding)) == Calibration.from_json(TEXT)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "newer"),
        ({"format": "other"}, "not a Clay Master calibration"),
        ({"hand": {"handspan_mm": 0, "finger_mm": 20}}, "damaged.*hand.handspan_mm"),
        ({"hand": {"handspan_mm": 200, "finger_mm": float("nan")}}, "damaged.*hand.finger_mm"),
        ({"hand": {"handspan_mm": 200}}, "damaged.*finger_mm"),
        ({"hand": None}, "damaged.*hand"),
        ({"lens": []}, "damaged.*lens"),
        ({"table": {"rotation": [0, 0]}}, "damaged.*table.rotation"),
        ({"table": TABLE | {"translation_mm": [0, 0, float("inf")]}}, "damaged.*table.translation_mm"),
        ({"table": TABLE | {"translation_mm": [0, 0, -700]}}, "damaged.*table.translation_mm"),
        ({"table": TABLE | {"tags_mm": {"0": [[1, 2]]}}}, "damaged.*table.tags_mm"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(change, words):
    with pytest.raises(CalibrationError, match=words):
        Calibration.from_json(json.dumps(json.loads(TEXT) | change))


def test_a_lens_alone_asks_for_the_table():
    with pytest.raises(CalibrationError, match="--flat"):
        Calibration.from_json(lens_to_json(Calibration.from_json(TEXT).view.lens))


def test_another_resolution_is_corrected_and_another_shape_refused():
    calibration = Calibration.from_json(TEXT)

    larger = calibration.for_size(1920, 1080)

    assert larger.view.lens.fx == pytest.approx(1.5 * calibration.view.lens.fx)
    assert larger.tray == (1050, 300, 1500, 675)
    with pytest.raises(CalibrationError, match=r"640x480 but .* 1280x720"):
        calibration.for_size(640, 480)
