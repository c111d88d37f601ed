"""What the networks are shown. Training itself needs torch, which the app does not install."""

import json
from dataclasses import replace

import numpy as np
import pytest

from vision.dice.closeups import CLOSEUP_PX, FACES, NO_PIPS, NUMERAL, SHIFT, Kind
from vision.dice.finder import STRIDE, Spot
from vision.pictures import encode_png
from vision.training.closeups import Closeups
from vision.training.examples import Example, Mark, photographs
from vision.training.numerals import NumeralCrops
from vision.training.tiles import Tiles


@pytest.fixture
def dot():
    """A black picture whose one die is a white square, so that it can be found again in any cut."""
    picture = np.zeros((224, 224, 3), np.uint8)
    picture[96:105, 116:125] = 255
    return Example(picture, (Mark(Spot(120, 100, 30), 4, top=(0.0, 0.0)),), (Spot(40, 180, 30),))


def brightest(picture):
    grey = picture.sum(axis=2)
    return np.argwhere(grey > (int(grey.max()) + int(grey.min())) / 2).mean(axis=0)[::-1]


def test_a_tiles_target_points_at_the_die_however_it_is_flipped(dot):
    for tile, target in zip(*Tiles([dot], [], seed=0).batch(20), strict=True):
        for row, column in np.argwhere(target[0] == 1):
            x, y = (np.array([column, row]) + 0.5 + target[1:3, row, column]) * STRIDE - 0.5
            around = tile[round(y) - 8 : round(y) + 9, round(x) - 8 : round(x) + 9]
            if around.shape[:2] == (17, 17):
                assert brightest(around) == pytest.approx((8, 8), abs=1.1)


def test_a_closeups_target_points_at_the_die_however_it_is_turned(dot):
    pictures, targets = Closeups([dot], [], [], 6, seed=0).batch(30)

    dice = targets[:, 0] == Kind.FLAT
    assert 0 < dice.sum() < 30
    for picture, target in zip(pictures[dice], targets[dice], strict=True):
        assert target[FACES.start] == 4 - 1
        assert brightest(picture) == pytest.approx((CLOSEUP_PX - 1) / 2 + target[SHIFT] * CLOSEUP_PX / 2.1, abs=0.7)


def test_a_closeups_target_points_at_the_numeral_and_leaves_it_unread_on_a_d6(dot):
    mark = Mark(Spot(111, 94, 30), 4, top=(0.3, 0.0), bears="numeral", drop=(0.0, 0.2))

    pictures, targets = Closeups([replace(dot, marks=(mark,))], [], [], 6, seed=0).batch(30)

    dice = targets[:, 0] == Kind.FLAT
    assert set(targets[dice, FACES.start]) == {NO_PIPS}
    for picture, target in zip(pictures[dice], targets[dice], strict=True):
        assert brightest(picture) == pytest.approx((CLOSEUP_PX - 1) / 2 + target[NUMERAL] * CLOSEUP_PX / 2.1, abs=0.7)


def test_a_numeral_has_its_value_only_when_it_is_shown_upright(dot):
    """The white square lies at the foot of a numeral that is on its side in the picture."""
    numeral = Mark(Spot(112, 100, 40), 7, 10, top=(0.0, 0.0), bears="numeral", down=(1.0, 0.0))
    twenty = Mark(Spot(40, 40, 40), 20, 20, top=(0.0, 0.0), bears="numeral", down=(1.0, 0.0))

    crops, values = NumeralCrops([replace(dot, marks=(numeral, twenty))], seed=0).batch(200)

    feet = np.array(
        [brightest(255 - crop if np.median(crop) > 127 else crop) - 15.5 for crop in crops if crop.std() > 15]
    )
    shown = values[[crop.std() > 15 for crop in crops]]
    assert set(values) == {0, 7}
    assert feet[shown == 7].mean(axis=0) == pytest.approx((0, 8), abs=1)
    assert feet[shown == 0].mean(axis=0)[1] < 0


def test_only_the_permitted_sources_are_trained_on(tmp_path, dot):
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "a.png").write_bytes(encode_png(dot.picture))
    sources = ["byler", "damiantab", "rune-trays", "piechowiak", "penlington", "lurig-d10"]
    rows = [
        {"file": "a.png", "source": name, "values": [face], "boxes": [[0, 0, 28, 28, face]]}
        for face, name in enumerate(sources, 1)
    ]
    rows.append({"file": "a.png", "source": "fermin-no-dice", "values": []})
    (tmp_path / "set" / "labels.jsonl").write_text("\n".join(map(json.dumps, rows)))

    assert [[mark.value for mark in each.marks] for each in photographs(tmp_path)] == [[1], [3], []]
