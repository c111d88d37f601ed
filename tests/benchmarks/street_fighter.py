"""Street Fighter played by bots: `python -m tests.benchmarks.street_fighter [MATCHES]`.

MATCHES are played by blind bots, beside a fifth as many by bots that always take the first option, and by keen bots
with odd sheets whose fights are meddled with by fixes and checked at every step.
"""

import sys
from collections import Counter
from random import Random
from statistics import median

from rules.bots import any_answer
from tests.rules.street_fighter.bots import blank_match, check, first_answer, keen_answer, odd_match, play


def survey(name, matches, answer, meddling=0.0):
    lengths, finishes = [], Counter()
    for seed in range(matches):
        chance = Random(f"{name}/{seed}")
        stepper = odd_match(chance) if meddling else blank_match()
        lengths.append(0)
        for _ in play(stepper, answer, chance, meddling):
            lengths[-1] += 1
            stepper.table.take_events()
            if meddling:
                check(stepper)
        if stepper.prompt is None:
            finishes[stepper.state.finish if stepper.state.winners else "drawn"] += 1
    print(
        f"{name}: {finishes.total():,} of {matches:,} finished, in a median of {median(lengths):.0f} steps and at most "
        f"{max(lengths):,}; {', '.join(f'{count} {finish}' for finish, count in finishes.most_common())}",
        flush=True,
    )


def main(matches=300):
    survey("First option", matches // 5, first_answer)
    survey("Keen, with fixes", matches // 5, keen_answer, meddling=0.03)
    survey("Blind", matches, any_answer)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
