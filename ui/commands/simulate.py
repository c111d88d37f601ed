"""`claymaster simulate`: bots play whole matches."""

import argparse
import re
import textwrap
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

from tqdm import tqdm

from rules.bots import any_answer
from rules.claydonia import simulation
from rules.claydonia.ruleset import Claydonia
from rules.claydonia.tables import MOST_PLAYERS
from rules.prompts import Prompt
from rules.ruleset import Ruleset, Setup
from rules.stepper import Stepper
from ui.commands import CommandError, print_json
from ui.commands.rules_file import house_rules_for
from ui.games import DEFAULT_GAME, GAMES

MOST_MATCHES = 1_000_000
MOST_STEPS = 200_000


class Study:
    """How a game is played by bots and what is learned from it. This one suits any game: it picks options blindly."""

    assumptions: tuple[str, ...] = ("Bots pick any offered option at random, the set-up included.",)

    def __init__(self, players: range | None) -> None:
        if players is not None:
            raise CommandError("This game's bots choose their own number of players; leave out --players.")

    def begin(self, state: Any, chance: Random) -> None:
        self._chance = chance

    def answer(self, prompt: Prompt[Any]) -> object:
        return any_answer(prompt, self._chance)

    def record(self, state: Any) -> None:
        """Learn from a finished match."""

    def findings(self) -> dict[str, Any]:
        return {}

    def report(self) -> list[str]:
        return []


class PowerStudy(Study):
    """Claydonia: how often each power wins."""

    assumptions = simulation.ASSUMPTIONS

    def __init__(self, players: range | None) -> None:
        self._players = players or range(4, 5)
        self._tally = simulation.Tally()

    def begin(self, state: Any, chance: Random) -> None:
        self._bots = simulation.Bots(state, chance.choice(self._players), chance)

    def answer(self, prompt: Prompt[Any]) -> object:
        return self._bots.answer(prompt)

    def record(self, state: Any) -> None:
        self._tally.add(state)

    def findings(self) -> dict[str, Any]:
        rates = {name: asdict(rate) for name, rate in self._tally.win_rates().items()}
        return {"powers": dict(self._tally.effects), "win_rates": rates}

    def report(self) -> list[str]:
        fewest, most = self._players[0], self._players[-1]
        players = str(most) if fewest == most else f"{fewest} to {most}"
        lines = [f"With {players} players, a creature won {self._tally.overall():.1%} of its matches.", ""]
        lines.append(f"{'Power':<24}{'Played':>8}{'Won':>8}{'95% interval':>18}{'Took effect':>13}")
        for name, rate in self._tally.win_rates().items():
            interval = f"{rate.low:.1%} to {rate.high:.1%}"
            lines.append(f"{name:<24}{rate.played:>8,}{rate.rate:>8.1%}{interval:>18}{self._tally.effects[name]:>13,}")
        return lines


STUDIES: dict[str, type[Study]] = {Claydonia.name: PowerStudy}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME, help=f"default: {DEFAULT_GAME}")
    parser.add_argument("--matches", type=int, default=400, metavar="N", help="default: 400")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed plays the same matches")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="house rules, as TOML")
    parser.add_argument(
        "--players", type=_players, metavar="N", help="for Claydonia: 4 (the default), or a range: 2-10"
    )


def _players(text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", text.strip())
    if found is None or not 2 <= int(found[1]) <= int(found[2] or found[1]) <= MOST_PLAYERS:
        raise argparse.ArgumentTypeError(f"give a number from 2 to {MOST_PLAYERS}, or a range such as 3-6")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def play_match(ruleset: Ruleset[Any], study: Study, setup: Setup[Any], seed: str) -> Stepper[Any]:
    """Play until the match is over, or for MOST_STEPS answers."""
    stepper = Stepper(ruleset, ruleset.start(setup), seed, snapshots=False)
    study.begin(stepper.state, Random(seed))
    for _ in range(MOST_STEPS):
        if stepper.prompt is None:
            break
        stepper.answer(study.answer(stepper.prompt))
        stepper.table.take_events()
    return stepper


def run(arguments: argparse.Namespace) -> int:
    if not 1 <= arguments.matches <= MOST_MATCHES:
        raise CommandError(f"--matches must be from 1 to {MOST_MATCHES:,}.")
    ruleset = GAMES[arguments.game]
    setup: Setup[Any] = Setup(house_rules="" if arguments.rules is None else house_rules_for(ruleset, arguments.rules))
    study = STUDIES.get(ruleset.name, Study)(arguments.players)
    finished = draws = 0
    for number in tqdm(range(arguments.matches), unit=" matches", leave=False, disable=None):
        stepper = play_match(ruleset, study, setup, f"{arguments.seed}/{number}")
        if stepper.prompt is None:
            finished += 1
            draws += not ruleset.view(stepper.state, None).winners
            study.record(stepper.state)
    if arguments.json:
        counts = {"matches": arguments.matches, "finished": finished, "draws": draws}
        print_json(counts | study.findings() | {"assumptions": study.assumptions})
        return 0
    print(f"{ruleset.title}: {finished:,} of {arguments.matches:,} matches finished, {draws:,} of them drawn.")
    print(*study.report(), "", "This assumes:", sep="\n")
    for assumption in study.assumptions:
        print(textwrap.fill(assumption, 100, initial_indent="- ", subsequent_indent="  "))
    return 0
