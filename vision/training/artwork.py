"""The fonts, icons and photographs that drawn scenes are printed with. They come from packages, never the project."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.pictures import Picture, load_picture
from vision.synthetic.dice_print import Artwork

# Engraved numerals are mostly of even, middling weight, so such faces are named more than once. Roboto, Fredoka and
# Courier are left for the benchmark.
NUMERAL_FONTS = (
    *("routed-gothic.ttf", "routed-gothic-wide.ttf", "routed-gothic-narrow.ttf", "GilliusADF-Regular.otf") * 2,
    *("Quicksand-Medium.ttf", "URWGothic-Book.otf", "NimbusSans-Regular.otf", "LiberationSans-Regular.ttf") * 2,
    *("GilliusADFNo2-Regular.otf", "GilliusADF-Bold.otf", "GilliusADF-Cond.otf", "UniversalisADFStd-Regular.otf"),
    *("UniversalisADFStd-Bold.otf", "Quicksand-Bold.ttf", "URWGothic-Demi.otf", "NimbusSans-Bold.otf"),
    *("NimbusSansNarrow-Bold.otf", "LiberationSans-Bold.ttf", "OpenSans-Regular.ttf", "OpenSans-Semibold.ttf"),
    *("Carlito-Regular.ttf", "Carlito-Bold.ttf", "Cabin-Regular.otf", "Cabin-SemiBold.otf", "OSP-DIN.ttf"),
    *("LeagueSpartan-Regular.otf", "LeagueSpartan-SemiBold.otf", "Dosis-Medium.otf", "Dosis-Bold.otf"),
    *("ComicNeue-Bold.otf", "Play-Regular.ttf", "Play-Bold.ttf", "B612-Regular.otf", "Go-Medium.ttf"),
    *("LiberationSerif-Bold.ttf", "NimbusRoman-Bold.otf", "Caladea-Regular.ttf", "Caladea-Bold.ttf", "C059-Bold.otf"),
    *("P052-Bold.otf", "P052-BoldItalic.otf", "URWBookman-Demi.otf", "URWBookman-Light.otf", "Z003-MediumItalic.otf"),
    *("BaskervaldADFStd-Bold.otf", "OldStandard-Bold.ttf", "LiberationMono-Bold.ttf"),
)
SYMBOL_FONT, EMOJI_FONT = "fontawesome-webfont.ttf", "NotoColorEmoji.ttf"
SYMBOLS = range(0xF000, 0xF2E0)
EMOJI = (
    *range(0x1F300, 0x1F3B2),
    *range(0x1F3B3, 0x1F650),
    *range(0x1F680, 0x1F6C6),
    *range(0x1F90D, 0x1FA00),
)  # No die.
EMOJI_PX = 109  # The one size that the font holds.
ICON_PX = 80
# Sample photographs that come with scikit-image, all free of copyright. None shows a die.
TEXTURE_FILES = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png"),
)


def font_files(folder: Path) -> dict[str, str]:
    """Where each font lies under the folder. Raises FileNotFoundError, naming those that do not."""
    found = {path.name: str(path) for path in folder.rglob("*.[ot]tf")}
    if missing := sorted({*NUMERAL_FONTS, SYMBOL_FONT, EMOJI_FONT} - found.keys()):
        raise FileNotFoundError(f"{folder} lacks {', '.join(missing)}; see docs/developers/training.md")
    return found


@cache
def load_artwork(folder: Path) -> Artwork:
    files = font_files(folder)
    symbol_font, emoji_font = (
        ImageFont.truetype(files[SYMBOL_FONT], 90),
        ImageFont.truetype(files[EMOJI_FONT], EMOJI_PX),
    )
    symbols = {chr(code): icon for code in SYMBOLS if (icon := _icon(chr(code), symbol_font)) is not None}
    emoji = [icon for code in EMOJI if (icon := _icon(chr(code), emoji_font)) is not None]
    return Artwork(
        [files[name] for name in NUMERAL_FONTS],
        [(files[SYMBOL_FONT], symbol) for symbol in symbols],
        [*symbols.values(), *emoji],
    )


def _icon(character: str, font: ImageFont.FreeTypeFont) -> Picture | None:
    """None for a character that the font lacks, or that is too thin to be taken for a die."""
    sheet = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(sheet).text((8, 8), character, "black", font, embedded_color=True)
    glyph = sheet.crop(sheet.getbbox())
    if not sheet.getbbox() or min(glyph.size) < 0.6 * max(glyph.size):
        return None
    return np.asarray(cv2.cvtColor(np.asarray(glyph.resize((ICON_PX, ICON_PX))), cv2.COLOR_RGBA2BGRA), np.uint8)


@cache
def texture(name: str) -> Picture:
    return load_picture(str(distribution("scikit-image").locate_file(f"skimage/data/{name}")))
