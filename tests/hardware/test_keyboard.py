import io

import pytest

from hardware.sensors.keyboard import Keyboard, LineTooLong


def test_lines_arrive_whole_whatever_their_endings():
    keyboard = Keyboard(io.BytesIO(b"\xef\xbb\xbfone\r\n\ntw\xff\nlast"))
    assert [keyboard.line(10) for _ in range(4)] == ["one", "", "twÿ", "last"]
    with pytest.raises(EOFError):
        keyboard.line(10)


def test_an_endless_line_is_dropped_and_the_next_is_read():
    keyboard = Keyboard(io.BytesIO(b"x" * 1_000_000 + b"\nnext\n"))
    with pytest.raises(LineTooLong):
        keyboard.line(10)
    assert keyboard.line(10) == "next"
