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
            with Image.open(io.BytesIO(encoded), formats=["JPEG"]) as image:
                width, height = image.size
                if width * height > MAX_MEGAPIXELS * 1_000_000:
                    raise PictureError(f"A frame has over {MAX_MEGAPIXELS} megapixels; choose a smaller size.")
                image.draft("RGB", (max(1, width // PREVIEW_FACTOR), max(1, height // PREVIEW_FACTOR)))
                rgb = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            raise PictureError("A frame is damaged, or is not a JPEG picture.") from None
        self.shape = height, width, 3
        self.preview = np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), np.uint8)

    @cached_property
    def picture(self) -> Picture:
        # OpenCV is quicker than Pillow at full size, but would have let a frame that was cut short pass.
        picture = cv2.imdecode(np.frombuffer(self.encoded, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
        return np.asarray(cv2.resize(self.preview, self.shape[1::-1]) if picture is None else picture, np.uint8)


def pixels(image: Picture | Jpeg) -> Picture:
    return image.picture if isinstance(image, Jpeg) else image


def preview(image: Picture | Jpeg) -> Picture:
    """The frame at whatever size can be had without more decoding."""
    return image.preview if isinstance(image, Jpeg) else image


def cheapest_crop(image: Picture | Jpeg, box: Box) -> Picture:
    """A part of the frame, at whatever size can be had without more decoding."""
    picture, factor = (image.preview, PREVIEW_FACTOR) if isinstance(image, Jpeg) else (image, 1)
    left, top, right, bottom = box
    return picture[top // factor : -(-bottom // factor), left // factor : -(-right // factor)]
