"""Standard streams as shells, scripts and Windows really leave them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ui.terminal.streams import CLEAR_SCREEN_AND_SCROLLBACK, clear_screen, standard_output

MAIN = [sys.executable, str(Path(__file__).parents[3] / "main.py")]
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")


@pytest.mark.slow
def test_a_name_cannot_command_the_terminal_and_a_pipe_is_utf_8_whatever_the_code_page():
    name, environment = "Zoë 骰\x1b]0;x\a\x9b2J\rend", os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*MAIN, "play", "--match", name], input=b"", capture_output=True, env=environment)
    assert r"Zoë 骰\u001b]0;x\u0007\u009b2J" in (done.stdout + done.stderr).decode()
    assert b"\x1b" not in done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_name_is_read_in_any_encoding_that_windows_pipes(encoding):
    typed = '{"answer": "add"}\r\n{"answer": "name"}\r\n{"answer": "Zoë"}\r\n'.encode(encoding)
    done = subprocess.run([*MAIN, "play", "--json"], input=typed, capture_output=True)
    assert "Zoë" in json.loads(done.stdout.splitlines()[-1])["prompt"]["text"]


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("words", "redirection", "cause"),
    [
        ("play", "</dev/null >/dev/full", "no space left"),
        ("--help", ">/dev/full", "no space left"),
        ("play --json", "</dev/null >&-", "output cannot be written (it is closed)"),
        ("play", "<&-", "input is closed"),
    ],
)
def test_a_full_or_closed_stream_is_one_sentence(words, redirection, cause):
    done = subprocess.run(["sh", "-c", f'"$@" {words} {redirection}', "sh", *MAIN], capture_output=True, text=True)
    (sentence,) = done.stderr.splitlines()
    assert (done.returncode, cause in sentence) == (1, True)


@posix
@pytest.mark.parametrize(
    ("terminal", "wipe"), [("xterm", CLEAR_SCREEN_AND_SCROLLBACK), ("dumb", "\n" * 200)], ids=["on", "off"]
)
def test_a_secret_is_scrolled_away_where_it_cannot_be_wiped(monkeypatch, capsys, terminal, wipe):
    monkeypatch.setenv("TERM", terminal)
    with standard_output():
        clear_screen()
    assert capsys.readouterr().out == wipe
