import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.tower.protocol import MAX_LINE_BYTES, Cocked, Drop, Hello, Lines, Roll, parse

PIECES = st.sampled_from(
    [
        b"ROLL",
        b"roll ",
        b"HELLO",
        b"DROP",
        b"d6",
        b"d",
        b" ",
        b",",
        b"3",
        b"17",
        b"0",
        b"-",
        b"\r",
        b"\n",
        b"\xff",
        b"\0",
    ]
)
NOISE = st.lists(PIECES | st.binary(max_size=6), max_size=30).map(b"".join)


def messages(*reads):
    """Each read is bytes, or the seconds until the next."""
    lines, now, found = Lines(opened=0.0), 1.0, []
    for read in reads:
        if isinstance(read, bytes):
            found += [line.message for line in lines.feed(read, now)]
        else:
            now += read
    return [message for message in found if message is not None]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"HELLO Tower of Zoe", Hello("Tower of Zoe")),
        (b"ROLL 17 d6 3 5", Roll((3, 5), 17, 6)),
        (b"  roll\t0  D20 17, 20 ", Roll((17, 20), 0, 20)),
        (b"3,5", Roll((3, 5))),
        (b"3 5", Roll((3, 5))),
        (b"3, 5,", Roll((3, 5))),
        (b"6", Roll((6,))),
        (b"drop", Drop()),
        (b"Cocked", Cocked()),
    ],
)
def test_each_line_of_the_protocol(line, message):
    assert parse(line) == message


@pytest.mark.parametrize(
    "line",
    [
        *(b"HELLO", b"ROLL 17 d6", b"ROLL d6 3 5", b"ROLL 17 d6 3 7", b"ROLL 17 d6 0", b"ROLL 1 d0 1", b"OK 17"),
        *(b"WANT 2d6", b"3,,5", b"-3", b"3.5", b"3 5 x", b"115200", b"\xff3 5", "٣".encode(), b"DROPPED", b"rst:0x1"),
    ],
)
def test_anything_else_is_nothing(line):
    assert parse(line) is None


def test_any_line_ending_will_do():
    assert messages(b"1\r2\n3\r\n4\r", b"\n") == [Roll((face,)) for face in (1, 2, 3, 4)]


def test_half_a_line_waits_for_the_rest():
    assert messages(b"ROLL 4 d20 1", 1.5) == []
    assert messages(b"ROLL 4 d20 1", 1.5, b"7\r\n") == [Roll((17,), 4, 20)]


def test_half_a_line_that_was_abandoned_spoils_nothing():
    assert messages(b"ROLL 4 d6 3", 10, b"ROLL 5 d6 2\n") == [Roll((2,), 5, 6)]
    assert messages(b"ROLL 4 d6 3", 10, b" 5\n", b"2 2\n") == [Roll((2, 2))]


def test_the_tail_of_a_line_that_was_under_way_when_the_port_opened_is_not_bare_faces():
    assert messages(-0.99, b"3 5\n4 4\n") == [Roll((4, 4))]


@pytest.mark.parametrize(
    ("noise", "gap_s"), [(b"\x00rl\x9c\x9e|\x8cl\xe0|\x03", 0.2), (b"\xe07", 9), (b"\xff" * 900, 1), (b"ready", 4)]
)
def test_boot_noise_with_no_line_end_costs_no_throw(noise, gap_s):
    assert messages(-0.99, noise, gap_s, b"3,5\r\n") == [Roll((3, 5))]


def test_a_word_is_heard_right_behind_boot_noise_but_bare_faces_are_not():
    assert messages(b"\xe0l|HELLO mine\n\x9cDROP\n\x9c3 5\n") == [Hello("mine"), Drop()]


@pytest.mark.parametrize("head", [b"RO\xffL 4 d6 3", b"Volts: ", b"3,"])
def test_a_number_that_may_end_an_earlier_line_is_not_a_face(head):
    assert messages(head, 5, b"5\n") == []


def test_an_endless_line_is_dropped_whole_tail_and_all():
    assert messages(*[b"1 " * MAX_LINE_BYTES] * 50, b"3 5\n", b"DROP\n") == [Drop()]


@pytest.mark.slow
@settings(max_examples=300)
@given(NOISE, st.lists(st.integers(0, 100), max_size=5))
def test_fuzz_how_the_bytes_are_cut_up_makes_no_difference(noise, cuts):
    edges = [0, *sorted(cuts), len(noise) + 100]
    pieces = [noise[start:stop] for start, stop in pairwise(edges)]
    assert messages(*pieces, b"\nROLL 1 d6 2\n") == [*messages(noise + b"\n"), Roll((2,), 1, 6)]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.integers(0, 13), st.integers(0, 2), NOISE)
def test_fuzz_a_garbled_roll_never_yields_a_face_that_was_not_sent_or_cannot_be(at, lost, noise):
    sent = b"ROLL 17 d6 3 5"[:at] + noise[:3] + b"ROLL 17 d6 3 5"[at + lost :]
    roll = parse(sent)
    if isinstance(roll, Roll):
        assert list(roll.faces) == [int(number) for number in re.findall(rb"[0-9]+", sent)[2:]]
        assert all(1 <= face <= roll.sides for face in roll.faces)
    else:
        assert roll is None
