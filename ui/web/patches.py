"""What a tablet needs to get from one picture of the kiosk to the next: JPEGs of the parts that differ."""

import io
import struct
from dataclasses import dataclass

import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

TILE_PX = 32  # A multiple of JPEG's blocks, so that a patch leaves no seam.
QUALITY = 80
FAINT_LEVEL = 20  # Of 255, averaged over a block of 8 by 8 pixels. A camera's noise stays below it.

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


@dataclass(frozen=True, eq=False)
class Screenshot:
    """`pixels` are rows of RGBA words from the top down. Pictures of one `scene` have the same things to tap."""

    pixels: NDArray[np.uint32]
    scene: int

    def crop(self, box: Box) -> Image.Image:
        left, top, right, bottom = box
        rows = np.ascontiguousarray(self.pixels[top:bottom, left:right])
        return Image.frombuffer("RGBX", (right - left, bottom - top), rows, "raw", "RGBX", 0, 1)


def changed_boxes(old: Screenshot | None, new: Screenshot) -> list[Box]:
    """They cover every pixel that differs: bands of changed tiles, each cut where columns are unchanged."""
    height, width = new.pixels.shape
    if old is None or old.pixels.shape != new.pixels.shape:
        return [(0, 0, width, height)]
    differs = old.pixels != new.pixels
    return [
        (left, top, right, bottom)
        for top, bottom in _runs(differs.any(axis=1))
        for left, right in _runs(differs[top:bottom].any(axis=0))
    ]


def is_faint(old: Screenshot | None, new: Screenshot, boxes: list[Box]) -> bool:
    """Whether nobody would miss this change for a moment, as with a live picture of a still table."""
    if old is None or old.scene != new.scene or old.pixels.shape != new.pixels.shape:
        return False
    blocks = (ImageChops.difference(old.crop(box).reduce(8), new.crop(box).reduce(8)) for box in boxes)
    return all(np.asarray(each)[..., :3].max() < FAINT_LEVEL for each in blocks)


def encode(picture: Screenshot, boxes: list[Box]) -> bytes:
    """The length of a JSON header in four bytes, the header, and the JPEGs that it lists."""
    jpegs = []
    for box in boxes:
        file = io.BytesIO()
        picture.crop(box).save(file, "JPEG", quality=QUALITY)
        jpegs.append(file.getvalue())
    height, width = picture.pixels.shape
    patches = [{"x": box[0], "y": box[1], "bytes": len(jpeg)} for box, jpeg in zip(boxes, jpegs, strict=True)]
    header = msgspec.json.encode({"scene": picture.scene, "width": width, "height": height, "patches": patches})
    return b"".join([struct.pack(">I", len(header)), header, *jpegs])


def _runs(changed: NDArray[np.bool_] | np.bool_) -> list[tuple[int, int]]:
    """From and to which pixel the tiles with a change in them reach."""
    length = np.size(changed)
    tiles = np.logical_or.reduceat(changed, np.arange(0, length, TILE_PX))
    edges = np.flatnonzero(np.diff(tiles, prepend=False, append=False)) * TILE_PX
    return [(int(start), min(int(stop), length)) for start, stop in edges.reshape(-1, 2)]
