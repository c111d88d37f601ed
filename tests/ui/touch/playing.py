"""Stretches of a Claydonia match, played by taps."""

from contextlib import contextmanager

from hardware.simulated.table import open_demo
from tests.ui.touch.driver import Driver


def create(ui, name, *build, power="regeneration"):
    """Add a creature from the roster. `build` are further taps in the build menu."""
    ui.tap("add", "name")
    ui.type(f"{name}\n")
    ui.tap(*build, "done")
    if ui.purpose == "pick_power":
        ui.tap("uncover")
        ui.seek(power)
        ui.tap(next(key for key in ui.keys if key.startswith("keep")))


def start(ui):
    """The first seat goes first."""
    ui.tap("start", "first/")
    if ui.purpose == "direction":
        ui.tap("clockwise")


def begin(ui, *names, power="speed"):
    ui.tap("new")
    for name in names or ("Crab", "Slug"):
        create(ui, name, power=power)
    start(ui)


def seat(ui, name):
    return next(seat for seat in ui.match.referee.view().seats if seat.name == name)


def body(ui, name):
    return seat(ui, name).creatures[0]


def hit_points(ui, name):
    own = ui.match.referee.view(seat(ui, name).id).seats
    return sum(creature.hit_points for each in own if each.name == name for creature in each.creatures)


def rolls(ui):
    return [entry for entry in ui.match.referee.log() if entry.faces]


@contextmanager
def at_the_demo_table(home, *names):
    """A match on the drawn table, each creature enrolled by a tap on it and a height."""
    rig, table = open_demo(home, seed=3)
    with Driver(home, rig, table) as ui:
        ui.until(lambda: rig.status.measures)
        for x in (700, 1200):
            table.add((x, 540))
        begin(ui, *names)
        for creature in table.creatures:
            enrol(ui, table.drawn.pixel_on(creature), round(creature.height_mm / 20))
        yield ui, table


def enrol(ui, pixel, fingers):
    ui.until(lambda: "Which is" in ui.text)
    asked = ui.text.split(" | ")[1]
    ui.tap_picture(pixel)
    ui.tap(f"height/{min(max(fingers, 1), 6)}")
    ui.until(lambda: "Looking…" not in ui.text)
    assert asked not in ui.text


def throw(ui, table, *faces):
    """Throw these faces on the drawn table, and wait until the camera has answered."""
    serial = ui.match.referee.question.serial
    table.throw(len(faces), faces=faces)
    ui.until(lambda: ui.match.referee.question is None or ui.match.referee.question.serial != serial)
