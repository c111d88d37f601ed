"""What the network is shown, and the drawings that it learns from."""

import numpy as np
import pytest

from vision.figures.network import CELL_MM, HEIGHTS, TO_CENTRE, Label, segment
from vision.figures.segmentation import labelled
from vision.synthetic.raycast import Grid, cast_rays
from vision.training.figures.geometry import draw_scene
from vision.training.figures.tiles import TILE_MM, Painter

CAMERA_MM = 50_000  # So far off that its rays are parallel, as a tile's are.


@pytest.fixture(scope="module")
def tiles():
    rng = np.random.default_rng(7)
    painter = Painter(rng, 8)
    return [painter.paint(draw_scene(rng)) for _ in range(10)]


def said(now, bare, lean):
    return segment(now, bare, lean * CAMERA_MM - TILE_MM / 2 * (1 + 1j), CAMERA_MM)


def test_a_leaning_ray_meets_a_ball_where_geometry_says():
    grid, lean = Grid(0, 100, 1), np.array([0.75, 0], np.float32)

    hits = cast_rays(np.array([[20.5, 50.5, 40, 10, 1]], np.float32), [], lean, grid)

    (middle,) = np.flatnonzero(hits.ray == 50 * 100 + 50)
    assert (hits.top_mm[middle], hits.bottom_mm[middle]) == pytest.approx((48, 32))
    assert len(hits.ray) == pytest.approx(np.pi * 10**2 * 1.25, rel=0.03)


@pytest.mark.slow
def test_the_shipped_network_fits_drawings_that_it_has_not_seen(tiles):
    shared = either = 0
    misses = []
    for tile in tiles:
        outputs, true = said(tile.now, tile.bare, complex(*tile.lean)), tile.shares[Label.CLAY] > 0.5
        found = labelled(outputs, tile.now, tile.bare)[::CELL_MM, ::CELL_MM] == Label.CLAY
        shared, either = shared + (found & true).sum(), either + (found | true).sum()
        misses += np.abs(outputs[true][:, HEIGHTS][:, 0] - tile.heights_mm[0][true]).tolist()

    assert shared / either > 0.75
    assert np.median(misses) < 10


@pytest.mark.slow
@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_table_that_leans_another_way_is_read_the_same(tiles, quarters):
    tile, lean, turn = tiles[0], 0.6 + 0.2j, (-1j) ** quarters

    straight = said(tile.now, tile.bare, lean)
    turned = np.rot90(said(np.rot90(tile.now, quarters), np.rot90(tile.bare, quarters), lean * turn), -quarters)

    assert turned[..., HEIGHTS] == pytest.approx(straight[..., HEIGHTS], abs=0.01)
    assert turned[..., TO_CENTRE] @ (1, 1j) == pytest.approx(straight[..., TO_CENTRE] @ (1, 1j) * turn, abs=0.01)
