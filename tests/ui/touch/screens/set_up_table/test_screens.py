"""Setting the table up by tapping the real window, with a drawn table before the camera."""

from dataclasses import replace

import pytest

from calibration.units import Hand
from hardware.camera.sources import webcams
from hardware.camera.sources.webcams import Webcam
from hardware.storage.table_setup import TableSetupStore
from tests.calibration.drawn import calibration, table
from tests.ui.touch.audit import faults_on
from tests.ui.touch.driver import Driver
from tests.ui.touch.screens.set_up_table.host import WAVE, Held, Host
from vision.synthetic.creatures import spread_hand


def stored(home):
    return TableSetupStore(home).load().calibration


@pytest.fixture
def last():
    return replace(calibration(), hand=Hand(190, 18), camera=Held.name)


@pytest.fixture
def host(home, last):
    """On a return visit."""
    with Host(home, last) as host:
        host.until(lambda: "quick" in host.keys)
        yield host


def reach_the_verdict(host, picture):
    host.tap("quick")
    host.show(picture)
    host.tap("next")
    host.reads("The verdict")


def test_a_first_visit_ends_with_a_table_that_measures_and_every_page_fits_every_screen(home):
    with Host(home) as host:
        found, _ = faults_on(host, host.first_visit())
        assert "diagonal is 204.1 mm" in host.text
        assert TableSetupStore(home).load() is None

        host.tap("next")
        host.until(lambda: host.rig.status.measures)

    table_now = stored(home)
    assert not found, "\n".join(found)
    assert table_now.view.height_mm == pytest.approx(720, abs=4)
    assert table_now.tray == pytest.approx((700, 200, 1000, 450), abs=3)
    assert (table_now.hand.handspan_mm, table_now.hand.finger_mm) == pytest.approx((184, 22), abs=3)
    assert (table_now.camera, len(table_now.tags)) == (Held.name, 4)


def test_a_return_visit_takes_three_taps_and_keeps_the_hand(host, home, last):
    taps = host.taps

    reach_the_verdict(host, table(height_mm=800, tilt_degrees=9, seed=5).empty())
    host.tap("next")

    assert host.taps - taps == 3
    assert stored(home).view.height_mm == pytest.approx(800, abs=6)
    assert stored(home).hand == last.hand
    assert "new" in host.keys


def test_a_hand_can_be_nudged_or_typed_in_inches_or_with_a_comma(host, home):
    reach_the_verdict(host, table().empty())
    host.tap("hand")
    host.show(table().picture([spread_hand().at(0, -60, 90)]))
    host.reads("out of place")
    step = host.kiosk.top.wizard.step
    before = step.hand.handspan_mm

    host.tap("mark/0", "nudge/back", "nudge/back", "nudge/back")
    assert step.hand.handspan_mm == pytest.approx(before + 3, abs=1)
    host.tap("handspan", "key/8", "key/done")
    assert "check the number and its unit" in host.text
    host.tap("unit/in", "key/done", "finger")
    host.type("19,5\n")
    host.tap("next", "next")

    assert stored(home).hand == Hand(pytest.approx(203.2), 19.5)


def test_a_failed_then_cancelled_set_up_keeps_the_last_good_one(host, home, last):
    host.tap("start", "next")
    host.camera.picture = table().held_board(*WAVE[0])[:, ::-1].copy()
    host.reads("mirrored")
    host.wave([(across, down, (0, 0, 0)) for across, down, _ in WAVE[:5]])
    host.tap("enough")
    host.reads("too alike")

    host.tap("back")
    assert "Check the print" in host.text
    host.tap("cancel")

    assert stored(home) == last
    assert host.rig.table.calibration == last


def test_with_no_camera_the_sheets_can_be_saved_and_a_camera_picked_by_name(home, monkeypatch):
    monkeypatch.setattr(webcams, "list_webcams", lambda: [Webcam("Overhead [b]cam", 0)])
    with Driver(home) as ui:
        ui.tap("set_up")
        assert "start" not in ui.keys

        ui.tap("print", "Letter", "ok", "camera", "Overhead [b]cam")

        assert (home / "targets-letter.pdf").read_bytes().startswith(b"%PDF")
        assert ui.controller.settings.camera == Webcam("Overhead [b]cam", 0).source
