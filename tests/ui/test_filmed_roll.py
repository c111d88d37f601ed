"""The main job on real input: a video stands in for the camera of a match that is played by the real command."""

import json
from contextlib import closing

import pytest

from hardware.storage.saves import Saves
from tests.rules.claydonia.playing import Creature, match
from tests.ui.terminal.script import Script, claymaster


@pytest.mark.slow
def test_five_real_dice_that_are_gathered_at_once_answer_the_roll_and_their_recording_replays(shared_data, home):
    table = match(Creature("Crab", "stomp"), "Slug", "Bat")
    table.use("Crab", "stomp", target="Slug")
    table.roll("to_hit", 3, 4)
    table.share(Bat=7)
    with closing(Saves(home)) as saves:
        saves.open("filmed").write(0, table.store.read(0, table.store.count()), table.store.summary())

    with Script("--match", "filmed", "--camera", shared_data / "throws" / "green-2.mp4", "--record") as script:
        asked = script.prompt
        assert (asked["kind"], asked["count"]) == ("roll", 5)
        while script.prompt == asked:
            script.listen()

        assert script.prompt["count"] == 7
        while "rolls" not in script.send({"list": "rolls"}):
            pass
        roll = script.line["rolls"][-1]
        assert (sorted(roll["faces"]), roll["source"]) == ([1, 2, 2, 3, 3], "camera")

    replayed = claymaster("throws", *(home / "recordings").iterdir(), "--json")
    (report,) = map(json.loads, replayed.stdout.splitlines())
    assert ([die["value"] for die in report["dice"]], replayed.stderr) == (roll["faces"], "")
