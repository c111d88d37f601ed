"""What a roster of 200 champions costs a match, beside an empty one: `python -m tests.benchmarks.roster`."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from rules.claydonia import champions
from tests.ui.controller.hosting import Host, beat
from ui.controller.transfer import export

CHAMPIONS, ROUNDS = 200, 9


def short_match(host, name):
    return beat(host.creatures(name, **{f"Crab {name}": "poison", "Slug": "bite"}), "Slug")


def first_match_ms(host, name, warmed):
    host.restart()
    champions._parsed.cache_clear()
    if warmed:
        list(host.roster.warm_up())
    start = time.process_time()
    host.begin("claydonia", name)
    return 1000 * (time.process_time() - start)


def measure(host, tag):
    """CPU ms to start a match at once and after the kiosk's idle warm-up, and kB of a short match's export."""
    times = [[first_match_ms(host, f"{tag} {warmed} {n}", warmed) for n in range(ROUNDS)] for warmed in (False, True)]
    short_match(host, tag)
    (file,) = export(host.home, host.home / f"{tag}.json", [tag], []).files
    return *map(statistics.median, times), file.stat().st_size / 1000


def main():
    with tempfile.TemporaryDirectory() as home, closing(Host(Path(home))) as host:
        empty = measure(host, "first")
        for number in range(CHAMPIONS - 1):
            short_match(host, str(number))
            host.saves.close()
        full = measure(host, "last")
    print(f"{'':<24}no champion   {CHAMPIONS} champions   ratio")
    titles = "first new match, ms", "after the warm-up, ms", "export of a match, kB"
    for title, few, many in zip(titles, empty, full, strict=True):
        print(f"{title:<24}{few:11.1f}{many:16.1f}{many / few:8.2f}")


if __name__ == "__main__":
    main()
