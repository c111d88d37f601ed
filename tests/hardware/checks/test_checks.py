import sys
from dataclasses import replace

import pytest

from hardware.checks import cameras
from hardware.checks.save_folder import check_save_folder
from hardware.checks.serial_ports import check_serial_ports
from hardware.storage.table_setup import TableSetup, TableSetupStore
from hardware.tower.ports import Port
from tests.hardware.disks import read_only
from tests.hardware.scenes import Phone
from tests.hardware.storing import file_of, played
from tests.hardware.tables import calibration, drawn


@pytest.fixture(autouse=True)
def brief_watch(monkeypatch):
    monkeypatch.setattr(cameras, "WARM_UP_S", 0.1)
    monkeypatch.setattr(cameras, "WATCH_S", 0.7)


def by_check(findings):
    return {finding.check: finding for finding in findings}


@pytest.mark.slow
@pytest.mark.parametrize(("width", "status"), [(960, "ok"), (720, "fault")])
def test_a_running_camera_is_timed_and_checked_against_the_calibration(home, closed_later, width, status):
    phone = closed_later(Phone(drawn().empty()[:, :width].copy()))
    name = f"Network camera {phone.address.split('/')[2]}"
    TableSetupStore(home).save(TableSetup(replace(calibration(), camera=name), drawn().empty()))
    findings = by_check(cameras.check_cameras(home, phone.address, (1920, 1080), list))
    assert f"{width}x540" in findings["camera"].found
    assert "frames a second" in findings["frame rate"].found
    assert findings["calibration"].status == status


@pytest.mark.slow
def test_a_dark_camera_is_told_to_get_light(home, closed_later):
    phone = closed_later(Phone(drawn().empty() // 16))
    assert "light" in by_check(cameras.check_cameras(home, phone.address, (1920, 1080), list))["camera"].mend


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no groups for ports")
def test_a_port_that_may_not_be_opened_says_how_to_get_access(tmp_path):
    (finding,) = check_serial_ports(None, 115200, lambda: [Port(str(tmp_path / "out of reach"), "Pico")])
    assert finding.status == "fault"
    assert "udev" in finding.mend


def test_a_read_only_save_folder_is_a_fault(open_home):
    with read_only(open_home):
        finding = by_check(check_save_folder(open_home))["save folder"]
    assert finding.status == "fault"
    assert "CLAYMASTER_HOME" in finding.mend


def test_damage_deep_in_an_old_match_is_found(home):
    played(home, 80)
    file_of(home).write_bytes(file_of(home).read_bytes().replace(b'{"number":3,', b'{"number":4,'))
    assert by_check(check_save_folder(home))["saves"].status == "fault"
