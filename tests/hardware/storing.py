"""Matches of made-up steps, which is all that the saves need."""

import random
from contextlib import closing
from types import SimpleNamespace

from hardware.storage.saves import Saves


def step(number):
    """Some fit in a corner of a page and some fill several, as real steps do."""
    dice = random.Random(number)
    return {"number": number, "text": dice.randbytes(dice.choice([20, 200, 200, 900, 5000])).hex()}


def played(home, count, name="m"):
    with closing(Saves(home)) as saves:
        store = saves.open(name)
        for number in range(count):
            store.write(number, [step(number)], {"count": number + 1})
        assert store.error is None


def reopened(home, name="m"):
    with closing(Saves(home)) as saves:
        store = saves.open(name)
        return SimpleNamespace(steps=store.read(0, store.count()), summary=store.summary(), notices=saves.notices)


def file_of(home):
    (path,) = (home / "matches").glob("*.sqlite")
    return path
