import json
import math
import zlib
from pathlib import Path

import pytest

from tests.vision.figures.mat import Mat, beside, clay, statuses
from vision.figures.memory import renamed
from vision.figures.survey import TrackingError

CRAB, TWIN = clay("crab", "red", -220, 60), clay("beast", "red", 230, 40, 100)
FIXTURES = Path(__file__).parents[2] / "fixtures"
FIRST_FORMAT = (FIXTURES / "figures-1.bin").read_bytes()


@pytest.mark.slow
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


def test_the_first_format_keeps_names_places_and_heights_until_they_are_seen_again():
    mat = Mat()
    mat.tracker.recall(FIRST_FORMAT)

    unseen = mat.tracker.survey(mat.picture() // 40).figures
    mat.tracker.recall(mat.tracker.memory())

    for name, creature in (("Crab", CRAB), ("Twin", TWIN)):
        assert math.dist((unseen[name].x_mm, unseen[name].y_mm), creature.centre_mm) < 8
    before, after = (json.loads(zlib.decompress(each))["figures"] for each in (FIRST_FORMAT, mat.tracker.memory()))
    assert [each["height_mm"] for each in after.values()] == [each["height_mm"] for each in before.values()]
    mat.assert_followed(mat.survey(Crab=CRAB.at(-60, -120, 80), Twin=TWIN))


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_memory_can_be_renamed_and_followed(version):
    mat = Mat()

    mat.tracker.recall(renamed((FIXTURES / f"figures-{version}.bin").read_bytes(), {"Twin": "Champion"}, alone=True))

    assert statuses(mat.survey(Crab=CRAB, Champion=TWIN)) == {"Champion": "seen"}


def changed(**fields):
    return zlib.compress(json.dumps(json.loads(zlib.decompress(FIRST_FORMAT)) | fields).encode())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("memory", "words"),
    [
        (changed(version=3), "newer"),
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
