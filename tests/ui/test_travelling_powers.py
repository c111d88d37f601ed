"""Powers that move the clay, measured by the real tracker from the pixels of a drawn table."""

import math
from contextlib import closing

import pytest

from hardware.sensors.interface import Enrolled, Sensors, Surveyed
from hardware.sensors.status import Status
from tests.hardware.tables import CRAB, SLUG, calibration, drawn
from tests.rules.claydonia.playing import Creature, match
from tests.ui.inside import coordinator_of, resume_copy, sensors_of
from tests.vision.figures.mat import beside
from ui.controller.app import Controller
from vision.figures.tracker import Tracker

pytestmark = pytest.mark.slow


class Overhead(Sensors):
    """A rig without threads. `clay` is what stands on the table, by the name that each creature was enrolled under."""

    status = Status("ready", measures=True)

    def __init__(self):
        self.clay, self.inbox, self.tracker = {}, [], Tracker(calibration(), drawn().empty())
        self.swap, self.forget = self.tracker.swap, self.tracker.forget

    def recall(self, memory):
        self.memory = memory
        self.tracker.recall(memory.data)

    def take(self):
        readings, self.inbox = self.inbox, []
        return readings

    def survey(self, serial=None):
        survey = self.tracker.survey(drawn().picture([*self.clay.values()]))
        self.memory.data = self.tracker.memory()
        self.inbox.append(Surveyed(serial, survey, self.memory))


class Game:
    """Crab is b1, and Slug b2."""

    def __init__(self, controller, crab, **clay):
        begun, self.camera = match(crab, "Slug").store, sensors_of(controller)
        self.match = coordinator_of(resume_copy(controller, begun))
        for name, creature in clay.items():
            picture, pixel = drawn().picture([*clay.values()]), drawn().pixel_on(creature)
            portrait = self.camera.tracker.enrol(name, picture, *pixel, creature.height_mm)
            self.match.following.enrolled(Enrolled(name, portrait))
        self.move(**clay)

    def move(self, **clay):
        self.camera.clay |= clay
        self.camera.survey()
        self.answer()

    def answer(self, *answers):
        for answer in answers:
            assert self.match.answer(answer), self.match.refusal
            self.answer()
        while self.match.poll():
            pass

    def measured(self, purpose):
        """The camera's answer to the last question of this purpose."""
        steps = self.match.store.read(0, self.match.store.count())
        step = [step for step in steps if step["key"].startswith(f"{purpose}/")][-1]
        assert step["source"] == "camera"
        return step["value"]

    def stands_on(self, name):
        """Which element of clay the camera now calls by this name."""
        place = self.match.following.tracks.place(name)
        return min(self.camera.clay, key=lambda element: math.dist(place, self.camera.clay[element].centre_mm))


@pytest.fixture
def controller(home):
    with closing(Controller(home, Overhead())) as controller:
        yield controller


def handspans(start, end):
    return pytest.approx(math.dist(start.centre_mm, end.centre_mm) / 200, abs=0.05)


def test_a_swoop_is_measured_to_its_target_and_on_out_of_reach(controller):
    game = Game(controller, Creature("Crab", "flight", wings=1), b1=CRAB, b2=SLUG)
    near, far = beside(CRAB, SLUG, 10, 180), CRAB.at(-150, 60)
    game.answer("power/p1", "use/b1/flight/swoop")
    game.move(b1=near)
    assert game.measured("fly") == handspans(CRAB, near)

    game.answer([4, 4], [1], "stop")
    assert game.match.measure.doubt == "It has not moved yet."
    game.move(b1=far)
    assert game.measured("fly") == handspans(near, far)
    assert game.measured("gap") == pytest.approx(far.gap_mm(SLUG) / 20, abs=0.5)
    assert game.match.prompt.key == "turn/p1"


def test_a_teleport_costs_no_walk_and_a_failed_one_is_measured(controller):
    game, there = Game(controller, Creature("Crab", "teleport"), b1=CRAB, b2=SLUG), CRAB.at(-40, 90)
    game.answer("power/p1", "use/b1/teleport/go", [4, 4])
    game.move(b1=there)
    game.answer("use/b1/teleport/go", [1, 2])
    game.move(b1=CRAB.at(-200, -40))
    assert game.measured("teleport") == handspans(there, CRAB.at(-200, -40))
    assert game.match.referee.view().figures[0].handspans_left == 3


@pytest.mark.parametrize(("gap_mm", "counters"), [(6, True), (90, False)])
def test_a_dropped_creature_counters_only_if_it_is_measured_within_reach(controller, gap_mm, counters):
    game = Game(controller, Creature("Crab", "drop"), b1=CRAB, b2=beside(SLUG, CRAB, 6))
    game.answer("power/p1", "use/b1/drop/attack", [4, 4])
    game.move(b2=beside(SLUG, CRAB, gap_mm, 20))
    game.answer("looks/0", [1, 1])
    assert game.measured("gap") == pytest.approx(gap_mm / 20, abs=0.5)
    assert any(option.id.startswith("counter/") for option in game.match.prompt.offered) == counters


@pytest.mark.parametrize("taken_back_by", ["undo", "correction"])
def test_twins_keep_their_names_when_change_places_is_taken_back(controller, taken_back_by):
    twin = CRAB.at(120, 20)
    game = Game(controller, Creature("Crab", "change_places"), b1=CRAB, b2=twin)
    game.answer("power/p1", "use/b1/change_places/alone", [4, 4])
    assert game.match.undo() if taken_back_by == "undo" else game.match.correct(game.match.referee.steps - 1, [1, 2])
    game.move(b1=CRAB.at(-112, 4, 12), b2=twin.at(128, 16, -12))
    assert (game.stands_on("b1"), game.stands_on("b2")) == ("b1", "b2")
