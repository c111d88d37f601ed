"""A worker that fails says so: in the status, in a notice, in the log and in `doctor`."""

import logging
import threading

import onnxruntime
import pytest

from hardware.checks.models import check_models
from hardware.rig import Rig
from hardware.sensors.status import DeviceState
from hardware.storage.log_file import FILE_NAME, LARGEST_BYTES, OLDER_FILES, logging_to
from main import main
from tests.hardware.scenes import Scripted, mat
from tests.hardware.waiting import until
from vision.dice.network import shipped


@pytest.fixture
def broken_models(monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("DLL load failed")

    shipped.cache_clear()
    monkeypatch.setattr(onnxruntime, "InferenceSession", refuse)


@pytest.mark.usefixtures("broken_models")
def test_a_model_that_does_not_load_shows_in_the_status_a_notice_and_the_log(home, closed_later):
    with logging_to(home):
        rig = closed_later(Rig(home))
        rig.use_camera(Scripted(mat()))
        notices = until(rig.take_notices)
        until(lambda: rig.status.camera == DeviceState.FAILED)

    assert not rig.status.reads_dice
    assert notices == [rig.status.camera_error]
    assert "claymaster doctor" in notices[0]
    assert "DLL load failed" in (home / FILE_NAME).read_text()


@pytest.mark.usefixtures("broken_models")
def test_doctor_finds_a_model_that_does_not_load():
    [finding] = check_models()
    assert (finding.status, "DLL load failed" in finding.found) == ("fault", True)


def test_a_thread_that_dies_leaves_its_traceback_in_the_log(home):
    with logging_to(home):
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
    assert "ZeroDivisionError" in (home / FILE_NAME).read_text()


def test_the_log_stays_small(home):
    with logging_to(home):
        for _ in range(10):
            logging.getLogger("ui").error("x" * (LARGEST_BYTES // 2))
    assert len(list(home.iterdir())) == 1 + OLDER_FILES


def test_a_log_that_cannot_be_written_is_no_further_failure(home, capsys):
    home.write_text("a file where the folder should be")
    with logging_to(home):
        logging.getLogger("ui").error("lost")
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("verbose", [False, True])
def test_only_verbose_logs_ordinary_work(home, capsys, verbose):
    assert main(["simulate", "--matches", "1", "--json", *["--verbose"] * verbose]) == 0
    assert ("Running simulate" in capsys.readouterr().err) == verbose
    assert (home / FILE_NAME).exists() == verbose
