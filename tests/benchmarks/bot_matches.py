"""Many Claydonia matches: `python -m tests.benchmarks.bot_matches [MATCHES]`.

Bots that play to win take MATCHES tables of 2 to 10 players. Then come the timing, and 100 matches at a rowdy table.
"""

import sys
import time
from random import Random

from rules.claydonia.ruleset import Claydonia
from rules.ruleset import Setup
from rules.stepper import Stepper
from tests.rules.claydonia.rowdy import check, play_rowdily
from ui.controller.studies import PowerStudy, play_match

GAME = Claydonia()


def survey(matches):
    study, finished, draws = PowerStudy(range(2, 11)), 0, 0
    for seed in range(matches):
        stepper = play_match(GAME, study, Setup(), f"survey/{seed}")
        if stepper.prompt is None:
            finished += 1
            draws += not stepper.state.winners
            study.record(stepper.state)
    effects = study.findings()["powers"]
    rarest = min(effects, key=effects.get)
    print(f"{finished:,} of {matches:,} matches finished, {draws} drawn.")
    print(
        f"{sum(map(bool, effects.values()))} of 30 powers took effect; the rarest, {rarest}, {effects[rarest]} times."
    )


def rowdy(matches):
    finished = 0
    for seed in range(matches):
        for stepper in play_rowdily(seed):
            check(stepper)
        finished += stepper.prompt is None
    print(f"{finished:,} of {matches:,} rowdy matches finished.")


def seconds(matches, snapshots):
    study, start = PowerStudy(None), time.process_time()
    for seed in range(matches):
        if not snapshots:
            play_match(GAME, study, Setup(), str(seed))
            continue
        stepper = Stepper(GAME, GAME.start(Setup()), str(seed))
        study.begin(stepper.state, Random(str(seed)))
        while stepper.prompt is not None:
            stepper.answer(study.answer(stepper.prompt))
    return time.process_time() - start


def main():
    survey(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
    ours, baseline = seconds(400, snapshots=False), 4 * seconds(100, snapshots=True)
    print(f"400 matches of four: {ours:.1f} s of CPU, {ours / baseline:.2f} of the time with snapshots for undo.")
    rowdy(100)


if __name__ == "__main__":
    main()
