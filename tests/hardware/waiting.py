"""Waiting for a device's thread: the deadline is there to end a broken test, not to time a working one."""

import time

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


def faces(thrown):
    return sorted(die.value for die in thrown.dice)
