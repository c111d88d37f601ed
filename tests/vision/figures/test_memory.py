import json
import zlib
from pathlib import Path

import pytest

from tests.vision.figures.mat import Mat, beside, clay, statuses
from vision.figures.survey import TrackingError

CRAB, TWIN = clay("crab", "red", -220, 60), clay("beast", "red", 230, 40, 100)
FIRST_FORMAT = (Path(__file__).parents[2] / "fixtures" / "figures-1.bin").read_bytes()


def test_a_restarted_tracker_goes_on_as_if_it_had_never_stopped():
    mat, restarted = Mat(Crab=CRAB, Twin=TWIN), Mat()
    mat.survey(Crab=CRAB.at(-60, -120, 80))
    restarted.tracker.recall(mat.tracker.memory())

    going_on = mat.survey(Crab=beside(CRAB, TWIN, 14, 200, 30))
    resumed = restarted.survey(**mat.creatures)

    restarted.assert_followed(resumed)
    assert resumed.gaps[0].mm == pytest.approx(going_on.gaps[0].mm, abs=0.1)


def test_the_first_format_still_loads_and_no_bytes_mean_nobody():
    mat = Mat()

    mat.tracker.recall(FIRST_FORMAT)
    mat.assert_followed(mat.survey(Crab=CRAB, Twin=TWIN))
    mat.tracker.recall(b"")

    assert mat.survey().figures == {}


def changed(**fields):
    return zlib.compress(json.dumps(json.loads(zlib.decompress(FIRST_FORMAT)) | fields).encode())


@pytest.mark.parametrize(
    ("memory", "words"),
    [
        (changed(version=2), "newer"),
        (changed(figures={"Crab": {}}), "damaged"),
        (FIRST_FORMAT[:200], "damaged"),
        (b"rubbish", "damaged"),
    ],
    ids=["newer", "incomplete", "cut short", "rubbish"],
)
def test_a_memory_that_cannot_be_used_changes_nothing(memory, words):
    mat = Mat(Crab=CRAB)

    with pytest.raises(TrackingError, match=words):
        mat.tracker.recall(memory)

    assert statuses(mat.survey()) == {"Crab": "seen"}
