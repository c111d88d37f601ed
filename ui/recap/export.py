"""Writes a match's recap to a file."""

import io
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PIL import Image

from hardware.storage.files import cause_of, write_whole
from hardware.storage.saves import SaveError, file_stem
from rules.views import Seat
from ui.controller.coordinator import Coordinator
from ui.recap.page import recap_page
from ui.recap.story import story_of
from ui.touch.art.creatures import Looks, creature


def _any_creature(seat: Seat) -> Image.Image:
    return creature(Looks(seat.number))


def write_recap(match: Coordinator, folder: Path, drawing: Callable[[Seat], Image.Image] = _any_creature) -> Path:
    """Write the page into `folder`, over any earlier recap of the same match, or raise SaveError.

    `drawing` gives the portrait of a seat that was never photographed.
    """
    story = story_of(match.referee)
    portraits = {seat.id: match.portrait(seat.id) or _png(drawing(seat)) for seat in story.view.seats}
    page = recap_page(story, portraits, f"{datetime.fromtimestamp(match.store.updated):%d %B %Y}")
    path = folder / f"{file_stem(match.name)}.html"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, page.encode())
    except OSError as problem:
        raise SaveError(f"{path} cannot be saved, as {cause_of(problem)}; mend that and try again.") from problem
    return path


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
