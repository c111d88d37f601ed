"""Writes a match's recap to a file."""

import io
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PIL import Image

from rules.views import Seat
from ui.art.creatures import Looks, creature
from ui.controller.files import file_stem, save_file
from ui.controller.match import Match
from ui.recap.page import recap_page
from ui.recap.story import story_of


def _any_creature(seat: Seat) -> Image.Image:
    return creature(Looks.of(seat))


def write_recap(match: Match, folder: Path, drawing: Callable[[Seat], Image.Image] = _any_creature) -> Path:
    """Write the page into `folder`, over any earlier recap of the same match, or raise SaveError.

    `drawing` gives the portrait of a seat that was never photographed.
    """
    story = story_of(match)
    portraits = {seat.id: match.portrait(seat.id) or _png(drawing(seat)) for seat in story.view.seats}
    page = recap_page(story, portraits, f"{datetime.fromtimestamp(match.updated):%d %B %Y}")
    return save_file(folder / f"{file_stem(match.name)}.html", page.encode())


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
