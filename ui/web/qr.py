"""A link as a QR code, for the kiosk's screen and for a terminal."""

import io
from functools import lru_cache

from PIL import Image

_MODULE_PX = 12


@lru_cache(maxsize=8)
def qr_picture(url: str) -> Image.Image:
    """Black on white, with the margin that scanners need."""
    import segno

    file = io.BytesIO()
    segno.make_qr(url, error="m").save(file, kind="png", scale=_MODULE_PX)
    return Image.open(file).convert("RGB")


def qr_text(url: str, *, in_colour: bool) -> str:
    """Two rows to a line. Without colour it is drawn for light text on a dark ground."""
    import segno

    text = io.StringIO()
    segno.make_qr(url, error="l").terminal(text, compact=True, border=2)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if in_colour else line for line in text.getvalue().splitlines())
