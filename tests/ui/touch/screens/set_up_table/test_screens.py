"""Setting the table up by tapping the real window, with a drawn table before the camera."""

import math
from dataclasses import replace

import pytest

from calibration.paper import Paper
from calibration.record import Calibration
from calibration.units import Hand
from calibration.yardsticks import CARD
from hardware.camera.sources import webcams
from hardware.camera.sources.webcams import Webcam
from hardware.simulated.table import open_demo
from hardware.storage.table_setup import TableSetupStore
from tests.calibration.drawn import KITCHEN, SHEETS, calibration, table
from tests.ui.touch.audit import faults_on
from tests.ui.touch.driver import Driver
from tests.ui.touch.screens.set_up_table.host import WAVE, Held, Host
from vision.synthetic.creatures import spread_hand
from vision.synthetic.sheets import Sheet, with_sheet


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


@pytest.mark.slow
def test_a_visit_with_the_print_ends_with_a_table_that_measures_and_every_page_fits_every_screen(home):
    with Host(home) as host:
        found, _ = faults_on(host, host.printed_visit())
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


@pytest.mark.slow
def test_a_return_visit_takes_three_taps_and_keeps_the_hand(host, home, last):
    taps = host.taps

    reach_the_verdict(host, table(height_mm=800, tilt_degrees=9, seed=5).empty())
    host.tap("next")

    assert host.taps - taps == 3
    assert stored(home).view.height_mm == pytest.approx(800, abs=6)
    assert stored(home).hand == last.hand
    assert "new" in host.keys


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_failed_then_cancelled_set_up_keeps_the_last_good_one(host, home, last):
    host.tap("printed", "Set up with them", "next")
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

        ui.tap("printed", "Letter", "ok", "camera", "Overhead [b]cam")

        assert (home / "targets-letter.pdf").read_bytes().startswith(b"%PDF")
        assert ui.controller.settings.camera == Webcam("Overhead [b]cam", 0).source


@pytest.mark.slow
def test_a_blank_sheet_gives_a_measured_table_in_four_taps_and_every_page_fits_every_screen(home):
    with Host(home, drawn=table(**KITCHEN)) as host:
        found, _ = faults_on(host, host.blank_visit())
        assert "which is good" in host.text
        host.tap("next")
        host.until(lambda: host.rig.status.measures)

    ends_px = host.drawn.view.to_pixels([(-400, -150), (400, 150)])
    assert not found, "\n".join(found)
    assert host.taps == 4 + 1  # One was made too early, with the sheet still there.
    assert "Slide it to the top left, as far as you will play, and let go." in host.speech
    assert math.dist(*stored(home).view.to_mat(ends_px)) == pytest.approx(math.hypot(800, 300), rel=0.004)
    assert (stored(home).camera, stored(home).hand, stored(home).tray) == (Held.name, Hand(), None)


@pytest.mark.slow
def test_a_return_visit_with_no_tags_knows_the_table_and_a_card_exposes_a_wrong_scale(home):
    kitchen, moved = table(**KITCHEN), table(**KITCHEN, bump=(2, -1, 4, 30, 20, 0))
    x, y, z = kitchen.view.translation
    from_a5 = Calibration(replace(kitchen.view, translation=(1.414 * x, 1.414 * y, 1.414 * z)), camera=Held.name)
    with Host(home, from_a5, kitchen) as host:
        host.until(lambda: "quick" in host.keys)
        reach_the_verdict(host, moved.empty())
        host.tap("card")
        host.camera.picture = with_sheet(moved.empty(), moved.view, Sheet(50, 20, 30, CARD, (200, 120, 40)))
        host.reads("not 85.6")

        assert host.kiosk.top.wizard.step.draft.check.measured_mm == pytest.approx(85.6 * 1.414, abs=0.7)
        assert "next" not in host.keys


@pytest.mark.slow
def test_the_demo_shows_a_set_up_and_puts_its_creatures_back(home):
    rig, demo = open_demo(home, seed=1)
    demo.add()
    with Driver(home, rig, demo) as ui:
        ui.until(lambda: rig.status.measures)
        before = rig.newest_frame().picture
        ui.tap("set_up")
        ui.until(lambda: "start" in ui.keys)
        ui.tap("start")
        ui.until(lambda: (frame := rig.frame_at_rest()) and (frame.picture == demo.drawn.empty()).all())
        ui.tap("next")
        for words in ("in the middle", "top left", "top right", "bottom right", "bottom left", "sheet away"):
            ui.until(lambda words=words: words in ui.text)
            ui.tap("next")
        ui.until(lambda: "which is good" in ui.text)
        ui.tap("next")

        assert len(stored(home).area) >= 4
        assert (demo.read() == before).all()


@pytest.mark.slow
def test_a_sheet_of_another_shape_is_refused_until_the_host_starts_again(home):
    with Host(home, drawn=table(**KITCHEN)) as host:
        host.tap("start")
        host.show(host.drawn.empty())
        host.tap("next")
        host.lay([replace(sheet, paper=Paper("square", 210, 210)) for sheet in SHEETS[:4]])
        host.tap("enough")
        host.reads("does not measure the same")
        assert not faults_on(host, ["refused"])[0]

        host.tap("again")

        assert "Clear the table" in host.text
