"""Runs the trained networks over the examples, to learn what they take for dice."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.dice.closeups import CLOSEUP_WIDTHS, KINDS, Kind, closeup, softmax
from vision.dice.finder import FAINT_SCORE, find_spots
from vision.dice.network import load_network
from vision.training.examples import Example, Place

PHOTOGRAPH_WEIGHT = 5  # Real clutter is scarce.


def mistakes_in(drawn: Sequence[Example], photographs: Sequence[Example], finder: Path, reader: Path) -> list[Place]:
    """Empty places that the finder proposes. Each one's `score` grows with the finder's and the d6 reader's belief.

    Faint spots are kept too, because real clutter fools the finder more than drawn clutter does.
    """
    find, read = (load_network(path.read_bytes()) for path in (finder, reader))
    places = []
    for at, example in enumerate(tqdm([*drawn, *photographs], "mistakes", disable=None)):
        spots = [spot for spot in find_spots(example.picture, find, least=FAINT_SCORE) if example.empty_at(spot)]
        if spots:
            outputs = read(np.stack([closeup(example.picture, spot, np.eye(2), CLOSEUP_WIDTHS[6]) for spot in spots]))
            weight = 1 if at < len(drawn) else PHOTOGRAPH_WEIGHT
            places += [
                (example, replace(spot, score=weight * min(spot.score, 0.4) ** 2 * (1.15 - empty)))
                for spot, empty in zip(spots, softmax(outputs[:, KINDS].astype(float))[:, Kind.NO_DIE], strict=True)
            ]
    return places
