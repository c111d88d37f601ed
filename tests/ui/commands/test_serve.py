"""`claymaster serve`. What it serves is tested in tests/ui/web."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from main import main

MAIN = Path(__file__).parents[3] / "main.py"


@pytest.mark.slow
def test_it_prints_three_links_with_their_codes_and_stops_when_told(home):
    command = [sys.executable, str(MAIN), "serve", "--listen", "127.0.0.1:0"]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, encoding="utf-8") as app:
        try:
            printed = "".join(
                iter(lambda: app.stdout.readline().removeprefix("Clay Master is running. Ctrl+C stops it.\n"), "")
            )
            camera, players, screen = re.findall(r"^https?://\S+", printed, re.MULTILINE)
            with build_opener(ProxyHandler({})).open(screen, timeout=30) as page:
                assert b"<canvas" in page.read()
        finally:
            app.terminate()

    assert (camera[:17], "/players/" in players) == ("https://127.0.0.1", True)
    assert printed.count("█") > 500
    assert "\x1b" not in printed
    assert app.returncode == 0 or sys.platform == "win32"


def test_a_mistake_in_its_arguments_is_one_sentence(capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--listen", "127.0.0.1:port"])
    assert "is not HOST:PORT" in capsys.readouterr().err

    assert main(["serve", "--demo", "--camera", "0", "--listen", "127.0.0.1:0"]) == 1
    assert "leave out --demo" in capsys.readouterr().err
