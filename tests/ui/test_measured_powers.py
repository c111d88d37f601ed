"""Powers whose dice depend on a distance, measured from the pixels of the demo's drawn table."""

import math
from contextlib import closing

import pytest

from hardware.simulated.table import open_demo
from tests.hardware.waiting import until
from tests.rules.claydonia.playing import Creature, match
from tests.ui.inside import coordinator_of, resume_copy
from ui.controller.app import Controller
from ui.controller.measures import MEASURING


@pytest.mark.slow
def test_the_camera_measures_a_charge_and_suggests_the_length_of_a_bowl(home):
    rig, table = open_demo(home, seed=3)
    with closing(Controller(home, rig)) as controller:
        begun = match(Creature("Crab", "charge", limbs=("small horn",)), Creature("Slug", "bowl")).store
        playing = coordinator_of(resume_copy(controller, begun))

        def wait_for(condition):
            until(lambda: (playing.poll(), condition())[1])

        def move_crab(to):
            start = table.creatures[0].centre_mm
            table.move(table.drawn.pixel_on(table.creatures[0]), to)
            return math.dist(start, table.creatures[0].centre_mm) / 200

        def reach_the_roll():
            wait_for(lambda: playing.measure is not MEASURING)
            if playing.prompt.purpose == "reach":  # Too close to call, so a thumb decides.
                assert playing.answer(0)

        taps = {"b1": table.add((500, 400)), "b2": table.add((1400, 500))}
        wait_for(lambda: rig.status.measures)
        for figure, pixel in taps.items():
            playing.enrol(figure, *pixel)
        wait_for(lambda: not playing.following.unenrolled)

        assert all(map(playing.answer, ("power/p1", "use/b1/charge/attack")))
        run = move_crab(taps["b2"])
        wait_for(lambda: playing.prompt.purpose != "charge")
        reach_the_roll()
        assert playing.throw([4, 5])
        assert playing.prompt.dice.count == 2 + int(run) > 2

        assert playing.throw([1] * playing.prompt.dice.count)
        assert all(map(playing.answer, ("end", "power/p2", "use/b2/bowl/attack")))
        reach_the_roll()
        assert playing.throw([4, 5])
        rolled = move_crab((400, 800))
        assert playing.answer("looks/0")
        wait_for(lambda: playing.measure.value is not None)
        assert (playing.prompt.purpose, playing.measure.value) == ("bowl", pytest.approx(rolled, abs=0.05))
