"""Pictures from phones, which are measured before anything is decoded."""

import io
import warnings

from PIL import Image, ImageOps

from ui.web import limits

PHOTO_SIDE_PX = 512
SMALLEST_FRAME_PX = 64

_DAMAGE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


class UnusablePicture(Exception):
    """The message is one sentence for the player."""


def frame_size(jpeg: bytes) -> tuple[int, int]:
    """From the header of a camera's frame."""
    with _opened(jpeg, ("JPEG",), limits.FRAME_PIXELS) as image:
        if min(image.size) < SMALLEST_FRAME_PX:
            raise UnusablePicture(f"A frame must be at least {SMALLEST_FRAME_PX} pixels wide and high.")
        return image.size


def portrait_from(data: bytes) -> bytes:
    """The middle of a photo, upright, as a small square JPEG. Only its pixels are kept: no place, time or camera."""
    with _opened(data, ("JPEG", "PNG", "WEBP"), limits.PHOTO_PIXELS) as image:
        try:
            image.thumbnail((2 * PHOTO_SIDE_PX,) * 2)
            side = min(PHOTO_SIDE_PX, *image.size)
            square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (side, side))
        except _DAMAGE as problem:
            raise UnusablePicture("That photo is damaged; take another.") from problem
    bare = Image.new("RGB", square.size, "white")
    bare.paste(square, mask=square)
    file = io.BytesIO()
    bare.save(file, "JPEG", quality=85)
    return file.getvalue()


def _opened(data: bytes, formats: tuple[str, ...], most_pixels: int) -> Image.Image:
    too_large = UnusablePicture(f"That picture has over {most_pixels // 1_000_000} million pixels; send a smaller one.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise too_large from None
    except _DAMAGE as problem:
        raise UnusablePicture(f"That is not a picture that can be read; use {' or '.join(formats)}.") from problem
    if image.width * image.height > most_pixels:
        raise too_large
    return image
