"""What the bare mat would look like in the light of this moment.

Light multiplies and glare adds, both in linear light, which squared picture values are close to. Both vary smoothly
and things on the mat do not, so they are fitted patch by patch, ignoring whatever they cannot explain.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.figures.plan import COARSE, Floats, Mask, Window
from vision.pictures import Picture

FULL = 248  # Compression leaves a clipped channel a little short of 255.
STEP = 3  # coarse pixels between samples
CHANNELS = np.ones((3, 1), np.float32)  # Multiplying by this sums them.
BLACK = 9.0  # the squared level that is added to all, so that noise in the dark has no ratio
LOG_ONE, LOG_STEP = 128, 40  # A gain is held in a byte for its median: this much for 1, and this much more for e.
LOG_RANGE = 20, 235  # Beyond these bytes a median came of the samples that abstain.
MEDIAN_SAMPLES = 17  # across; about 200 mm, which is wider than any creature
NOISY = 900.0  # Below about this squared level, a sample's error no longer shrinks with its light.
COLOUR_PATCH_MM, COLOUR_STIFFNESS = 80, 5  # for a second lamp; where the evidence is weaker than that, there is none
CURVE_MISFIT, CURVE_STIFFNESS = 28, 12  # for the tone curve: the levels of misfit that are let in; its ridge penalty
GLARE_RIDGE, GAIN_RIDGE = (1.01, 2e-6), (1.002, 300)  # Each is a factor and a term. On a grey mat, gain is likelier.
LEAST_GAIN = 0.01
BOX = 0.35  # Two box filters that reach this share of a patch each way make a bell of about its width.
ROUNDS = (220.0, 22.0), (130.0, 13.0), (80.0, 8.0), (60.0, 7.0)  # a patch's width in mm; the misfit that is let in


@dataclass(frozen=True)
class Light:
    """`gain` and `glare` are small maps of the whole plan. `tint` is the gain in picture values over all of it.

    `curve` is the little that the camera's own tone curve and colour mixing then do.
    """

    gain: Floats
    glare: Floats
    tint: Floats
    curve: Floats

    def on(self, empty: Picture, window: Window, cell_mm: int = 1) -> Floats:
        """Relight part of a plan of the empty mat."""
        part = empty[window].astype(np.float32)
        scale = cell_mm / (STEP * COARSE)
        top, left = (((side.start or 0) + 0.5) * scale - 0.5 / STEP for side in window)
        placing = np.array([[scale, 0, left], [0, scale, top]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        gain, glare = (
            cv2.warpAffine(field, placing, part.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
            for field in (self.gain, self.glare)
        )
        lit = _values(part * part * gain + glare)
        bent = cv2.transform(lit, (np.eye(3) + self.curve[:3]).T) + cv2.transform(lit * lit, self.curve[3:].T / 255)
        return np.asarray(np.minimum(bent, 255), np.float32)


def fit_light(empty: Picture, now: Picture, visible: Mask) -> Light:
    """Compare two coarse plans."""
    shown = now[::STEP, ::STEP].astype(np.float32)
    before, after = np.square(empty[::STEP, ::STEP], dtype=np.float32) + BLACK, shown * shown + BLACK
    usable = visible[::STEP, ::STEP, None].astype(np.float32)
    # The brightest places say most about the light's colour: glare and noise are the smallest part of them.
    ratio, trust = after / before, usable * np.minimum(before, after) * (shown < FULL)
    tint = np.array([_weighted_median(ratio[::2, ::2, c], trust[::2, ::2, c]) for c in range(3)], np.float32)
    before = before * tint
    level = np.clip(LOG_ONE + LOG_STEP * np.log((after @ CHANNELS) / (before @ CHANNELS)), 0, 255)
    # Out of sight, levels are black and white by turns, and so leave every median alone.
    abstaining = np.indices(level.shape).sum(axis=0) % 2 * 255
    typical = cv2.medianBlur(np.where(usable, level, abstaining).astype(np.uint8), MEDIAN_SAMPLES).clip(*LOG_RANGE)
    gain = np.exp((typical[..., None] - np.float32(LOG_ONE)) / LOG_STEP)
    glare = np.zeros_like(gain)
    for patch_mm, slack in ROUNDS:
        expected = before * gain + glare * tint
        misfit = np.square(_values(expected) - shown) @ (CHANNELS / 3)
        doubt = 1 + misfit / slack**2
        weight = usable / (doubt * doubt * doubt) / (after + NOISY)
        weight *= (shown < FULL) | (expected < after)  # A clipped value only sets a floor.
        gain, glare = _regress(before / tint, after / tint, weight * tint**2, patch_mm, gain, glare)
    # What is left is a second lamp of another colour.
    expected = np.maximum(before * gain + glare * tint, BLACK)
    seen, foretold = (_blur(weight * each * expected, COLOUR_PATCH_MM) + COLOUR_STIFFNESS for each in (after, expected))
    colour = seen / foretold * tint
    lit = _values(expected * colour / tint)
    inliers = (usable[..., 0] > 0) & (np.maximum.reduce(cv2.split(np.abs(shown - lit))) < CURVE_MISFIT)
    return Light(gain * colour, glare * colour, np.sqrt(tint), _curve(lit[inliers], shown[inliers]))


def _curve(lit: Floats, shown: Floats) -> Floats:
    """What to add to each channel, from the three channels and their squares. It is nothing unless the mat insists."""
    terms = np.hstack([lit, lit * lit / 255]).astype(np.float64)
    stiffness = (len(lit) + 1) * CURVE_STIFFNESS * np.eye(6)
    return np.asarray(np.linalg.solve(terms.T @ terms + stiffness, terms.T @ (shown - lit)), np.float32)


def _regress(
    before: Floats, after: Floats, weight: Floats, patch_mm: float, gain: Floats, glare: Floats
) -> tuple[Floats, Floats]:
    """One least-squares step for each patch's gain and glare. Where there is little to go on, they stay put."""
    misfit = after - before * gain - glare
    terms = weight, weight * before, weight * before * before, weight * misfit, weight * before * misfit
    count, first, second, off, slope = (_blur(term @ CHANNELS, patch_mm) for term in terms)
    count, second = count * GLARE_RIDGE[0] + GLARE_RIDGE[1], second * GAIN_RIDGE[0] + GAIN_RIDGE[1]
    determinant = count * second - first * first
    gain = np.maximum(gain + (count * slope - first * off) / determinant, LEAST_GAIN)
    return gain, glare + (second * off - first * slope) / determinant


def _values(light: MatLike) -> Floats:
    return np.asarray(np.sqrt(np.clip(light, 0, 255.0**2)), np.float32)


def _blur(values: Floats, patch_mm: float) -> Floats:
    size = (2 * round(BOX * patch_mm / (STEP * COARSE)) + 1,) * 2
    return np.asarray(cv2.blur(cv2.blur(values, size), size), np.float32).reshape(values.shape)


def _weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values, axis=None)
    running = np.cumsum(weights.ravel()[order])
    return float(values.ravel()[order[np.searchsorted(running, running[-1] / 2)]])
