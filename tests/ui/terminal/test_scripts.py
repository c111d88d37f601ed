"""`claymaster play --json`, as a real process."""

import random
import subprocess
import sys

import pytest

from tests.ui.terminal.script import MAIN, Script, claymaster
from ui.controller.games import GAMES


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_blind_script_plays_a_whole_match(game):
    chance = random.Random({"claydonia": 20, "claustrophobia": 9}.get(game, 1))  # These make short matches.
    with Script("--game", game, "--seed", 1) as script:
        for _ in range(20_000):
            if script.answer_blindly(chance)["prompt"] is None:
                break
        assert script.prompt is None
        assert script.send({"answer": True})["error"].startswith("The match is over")
        assert script.send({"undo": True})["prompt"] is not None


@pytest.mark.slow
def test_killed_mid_attack_it_reopens_at_the_same_question():
    with Script("--match", "Friday / 蟹") as script:
        script.play_to_an_attack()
        shown = script.answer([4, 5])
        assert shown["prompt"]["key"].startswith("damage")

    with Script("--match", "Friday / 蟹") as script:
        assert (script.prompt, script.line["state"]) == (shown["prompt"], shown["state"])
        assert any(" 4" in event for event in script.answer([4])["events"])


@pytest.mark.slow
def test_undo_restores_the_state_under_a_new_serial():
    with Script() as script:
        script.play_to_an_attack()
        before = script.line
        assert script.answer([4, 5])["state"] != before["state"]

        after = script.send({"undo": True})

        assert after["state"] == before["state"]
        assert after["prompt"]["serial"] > before["prompt"]["serial"] + 1


@pytest.mark.slow
def test_bad_lines_set_error_and_change_nothing():
    bad = ["", "3 5", "[" * 50_000, "x" * 100_000, '{"answer": NaN}', "9" * 5000, [], {}, {"undo": False}]
    bad += [{"answer": faces} for faces in ([3], [3, 7], [1, 2, 3], "35", [True, True], None)]
    bad += [{"answer": [3, 4], "undo": True}, {"answer": [3, 4], "serial": 1}, {"peek": 11}, {"list": "cards"}]
    with Script() as script:
        script.play_to_an_attack()
        before = script.line
        for request in bad:
            line = script.send(request)
            assert line["error"], request
            assert (line["state"], line["prompt"], line["events"]) == (before["state"], before["prompt"], [])
        assert script.send({"roll": True})["error"] is None


@pytest.mark.slow
def test_a_script_can_list_and_correct_rolls_make_fixes_and_peek():
    with Script() as script:
        script.play_to_an_attack()
        script.send({"handful": [4]})
        script.answer([5], [2])
        last = script.send({"list": "rolls"})["rolls"][-1]
        script.send({"correct": last["step"], "faces": [6]})
        hurt = [fix["id"] for fix in script.send({"list": "fixes"})["fixes"] if fix["id"].startswith("hurt/")]
        script.send({"fix": hurt[1], "value": 10})

        assert "34" in " ".join(script.send({"peek": 2})["secrets"])


@pytest.mark.slow
def test_the_same_seed_rolls_the_same_dice():
    def rolled(seed):
        with Script("--seed", seed) as script:
            script.play_to_an_attack()
            return script.send({"roll": True})["events"]

    assert rolled(5) == rolled(5) != rolled(6)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", [["--game", "chess"], ["--rules", "absent.toml"], ["--match", " "], ["--camera", "absent.mp4"]]
)
def test_a_failure_is_one_line_on_standard_error(arguments):
    done = claymaster("play", "--json", *arguments)
    assert (done.returncode != 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)


@pytest.mark.slow
def test_terminal_play_loads_neither_opencv_nor_kivy():
    program = "import sys, main; main.main(['play']); sys.exit(any(m in sys.modules for m in ('cv2', 'kivy', 'numpy')))"
    done = subprocess.run([sys.executable, "-c", program], input=b"", capture_output=True, cwd=MAIN.parent, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
def test_a_script_reads_hit_points_targets_and_winners_as_data():
    with Script("--seed", 1) as script:
        script.play_to_an_attack()
        assert script.prompt["need"] == 7

        damage = script.answer([4, 4], [5])["facts"][-1]
        assert (damage["kind"], damage["amount"], damage["seat"], damage["by_seat"]) == ("damage", 5, "p2", "p1")
        public, own = (script.send(ask)["view"]["seats"][1] for ask in ({"list": "view"}, {"peek": 2}))
        assert (public["health"], public["creatures"][0]["hit_points"], public["powers"]) == (45, None, [])
        assert (own["creatures"][0]["hit_points"], own["powers"][0]["id"]) == (45, "speed")

        assert script.send({"fix": "retire/p1"})["winner_seats"] == [2]


@pytest.mark.slow
def test_a_preset_is_played_and_kept():
    with Script("--match", "kids", "--preset", "kids") as script:
        script.answer("add", "done", "speed")
        assert "starts with 25 hit points" in script.prompt["text"]
    with Script("--match", "kids", "--preset", "classic") as script:
        assert "--preset are for new ones" in script.line["notices"][0]
        assert "starts with 25 hit points" in script.prompt["text"]
