"""The main job on real input: a photograph stands in for the camera."""

import pytest

from tests.ui.terminal.script import Script


@pytest.mark.slow
def test_a_photographed_roll_answers_the_damage_question(shared_data):
    four_five_six = shared_data / "dice" / "damiantab" / "dice61.jpg"
    with Script("--match", "photo") as script:
        script.play_to_an_attack(size="large")
        script.answer([5, 6])

    with Script("--match", "photo", "--camera", four_five_six) as script:
        assert script.prompt["key"].startswith("damage")
        script.listen()

        roll = script.send({"list": "rolls"})["rolls"][-1]
        assert (sorted(roll["faces"]), roll["source"]) == ([4, 5, 6], "camera")
        assert "35 of 50" in " ".join(script.send({"peek": 2})["secrets"])
