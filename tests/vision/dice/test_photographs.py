"""A sample of the real photographs that were never trained on. The benchmark reads them all."""

import json

import pytest

from vision.dice.reader import read_dice
from vision.pictures import load_picture
from vision.training.examples import TRAINING_SOURCES

pytestmark = pytest.mark.slow


def readings(folder, step, **wanted):
    """Each reading, with the true faces."""
    rows = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    rows = [row for row in rows if row["source"] not in TRAINING_SOURCES and wanted.items() <= row.items()][::step]
    assert len(rows) >= 20
    return [(read_dice(load_picture(folder / row["file"]), row["sides"]), row["values"]) for row in rows]


@pytest.mark.parametrize(
    ("folder", "wanted", "step", "least_right"),
    [
        ("dice", {"view": "overhead"}, 3, 0.95),
        ("more-dice", {"group": "d10"}, 7, 0.92),
        ("more-dice", {"group": "numeral d6"}, 2, 0.85),
    ],
    ids=["pips", "d10", "numeral d6"],
)
def test_real_dice_are_read_and_never_surely_wrong(shared_data, folder, wanted, step, least_right):
    rolls = readings(shared_data / folder, step, **wanted)

    wrong = [reading for reading, values in rolls if sorted(die.value for die in reading.dice) != values]

    assert len(wrong) <= (1 - least_right) * len(rolls)
    assert not any(reading.sure for reading in wrong)


def test_real_dice_of_other_shapes_are_seldom_a_sure_d10(shared_data):
    rolls = readings(shared_data / "more-dice", 3, group="not a d10")

    assert sum(die.doubt is None for reading, _ in rolls for die in reading.dice) <= len(rolls) / 20
