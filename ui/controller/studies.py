"""Whole matches played by bots, and what is learned from them."""

from dataclasses import asdict
from random import Random
from typing import Any

from rules.bots import any_answer
from rules.claydonia import simulation
from rules.claydonia.ruleset import Claydonia
from rules.claydonia.win_rates import Tally
from rules.prompts import Prompt
from rules.ruleset import Ruleset, Setup
from rules.stepper import Stepper

MOST_STEPS = 200_000


class Study:
    """How a game is played by bots and what is learned from it. This one suits any game: it picks options blindly."""

    assumptions: tuple[str, ...] = ("Bots pick any offered option at random, the set-up included.",)

    def __init__(self, players: range | None) -> None:
        """These bots seat themselves, so `players` counts only in a game's own study."""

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
        self._tally = Tally()
        self._rounds: list[int] = []

    def begin(self, state: Any, chance: Random) -> None:
        self._bots = simulation.Bots(state, chance.choice(self._players), chance)

    def answer(self, prompt: Prompt[Any]) -> object:
        return self._bots.answer(prompt)

    def record(self, state: Any) -> None:
        self._tally.add(state)
        self._rounds.append(state.round)

    def _mean_rounds(self) -> float:
        return round(sum(self._rounds) / max(len(self._rounds), 1), 2)

    def findings(self) -> dict[str, Any]:
        rates = {name: asdict(rate) for name, rate in self._tally.win_rates().items()}
        return {"powers": dict(self._tally.effects), "win_rates": rates, "mean_rounds": self._mean_rounds()}

    def report(self) -> list[str]:
        fewest, most = self._players[0], self._players[-1]
        players = str(most) if fewest == most else f"{fewest} to {most}"
        lines = [f"With {players} players, a creature won {self._tally.overall():.1%} of its matches."]
        lines += [f"A match took {self._mean_rounds():.1f} rounds on average.", ""]
        lines.append(f"{'Power':<24}{'Played':>8}{'Won':>8}{'95% interval':>18}{'Took effect':>13}")
        for name, rate in self._tally.win_rates().items():
            interval = f"{rate.low:.1%} to {rate.high:.1%}"
            lines.append(f"{name:<24}{rate.played:>8,}{rate.rate:>8.1%}{interval:>18}{self._tally.effects[name]:>13,}")
        return lines


STUDIES: dict[str, type[Study]] = {Claydonia.name: PowerStudy}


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
