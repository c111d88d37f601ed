"""What is wrong with the layout of the screen that is up."""

from itertools import combinations

from tests.ui.touch.driver import SIZES
from ui.art import theme
from ui.art.lettering import LINE_HEIGHT
from ui.touch.widgets.basics import Label
from ui.touch.widgets.layout import Box

# The dice of one roll open the same sheet, so a tap on the wrong one does no harm.
# Street Fighter's board is one target, whose hexes lie well inside it.
_DICE = ("die/",)
_KEYS = ("pair/", "key/")
_HALVES_GAP = 4


def faults_on(ui, stops):
    """The `problems` at each stop of a tour, and how many stops it had. Each is seen upright, and at one wide size."""
    found, count = [], 0
    for count, stop in enumerate(stops, 1):
        for size in (SIZES[3], SIZES[count % 3]):
            ui.resize(size)
            found += [f"{stop} at {size}: {problem}" for problem in problems(ui)]
    return found, count


def problems(ui):
    """Targets that are small, crowded or off the screen, and text that is cut, spills or lies on other text."""
    width, height = ui.kiosk.size
    targets, words = (
        ui.kiosk.targets(),
        [element for element in ui.elements if isinstance(element, Label) and element.text],
    )
    halves = _halves(ui)
    found = [
        f"{a.key} is only {gap:.0f} units from {b.key}"
        for a, b in combinations(targets, 2)
        if (gap := _gap(a.box, b.box)) < _least_gap(a.key, b.key, halves) - 0.5
    ]
    found += [f"{a.text!r} lies on {b.text!r}" for a, b in combinations(words, 2) if _ink(a).overlaps(_ink(b))]
    for element in (*targets, *words):
        x, y, wide, high, _ = element.box
        if x < -1 or y < -1 or x + wide > width + 1 or y + high > height + 1:
            found.append(f"{element.key or element.text!r} leaves the screen")
    for target in targets:
        least = 68 if target.key in halves and ui.kiosk.upright else theme.TARGET - 0.5
        if (side := min(target.box.width, target.box.height) / target.box.unit) < least:
            found.append(f"{target.key} is only {side:.0f} units")
    for element in words:
        if element.setting.cut:
            found.append(f"{element.text!r} is cut")
        elif _ink(element).height > element.box.height + 2:
            found.append(f"{element.text!r} spills")
    return found


def _gap(a, b):
    across = max(a.x, b.x) - min(a.x + a.width, b.x + b.width)
    down = max(a.y, b.y) - min(a.y + a.height, b.y + b.height)
    return max(across, down) / a.unit


def _halves(ui):
    """The cards of creatures that share a seat."""
    seats = getattr(getattr(ui.kiosk.top, "view", None), "seats", ())
    divided = (seat.creatures for seat in seats if len(getattr(seat, "creatures", ())) > 1)
    return {f"seat/{half.id}" for halves in divided for half in halves}


def _least_gap(a, b, halves):
    keys = {a, b}
    if "board" in keys or all(key.startswith(_DICE) for key in keys):
        return 0
    if keys <= halves:
        return _HALVES_GAP
    return theme.KEY_GAP if all(key.startswith(_KEYS) for key in keys) else theme.GAP


def _ink(words):
    """The line box is a little taller than the letters."""
    lines, size = len(words.setting.lines), words.setting.size_px
    return Box.centred(words.box, words.box.width, (lines * LINE_HEIGHT - 0.2) * size)
