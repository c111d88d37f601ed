"""Pictures in and out: whatever a phone or scanner saved becomes an upright 8-bit BGR array."""

import io
import re
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

Picture = NDArray[np.uint8]
"""Rows by columns by blue, green and red."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels. Right and bottom lie just outside."""

MAX_MEGAPIXELS = 120
SUFFIXES = frozenset({".avif", ".bmp", ".gif", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"})
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "PPM")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")


class PictureError(Exception):
    """A picture that cannot be used. The message names the file and the cause."""


def load_picture(path: Path | str) -> Picture:
    """Read a file, turned upright by its EXIF tag. Transparent parts become white."""
    if Path(path).is_dir():
        raise PictureError(f"{path} is a folder; name a picture in it.")
    try:
        with Path(path).open("rb") as file:
            return _decode(file, str(path))
    except FileNotFoundError:
        raise PictureError(f"{path} does not exist; check the name.") from None
    except OSError as error:
        raise PictureError(f"{path} cannot be opened ({error.strerror}); check the file.") from None


def decode_picture(encoded: bytes, name: str = "The picture") -> Picture:
    """Like `load_picture`, for a file's bytes."""
    return _decode(io.BytesIO(encoded), name)


def _decode(file: BinaryIO, name: str) -> Picture:
    too_big = PictureError(f"{name} has over {MAX_MEGAPIXELS} megapixels; save a smaller copy.")
    try:
        # Pillow warns of odd EXIF data and of sizes that are below our own limit.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_big
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
    except Image.DecompressionBombError:
        raise too_big from None
    except UnidentifiedImageError:
        file.seek(0)
        if file.read(12)[4:] in _HEIC_BRANDS:
            raise PictureError(f"{name} is a HEIC picture, which cannot be read; export it as JPEG.") from None
        raise PictureError(f"{name} is not a picture that can be read; use JPEG or PNG.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise PictureError(f"{name} is damaged ({error}); copy or take it again.") from None


def _as_bgr(image: Image.Image) -> Picture:
    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion clips deep greys at 255. Cameras fill anything from 10 to 16 of the bits.
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        full = 1.0 if deep.max() <= 1 else max(255, 2 ** int(deep.max()).bit_length() - 1)
        image = Image.fromarray(np.rint(deep * (255 / full)).clip(0, 255).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    rgb = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), np.uint8)


def is_picture(path: Path | str) -> bool:
    """Whether the name is a picture's. Hidden files, such as the `._` twins that macOS leaves, are not."""
    return Path(path).suffix.lower() in SUFFIXES and not Path(path).name.startswith(".")


def list_pictures(folder: Path | str) -> list[Path]:
    """A folder's pictures as a person would order them: 2.jpg before 10.jpg, whatever the letter case."""
    try:
        paths = [path for path in Path(folder).iterdir() if is_picture(path) and path.is_file()]
    except OSError as error:
        raise PictureError(f"The folder {folder} cannot be opened ({error.strerror}); check the name.") from None
    return sorted(paths, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def shrink(picture: Picture, longest_px: int) -> Picture:
    """The picture with no side over `longest_px`. One that fits is returned as it is."""
    height, width = picture.shape[:2]
    scale = longest_px / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def encode_jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def encode_png(picture: Picture) -> bytes:
    """Lossless. Also takes a grey picture, or one with alpha as a fourth channel."""
    return cv2.imencode(".png", picture)[1].tobytes()
