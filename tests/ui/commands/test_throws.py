import json
from pathlib import Path

import pytest

from main import main
from tests.benchmarks.real_throws import COPIES, judge, watch
from tests.hardware.scenes import mat, write_video

RECORDING = Path(__file__).parents[2] / "fixtures" / "recording-v1.tar"


def reports(capsys, *arguments):
    assert main(["throws", *map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_line_is_printed_for_each_throw_at_the_videos_own_time(tmp_path, capsys):
    pictures = [mat(6, seed=3)] * 10 + [mat(2, 5)] * 20 + [mat(1, seed=1)] * 20

    first, second = reports(capsys, write_video(tmp_path / "game.avi", pictures, rate=20))

    assert [sorted(die["value"] for die in report["dice"]) for report in (first, second)] == [[2, 5], [1]]
    assert (first["at_s"], second["at_s"]) == pytest.approx((0.7, 1.7), abs=0.11)
    assert set(first["dice"][0]) == {"value", "confidence", "box", "doubt"}


@pytest.mark.parametrize(("faces", "printed"), [((2, 5), "0.50 s: 2 5 = 7\n"), ((), "No dice were thrown.\n")])
def test_a_person_gets_the_faces_and_their_total(tmp_path, capsys, faces, printed):
    assert main(["throws", str(write_video(tmp_path / "game.avi", [mat()] * 3 + [mat(*faces)] * 5))]) == 0
    assert capsys.readouterr().out == printed


def test_a_recording_is_known_by_its_contents_and_names_the_roll(tmp_path, capsys):
    (tmp_path / "misread (1).mp4").write_bytes(RECORDING.read_bytes())

    (report,) = reports(capsys, tmp_path / "misread (1).mp4")

    assert (report["serial"], [die["value"] for die in report["dice"]]) == (1, [3, 5])


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("gone.mp4", "does not exist"),
        ("notes.mp4", "not a video"),
        ("roll.jpg", "claymaster dice"),
        ("", "not a video"),
    ],
)
def test_what_is_no_video_is_refused_in_a_sentence(tmp_path, capsys, name, complaint):
    for each in ("notes.mp4", "roll.jpg"):
        (tmp_path / each).write_text("shopping")

    assert main(["throws", str(tmp_path / name), "--json"]) == 1

    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert complaint in printed.err


@pytest.mark.slow
@pytest.mark.parametrize("video", ["green-2.mp4", "dim-webcam.mp4"], ids=["gathered at once", "knocking an old die"])
def test_real_throws_are_all_read_at_ten_frames_a_second(shared_data, video):
    rows = map(json.loads, (shared_data / "throws" / "labels.jsonl").read_text().splitlines())
    throws = next(row["throws"] for row in rows if row["file"] == video)

    (found,) = watch(shared_data / "throws" / video, {"slow": COPIES["10 fps"]}).values()

    assert [outcome for outcome, *_ in judge(found, throws)] == ["right"] * len(throws)
