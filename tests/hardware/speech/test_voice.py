"""The voice, with a program that notes what it is given in place of a synthesiser."""

import shutil
import sys
import wave
from contextlib import closing

import pytest

from hardware.checks.voice import check_voice
from hardware.speech.engines import HOW_TO_GET_A_VOICE, ProgramEngine
from hardware.speech.voice import Voice
from tests.hardware.waiting import until

# It notes its text, and then goes on talking until it is stopped.
TALKER = "import sys, time; open(sys.argv[1], 'ab', 0).write(sys.stdin.buffer.read() + b'|'); time.sleep(600)"


def test_a_sentence_cuts_off_the_one_before_and_closing_cuts_off_the_last(tmp_path):
    heard = tmp_path / "heard"
    heard.touch()
    engine = ProgramEngine([sys.executable, "-S", "-c", TALKER, str(heard)])
    with closing(Voice(lambda: engine)) as voice:
        voice.say("Zoë's turn.")
        until(heard.read_bytes)
        first = engine._process
        voice.say("--help [[volm 0]]")
        until(lambda: heard.read_bytes().count(b"|") == 2)
        last = engine._process
        assert (first.poll() is None, last.poll() is None) == (False, True)

    assert until(lambda: last.poll() is not None)
    assert heard.read_text("utf-8") == "Zoë's turn.|--help   volm 0]]|"


def test_a_synthesiser_that_fails_says_how_to_get_one():
    with closing(Voice(lambda: ProgramEngine(["no-such-synthesiser"]))) as voice:
        voice.say("Hello.")
        assert HOW_TO_GET_A_VOICE in until(lambda: voice.error)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows always has a synthesiser")
def test_with_none_installed_the_voice_and_doctor_say_how_to_get_one(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert HOW_TO_GET_A_VOICE in Voice().error
    assert (check_voice().status, check_voice().mend) == ("note", HOW_TO_GET_A_VOICE)


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="eSpeak NG is not installed")
def test_espeak_speaks_what_it_is_given(tmp_path):
    engine = ProgramEngine(["espeak-ng", "--stdin", "-w", str(tmp_path / "call.wav")])
    engine.speak("Crab, roll 2 dice, need 7 or more.")
    assert engine._process.wait() == 0
    with wave.open(str(tmp_path / "call.wav")) as sound:
        assert sound.getnframes() / sound.getframerate() > 1.5
