import subprocess
import sys
from pathlib import Path

import pytest

from ui.touch.sdl import Area
from ui.touch.window import fitted


@pytest.mark.parametrize(
    ("room", "place"),
    [
        (Area(0, 30, 1920, 1010), Area(320, 135, 1280, 800)),
        (Area(8, 31, 1350, 689), Area(43, 31, 1280, 689)),
        (Area(0, 66, 800, 414), Area(0, 66, 800, 414)),
        (Area(1920, 0, 720, 1280), Area(1920, 0, 720, 1280)),
    ],
    ids=["1080p", "1366x768 with a task bar", "Pi display", "upright, second display"],
)
def test_the_window_fits_the_display(room, place):
    assert fitted((1280, 800), room) == place


@pytest.mark.slow
def test_a_turned_window_on_a_dense_display_is_drawn_whole_and_touched_in_the_right_place():
    done = subprocess.run([sys.executable, "-m", "tests.window"], cwd=Path(__file__).parents[3], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
