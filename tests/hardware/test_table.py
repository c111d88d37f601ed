import json
import shutil
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hardware.camera.reader import Source
from hardware.rig import Rig
from hardware.storage.saves import SaveError
from hardware.storage.table_setup import TableSetup, TableSetupStore
from tests.hardware.waiting import until

FIXTURE = Path(__file__).parents[1] / "fixtures" / "table-v1"


@pytest.fixture
def table(home):
    shutil.copytree(FIXTURE, home / "table")
    return TableSetupStore(home).load()


def test_the_first_format_still_loads(table):
    assert (table.calibration.size, table.calibration.camera) == ((320, 180), "Fixture")
    assert table.empty.shape == (180, 320, 3)


def test_the_stored_set_ups_of_two_cameras_still_load(home):
    shutil.copytree(FIXTURE.with_name("tables-v1"), home, dirs_exist_ok=True)
    store = TableSetupStore(home)
    stream, webcam = store.load("Network camera 192.0.2.7:8080"), store.load("Küche webcam")
    assert (stream.calibration.hand.handspan_mm, stream.calibration.tray) == (170, (10, 20, 110, 120))
    assert (webcam.calibration.camera, stream.empty.shape, store.notices) == ("Küche webcam", (180, 320, 3), [])


def test_a_new_set_up_replaces_both_parts(home, table):
    new = TableSetup(replace(table.calibration, tray=(1, 2, 90, 80)), 255 - table.empty)
    TableSetupStore(home).save(new)
    loaded = TableSetupStore(home).load()
    assert loaded.calibration == new.calibration
    assert np.array_equal(loaded.empty, new.empty)
    assert [path.name for path in home.iterdir()] == ["table"]


def test_a_power_cut_between_the_two_renames_keeps_the_old_set_up(home, table):
    (home / "table").rename(home / "table.old")
    (home / "table.new").mkdir()
    assert TableSetupStore(home).load().calibration == table.calibration


def test_a_damaged_calibration_is_set_aside_and_restored(home, table):
    (home / "table" / "calibration.json").write_bytes(b'{"format": "clay\xff')
    store = TableSetupStore(home)
    assert store.load().calibration == table.calibration
    assert "restored" in store.notices[0]
    assert next(home.glob("damaged/*/calibration.json")).read_bytes() == b'{"format": "clay\xff'


def test_a_damaged_picture_asks_once_for_a_new_set_up_and_keeps_the_files(home, table):
    (home / "table" / "empty.png").write_bytes(b"torn")
    store = TableSetupStore(home)
    assert (store.load(), store.load()) == (None, None)
    (notice,) = store.notices
    assert "empty mat" in notice
    assert next(home.glob("damaged/*/calibration.json")).read_text() == table.calibration.to_json()


def test_a_newer_calibration_is_neither_used_nor_replaced(home, table):
    path = home / "table" / "calibration.json"
    newer = json.dumps(json.loads(path.read_text()) | {"version": 99})
    path.write_text(newer)
    store = TableSetupStore(home)
    assert store.load() is None
    assert "newer Clay Master" in store.notices[0]
    with pytest.raises(SaveError, match="newer Clay Master"):
        store.save(table)
    assert path.read_text() == newer


def of(camera, table):
    return TableSetup(replace(table.calibration, camera=camera), table.empty)


def test_each_camera_keeps_its_own_set_up(home, table):
    store, names = TableSetupStore(home), ["Network camera 10.0.0.5:8080", "../Küche: CON", "Fixture"]
    for name in [*names[:2], *names[:2]]:
        store.save(of(name, table))

    assert [store.load(name).calibration.camera for name in names] == names
    assert len(list((home / "tables").iterdir())) == 2
    assert not store.load("Network camera 10.0.0.6:8080").calibration.belongs_to("Network camera 10.0.0.6:8080")


def test_a_stream_set_up_by_the_first_release_serves_until_that_stream_has_its_own(home, table):
    store, first, second = TableSetupStore(home), "Network camera 10.0.0.5", "Network camera 10.0.0.6"
    store.save(of("Network camera", table))
    store.save(of(second, table))

    assert store.load(first).calibration.camera == "Network camera"
    assert store.load(first).calibration.belongs_to(first)
    assert store.load(second).calibration.camera == second
    assert not store.load(first).calibration.belongs_to("USB camera")


def test_the_rig_takes_up_the_set_up_of_a_camera_that_is_named_only_once_it_connects(home, table):
    class Late(Source):
        name, noise = "", "never"

        def read(self):
            time.sleep(0.02)
            return table.empty

    TableSetupStore(home).save(of("Another", table))
    with closing(Rig(home)) as rig:
        rig.use_camera(camera := Late())
        until(rig.newest_frame)
        camera.name = "Fixture"
        until(lambda: rig.take() or rig.table.calibration.camera == "Fixture")
        assert rig.status.measures
