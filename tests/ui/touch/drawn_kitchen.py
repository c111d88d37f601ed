"""Draws the manual's picture of a phone over a kitchen table: python -m tests.ui.touch.drawn_kitchen"""

from pathlib import Path

from PIL import Image, ImageDraw

from ui.art import theme
from ui.art.creatures import Looks, creature
from ui.art.dice import die
from ui.art.lettering import lettered
from ui.art.sketch import modelled

SIDE = 1000
FILE = Path(__file__).resolve().parents[3] / "docs" / "pictures" / "kitchen-table.png"
TABLE = "brown - 3 12 66 12 72; - 3 88 66 88 72 | skin p 13 48 87 48 97 66 3 66"
THINGS = (
    "grey - 1.1 20 54 20 15 46 15; - 1.1 20 48 16 57; - 1.1 20 48 24 57"
    "| ink b 43 13.2 14 3.2 1.4 | sky o 50 16.9 1.1"
    "| ink b 74 44 17 12.5 1.6 | white b 75.3 45.3 14.4 9.9 1"
    "| yellow b 76.5 46.5 12 2.4 1 | orange b 76.5 50.4 5.4 3.4 1 | green b 83.1 50.4 5.4 3.4 1"
)
LABELS = {(50, 8): ("A phone looks down at the table",), (83, 37): ("A tablet or the laptop", "is the referee")}


def stand(page, picture, x, y, side):
    side_px = round(side * SIDE / 100)
    corner = round(x * SIDE / 100 - side_px / 2), round(y * SIDE / 100 - side_px)
    page.alpha_composite(picture.convert("RGBA").resize((side_px, side_px), Image.Resampling.LANCZOS), corner)


def main():
    page = Image.new("RGBA", (SIDE, SIDE), theme.CREAM)
    page.alpha_composite(modelled(TABLE, SIDE))
    seen = Image.new("RGBA", page.size)
    ImageDraw.Draw(seen).polygon([(500, 175), (690, 500), (740, 650), (260, 650), (310, 500)], (*theme.BLUE, 70))
    page.alpha_composite(seen)
    page.alpha_composite(modelled(THINGS, SIDE))
    stand(page, creature(Looks(1, 4, (1, 3))), 40, 59, 14)
    stand(page, creature(Looks(3, 2, (2, 2))), 58, 57, 14)
    stand(page, die(5), 48, 64, 4)
    stand(page, die(3), 54, 63, 4)
    for (x, y), lines in LABELS.items():
        mask = lettered(lines, 28)
        page.paste((*theme.INK, 255), (x * SIDE // 100 - mask.width // 2, y * SIDE // 100 - mask.height // 2), mask)
    page.crop((0, 40, SIDE, 760)).convert("RGB").resize((750, 540), Image.Resampling.LANCZOS).save(FILE, optimize=True)


if __name__ == "__main__":
    main()
