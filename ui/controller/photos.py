"""A creature's photograph: a round crop, so that little but the clay is kept."""

import io

from PIL import Image, ImageDraw, ImageOps

from rules.prompts import Refused

PHOTO_PX = 384
MOST_PIXELS = 16_000_000


def round_photo(data: bytes) -> bytes:
    """The middle of a PNG or JPEG, as a PNG with none of its metadata. Raises Refused."""
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Refused(f"That picture is too large; send one of up to {MOST_PIXELS // 10**6} megapixels.")
            square = ImageOps.fit(ImageOps.exif_transpose(opened).convert("RGB"), (PHOTO_PX, PHOTO_PX))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as problem:
        raise Refused("That is not a picture that can be read; take the photo again.") from problem
    mask = Image.new("L", (2 * PHOTO_PX, 2 * PHOTO_PX))
    ImageDraw.Draw(mask).ellipse((0, 0, *mask.size), 255)
    mask = mask.reduce(2)
    # The corners are blanked as well as hidden: a face there must not stay in the file.
    photo = Image.composite(square, Image.new("RGB", square.size), mask.point(lambda alpha: 255 * bool(alpha)))
    photo.putalpha(mask)
    photo.info.clear()
    file = io.BytesIO()
    photo.save(file, "PNG")
    return file.getvalue()
