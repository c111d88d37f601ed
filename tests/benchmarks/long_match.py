"""What answer, undo and resume cost at 5,000 steps, beside 100: `python -m tests.benchmarks.long_match`."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from hardware.sensors.interface import Sensors
from rules.prompts import Choice, Roll
from tests.rules.claydonia.playing import match
from tests.ui.inside import coordinator_of, library_of
from ui.controller.app import Controller

SHORT, LONG, ROUNDS = 100, 5000, 200


def next_answer(prompt):
    """Everyone attacks for all they are worth, and always just hits."""
    if isinstance(prompt, Choice):
        return next((option.id for option in prompt.offered if option.facts.get("kind") == "attack"), "end")
    if isinstance(prompt, Roll):
        return [4, 5] if prompt.purpose == "to_hit" else [1] * prompt.dice.count
    return 0


def heal(referee, events):
    for event in events:
        if event.kind == "damage":
            referee.fix(f"heal/{event.facts['body']}", event.facts["amount"])


def play_to(controller, steps):
    """A four-player match in which the Clay Master heals every wound."""
    begun = match("Crab", "Slug", "Bat", "Twins").store
    library_of(controller).saves.open(str(steps)).write(0, begun.read(0, begun.count()), begun.summary())
    referee = coordinator_of(controller.resume(str(steps))).referee
    while referee.steps < steps or not isinstance(referee.question.prompt, Roll):
        heal(referee, referee.answer(next_answer(referee.question.prompt)))
    controller.leave()


def timed(times, action, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    outcome = action(*arguments)
    times.append((time.process_time() - cpu, time.perf_counter() - wall))
    return outcome


def main():
    times = {(job, steps): [] for job in ("answer", "undo", "resume") for steps in (SHORT, LONG)}
    with tempfile.TemporaryDirectory() as home, closing(Controller(Path(home), Sensors(), assume=False)) as controller:
        for steps in (SHORT, LONG):
            play_to(controller, steps)
        for _ in range(ROUNDS):
            for steps in (SHORT, LONG):
                playing = coordinator_of(timed(times["resume", steps], controller.resume, str(steps)))
                for job in ("warm", "timed"):  # The first save after resuming also opens the log.
                    assert timed(
                        times["answer", steps] if job == "timed" else [], playing.answer, next_answer(playing.prompt)
                    )
                    assert timed(times["undo", steps] if job == "timed" else [], playing.undo)
                controller.leave()
        size = max(path.stat().st_size for path in Path(home).rglob("*.sqlite"))
    print(f"median ms of {ROUNDS}, CPU (wall)   {SHORT} steps   {LONG} steps   ratio")
    for job in ("answer", "undo", "resume"):
        short, long = ([1000 * statistics.median(c) for c in zip(*times[job, n], strict=True)] for n in (SHORT, LONG))
        print(f"{job:<28}{short[0]:5.1f} ({short[1]:.1f})  {long[0]:5.1f} ({long[1]:.1f})   {long[0] / short[0]:.2f}")
    print(f"the long match takes {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
