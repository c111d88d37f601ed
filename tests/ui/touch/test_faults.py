"""What the kiosk does after an unexpected error."""

import threading

import pytest

from tests.hardware.disks import full_disk
from tests.hardware.waiting import until
from tests.ui.touch.playing import begin
from tests.ui.touch.screens.set_up_table.host import Host


def fail(ui):
    ui.kiosk.tick(lambda: 1 / 0)


@pytest.mark.slow
def test_the_kiosk_says_that_no_step_is_lost_only_when_that_is_so(ui):
    begin(ui)
    fail(ui)
    assert "no step is lost" in ui.text

    ui.tap("ok")
    with full_disk():
        ui.tap("end")
        fail(ui)
        assert "some steps are not saved yet" in ui.text
        assert "no step is lost" not in ui.text


@pytest.mark.slow
def test_recovery_stops_the_thread_that_sets_the_table_up(home):
    def setting_up():
        return any(thread.name == "set-up" for thread in threading.enumerate())

    with Host(home) as host:
        host.until(lambda: "start" in host.keys)
        host.tap("start")
        assert setting_up()

        fail(host)
        assert until(lambda: not setting_up())
