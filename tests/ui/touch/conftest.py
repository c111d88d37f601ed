import pytest

from tests.ui.touch.driver import Driver


@pytest.fixture
def ui(home):
    """The kiosk at its home screen, with no devices."""
    with Driver(home) as driver:
        yield driver
