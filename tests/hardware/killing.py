"""Kills a real `claymaster play` in the middle of a burst of steps, and compares the disk with what it had shown."""

import json
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass

from hardware.storage.saves import Saves
from rules.bots import any_answer
from rules.claydonia.ruleset import Claydonia
from rules.journal import MemoryStore
from rules.prompts import Refused
from rules.referee import Referee
from tests.ui.terminal.script import MAIN, Script

BURST = 40


@dataclass
class Kill:
    """`shown` steps of the burst had been printed, and `saved` were found afterwards: None if no such state was."""

    shown: int
    saved: int | None
    notices: list


def begin(name):
    with Script("--match", name) as script:
        return script.line["state"]


def on_disk(home, name):
    with closing(Saves(home)) as saves:
        contents = saves.contents(name)
    return [json.loads(step) for step in contents.steps], contents.head.summary


def rehearse(home, name, chance):
    """Lines of input, with every step of the match as it should stand before the first and after each."""
    store = MemoryStore()
    store.write(0, *on_disk(home, name))
    referee, lines = Referee(Claydonia(), store), []
    states = [(referee.digest, list(store._steps))]
    while len(lines) < BURST:
        undo = referee.question is None or (referee.undo_label is not None and chance.random() < 0.15)
        line = {"undo": True} if undo else {"answer": any_answer(referee.question.prompt, chance)}
        try:
            referee.undo() if undo else referee.answer(line["answer"])
        except Refused:
            continue
        lines.append(json.dumps(line) + "\n")
        states.append((referee.digest, list(store._steps)))
    return lines, states


def kill_once(home, name, chance, during_start_up=False):
    lines, states = rehearse(home, name, chance)
    command = [sys.executable, MAIN, "play", "--json", "--match", name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as play:
        play.stdin.write("".join(lines))
        play.stdin.flush()
        printed = [] if during_start_up else [play.stdout.readline() for _ in range(chance.randint(1, BURST // 2))]
        time.sleep(chance.uniform(0, 0.5 if during_start_up else 0.01))
        play.kill()
        printed = [json.loads(line) for line in printed + play.stdout.readlines() if line.endswith("\n")]
    assert [line["state"] for line in printed] == [digest for digest, _ in states[: len(printed)]]
    shown, found = max(len(printed) - 1, 0), on_disk(home, name)[0]
    fitting = (at for at in range(shown, min(shown + 2, BURST + 1)) if list(map(json.loads, states[at][1])) == found)
    return Kill(shown, next(fitting, None), [notice for line in printed for notice in line.get("notices", ())])
