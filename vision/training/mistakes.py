"""Runs the trained finder over the examples, to learn what it takes for dice."""

import os
from collections.abc import Sequence
from pathlib import Path

from torch.utils.data import DataLoader

from vision.dice.finder import FAINT_SCORE, Spot, find_spots
from vision.dice.network import load_network
from vision.training.batches import Place
from vision.training.examples import Example


def found_in(examples: Sequence[Example], weights: Path) -> list[Place]:
    """Faint spots are kept too, because real clutter fools the finder more than drawn clutter does."""
    finder = load_network(weights.read_bytes())

    def search(indexes: list[int]) -> list[tuple[int, Spot]]:
        return [(at, spot) for at in indexes for spot in find_spots(examples[at].picture, finder, least=FAINT_SCORE)]

    parts = DataLoader(
        range(len(examples)), 250, collate_fn=search, num_workers=os.cpu_count() or 1, multiprocessing_context="fork"
    )
    return [(examples[at], spot) for part in parts for at, spot in part]
