"""Following clay figures from one still picture to the next, with no markers on them."""

import itertools
import math
from dataclasses import replace

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.record import Calibration
from vision.figures import enrolment, memory
from vision.figures.blots import Blot
from vision.figures.figure import Figure
from vision.figures.following import follow
from vision.figures.scene import Mat, Scene
from vision.figures.solids import Solid, gap_between, solid_of
from vision.figures.survey import Sighting, Spacing, Survey, TrackingError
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
        tap = self._mat.cell_at(x_px, y_px)
        others = {name: figure for name, figure in self._figures.items() if name != figure_id}
        others = follow(others, scene, self._mat.plan)[0]
        seen = {name: figure for name, figure in others.items() if figure.status == "seen"}
        owner = next((name for name, figure in seen.items() if figure.blot.holds(*tap)), None)
        patch, blot = enrolment.clay_at(scene, tap, [seen[name].blot for name in seen if name != owner])
        if owner is not None:
            first = seen[owner]
            halves = first.tap and enrolment.parted(patch, blot, (tap, np.array(first.tap)))
            if halves:
                blot = halves[0]
                others[owner] = self._learnt(scene, *enrolment.colours_of(patch, halves[1]), halves[1], first.height_mm)
            else:
                others[owner] = replace(first, status="missing")
        figure = self._learnt(scene, *enrolment.colours_of(patch, blot), blot, height_mm)
        self._figures = {**self._figures, **others, figure_id: replace(figure, tap=(float(tap[0]), float(tap[1])))}
        (top, bottom), (left, right) = ((side.start, side.stop) for side in blot.window)
        corners = self._mat.plan.to_mm([(left, top), (right, top), (right, bottom), (left, bottom)])
        return enrolment.portrait(picture, blot, scene.view.to_pixels(corners))

    def forget(self, figure_id: str) -> None:
        self._figures.pop(figure_id, None)

    def swap(self, a: str, b: str) -> None:
        """Expect two figures in each other's places. It decides only where colour and shape cannot."""
        if a != b and a in self._figures and b in self._figures:
            first, second = self._figures[a], self._figures[b]
            for name, figure, other in ((a, first, second), (b, second, first)):
                blot = figure.blot.moved_to(other.blot.centre)
                self._figures[name] = replace(figure, blot=blot, place_mm=other.place_mm, expected=True)

    def survey(self, picture: Picture) -> Survey:
        """Where every figure stands. A picture that cannot be measured changes nothing, and hides them all."""
        try:
            scene = self._look(picture)
        except TrackingError as trouble:
            hidden = {
                name: replace(self._sighting(figure, None), status="hidden") for name, figure in self._figures.items()
            }
            return Survey(hidden, trouble=str(trouble))
        self._figures, solids = follow(self._figures, scene, self._mat.plan)
        sightings = {name: self._sighting(figure, solids.get(name)) for name, figure in self._figures.items()}
        gaps = []
        for a, b in itertools.combinations([name for name in self._figures if name in solids], 2):
            gap_mm, plus_minus_mm, ends_mm = gap_between(solids[a], solids[b])
            gaps.append(Spacing(a, b, gap_mm, plus_minus_mm, tuple(map(tuple, scene.view.to_pixels(ends_mm).tolist()))))
        return Survey(sightings, tuple(gaps), view=scene.view)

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
        except CalibrationError as trouble:
            raise TrackingError(str(trouble)) from trouble

    def _learnt(self, scene: Scene, colours: np.ndarray, areas: np.ndarray, blot: Blot, height_mm: float) -> Figure:
        solid = solid_of(blot, self._mat.plan, scene.view, height_mm)
        return Figure(colours / scene.tint, areas, float(height_mm), solid.girth_mm, blot, solid.centre_mm)

    def _sighting(self, figure: Figure, solid: Solid | None) -> Sighting:
        view, plan = self._mat.view, self._mat.plan
        x_px, y_px = view.to_pixels(plan.to_mm(figure.blot.centre))[0].tolist()
        if solid is None:
            return Sighting(figure.status, *figure.place_mm, figure.girth_mm, (x_px, y_px))
        rim = cv2.approxPolyDP(view.to_pixels(plan.to_mm(figure.blot.outline)).astype(np.float32), 1.0, closed=True)
        outline = tuple((round(x), round(y)) for x, y in rim.reshape(-1, 2).tolist())
        return Sighting("seen", *figure.place_mm, solid.centre_doubt_mm, (x_px, y_px), outline)
