"""What a roster of 200 champions costs a match, beside an empty one: `python -m tests.benchmarks.roster`."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.ui.controller.hosting import Host, beat
from ui.controller.transfer import export

CHAMPIONS, ROUNDS = 200, 9


def short_match(host, name):
    return beat(host.creatures(name, **{f"Crab {name}": "poison", "Slug": "bite"}), "Slug")


def measure(host, tag):
    """CPU milliseconds to start a match in an app that has just opened, and kB of a short match's export."""
    times = []
    for number in range(ROUNDS):
        host.restart()
        start = time.process_time()
        host.begin("claydonia", f"{tag} {number}")
        times.append(1000 * (time.process_time() - start))
    short_match(host, tag)
    (file,) = export(host.home, host.home / f"{tag}.json", [tag], []).files
    return statistics.median(times), file.stat().st_size / 1000


def main():
    with tempfile.TemporaryDirectory() as home, closing(Host(Path(home))) as host:
        empty = measure(host, "first")
        for number in range(CHAMPIONS - 1):
            short_match(host, str(number))
            host.saves.close()
        full = measure(host, "last")
    print(f"{'':<24}no champion   {CHAMPIONS} champions   ratio")
    for title, few, many in zip(("first new match, ms", "export of a match, kB"), empty, full, strict=True):
        print(f"{title:<24}{few:11.1f}{many:16.1f}{many / few:8.2f}")


if __name__ == "__main__":
    main()
