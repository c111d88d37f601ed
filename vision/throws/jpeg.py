"""A frame that stays compressed until its pixels are needed. A still table needs only a preview of them."""

import io
from functools import cached_property

import cv2
import numpy as np
from PIL import Image

from vision.pictures import Box, Picture, PictureError

PREVIEW_FACTOR = 4
MAX_MEGAPIXELS = 50


class Jpeg:
    """`shape` is that of the whole picture, and `preview` is a quarter as wide. Raises PictureError."""

    def __init__(self, encoded: bytes) -> None:
        self.encoded = encoded
        try:
            with Image.open(io.BytesIO(encoded), formats=["JPEG"]) as header:
                self.shape = header.height, header.width, 3
        except (OSError, ValueError, Image.DecompressionBombError):
            raise PictureError("A frame is not a JPEG picture.") from None
        if header.width * header.height > MAX_MEGAPIXELS * 1_000_000:
            raise PictureError(f"A frame has over {MAX_MEGAPIXELS} megapixels; choose a smaller size.")
        self.preview = self._decode(cv2.IMREAD_REDUCED_COLOR_4)

    @cached_property
    def picture(self) -> Picture:
        return self._decode(cv2.IMREAD_COLOR)

    def _decode(self, mode: int) -> Picture:
        picture = cv2.imdecode(np.frombuffer(self.encoded, np.uint8), mode | cv2.IMREAD_IGNORE_ORIENTATION)
        if picture is None:
            raise PictureError("A frame is damaged.")
        return np.asarray(picture, np.uint8)


def pixels(image: Picture | Jpeg) -> Picture:
    return image.picture if isinstance(image, Jpeg) else image


def cheapest_crop(image: Picture | Jpeg, box: Box) -> Picture:
    """A part of the frame, at whatever size can be had without more decoding."""
    picture, factor = (image.preview, PREVIEW_FACTOR) if isinstance(image, Jpeg) else (image, 1)
    left, top, right, bottom = box
    return picture[top // factor : -(-bottom // factor), left // factor : -(-right // factor)]
