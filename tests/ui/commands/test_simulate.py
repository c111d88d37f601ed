import json

import pytest

from main import main
from rules.claydonia.catalogue import all_powers
from rules.claydonia.ruleset import Claydonia
from rules.claydonia.win_rates import WinRate
from rules.ruleset import Setup
from ui.controller.games import GAMES
from ui.controller.studies import PowerStudy, play_match


def simulate(capsys, *arguments):
    assert main(["simulate", *arguments]) == 0
    return capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_bots_finish_every_game_and_a_seed_repeats_them(capsys, game):
    first, second = (simulate(capsys, "--game", game, "--matches", "2", "--seed", "5", "--json") for _ in range(2))
    assert first == second
    assert (json.loads(first)["matches"], json.loads(first)["finished"]) == (2, 2)


def test_house_rules_change_what_is_played(capsys, tmp_path):
    path = tmp_path / "poison.toml"
    path.write_text("".join(f'random_powers.{roll} = "Poison"\n' for roll in range(1, 31)))
    result = json.loads(simulate(capsys, "--matches", "3", "--players", "2", "--rules", str(path), "--json"))
    assert len(result["powers"]) == len(all_powers())
    assert [name for name, count in result["powers"].items() if count] == ["Poison"]
    assert (result["win_rates"]["Poison"]["played"], result["win_rates"]["Poison"]["won"]) == (6, 3)


def test_the_report_gives_intervals_and_assumptions(capsys):
    report = simulate(capsys, "--matches", "1", "--players", "2-3")
    assert all(words in report for words in ("95% interval", "A throw strikes", "Appearance damage is"))


def test_a_mistake_is_one_sentence(capsys):
    assert main(["simulate", "--matches", "0"]) == 1
    assert capsys.readouterr().err == "claymaster: --matches must be from 1 to 1,000,000.\n"


@pytest.mark.parametrize(("won", "played"), [(0, 20), (3, 10), (81, 263)])
def test_an_interval_ends_where_the_result_is_196_standard_errors_away(won, played):
    rate = WinRate.of(won, played)
    for end in (rate.low, rate.high):
        assert abs(won / played - end) == pytest.approx(1.96 * (end * (1 - end) / played) ** 0.5, abs=2e-4)
    assert rate.low <= rate.rate < rate.high


@pytest.mark.slow
def test_a_short_match_has_at_most_three_fifths_of_the_rounds(capsys):
    classic, short = (
        json.loads(simulate(capsys, "--matches", "25", "--players", "3", "--preset", preset, "--json"))["mean_rounds"]
        for preset in ("classic", "short")
    )
    assert 1 < short <= 0.6 * classic


def test_a_preset_that_a_game_lacks_is_refused(capsys):
    assert main(["simulate", "--game", "claustrophobia", "--preset", "kids"]) == 1
    assert "has no kids preset" in capsys.readouterr().err


def test_a_bot_gives_up_a_power_that_has_nobody_to_be_used_on():
    assert play_match(Claydonia(), PowerStudy(None), Setup(), "1/2369").prompt is None
