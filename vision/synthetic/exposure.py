"""What a lens, a sensor and a cheap camera's software do to a drawn picture."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.pictures import Picture
from vision.synthetic.dice_backdrops import lit, noise


def photograph(picture: Picture, rng: Generator, unit: float) -> Picture:
    """A square picture as some camera might have taken it. Blur is in proportion to `unit`, a die's width."""
    return _developed(_focused(_unevenly_lit(picture, rng, unit), rng, unit), rng)


def _unevenly_lit(picture: Picture, rng: Generator, unit: float) -> Picture:
    side = len(picture)
    gain = np.exp(noise(rng, side, side / rng.uniform(0.5, 3)) * rng.uniform(0, 0.25) + rng.normal(-0.07, 0.12))
    if rng.random() < 0.15:
        gain *= 1 - rng.uniform(0.2, 0.6) * np.clip(noise(rng, side, side) * rng.uniform(2, 30), 0, 1)
    picture = lit(picture, gain)
    if rng.random() < 0.15:
        glare = np.clip(noise(rng, side, unit * rng.uniform(1, 5)) - 0.7, 0, 1) * rng.uniform(30, 130)
        picture = np.asarray(cv2.add(picture, cv2.cvtColor(glare.astype(np.uint8), cv2.COLOR_GRAY2BGR)), np.uint8)
    return picture


def _focused(picture: Picture, rng: Generator, unit: float) -> Picture:
    blur = rng.uniform(0.25, 0.35 + unit * (0.034 if rng.random() < 0.4 else 0.008))
    if rng.random() < 0.3:
        # A lens spreads light, not grey levels: white pips swell and black ones shrink, more so when overexposed.
        light = cv2.GaussianBlur(np.square(picture, dtype=np.float32), (0, 0), blur)
        image = cv2.convertScaleAbs(cv2.sqrt(light), alpha=1 + 0.6 * rng.random() ** 3)
    else:
        image = cv2.GaussianBlur(picture, (0, 0), blur)
    if rng.random() < 0.06:
        streak = int(unit * rng.uniform(0.04, 0.14)) | 1
        image = cv2.blur(image, (streak, 1) if rng.random() < 0.5 else (1, streak))
    return np.asarray(image, np.uint8)


def _developed(picture: Picture, rng: Generator) -> Picture:
    """Grain, the smoothing and sharpening that hide it, and compression."""
    side = len(picture)
    coarse = side if rng.random() < 0.6 else int(side / rng.uniform(1.3, 3))
    grain = rng.standard_normal((coarse, coarse, 3), np.float32) * np.float32(0.5 + 9 * rng.random() ** 3)
    image = cv2.add(picture, cv2.resize(grain, (side, side)), dtype=cv2.CV_8U)
    if rng.random() < 0.08:
        image = cv2.addWeighted(image, 0.3, cv2.medianBlur(image, 3), 0.7, 0)
    if rng.random() < 0.4:
        halo = rng.uniform(0.3, 1.5)
        image = cv2.addWeighted(image, 1 + halo, cv2.GaussianBlur(image, (0, 0), rng.uniform(0.8, 2)), -halo, 0)
    sampling = cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420 if rng.random() < 0.8 else cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444
    options = [cv2.IMWRITE_JPEG_QUALITY, int(rng.triangular(35, 90, 98)), cv2.IMWRITE_JPEG_SAMPLING_FACTOR, sampling]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", image, options)[1], cv2.IMREAD_COLOR), np.uint8)
