"""Kills terminal play at random moments: `python -m tests.benchmarks.kills [KILLS]`."""

import os
import random
import sys
import tempfile
from pathlib import Path

from tqdm import trange

from tests.hardware.killing import BURST, begin, kill_once

KILLS_A_MATCH = 25


def main():
    chance, kills = random.Random(7), []
    with tempfile.TemporaryDirectory() as home:
        os.environ["CLAYMASTER_HOME"] = home
        for number in trange(int(sys.argv[1]) if len(sys.argv) > 1 else 50, disable=None):
            name = f"match {number // KILLS_A_MATCH}"
            if number % KILLS_A_MATCH == 0:
                begin(name)
            kills.append(kill_once(Path(home), name, chance, during_start_up=number % 10 == 9))
    print(f"{len(kills)} kills, {sum(kill.shown < BURST for kill in kills)} of them with input still waiting")
    print(f"steps shown: {sum(kill.shown for kill in kills)}")
    print(f"kills that lost or changed a step: {sum(kill.saved is None for kill in kills)}")
    print(f"kills between saving a step and showing it: {sum(kill.saved == kill.shown + 1 for kill in kills)}")
    print(f"restarts that complained of damage: {sum(bool(kill.notices) for kill in kills)}")


if __name__ == "__main__":
    main()
