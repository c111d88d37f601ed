import json

import pytest

from main import main


@pytest.mark.slow
def test_every_check_is_reported_and_whatever_is_amiss_comes_with_a_mend(tmp_path, capsys):
    status = main(["doctor", "--json", "--camera", str(tmp_path / "no.mp4"), "--tower", str(tmp_path / "tty")])
    printed = capsys.readouterr()
    findings = {line["check"]: line for line in map(json.loads, printed.out.splitlines())}
    assert {"display", "cameras", "frame rate", "calibration", "serial ports", "save folder"} <= set(findings)
    assert [findings[check]["status"] for check in ("display", "camera", "tower")] == ["ok", "fault", "fault"]
    assert all((line["mend"] is None) == (line["status"] == "ok") for line in findings.values())
    assert status == 1
    assert "camera" in printed.err
