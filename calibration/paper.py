"""The sizes of paper that a table can be set up with. Importing this loads no OpenCV."""

from typing import NamedTuple


class Paper(NamedTuple):
    name: str
    long_mm: float
    short_mm: float


PAPERS = {"a4": Paper("A4", 297.0, 210.0), "letter": Paper("Letter", 279.4, 215.9)}
