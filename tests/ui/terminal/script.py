"""Drives a real `claymaster play --json` process, as a script would."""

import json
import random
import subprocess
import sys
from pathlib import Path

MAIN = Path(__file__).resolve().parents[3] / "main.py"


def claymaster(*arguments, typed=""):
    command = [sys.executable, MAIN, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=120, check=False)


class Script:
    def __init__(self, *arguments):
        command = [sys.executable, MAIN, "play", "--json", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.line = self.listen()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    @property
    def prompt(self):
        return self.line["prompt"]

    def listen(self):
        self.line = json.loads(self.process.stdout.readline())
        return self.line

    def send(self, request):
        self.process.stdin.write((request if isinstance(request, str) else json.dumps(request)) + "\n")
        self.process.stdin.flush()
        return self.listen()

    def answer(self, *values):
        for value in values:
            assert self.send({"answer": value})["error"] is None
        return self.line

    def pick(self, start):
        """Choose the first option whose id starts so."""
        return self.answer(next(option["id"] for option in self.prompt["options"] if option["id"].startswith(start)))

    def answer_blindly(self, chance: random.Random):
        prompt = self.prompt
        match prompt["kind"]:
            case "choice":
                return self.answer(chance.choice(prompt["options"])["id"])
            case "roll":
                return self.answer([chance.randint(1, prompt["sides"]) for _ in range(prompt["count"])])
            case "number":
                most = prompt["min"] + 9 if prompt["max"] is None else prompt["max"]
                return self.answer(chance.randint(prompt["min"], most))
            case "distance":
                return self.answer(chance.uniform(0, 3 if prompt["max"] is None else prompt["max"]))
            case "text":
                return self.answer(chance.choice(["Crab", "蟹", "[b]", ""]))
        return self.answer(True)

    def play_to_an_attack(self, size="small"):
        """Two ordinary creatures, the first about to roll to hit with a limb of this size."""
        for _ in range(2):
            self.answer("add", f"add_limb/{size}", "done")
            while self.prompt["private_to"] is not None:
                ids = [option["id"] for option in self.prompt["options"]]
                self.answer("speed" if "speed" in ids else ids[0])
        self.answer("start")
        self.pick("first/")
        self.answer(next(option["id"] for option in self.prompt["options"] if size.title() in option["label"]))
        self.answer(0)
        assert self.prompt["key"].startswith("to_hit")
