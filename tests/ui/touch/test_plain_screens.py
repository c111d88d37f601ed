"""What the screens say must fit what is happening at the table."""

from dataclasses import replace

import pytest

from hardware.sensors.status import DeviceState, Status
from rules.claydonia.sculpting import SHAPES
from tests.ui.touch.audit import problems
from tests.ui.touch.playing import TEN, answer, begin, body, card, seats, weaken
from ui.art.icons import limb_icon
from ui.controller.cards.messages import Join, TakeSeat
from ui.touch.screens.claydonia.death import Smash


def test_each_shape_of_limb_has_an_icon_of_its_own():
    assert len({limb_icon(shape.lower()) for shape in SHAPES}) == len(SHAPES)


def test_a_limb_is_drawn_by_its_shape_whatever_its_label_says(ui):
    begin(ui)
    claw = next(option for option in ui.match.prompt.options if option.facts.get("shape") == "claw")

    assert ui.kiosk.top.art_for(replace(claw, facts={**claw.facts, "short": "Head-sized Pincer"})) == "claw"


def test_the_first_die_of_a_roll_is_not_shown_as_the_roll_before(ui):
    begin(ui)
    ui.tap("Small Fist", "pair/6/6")
    assert "rolls 12" in ui.text

    ui.tap("face/2")

    assert "rolls 12" not in ui.text
    assert "Hit!" not in ui.text


def test_the_cover_sends_a_player_with_a_phone_to_the_phone(ui):
    begin(ui)
    ui.sharing.switch(True)
    answer(ui, f"power/{seats(ui)[0].id}")
    ui.frame()
    assert "your phone" not in ui.text

    cards = ui.sharing.cards
    cards.connect("card")
    assert cards.submit("card", Join("Ana")) is None
    assert cards.submit("card", TakeSeat(cards.page("card").ticket, seats(ui)[0].id)) is None
    ui.frame()

    assert "Answer on your phone" in ui.text
    assert not problems(ui)


def kill(ui, name):
    weaken(ui, name, 1)
    ui.tap(card(ui, name), "Small Fist", "pair/5/6", "face/6", "done")
    assert body(ui, name).out


@pytest.mark.slow
def test_the_smash_gives_way_once_phones_have_played_on_to_the_next_turn(ui):
    begin(ui, *TEN[:3])
    kill(ui, "Slug")
    ui.wait(60)
    assert isinstance(ui.kiosk.top, Smash)

    answer(ui, "end")
    ui.frame()

    assert "Twins's turn" in ui.text


def test_the_victory_screen_names_the_power_that_a_loser_kept_secret(ui):
    begin(ui, powers=["speed", "use_opponent_as_missile"])
    kill(ui, "Slug")
    ui.tap("colours_out", "smashed")

    assert "Use Opponent As Missile" in ui.text
    assert "Speed" not in ui.text
    assert not problems(ui)


@pytest.mark.parametrize(("measures", "words"), [(False, "dice only"), (True, "dice and distances")])
def test_the_home_screen_says_whether_the_camera_measures(table, measures, words):
    table.sensors.now = Status(DeviceState.READY, reads_dice=True, measures=measures)
    table.frame()

    assert f"Camera: {words}" in table.text
