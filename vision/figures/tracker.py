"""Following clay figures from one still picture to the next, with no markers on them."""

import itertools
import math
from dataclasses import replace

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.record import Calibration
from vision.figures import enrolment, memory
from vision.figures.figure import Figure
from vision.figures.following import follow
from vision.figures.scene import Mat, Scene
from vision.figures.solids import gap_between
from vision.figures.survey import Point, Sighting, Spacing, Survey, TrackingError
from vision.pictures import Picture

HEIGHTS_MM = 2.0, 400.0
MOST_FIGURES = 40


class Tracker:
    """Has no threads and touches no device: the same calls always give the same answers.

    Raises CalibrationError if the empty picture is not of the calibrated shape.
    """

    def __init__(self, calibration: Calibration, empty_picture: Picture) -> None:
        self._mat = Mat(calibration, empty_picture)
        self._figures: dict[str, Figure] = {}

    def enrol(self, figure_id: str, picture: Picture, x_px: float, y_px: float, height_mm: float) -> bytes:
        """Follow the clay under a pixel, and return its portrait as a PNG with a clear ground.

        The name may be known already. Any other figure that was thought to be this clay is looked for anew.
        """
        self._check(figure_id, picture, x_px, y_px, height_mm)
        scene = self._look(picture)
        tap = self._mat.plan.cell(*scene.view.to_mat([(x_px, y_px)])[0])
        others = follow({name: figure for name, figure in self._figures.items() if name != figure_id}, scene)
        seen = {name: figure for name, figure in others.items() if figure.status == "seen"}
        owner = next((name for name, figure in seen.items() if figure.blot.holds(tap)), None)
        patch, blot = enrolment.clay_at(scene, tap, [seen[name].blot for name in seen if name != owner])
        if owner is not None:
            first = seen[owner]
            others[owner] = replace(self._figures[owner], status="missing")
            if first.tap is not None and (halves := enrolment.parted(patch, blot, (tap, first.tap))):
                blot, others[owner] = halves[0], enrolment.learnt(scene, patch, halves[1], first.height_mm, first.tap)
        self._figures |= {**others, figure_id: enrolment.learnt(scene, patch, blot, float(height_mm), tap)}
        (top, bottom), (left, right) = ((side.start, side.stop) for side in blot.window)
        corners = self._mat.plan.to_mm([(left, top), (right, top), (right, bottom), (left, bottom)])
        return enrolment.portrait(picture, blot, scene.view.to_pixels(corners))

    def forget(self, figure_id: str) -> None:
        self._figures.pop(figure_id, None)

    def swap(self, a: str, b: str) -> None:
        """Expect two figures to change places. Say so before the clay is moved, or look-alikes keep their places.

        Where colour or shape tells the two apart, that is believed instead.
        """
        if a != b and a in self._figures and b in self._figures:
            first, second = self._figures[a], self._figures[b]
            self._figures[a] = replace(first, bound_for=second.solid.centre)
            self._figures[b] = replace(second, bound_for=first.solid.centre)

    def survey(self, picture: Picture) -> Survey:
        """Where every figure stands. A picture that cannot be measured changes nothing, and hides them all."""
        try:
            scene = self._look(picture)
        except TrackingError as error:
            hidden = {name: replace(figure, status="hidden") for name, figure in self._figures.items()}
            return Survey({name: self._sighting(figure) for name, figure in hidden.items()}, error=str(error))
        self._figures = follow(self._figures, scene)
        seen = [name for name, figure in self._figures.items() if figure.status == "seen"]
        gaps = tuple(itertools.starmap(self._spacing, itertools.combinations(seen, 2)))
        return Survey({name: self._sighting(figure) for name, figure in self._figures.items()}, gaps, view=scene.view)

    def memory(self) -> bytes:
        """What `recall` needs to go on from here."""
        return memory.to_bytes(self._figures, self._mat.plan)

    def recall(self, remembered: bytes) -> None:
        """Follow the figures of an earlier `memory`, or with no bytes, nobody. A TrackingError changes nothing."""
        self._figures = memory.from_bytes(remembered, self._mat.plan) if remembered else {}

    def _check(self, figure_id: str, picture: Picture, x_px: float, y_px: float, height_mm: float) -> None:
        if not (0 <= x_px < picture.shape[1] and 0 <= y_px < picture.shape[0]):
            raise TrackingError(
                f"That spot is outside the {picture.shape[1]}x{picture.shape[0]} picture; tap the clay."
            )
        tallest_mm = min(HEIGHTS_MM[1], math.floor(self._mat.view.height_mm / 2))
        if not HEIGHTS_MM[0] <= height_mm <= tallest_mm:
            raise TrackingError(f"A creature is {HEIGHTS_MM[0]:g} to {tallest_mm:g} mm tall; give its height again.")
        if figure_id not in self._figures and len(self._figures) >= MOST_FIGURES:
            raise TrackingError(f"The camera follows at most {MOST_FIGURES} creatures; measure this one by hand.")

    def _look(self, picture: Picture) -> Scene:
        try:
            return self._mat.look(picture)
        except CalibrationError as error:
            raise TrackingError(str(error)) from error

    def _pixels(self, *cells: complex) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in self._mat.view.to_pixels(list(map(self._mat.plan.place_mm, cells))).tolist())

    def _spacing(self, a: str, b: str) -> Spacing:
        gap = gap_between(self._figures[a].solid, self._figures[b].solid)
        return Spacing(a, b, gap.mm, gap.plus_minus_mm, self._pixels(*gap.ends))

    def _sighting(self, figure: Figure) -> Sighting:
        view, plan = self._mat.view, self._mat.plan
        outline: tuple[tuple[int, int], ...] = ()
        if figure.status == "seen":
            rim = cv2.approxPolyDP(view.to_pixels(plan.to_mm(figure.blot.outline)).astype(np.float32), 1.0, True)
            outline = tuple((round(x), round(y)) for x, y in rim.reshape(-1, 2).tolist())
        solid, centre_px = figure.solid, self._pixels(complex(*figure.blot.centre))[0]
        return Sighting(figure.status, *plan.place_mm(solid.centre), solid.centre_plus_minus_mm, centre_px, outline)
