"""Following clay creatures from one still picture to the next, with no markers on them."""

import math
from dataclasses import replace
from itertools import combinations

from calibration.errors import CalibrationError
from calibration.record import Calibration
from vision.figures import memory
from vision.figures.background import Background
from vision.figures.enrolment import could_be_creature, enrolled
from vision.figures.following import follow
from vision.figures.gaps import Gap, centre_plus_minus_mm, gap_between
from vision.figures.naming import Candidate
from vision.figures.portraits import portrait
from vision.figures.scene import Scene
from vision.figures.shapes import Shape
from vision.figures.survey import Point, Sighting, Spacing, Status, Survey, TrackingError
from vision.figures.track import Track
from vision.pictures import Picture

HEIGHTS_MM = 2.0, 400.0
MOST_FIGURES = 40


class Tracker:
    """Has no threads and touches no device: the same calls always give the same answers.

    Raises CalibrationError if the empty picture is not of the calibrated shape.
    """

    def __init__(self, calibration: Calibration, empty_picture: Picture) -> None:
        self._background = Background(calibration, empty_picture)
        self._plan = self._background.plan
        self._tracks: dict[str, Track] = {}
        self._unnamed: list[Candidate] = []
        self._gaps: dict[tuple[Shape, Shape], Gap] = {}

    def enrol(
        self, figure_id: str, picture: Picture, x_px: float, y_px: float, height_mm: float | None = None
    ) -> bytes:
        """Follow the clay under a pixel, and return its portrait as a PNG with a clear ground.

        The name may be known already. Any other creature that was thought to be this clay is looked for anew.
        """
        self._check(figure_id, picture, x_px, y_px, height_mm)
        scene = self._look(picture)
        tap = self._plan.cell(*scene.view.to_mat([(x_px, y_px)])[0])
        others = follow(
            {name: track for name, track in self._tracks.items() if name != figure_id}, self._unnamed, scene
        )
        now = enrolled(figure_id, tap, height_mm, others, scene)
        self._tracks, self._unnamed = self._tracks | now.tracks, now.unnamed
        silhouette = now.tracks[figure_id].silhouette
        (top, bottom), (left, right) = ((side.start, side.stop) for side in silhouette.window)
        corners = self._plan.to_mm([(left, top), (right, top), (right, bottom), (left, bottom)])
        return portrait(picture, silhouette, scene.view.to_pixels(corners))

    def forget(self, figure_id: str) -> None:
        self._tracks.pop(figure_id, None)

    def swap(self, a: str, b: str) -> None:
        """Expect two creatures to change places. Say so before the clay is moved, or look-alikes keep their places.

        Where colour or shape tells the two apart, that is believed instead.
        """
        if a != b and a in self._tracks and b in self._tracks:
            first, second = self._tracks[a], self._tracks[b]
            self._tracks[a] = replace(first, bound_for=second.shape.centre)
            self._tracks[b] = replace(second, bound_for=first.shape.centre)

    def survey(self, picture: Picture) -> Survey:
        """Where every creature stands. A picture that cannot be measured changes nothing, and hides them all."""
        try:
            scene = self._look(picture)
        except TrackingError as error:
            hidden = {name: self._sighting("hidden", track.shape) for name, track in self._tracks.items()}
            return Survey(hidden, error=str(error))
        now = follow(self._tracks, self._unnamed, scene)
        self._tracks, self._unnamed = now.tracks, now.unnamed
        figures = {name: self._sighting(track.status, track.shape) for name, track in self._tracks.items()}
        strangers = (each.blob for each in now.unnamed if not each.bulky and could_be_creature(each.blob, scene))
        unnamed = tuple(self._sighting("seen", Shape.of(blob, scene)) for blob in strangers)
        return Survey(figures, self._spacings(), view=scene.view, unnamed=unnamed)

    def memory(self) -> bytes:
        """What `recall` needs to go on from here."""
        return memory.to_bytes(self._tracks, self._plan)

    def recall(self, remembered: bytes) -> None:
        """Follow the creatures of an earlier `memory`, or with no bytes, nobody. A TrackingError changes nothing."""
        self._tracks, self._unnamed = memory.from_bytes(remembered, self._plan) if remembered else {}, []

    def _check(self, figure_id: str, picture: Picture, x_px: float, y_px: float, height_mm: float | None) -> None:
        if not (0 <= x_px < picture.shape[1] and 0 <= y_px < picture.shape[0]):
            raise TrackingError(
                f"That spot is outside the {picture.shape[1]}x{picture.shape[0]} picture; tap the clay."
            )
        tallest_mm = min(HEIGHTS_MM[1], math.floor(self._background.view.height_mm / 2))
        if height_mm is not None and not HEIGHTS_MM[0] <= height_mm <= tallest_mm:
            raise TrackingError(f"A creature is {HEIGHTS_MM[0]:g} to {tallest_mm:g} mm tall; give its height again.")
        if figure_id not in self._tracks and len(self._tracks) >= MOST_FIGURES:
            raise TrackingError(f"The camera follows at most {MOST_FIGURES} creatures; measure this one by hand.")

    def _look(self, picture: Picture) -> Scene:
        try:
            return self._background.compare(picture)
        except CalibrationError as error:
            raise TrackingError(str(error)) from error

    def _pixels(self, *places: complex) -> tuple[Point, ...]:
        pixels = self._background.view.to_pixels([self._plan.place_mm(place) for place in places])
        return tuple((x, y) for x, y in pixels.tolist())

    def _spacings(self) -> tuple[Spacing, ...]:
        seen = {name: track.shape for name, track in self._tracks.items() if track.status == "seen"}
        self._gaps = {pair: self._gaps.get(pair) or gap_between(*pair) for pair in combinations(seen.values(), 2)}
        ends = self._pixels(*(end for gap in self._gaps.values() for end in gap.ends))
        return tuple(
            Spacing(*names, gap.mm, gap.plus_minus_mm, ends[2 * at : 2 * at + 2])
            for at, (names, gap) in enumerate(zip(combinations(seen, 2), self._gaps.values(), strict=True))
        )

    def _sighting(self, status: Status, shape: Shape) -> Sighting:
        middle, rim = shape.silhouette.middle, shape.silhouette.corners if status == "seen" else ()
        middle_px, *outline_px = self._pixels(middle, *rim)
        outline = tuple((round(x), round(y)) for x, y in outline_px)
        return Sighting(status, *self._plan.place_mm(shape.centre), centre_plus_minus_mm(shape), middle_px, outline)
