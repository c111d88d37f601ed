"""Following a bumped camera with no tags."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from calibration.bumps import CameraFollower, area_of, can_follow, with_reference
from calibration.errors import CalibrationError
from calibration.record import Calibration
from calibration.relocation import moved_mm
from tests.calibration.drawn import KITCHEN, table

pytestmark = pytest.mark.slow

BUMP = (1.5, -1.2, 1.0, 10, -8, 3)
AREA = (-400, -200), (400, -200), (400, 200), (-400, 200)
PLAIN = {"tags": ()}
GINGHAM = {"mat": "gingham", "colour": (60, 50, 200), "tags": ()}


def set_up(setting=KITCHEN):
    return calibration_of(table(**setting))


@cache
def calibration_of(drawn):
    return with_reference(Calibration(drawn.view, area=AREA), drawn.empty())


def follower(setting=KITCHEN):
    return CameraFollower(set_up(setting), table(**setting).empty())


def error_mm(view, true):
    return moved_mm(view, true, area_of(set_up()))


def cluttered(picture):
    """In other light, with an arm across it."""
    picture = cv2.convertScaleAbs(picture, alpha=0.7, beta=10)
    return cv2.line(picture, (200, 720), (600, 300), (120, 150, 210), 110)


def zoomed(picture, times, size=(1280, 720)):
    scale = times * size[0] / 1280
    shift = (np.array(size) - 1) / 2 - scale * np.array([639.5, 359.5])
    return cv2.warpAffine(picture, np.column_stack([scale * np.eye(2), shift]), size, flags=cv2.INTER_CUBIC)


def test_other_light_and_an_arm_are_not_a_bump():
    following = follower()

    assert following.follow(cluttered(table(**KITCHEN).empty())) is following.view
    assert following.view == table(**KITCHEN).view


@pytest.mark.parametrize(
    ("setting", "bump"),
    [(KITCHEN, BUMP), (PLAIN, (0.5, -0.5, 0.6, 0, 0, 0)), (GINGHAM, BUMP)],
    ids=["grain", "edges", "checks"],
)
def test_a_bump_is_followed_to_a_millimetre(setting, bump):
    bumped = table(**setting, bump=bump)

    assert error_mm(follower(setting).follow(cluttered(bumped.empty())), bumped.view) < 1


def test_a_plain_mat_that_slides_along_its_own_edges_is_followed():
    white = {"colour": (225, 228, 230), "tags": (), "barrel": 0, "bump": (0, 0, 0, 0, 0, 150)}
    slid = table(**white | {"bump": (0, 0, 0, 20, 0, 150)})

    assert error_mm(follower(white).follow(slid.empty()), slid.view) < 1


def test_a_plain_mat_with_two_edges_knocked_out_of_view_is_not_guessed_at():
    with pytest.raises(CalibrationError, match="cannot find its place"):
        follower(PLAIN).follow(cluttered(table(**PLAIN, bump=BUMP).empty()))


def test_a_bump_between_the_set_up_and_the_bare_table_is_followed_too():
    bumped = table(**KITCHEN, bump=BUMP)

    assert error_mm(CameraFollower(set_up(), bumped.empty()).view, bumped.view) < 1


@pytest.mark.parametrize("turns", [2, 3])
def test_a_phone_may_turn_the_game_another_way_than_the_set_up(turns):
    drawn = table(**KITCHEN)
    marked = cv2.circle(drawn.empty(), np.rint(drawn.view.to_pixels([(300, 120)])[0]).astype(int), 4, (255, 0, 0), -1)
    empty, marked = (np.ascontiguousarray(np.rot90(picture, turns)) for picture in (drawn.empty(), marked))

    view = CameraFollower(set_up(), empty).follow(marked)

    assert view.to_mat(np.argwhere(marked[..., 0] == 255).mean(axis=0)[::-1])[0] == pytest.approx((300, 120), abs=0.7)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda picture: zoomed(picture, 1.25), "zoom, mode or height"),
        (lambda picture: picture[:, ::-1], "mirrored"),
        (lambda picture: picture[::-1, ::-1], "upside down"),
        (lambda picture: table(**GINGHAM).empty(), "cannot find its place"),
    ],
)
def test_a_picture_that_cannot_be_placed_says_why_and_changes_nothing(spoil, words):
    following, empty = follower(), table(**KITCHEN).empty()
    before = following.view

    with pytest.raises(CalibrationError, match=words):
        following.follow(np.ascontiguousarray(spoil(empty)))
    assert following.follow(empty) is before


def test_another_resolution_is_used_only_if_it_is_no_crop_of_the_sensor():
    drawn = table(**KITCHEN)
    scaled, cropped = (zoomed(drawn.empty(), times, (960, 540)) for times in (1, 1.5))

    assert error_mm(CameraFollower(set_up(), scaled).view, drawn.view.resized(960, 540)) < 1
    for calibration in (set_up(), replace(set_up(), reference=b"")):
        with pytest.raises(CalibrationError, match="zoom"):
            CameraFollower(calibration, cropped)


def test_a_pattern_with_no_rim_in_view_is_not_guessed_at():
    view = table(tilt_degrees=0, barrel=0).view
    rows, columns = np.indices((720, 1400)) // 30 % 2
    cloth = cv2.GaussianBlur((90 + 60 * (rows + columns)).astype(np.uint8), (0, 0), 1.5)
    following = CameraFollower(Calibration(view, area=AREA), cloth[:, :1280].copy())

    with pytest.raises(CalibrationError, match="repeats too evenly"):
        following.follow(cloth[:, 40:1320].copy())


def test_on_a_featureless_table_a_bump_stops_the_measuring_and_a_move_does_not():
    def with_things(*places):
        picture = np.full((720, 1280), 150, np.uint8)
        for number, place in enumerate(places):
            cv2.ellipse(picture, place, (55, 30), 50 * number, 0, 360, 60, -1)
        return picture

    calibration = with_reference(Calibration(table().view, area=AREA), with_things())
    following = CameraFollower(calibration, with_things())
    following.follow(with_things((300, 200), (900, 250), (600, 550)))

    assert not can_follow(calibration)
    assert following.follow(with_things((300, 200), (800, 400), (600, 550))) is calibration.view
    with pytest.raises(CalibrationError, match="too plain"):
        following.follow(with_things((320, 212), (820, 412), (620, 562)))
