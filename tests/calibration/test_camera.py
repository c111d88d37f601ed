import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.camera import Lens, Viewpoint, raised

WIDE = Lens(1920, 1080, 1385, 1390, 950, 528, (-0.23, 0.042, -0.0003, 0.0002, 0.0))
VIEW = Viewpoint(WIDE, (3.01, -0.05, -0.09), (24.0, 22.0, 930.0))


def test_points_land_where_opencv_puts_them():
    places = raised(np.mgrid[-500:501:250, -250:251:250].T, 60)
    theirs = cv2.projectPoints(places, VIEW.rotation, VIEW.translation, WIDE.matrix, WIDE.distortion)[0]

    assert VIEW.to_pixels(places[:, :2], 60) == pytest.approx(theirs.reshape(-1, 2), abs=1e-6)


@given(st.floats(0, 1919), st.floats(0, 1079), st.floats(0, 200))
def test_any_pixel_goes_to_the_mat_and_back(x, y, height):
    assert VIEW.to_pixels(VIEW.to_mat([(x, y)], height), height)[0] == pytest.approx((x, y), abs=0.01)


def test_a_ring_that_leaves_the_picture_is_not_folded_back_into_it():
    barrel = Viewpoint(Lens(1920, 1080, 1400, 1400, 960, 540, (-0.2, 0, 0, 0, 0)), (np.pi, 0, 0), (0, 0, 900))

    assert (np.diff(barrel.to_pixels([(x, 0) for x in range(0, 4000, 50)])[:, 0]) > 0).all()


def test_half_the_resolution_shows_the_same_places():
    assert VIEW.resized(960, 540).to_mat([(99.5, 49.5)]) == pytest.approx(VIEW.to_mat([(199.5, 99.5)]))
