import pytest

from hardware.sensors.interface import DiceWanted
from hardware.tower.conversation import Conversation
from hardware.tower.protocol import Lines


class Host:
    """A conversation with a made-up clock, in which every throw that answers a roll opens the next one."""

    def __init__(self, roll_open=True):
        self.talk, self.lines, self.now, self.counted = Conversation(), Lines(0.0), 1.0, []
        self.talk.begin(self.now)
        if roll_open:
            self.open()

    def open(self):
        self.talk.want(DiceWanted(len(self.counted), 2, 6), self.now)

    def gets(self, data, after_s=2.0):
        self.now += after_s
        for report in self.talk.hear(self.lines.feed(data, self.now), self.now):
            if report.wanted is not None and report.wanted.serial == len(self.counted):
                self.counted.append(report.message.faces)
                self.open()
        return self.talk.say(self.now)


def test_the_host_greets_until_it_is_answered_and_then_tells_of_the_open_roll_again():
    host = Host()
    assert [host.gets(b""), host.gets(b"boot\n")] == [b"HELLO\nWANT 2d6\n", b"HELLO\n"]
    assert [host.gets(b"HELLO mine\n"), host.gets(b"", 1)] == [b"WANT 2d6\n", b""]
    assert host.talk.name == "mine"


def test_a_repeated_number_counts_once_but_is_acknowledged_each_time():
    host = Host()
    replies = [host.gets(line) for line in (b"ROLL 17 d6 3 5\n", b"ROLL 18 d6 3 5\n", b"ROLL 17 d6 3 5\n")]
    assert host.counted == [(3, 5), (3, 5)]
    assert replies == [b"OK 17\nWANT 2d6\n", b"OK 18\nWANT 2d6\n", b"OK 17\n"]


def test_hello_starts_the_numbers_afresh():
    host = Host()
    for line in (b"ROLL 1 d6 3 5\n", b"HELLO again\n", b"ROLL 1 d6 3 5\n"):
        host.gets(line)
    assert len(host.counted) == 2


def test_a_throw_sent_again_after_a_loose_cable_counts_once():
    host = Host()
    host.gets(b"ROLL 9 d6 3 5\n")
    host.talk.begin(host.now)
    host.gets(b"ROLL 9 d6 3 5\n")
    assert len(host.counted) == 1


def test_a_throw_made_with_no_roll_open_never_answers_a_later_one():
    host = Host(roll_open=False)
    host.gets(b"ROLL 1 d6 6 6\nROLL 2 d6 5")
    host.now += 0.1
    host.open()
    host.gets(b" 5\n", 0.1)
    host.gets(b"ROLL 1 d6 6 6\n")
    assert host.counted == []


def test_the_same_bare_faces_are_two_throws_unless_they_come_faster_than_a_hand():
    host = Host()
    for after_s in (1, 0.05, 0.9, 0.9, 0.9, 0.9):
        host.gets(b"3,5\n", after_s)
    assert len(host.counted) == 5


def test_of_a_sketch_that_prints_its_faces_over_and_over_only_changes_count():
    host = Host(roll_open=False)
    for _ in range(5):
        host.gets(b"1,1\n", 1.0)
    host.open()
    for line in [b"1,1\n"] * 3 + [b"2,6\n"] * 4:
        host.gets(line, 1.0)
    assert host.counted == [(2, 6)]


def test_a_flood_of_throws_counts_for_nothing_and_the_tower_is_heard_again_after_it():
    host = Host()
    host.gets(b"".join(b"ROLL %d d6 1 2\n" % number for number in range(300)))
    for number in range(300, 400):
        host.gets(b"ROLL %d d6 1 2\n" % number, 0.1)
    assert host.talk.flooded(host.now)
    host.gets(b"ROLL 400 d6 4 4\n")
    assert host.counted == [(4, 4)]


@pytest.mark.slow
def test_a_throw_gets_through_any_amount_of_noise_and_repeats():
    host = Host()
    host.gets(b"debug: adc=512\n" * 5000 + b"ROLL 1 d6 4 4\n" * 5000)
    assert host.counted == [(4, 4)]


def test_throws_that_were_waiting_ahead_of_the_first_greeting_do_not_count():
    host = Host()
    host.gets(b"DROP\n3,5\nHELLO mine\n")
    host.gets(b"2,2\n", 1)
    assert host.counted == [(2, 2)]


def test_a_throw_in_the_backlog_is_acknowledged_and_its_repeat_does_not_count():
    host = Host()
    host.talk.begin(host.now, host.lines.feed(b"ROLL 7 d6 3 5\n", host.now))
    assert host.gets(b"ROLL 7 d6 3 5\n").startswith(b"OK 7\n")
    assert host.counted == []


def idle(host, seconds, reply=b""):
    """Whether the tower is thought silent after this long, if it gives `reply` to each greeting."""
    for _ in range(seconds * 10):
        if b"HELLO" in host.gets(b"", 0.1):
            host.gets(reply, 0.01)
    return host.talk.heartbeat.silent(host.now)


def test_a_tower_that_stops_answering_is_silent_until_it_answers_even_on_a_new_connection():
    host = Host()
    assert [idle(host, 30, b"HELLO mine\n"), idle(host, 7)] == [False, True]
    host.talk.begin(host.now)
    assert [idle(host, 1), idle(host, 1, b"HELLO mine\n")] == [True, False]


def test_a_sketch_that_never_greets_or_greets_only_at_power_up_is_not_expected_to():
    host = Host()
    assert not idle(host, 30)
    host.gets(b"HELLO mine\n")
    idle(host, 30)
    host.gets(b"3,5\n")
    assert (idle(host, 30), host.counted) == (False, [(3, 5)])


@pytest.mark.parametrize(
    ("lines", "counted"),
    [([b"1 d6 3", b"2 d6 4", b"1 d6 3"], [3, 4]), ([b"1 d6 3", b"1 d6 4", b"1 d6 4"], [3, 4, 4])],
    ids=["numbers go on", "numbers start afresh"],
)
def test_pings_neither_double_a_throw_nor_lose_one(lines, counted):
    host = Host()
    for line in lines:
        idle(host, 5, b"HELLO mine\n")
        host.gets(b"ROLL %s\n" % line, 0.1)
    assert host.counted == [(face,) for face in counted]
