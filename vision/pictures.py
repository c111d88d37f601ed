"""Pictures in and out: whatever a phone or scanner saved becomes an upright 8-bit BGR array."""

import io
import re
import warnings
from functools import cache
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

Picture = NDArray[np.uint8]
"""Rows by columns by blue, green and red."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels. Right and bottom lie just outside."""

MAX_MEGAPIXELS = 120
_HEIC_SUFFIXES = (".heic", ".heif", ".hif")
# Most are TIFFs, of which Pillow would read only the thumbnail.
_RAW_SUFFIXES = frozenset(
    {".arw", ".cr2", ".cr3", ".crw", ".dng", ".nef", ".nrw", ".orf", ".pef", ".raf", ".raw", ".rw2", ".srw", ".x3f"}
)
SUFFIXES = _RAW_SUFFIXES.union(
    {".avif", ".bmp", ".gif", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp", *_HEIC_SUFFIXES}
)
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "PPM")
_JPEG_END = b"\xff\xd9"
_MOST_HEIC_BOXES = 64
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")


class PictureError(Exception):
    """A picture that cannot be used. The message names the file and the cause."""


def load_picture(path: Path | str) -> Picture:
    """Read a file, turned upright by its EXIF tag. Transparent parts become white."""
    if Path(path).is_dir():
        raise PictureError(f"{path} is a folder; name a picture in it.")
    try:
        with Path(path).open("rb") as file:
            if _is_raw(Path(path)):
                raise PictureError(f"{path} is a camera's RAW file, which cannot be read; export it as JPEG.")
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
    is_heic = file.read(11)[4:] in _HEIC_BRANDS
    if is_heic and _is_cut_short(file):
        raise PictureError(f"{name} is a damaged HEIC picture that ends too soon; copy it again.")
    file.seek(0)
    formats = (*_FORMATS, _heic_format()) if is_heic else _FORMATS
    try:
        # Pillow warns of odd EXIF data and of sizes that are below our own limit.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_big
            if (quickly := _plain_jpeg(image, file)) is not None:
                return quickly
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
    except Image.DecompressionBombError:
        raise too_big from None
    except UnidentifiedImageError:
        if is_heic:
            raise PictureError(f"{name} is a damaged HEIC picture; copy it again, or export it as JPEG.") from None
        raise PictureError(f"{name} is not a picture that can be read; use JPEG, PNG or HEIC.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise PictureError(f"{name} is damaged ({str(error).strip()}); copy or take it again.") from None


def _plain_jpeg(image: Image.Image, file: BinaryIO) -> Picture | None:
    """OpenCV decodes a whole, upright colour JPEG in half the time. It would let one that is cut short pass."""
    if (image.format, image.mode) != ("JPEG", "RGB") or image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        return None
    file.seek(-len(_JPEG_END), io.SEEK_END)
    if file.read() != _JPEG_END:
        return None
    file.seek(0)
    picture = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    return None if picture is None else np.asarray(picture, np.uint8)


def _is_cut_short(file: BinaryIO) -> bool:
    """Whether a HEIC's boxes promise more than the file holds. Its decoder would leave the missing tiles blank."""
    size, at = file.seek(0, io.SEEK_END), 0
    for _ in range(_MOST_HEIC_BOXES):
        file.seek(at)
        header = file.read(16)
        length = int.from_bytes(header[8:] if header[:4] == b"\0\0\0\1" else header[:4])
        if header[4:8] == b"mdat" and at + length > size:
            return True
        at += length
        if length < 8 or at >= size:
            break
    return False


@cache
def _heic_format() -> str:
    """Pillow's name for it. The decoder is large, so it is loaded when the first such picture is met."""
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return "HEIF"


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
    """A folder's pictures as a person would order them: 2.jpg before 10.jpg, whatever the letter case.

    A RAW file is listed, so that loading it says why it is of no use, unless the camera saved a readable twin.
    """
    try:
        paths = [path for path in Path(folder).iterdir() if is_picture(path) and path.is_file()]
    except OSError as error:
        raise PictureError(f"The folder {folder} cannot be opened ({error.strerror}); check the name.") from None
    twins = {path.stem.casefold() for path in paths if not _is_raw(path)}
    return sorted((path for path in paths if not (_is_raw(path) and path.stem.casefold() in twins)), key=_natural_order)


def _is_raw(path: Path) -> bool:
    return path.suffix.lower() in _RAW_SUFFIXES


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
