"""Powers that change the clay, played with a camera that only notes what it is told."""

from contextlib import closing

import pytest

from hardware.sensors.interface import Enrolled, Sensors
from tests.rules.claydonia.playing import Creature, match
from tests.ui.inside import coordinator_of, resume_copy
from ui.controller.app import Controller
from ui.controller.following import portrait_of


class Noting(Sensors):
    def __init__(self):
        self.told = []

    def forget(self, figure):
        self.told.append(("forget", figure))

    def swap(self, a, b):
        self.told.append(("swap", a, b))


@pytest.fixture
def using(home):
    """Crab, enrolled as b1 beside Slug as b2, uses its power from the private panel."""
    with closing(Controller(home, Noting())) as controller:

        def use(power, how):
            begun = match(Creature("Crab", power), "Slug", secret_dice="app").store
            playing = coordinator_of(resume_copy(controller, begun))
            for figure in ("b1", "b2"):
                playing.following.enrolled(Enrolled(figure, figure.encode()))
            assert playing.answer("power/p1")
            assert playing.answer(f"use/b1/{power}/{how}")
            return playing

        yield use


def test_a_shape_shifters_name_leaves_the_old_model(using):
    playing = using("shape_shift", "shift")
    playing.throw([4, 4])
    playing.answer("done")
    assert playing.sensors.told == [("forget", "b1")]


def test_neither_half_of_a_divided_creature_inherits_its_name_by_guesswork(using):
    playing = using("divide_self", "split")
    playing.answer("looks/0")
    assert playing.sensors.told == [("forget", "b1")]


def test_the_camera_is_warned_of_creatures_changing_places(using):
    playing = using("change_places", "alone")
    playing.throw([4, 4])
    assert playing.sensors.told == [("swap", "b1", "b2")]


def test_portraits_go_with_traded_bodies_and_come_back_on_undo(using):
    playing = using("trade_bodies", "attack")
    playing.throw([4, 4])
    assert (portrait_of(playing.store, "p1"), portrait_of(playing.store, "p2"), playing.sensors.told) == (
        b"b2",
        b"b1",
        [],
    )

    playing.undo()
    assert portrait_of(playing.store, "p1") == b"b1"
