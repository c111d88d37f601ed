"""Dice and missiles of a figure's own colour that touch it. They touch at a point, where a limb is stuck on."""

import math

import cv2
import numpy as np

from vision.figures.blots import Blot, depth, grown, joined_to, parts, shrunk, whole
from vision.figures.plan import Floats, Mask

TRINKET_MM2 = 520  # the most that a die or a missile covers
PIP_MM2 = 3, 22
MM2_A_PIP = 130  # of dice in a row, if they show low numbers
DIE_NECK_MM, PEA_NECK_MM = 5.5, 3.0  # half the width of the widest contact


def without_trinkets(mask: Mask, picture: Floats) -> Mask:
    filled = mask.copy()
    for hole in parts(~mask):
        if hole.area < 4 * PIP_MM2[1]:
            filled[hole.window] |= hole.mask
    filled &= ~_dice(filled, picture)
    return mask & filled & ~_peas(filled)


def _dice(mask: Mask, picture: Floats) -> Mask:
    """Parts that are dense with pips. A round one with a pip or two is a head with its eyes poked in."""
    dice = np.zeros_like(mask)
    pips = _pips(mask, picture)
    for core in parts(depth(mask) > DIE_NECK_MM) if pips else ():
        body = grown(core.on(whole(mask)), math.ceil(DIE_NECK_MM))
        count = sum(bool(body[pip.window][pip.mask].any()) for pip in pips)
        if (
            count
            and body.sum() <= TRINKET_MM2 + (count - 1) * MM2_A_PIP
            and not (core.is_round and count <= 2 and body.sum() > 330)
        ):
            dice |= grown(body, 3)
    return dice


def _pips(mask: Mask, picture: Floats) -> list[Blot]:
    """Small round spots that are much darker or much whiter than all around them."""
    blue, green, red = cv2.split(picture.astype(np.uint8))
    brightest, dimmest = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    kernel = np.ones((7, 7), np.uint8)
    dark = cv2.morphologyEx(brightest, cv2.MORPH_BLACKHAT, kernel) > 15 + 0.55 * brightest
    white = (cv2.morphologyEx(dimmest, cv2.MORPH_TOPHAT, kernel) > 55) & (dimmest > 125)  # not the sheen of dark clay
    spots = parts((dark | white) & shrunk(mask, 1), PIP_MM2[0])
    return [spot for spot in spots if spot.area <= PIP_MM2[1] and max(spot.mask.shape) <= min(spot.mask.shape) + 2]


def _peas(mask: Mask) -> Mask:
    """Small compact parts that hang on by a thread."""
    peas = np.zeros_like(mask)
    cores = sorted(parts(depth(mask) > PEA_NECK_MM), key=lambda core: core.area)
    for core in cores[:-1]:
        sides = np.array(cv2.minAreaRect(core.outline.astype(np.float32))[1]) + 2 * PEA_NECK_MM + 1
        if core.area <= TRINKET_MM2 and sides.max() < 1.35 * sides.min():
            pea = grown(core.on(whole(mask)), 4)
            contact = grown(pea, 1) & joined_to(mask & ~pea, cores[-1].on(whole(mask)))
            if np.count_nonzero(contact) < 0.5 * sides.min():
                peas |= pea
    return peas
