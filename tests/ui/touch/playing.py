"""Stretches of a Claydonia match on the kiosk."""

from contextlib import contextmanager

from hardware.simulated.table import open_demo
from tests.ui.touch.driver import Driver
from ui.touch.kiosk import SURPRISE_S

TEN = ("Crab", "Slug", "Twins", "Bat", "Wobble", "Sir Squish", "Noodle", "Pudding", "Gloop", "Tentaclaus")
HARMLESS = "speed"


def create(ui, name, *build, power=HARMLESS):
    """Add a creature by taps. `build` are further taps in the build menu."""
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


def begin(ui, *names, powers=(), build=(), seed=1):
    """A match at its first turn, set up behind the screen's back. `powers` and `build` go to the first seats."""
    ui.kiosk.play(lambda: ui.controller.new_match(seed=seed))
    for place, name in enumerate(names or TEN[:2]):
        answer(ui, "add", "name", name, *(build[place] if place < len(build) else ()), "done")
        if ui.purpose == "pick_power":
            answer(ui, powers[place] if place < len(powers) else HARMLESS)
        while ui.purpose != "roster":
            answer(ui, ui.match.prompt.offered[0].id)
    answer(ui, "start")
    while ui.purpose in ("first", "direction"):
        answer(ui, ui.match.prompt.offered[0].id)
    ui.frame()
    ui.wait(2 * SURPRISE_S)  # The questions changed with no tap.
    ui.taps = 0


def answer(ui, *values):
    for value in values:
        assert ui.match.answer(value), ui.match.refusal


def seats(ui):
    return ui.match.referee.view().seats


def seat(ui, name):
    return next(seat for seat in seats(ui) if seat.name == name)


def body(ui, name):
    return seat(ui, name).creatures[0]


def card(ui, name):
    """The key of a creature's seat."""
    return f"seat/{body(ui, name).id}"


def open_power(ui, name):
    """By holding its Power button, or out of turn its tile among the Others."""
    key = f"power/{seat(ui, name).id}"
    while "moment" in ui.keys:
        ui.wait(ui.kiosk.top.seconds)
    if key not in ui.keys:
        ui.tap(*["more"] * ("more" in ui.keys), "others")
    ui.hold(key)


def hit_points(ui, name):
    own = ui.match.referee.view(seat(ui, name).id).seats
    return sum(creature.hit_points for each in own if each.name == name for creature in each.creatures)


def weaken(ui, name, to):
    assert ui.match.fix(f"hurt/{body(ui, name).id}", hit_points(ui, name) - to)
    ui.frame()


def rolls(ui):
    return [entry for entry in ui.match.referee.log() if entry.faces]


def story(ui):
    return " ".join(event.text for entry in ui.match.referee.log() for event in entry.events)


@contextmanager
def demo_table(home, guided=False):
    rig, table = open_demo(home, seed=3)
    with Driver(home, rig, table, guided=guided) as ui:
        ui.until(lambda: rig.status.measures)
        yield ui, table


def enrol(ui, table):
    """Say whose each creature is, by a tap on the clay and then, unless it is the last, on the name."""
    ui.until(lambda: "skip" in ui.keys)
    figures = ui.match.following.unenrolled
    for figure, creature in zip(figures, table.creatures[-len(figures) :], strict=True):
        ui.tap_picture(table.drawn.pixel_on(creature))
        if figure is not figures[-1]:
            ui.tap(f"whose/{figure.id}")
        ui.until(lambda: "Looking…" not in ui.text)
        assert figure not in ui.match.following.unenrolled
    ui.until(lambda: ui.sensors.status.measures)


def throw(ui, table, *faces):
    """Throw these faces on the drawn table, and wait until the camera has answered."""
    serial = ui.match.referee.question.serial
    table.throw(len(faces), faces=faces)
    ui.until(lambda: ui.match.referee.question is None or ui.match.referee.question.serial != serial)
