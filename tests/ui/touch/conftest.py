import pytest

from tests.ui.touch.driver import Driver
from tests.ui.touch.tray import Tray


@pytest.fixture
def ui(home):
    """The kiosk at its home screen, with no devices."""
    with Driver(home) as driver:
        yield driver


@pytest.fixture
def table(home):
    """The same with something that reads dice: see `tray.play`."""
    with Driver(home, Tray()) as driver:
        yield driver
