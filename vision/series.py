"""Photographs from one fixed camera, loaded so that they are all turned the same way.

A phone that points down cannot tell which way is up, and tags the same view now wide and now upright.
"""

import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from vision.pictures import Picture, load_picture

_CLOCKWISE_TURNS = {1: 0, 6: 1, 3: 2, 8: 3}  # by EXIF orientation; no camera writes the mirrored ones


class Series:
    """The first picture is turned by its own EXIF tag, and each later one as the first was."""

    def __init__(self) -> None:
        self._first: tuple[int, bool] | None = None

    def load(self, path: Path | str) -> Picture:
        """Raises PictureError."""
        picture, turns = load_picture(path), _turns_of(path)
        if self._first is None:
            self._first = turns or 0, _is_wide(picture)
        first_turns, wide = self._first
        turned = np.ascontiguousarray(np.rot90(picture, (turns or 0) - first_turns))
        # An editor may have turned the pixels themselves and dropped the tag.
        if _is_wide(picture) == wide and (turns is None or _is_wide(turned) != wide):
            return picture
        return turned


def _is_wide(picture: Picture) -> bool:
    return bool(picture.shape[1] >= picture.shape[0])


def _turns_of(path: Path | str) -> int | None:
    with (
        suppress(OSError, ValueError, SyntaxError),
        warnings.catch_warnings(action="ignore"),
        Image.open(path) as image,
    ):
        # The HEIC reader turns the pixels itself, and keeps the tag under this name.
        orientation = image.info.get("original_orientation") or image.getexif().get(ExifTags.Base.Orientation)
        return _CLOCKWISE_TURNS.get(orientation) if isinstance(orientation, int) else None
    return None
