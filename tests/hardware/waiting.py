"""Waiting for a device's thread: the deadline is there to end a broken test, not to time a working one."""

import time

from hardware.sensors.interface import Enrolled, Surveyed, Thrown

DEADLINE_S = 60


def until(condition):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + DEADLINE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


class Inbox:
    """What a rig has sent, kept until a test asks for that kind of reading."""

    def __init__(self, rig):
        self.rig, self.readings = rig, []

    def all(self, kind):
        self.readings += self.rig.take()
        return [reading for reading in self.readings if isinstance(reading, kind)]

    def next(self, kind, **fields):
        def fitting():
            return [each for each in self.all(kind) if all(getattr(each, name) == fields[name] for name in fields)]

        reading = until(fitting)[0]
        self.readings = [each for each in self.readings if each is not reading]
        return reading

    # On a busy machine the rig's own patience can run out, so these ask again as a player would.

    def landed(self):
        """The next throw with dice in it."""
        return until(lambda: thrown if (thrown := self.next(Thrown)).dice else None)

    def surveyed(self, serial):
        def answer():
            self.rig.survey(serial)
            found = self.next(Surveyed, serial=serial)
            return None if found.survey.error else found

        return until(answer)

    def enrolled(self, figure, pixel):
        def answer():
            self.rig.enrol(figure, *pixel)
            return self.next(Enrolled, figure=figure).portrait

        return until(answer)


def faces(thrown):
    return sorted(die.value for die in thrown.dice)
