"""A table drawn through a real camera model, so that every position and gap in its pictures is known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import cv2
import numpy as np

from calibration.boards import DEFAULT_BOARD, Board, BoardFinder
from calibration.camera import Lens, Points, Viewpoint
from calibration.lens import fit_lens
from calibration.record import Calibration
from calibration.table import fit_table
from vision.pictures import Picture
from vision.synthetic import mats
from vision.synthetic.creatures import Colour, Creature
from vision.synthetic.sprites import GAMMA, Floats, Lamp, Sprite, cast

BOARD_PX_PER_MM = 4


@dataclass(frozen=True)
class Setting:
    """The mat, the camera and the light. The mat fills most of the picture.

    `bump` turns the camera about its own three axes, in degrees, then shifts it along the mat's, in millimetres.
    `tags` puts the corner tags somewhere other than their usual places: x, y and a turn for each.
    """

    mat: str = "felt"
    colour: Colour = (92, 122, 52)
    size: tuple[int, int] = (1920, 1080)
    diagonal_degrees: float = 74.0
    barrel: float = -0.08
    height_mm: float = 850.0
    tilt_degrees: float = 3.0
    lamp: Lamp = field(default_factory=Lamp)
    bump: tuple[float, float, float, float, float, float] = (0, 0, 0, 0, 0, 0)
    tags: tuple[tuple[float, float, float], ...] | None = None
    seed: int = 0


class DrawnTable:
    """`view` is the true viewpoint, with the middle of the mat at 0, 0, x to the right and y to the top."""

    def __init__(self, setting: Setting | None = None) -> None:
        self.setting = setting = setting or Setting()
        width, height = setting.size
        focal = math.hypot(width, height) / 2 / math.tan(math.radians(setting.diagonal_degrees / 2))
        distortion = setting.barrel, setting.barrel**2 * 0.8, 0.0004, -0.0003, 0.0
        lens = Lens(width, height, focal, focal, width * 0.503, height * 0.496, distortion)
        tilt = math.radians(setting.tilt_degrees)
        steady = Viewpoint(lens, (math.pi - tilt, 0.0, 0.0), (0.0, 0.0, setting.height_mm / math.cos(tilt)))
        rim = np.abs(steady.to_mat(np.array([(0, 0), (0, 1), (0, 0.5), (0.5, 0), (0.5, 1)]) * setting.size))
        self.mat_mm = float(round(1.9 * rim[:3, 0].min())), float(round(1.9 * rim[3:, 1].min()))
        axes = cv2.Rodrigues(np.radians(np.array(setting.bump[:3], np.float64)))[0] @ steady.axes
        self.view = Viewpoint.of(lens, cv2.Rodrigues(axes)[0], -axes @ (steady.position_mm + setting.bump[3:]))
        self.tags = tuple(mats.tag_places(self.mat_mm, setting.seed)) if setting.tags is None else setting.tags
        self._sprite = lru_cache(maxsize=48)(self._cast)

    def empty(self) -> Picture:
        return self._bare.copy()

    def picture(self, creatures: Sequence[Creature]) -> Picture:
        """A new picture. Only creatures that are somewhere new cost time."""
        picture = self.empty()
        sprites = [sprite for creature in creatures if (sprite := self._sprite(creature))]
        for sprite in sprites:
            picture[sprite.window] = cv2.multiply(picture[sprite.window], sprite.shadow, dtype=cv2.CV_8U)
        heights = np.zeros(picture.shape[:2], np.float32)
        for sprite in sprites:
            cover = np.where(sprite.height_mm >= heights[sprite.window], sprite.cover, np.float32(0))
            patch = picture[sprite.window].astype(np.float32)
            picture[sprite.window] = cv2.convertScaleAbs(cv2.blendLinear(sprite.light, patch, cover, 1 - cover))
            np.copyto(heights[sprite.window], sprite.height_mm, where=cover > 0.5)
        return picture

    def pixel_on(self, creature: Creature) -> tuple[float, float]:
        """Where a player would tap: the middle of its biggest ball."""
        ball = creature.balls[creature.balls[:, 3].argmax()]
        x, y = self.view.to_pixels(ball[:2], ball[2])[0].tolist()
        return x, y

    def creature_at(self, creatures: Sequence[Creature], x_px: float, y_px: float) -> int | None:
        """The index of the creature under a pixel, or within a fingertip of it."""
        misses = [
            (np.linalg.norm(self.view.to_mat([(x_px, y_px)] * len(b), b[:, 2]) - b[:, :2], axis=1) - b[:, 3]).min()
            for b in (creature.balls for creature in creatures)
        ]
        return int(np.argmin(misses)) if misses and min(misses) < 10 else None

    def flat_board(
        self, x_mm: float = 0.0, y_mm: float = 0.0, turn_deg: float = 7.0, board: Board = DEFAULT_BOARD
    ) -> Picture:
        """The board lying on the mat."""
        turn = cv2.Rodrigues(np.array([0, 0, math.radians(turn_deg)]))[0] @ np.diag([1.0, -1, -1])
        return self._with_board(board, self.view.axes @ turn, self.view.axes @ (x_mm, y_mm, 0) + self.view.translation)

    def held_board(
        self, across: float, down: float, tilts_deg: tuple[float, float, float], board: Board = DEFAULT_BOARD
    ) -> Picture:
        """The board held up, with its middle at these shares of the picture's width and height."""
        lens = self.view.lens
        distance_mm = lens.fx * board.across * board.square_mm / (0.33 * lens.width)
        middle = np.append(lens.to_rays([(across * lens.width, down * lens.height)])[0], 1) * distance_mm
        return self._with_board(board, np.asarray(cv2.Rodrigues(np.radians(tilts_deg))[0], np.float64), middle)

    def board_views(self, board: Board = DEFAULT_BOARD) -> list[Picture]:
        """Enough views for a lens: the middle, the corners and an edge, each tilted its own way."""
        return [self.held_board(across, down, tilts, board) for across, down, tilts in _WAVE]

    def calibrate(self) -> Calibration:
        """What the real calibration makes of drawn views of the board."""
        finder = BoardFinder()
        views = [view for picture in self.board_views() if (view := finder.find(picture))]
        return fit_table(fit_lens(views).lens, self.flat_board(), finder)

    @cached_property
    def _rays(self) -> Floats:
        """Each pixel's ray, worked out on a coarse grid."""
        (width, height), step = self.setting.size, 8
        grid = np.mgrid[-1 : height // step + 2, -1 : width // step + 2][::-1].transpose(1, 2, 0)
        rays = self.view.lens.to_rays((grid + 0.5) * step - 0.5).reshape(grid.shape).astype(np.float32)
        return np.ascontiguousarray(cv2.resize(rays, None, fx=step, fy=step)[step:, step:][:height, :width], np.float32)

    @cached_property
    def _ground_mm(self) -> Floats:
        to_rays = np.column_stack([self.view.axes[:, :2], self.view.translation])
        return np.asarray(cv2.perspectiveTransform(self._rays, np.linalg.inv(to_rays)), np.float32)

    @cached_property
    def _exposure(self) -> Floats:
        """The lamp's colour and fall-off and the lens's vignette, as a gain on picture values."""
        lamp, ground = self.setting.lamp, self._ground_mm[::16, ::16]
        level = (1 - ground @ np.array(lamp.slant) / 2500) / (1 + 0.55 * (self._rays[::16, ::16] ** 2).sum(axis=2))
        gain = (level.clip(0.05)[..., None] * lamp.tint) ** (1 / GAMMA)
        return np.asarray(cv2.resize(gain.astype(np.float32), self.setting.size), np.float32)

    @cached_property
    def _bare(self) -> Picture:
        setting = self.setting
        top = mats.table_top(setting.mat, setting.colour, self.mat_mm, setting.seed, self.tags)
        middle = (np.array(top.shape[1::-1]) - 1) / 2
        placing = np.column_stack([np.diag([mats.PX_PER_MM, -mats.PX_PER_MM]), middle])
        bare = _sample(top, np.asarray(cv2.transform(self._ground_mm, placing), np.float32), cv2.BORDER_REFLECT)
        bare = np.asarray(cv2.multiply(bare, self._exposure, dtype=cv2.CV_8U), np.uint8)
        if setting.lamp.glare:
            spot = self.view.position_mm[:2] - np.array(setting.lamp.slant) * 450
            shine = setting.lamp.glare * np.exp(-((self._ground_mm - spot) ** 2).sum(axis=2, keepdims=True) / 190**2)
            bare = np.asarray(
                255 * np.minimum((bare / 255) ** GAMMA + shine * setting.lamp.tint, 1) ** (1 / GAMMA), np.uint8
            )
        return bare

    def _cast(self, creature: Creature) -> Sprite | None:
        """A sprite whose light and shadow are in picture values, ready to paste."""
        sprite = cast(creature, self.view, self._ground_mm, self.setting.lamp)
        if sprite is None:
            return None
        light = np.minimum(255 * sprite.light ** (1 / GAMMA) * self._exposure[sprite.window], 255, dtype=np.float32)
        shadow = np.asarray(sprite.shadow ** (1 / GAMMA), np.float32)
        return Sprite(sprite.window, sprite.cover, light, sprite.height_mm, shadow)

    def _with_board(self, board: Board, axes: Points, middle: Points) -> Picture:
        sheet = _sheet(board)
        half = (np.array(sheet.shape[::-1]) - 1) / 2
        to_rays = np.column_stack([axes[:, :2] / BOARD_PX_PER_MM, middle - axes[:, :2] @ half / BOARD_PX_PER_MM])
        rim = cv2.perspectiveTransform(np.mgrid[:5, :5].T.reshape(1, -1, 2) * half / 2, to_rays)
        pixels = self.view.lens.to_pixels(rim)
        (left, top), (right, bottom) = np.clip([pixels.min(axis=0) - 8, pixels.max(axis=0) + 8], 0, None).astype(int)
        picture, window = self.empty(), (slice(top, bottom), slice(left, right))
        if picture[window].size:
            places = np.asarray(cv2.perspectiveTransform(self._rays[window], np.linalg.inv(to_rays)), np.float32)
            paper = _sample(sheet, places, cv2.BORDER_CONSTANT)
            cv2.copyTo(cv2.cvtColor(paper, cv2.COLOR_GRAY2BGR), (paper > mats.INK / 2).view(np.uint8), picture[window])
        return picture


def photographed(picture: Picture, rng: np.random.Generator, noise: float = 2.5, quality: int = 85) -> Picture:
    """The picture as a webcam would deliver it: a little soft, noisy and compressed."""
    grain = rng.standard_normal(picture.shape, np.float32) * noise
    noisy = cv2.add(cv2.GaussianBlur(picture, (0, 0), 0.8), grain, dtype=cv2.CV_8U)
    encoded = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)


_WAVE = (
    (0.5, 0.5, (28.0, 0.0, 5.0)),
    (0.2, 0.25, (-16.0, 22.0, -6.0)),
    (0.8, 0.25, (-18.0, -22.0, 8.0)),
    (0.8, 0.75, (18.0, -20.0, -4.0)),
    (0.2, 0.75, (20.0, 22.0, 6.0)),
    (0.5, 0.3, (-8.0, -30.0, 20.0)),
)


def _sample(source: Picture, places: Floats, border: int) -> Picture:
    return np.asarray(cv2.remap(source, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=border), np.uint8)


@lru_cache(maxsize=2)
def _sheet(board: Board) -> Picture:
    square = round(board.square_mm * BOARD_PX_PER_MM)
    if board.dictionary:
        pattern = board.charuco().generateImage((board.across * square, board.down * square))
    else:
        pattern = np.kron(np.indices((board.down + 1, board.across + 1)).sum(axis=0) % 2, np.ones((square, square)))
    sheet = np.where(np.pad(pattern, 16 * BOARD_PX_PER_MM, constant_values=1) > 0, mats.PAPER, mats.INK).astype(
        np.uint8
    )
    return np.asarray(cv2.GaussianBlur(sheet, (0, 0), 1.2), np.uint8)
