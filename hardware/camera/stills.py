"""Reads the dice in many picture files, on several cores at once."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from vision.dice.reader import read_dice
from vision.dice.reading import DiceReading
from vision.pictures import Picture, load_picture

MOST_THREADS = 3  # Each holds a picture, which may take hundreds of megabytes.


@dataclass(frozen=True)
class ReadStill:
    """`ms` is how long the reading took, without decoding the file."""

    picture: Picture
    reading: DiceReading
    ms: float


def read_stills(names: Iterable[str], sides: int) -> Iterator[tuple[str, Future[ReadStill]]]:
    """Each file's reading, in order. Asking for the result of one that cannot be decoded raises `PictureError`."""
    decoding = threading.Lock()  # Decoding changes the warning filters, which all threads share.

    def read(name: str) -> ReadStill:
        with decoding:
            picture = load_picture(name)
        started = time.perf_counter()
        reading = read_dice(picture, sides)
        return ReadStill(picture, reading, 1000 * (time.perf_counter() - started))

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = min(MOST_THREADS, cores)
    pending: deque[tuple[str, Future[ReadStill]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for name in names:
            pending.append((name, pool.submit(read, name)))
            if len(pending) > 2 * threads:
                yield pending.popleft()
        yield from pending
