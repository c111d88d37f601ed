"""What every test shares: no display, a private home folder, and the optional picture sets."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

if sys.platform == "linux":  # Elsewhere, SDL has no OpenGL without a window.
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The folder of saves and settings, empty for each test."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CLAYMASTER_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    """The folder of labelled pictures, which is not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the optional pictures in ../shared/data are absent")
    return SHARED_DATA


def pytest_collection_modifyitems(items):
    """The browser's tests go first. They are one long file, which would keep one worker busy after the rest."""
    items.sort(key=lambda item: item.path.name != "test_in_a_browser.py")
