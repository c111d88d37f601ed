import pytest

from rules.log import Entry
from ui.controller.narration import roll_line


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("camera", "Stomp: 4 4 2, read by the camera"),
        ("total", "Stomp: 3d6 = 10, entered"),
        ("tally", "Stomp: 3d6, en"),
    ],
)
def test_only_faces_that_were_thrown_are_told_as_faces(source, line):
    assert roll_line(Entry(1, (), "Stomp", source=source, faces=(4, 4, 2))).startswith(line)
