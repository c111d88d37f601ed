"""5,000 seeded random taps, about two minutes. Run: python -m tests.benchmarks.kiosk_random_taps"""

import os
import tempfile
from collections import Counter
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")

from tests.ui.touch.driver import SIZES, Driver
from tests.ui.touch.monkey import monkey, with_random_powers

RUNS, TAPS_A_RUN = 20, 250


def main():
    seen = Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CLAYMASTER_HOME"] = folder
        for seed in range(RUNS):
            with Driver(Path(folder) / str(seed), size=SIZES[seed % len(SIZES)]) as ui:
                if players := (0, 2, 3, 5, 10)[seed % 5]:
                    with_random_powers(ui, players, seed)
                seen += monkey(ui, seed, TAPS_A_RUN)
    print(f"{seen.total()} random taps on {len(seen)} kinds of screen and question: no exception, no dead end")
    print(", ".join(f"{name} {count}" for name, count in seen.most_common()))


if __name__ == "__main__":
    main()
