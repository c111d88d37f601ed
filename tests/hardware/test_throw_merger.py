from dataclasses import replace

import pytest

from hardware.sensors.interface import DiceWanted, Thrown
from hardware.sensors.throw_merger import ThrowMerger
from hardware.tower.conversation import Report
from hardware.tower.protocol import Cocked, Drop, Roll
from tests.hardware.waiting import faces
from vision.dice.reading import Die


class Table:
    """Keeps the books as the coordinator does: a sure throw for the open roll answers it, and the next roll opens."""

    def __init__(self):
        self.serial, self.counted, self.doubts, self.notices = 1, [], 0, []
        self.merger = ThrowMerger(self._deliver, self.notices.append)

    def _deliver(self, thrown):
        if thrown.serial != self.serial:
            return
        if thrown.dice and not any(die.doubt for die in thrown.dice):
            self.counted.append((thrown.source, *faces(thrown)))
            self.serial += 1
        else:
            self.doubts += 1

    def tower(self, at, message, roll_open=True):
        self.merger.tower(Report(message, DiceWanted(self.serial, 2, 6) if roll_open else None, at))

    def camera(self, at, *values, doubt=None):
        dice = tuple(replace(Die(value, 0.9, (0, 0, 9, 9)), doubt=doubt) for value in values)
        self.merger.camera(Thrown(self.serial, "camera", dice), at - 0.8, at)


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize(("later_s", "seen"), [(0.2, (3, 5)), (1.5, (3, 6)), (6, (5, 3))])
def test_the_camera_does_not_count_a_throw_that_the_tower_told(table, later_s, seen):
    table.tower(10, Roll((3, 5)))
    table.camera(10 + later_s, *seen)
    assert table.counted == [("tower", 3, 5)]


@pytest.mark.parametrize("later_s", [0.1, 6])
def test_the_tower_does_not_count_a_throw_that_the_camera_saw(table, later_s):
    table.camera(10, 3, 5)
    table.tower(10 + later_s, Roll((5, 3)))
    assert (table.counted, table.notices) == ([("camera", 3, 5)], [])


def test_a_tower_that_contradicts_a_counted_roll_is_not_passed_over_in_silence(table):
    table.camera(10, 3, 5)
    table.tower(11, Roll((3, 6)))
    assert table.counted == [("camera", 3, 5)]
    assert table.notices == ["The camera read 3 5 but the tower then read 3 6; check that roll."]


def test_the_tower_settles_what_the_camera_doubted_unless_a_hand_did(table):
    table.camera(10, 3, 5, doubt="unclear")
    table.tower(11, Roll((3, 6)))
    table.camera(20, 1, 1, doubt="unclear")
    table.serial += 1
    table.tower(21, Roll((1, 2)))
    assert table.counted == [("tower", 3, 6)]


def test_throws_on_the_mat_and_through_the_tower_can_alternate(table):
    table.tower(10, Roll((3, 5)))
    table.camera(11, 3, 5)
    table.camera(14, 2, 2)
    table.tower(17, Roll((6, 1)))
    table.tower(19, Roll((6, 1)))
    assert table.counted == [("tower", 3, 5), ("camera", 2, 2), ("tower", 1, 6), ("tower", 1, 6)]


def test_the_camera_does_not_overrule_cocked(table):
    table.tower(10, Cocked())
    table.camera(11, 3, 5)
    assert (table.counted, table.doubts) == ([], 1)


@pytest.mark.parametrize("roll", [Roll((3, 7)), Roll((3, 4), 1, 20)])
def test_faces_of_another_die_change_nothing_and_leave_the_throw_to_the_camera(table, roll):
    table.tower(10, roll)
    table.camera(11, 3, 1)
    assert (table.counted, table.doubts) == ([("camera", 1, 3)], 0)


def test_dice_that_dropped_before_the_roll_opened_do_not_answer_it(table):
    table.tower(10, Drop(), roll_open=False)
    table.camera(11, 6, 6)
    table.tower(13, Drop())
    table.camera(14, 1, 2)
    table.merger.wait(30, camera_reads=True)
    assert (table.counted, table.doubts) == ([("camera", 1, 2)], 0)


@pytest.mark.parametrize("camera_reads", [True, False])
def test_dice_that_dropped_and_were_never_seen_ask_for_another_throw(table, camera_reads):
    table.tower(10, Drop())
    for now in (11, 15, 16):
        table.merger.wait(now, camera_reads=camera_reads)
        assert table.doubts == (camera_reads and now > 11)
