"""A stand-in for the camera's dice reading, for tests that are about the screen and not about pictures."""

from hardware.sensors.interface import Sensors, Thrown
from hardware.sensors.status import Status
from tests.ui.touch.playing import card, open_power
from vision.dice.reading import Die


class Tray(Sensors):
    def __init__(self):
        self.wanted, self.arrived = None, []
        self.now = Status(tower="ready", reads_dice=True)

    @property
    def status(self):
        return self.now

    def want(self, wanted):
        self.wanted = wanted

    def take(self):
        arrived, self.arrived = self.arrived, []
        return arrived

    def throw(self, *dice, picture=b""):
        """Each die is a face, or a `Die` for a doubtful one."""
        assert self.wanted is not None, "no roll is open"
        seen = tuple(die if isinstance(die, Die) else Die(die, 1.0, (0, 0, 20, 20)) for die in dice)
        self.arrived.append(Thrown(self.wanted.serial, "camera", seen, picture))


def play(ui, script):
    """Steps parted by commas, and how many taps they took.

    Digits are a throw into the tray, `@Slug` taps that seat, `!Crab` opens its power panel, and anything else a target.
    """
    before = ui.taps
    for step in (step.strip() for step in script.split(",")):
        if step.isdigit():
            ui.sensors.throw(*map(int, step))
            ui.frame()
            assert ui.match.doubt is None, f"{step} at: {ui.text}"
        elif step.startswith("@"):
            ui.tap(card(ui, step[1:]))
        elif step.startswith("!"):
            open_power(ui, step[1:])
        else:
            ui.tap(step)
        assert ui.match.refusal is None, f"{step}: {ui.match.refusal}"
    return ui.taps - before
