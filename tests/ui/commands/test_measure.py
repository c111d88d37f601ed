import json
import math

import cv2
import pytest

from main import main
from tests.benchmarks.table_scores import Score, followed
from tests.calibration.drawn import calibration, table
from tests.vision.figures.mat import beside, clay

CRAB, SLUG = clay("crab", "red", -250, 60), clay("snake", "yellow", 60, 0, 90)
WALKED = beside(CRAB, SLUG, 12, 180)
TAPS = [
    "{}={:.0f},{:.0f},40".format(name, *table().pixel_on(creature))
    for name, creature in (("Crab=1", CRAB), ("Slug", SLUG))
]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "frames").mkdir()
    (folder / "table.json").write_text(calibration().to_json())
    cv2.imwrite(str(folder / "empty.jpg"), table().empty())
    for name, creatures in (("1", [CRAB, SLUG]), ("2", [WALKED, SLUG]), ("10", [WALKED])):
        cv2.imwrite(str(folder / "frames" / f"{name}.jpg"), table().picture(creatures))
    return folder


@pytest.fixture
def measure(game, monkeypatch):
    monkeypatch.chdir(game)
    return lambda *more: main(["measure", "frames", "--calibration", "table.json", "--empty", "empty.jpg", *more])


@pytest.mark.slow
def test_a_line_a_picture_gives_moves_gaps_and_reach(measure, capsys):
    assert measure("--figure", TAPS[0], "--figure", TAPS[1], "--handspan-mm", "100", "--json") == 0

    first, second, last = map(json.loads, capsys.readouterr().out.splitlines())
    crab, (gap,) = second["figures"]["Crab=1"], second["gaps"]
    assert first["gaps"][0]["reach"] == "no"
    assert crab["moved_mm"] == pytest.approx(math.dist(CRAB.centre_mm, WALKED.centre_mm), abs=5)
    assert crab["moved_handspans"] == pytest.approx(crab["moved_mm"] / 100, abs=0.01)
    assert second["figures"]["Slug"]["moved_mm"] == 0
    assert (gap["reach"], gap["mm"]) == ("yes", pytest.approx(12, abs=gap["plus_minus_mm"]))
    assert (last["figures"]["Slug"]["status"], last["gaps"]) == ("missing", [])


@pytest.mark.slow
def test_people_are_told_when_to_use_a_thumb(measure, capsys):
    assert measure("--figure", *TAPS, "--finger-mm", "12") == 0

    assert "too close to call, use a thumb" in capsys.readouterr().out


@pytest.mark.slow
def test_one_creature_that_cannot_be_followed_does_not_stop_the_others(measure, capsys):
    assert measure("--figure", "Ghost=640,150", TAPS[0], TAPS[1].removesuffix(",40"), "--json") == 0

    said = capsys.readouterr()
    second = json.loads(said.out.splitlines()[1])
    assert "Ghost at 640,150: No clay" in said.err
    assert [at["status"] for at in second["figures"].values()] == ["missing", "seen", "seen"]
    assert second["gaps"][0]["reach"] == "yes"


@pytest.mark.slow
def test_with_no_figures_it_lists_the_clay_that_it_finds(measure, capsys):
    assert measure("--json") == 0

    unnamed = json.loads(capsys.readouterr().out.splitlines()[0])["unnamed"]
    assert sorted(table().creature_at([CRAB, SLUG], *each["pixel"]) for each in unnamed) == [0, 1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--figure", "Ghost=640,150,40"], "Ghost at 640,150: No clay"),
        (["--figure", TAPS[1], TAPS[1]], "Two figures are called Slug"),
        (["--figure", TAPS[1], "--calibration", "empty.jpg"], "not a Clay Master calibration"),
        (["--figure", TAPS[1], "--calibration", "gone.json"], "gone.json cannot be read"),
        (["--figure", TAPS[1], "--empty", "table.json"], "not a picture"),
    ],
)
def test_a_failure_is_one_sentence_that_names_its_cause(measure, capsys, words, cause):
    assert measure(*words) == 1

    (said,) = capsys.readouterr().err.splitlines()
    assert cause in said


def test_a_figure_that_is_written_wrongly_is_shown_the_right_way(measure, capsys):
    with pytest.raises(SystemExit):
        measure("--figure", "Slug=1")

    assert "such as Crab=412,96,60" in capsys.readouterr().err


@pytest.mark.slow
def test_the_hardest_practice_table_keeps_every_name_and_its_error_bars(shared_data):
    score = Score()

    for truth, ours, _, _ in followed(shared_data / "tables" / "map"):
        score.add("map", truth, ours)

    figures = score.figures()
    assert (figures["found %"], figures["ghosts"], figures["reach wrong %"]) == (100, 0, 0)
    assert figures["within its bar %"] >= 90
    assert figures["move p95 mm"] <= 10
