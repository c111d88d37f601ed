"""What is wrong with the layout of the screen that is up."""

from itertools import combinations

from ui.touch.art.lettering import LINE_HEIGHT
from ui.touch.widgets.basics import Words
from ui.touch.widgets.layout import Box

SMALLEST_TARGET = 70
"""In units, which is 12 mm on a 10-inch screen. Most are 88 or more."""


def problems(ui):
    """Targets that are small, overlap or leave the screen, and text that is cut, spills or lies on other text."""
    width, height = ui.kiosk.size
    targets, words = ui.kiosk.targets(), [piece for piece in ui.pieces if isinstance(piece, Words) and piece.text]
    found = [f"{a.key} overlaps {b.key}" for a, b in combinations(targets, 2) if a.box.overlaps(b.box)]
    found += [f"{a.text!r} lies on {b.text!r}" for a, b in combinations(words, 2) if _ink(a).overlaps(_ink(b))]
    for piece in (*targets, *words):
        x, y, wide, high, _ = piece.box
        if x < -1 or y < -1 or x + wide > width + 1 or y + high > height + 1:
            found.append(f"{piece.key or piece.text!r} leaves the screen")
    for target in targets:
        if (side := min(target.box.width, target.box.height) / target.box.unit) < SMALLEST_TARGET:
            found.append(f"{target.key} is only {side:.0f} units")
    for piece in words:
        if piece.setting.cut:
            found.append(f"{piece.text!r} is cut")
        elif _ink(piece).height > piece.box.height + 2:
            found.append(f"{piece.text!r} spills")
    return found


def _ink(words):
    """The line box is a little taller than the letters."""
    lines, size = len(words.setting.lines), words.setting.size_px
    return Box.centred(words.box, words.box.width, (lines * LINE_HEIGHT - 0.2) * size)
