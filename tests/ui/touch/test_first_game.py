"""A table that has never played: what it is taught, what it may make its own, and what it is shown."""

import numpy as np
import pytest

from hardware.sensors.interface import Sensors
from hardware.sensors.status import DeviceState, Status
from tests.ui.touch.driver import Driver
from tests.ui.touch.playing import TEN, begin, body, card, create, demo_table, seat, start, throw, weaken
from tests.ui.touch.tray import play
from ui.art import theme
from ui.touch.screens.claydonia.art import looks_of
from ui.touch.screens.claydonia.tips import TIPS
from ui.touch.widgets.live import LivePicture, Stroke, Tag


@pytest.mark.slow
def test_the_kids_preset_is_one_tap_and_has_open_hit_points_and_no_percentages(ui):
    ui.tap("preset/kids")
    for name in TEN[:2]:
        create(ui, name)
    start(ui)
    assert ("♥ 25" in ui.text, "Hurts 1 die" in ui.text, "%" in ui.text, "d6" in ui.text) == (True, True, False, False)


@pytest.mark.slow
def test_each_rule_is_explained_once_when_it_first_matters_and_again_on_request(ui):
    begin(ui)
    shown = []
    for step in ("Small Claw", "pair/3/4", "face/2", "pair/3/4", "face/2", "end", "Small Claw"):
        shown += [rule for rule, tip in TIPS.items() if tip.text in ui.text]
        ui.tap(step)
    assert shown == ["reach", "to_hit", "damage", "saving", "counter", "handspan"]

    ui.tap("home", "how_to_play", *["page/next"] * 4, "tips", "ok", "resume")
    assert TIPS["to_hit"].text in ui.text


def test_the_powers_can_be_read_while_sculpting_beside_the_size_guide(ui):
    ui.tap("preset/classic", "add")
    assert "like a fingertip" in ui.text
    ui.tap("powers")
    ui.seek("help/toss")
    assert "stuck to the ceiling" in ui.text
    ui.tap("ok", "back")
    assert ui.purpose == "build"


@pytest.mark.slow
def test_a_finished_creature_is_changed_by_a_tap_and_its_players_name_and_colour_go_into_play(ui):
    ui.tap("preset/classic")
    for name in TEN[:3]:
        create(ui, name)
    ui.tap("change/p3", "colour", "colour/purple", "player_name")
    ui.type("Ann\n")
    ui.tap("done", "reseat", "seat/p3", "done")
    start(ui)
    assert "Ann, it's Twins's turn" in ui.text
    assert ui.target(card(ui, "Twins")).colour == theme.pale(theme.SEAT_COLOURS[7])


class Webcam(Sensors):
    """One that is not set up. It sees something red in the middle of something blue."""

    status = Status(camera=DeviceState.READY)

    def __init__(self):
        self.picture = np.full((480, 640, 3), (200, 0, 0), np.uint8)
        self.picture[90:390, 170:470] = 0, 0, 200

    def newest_frame(self):
        return self

    frame_to_show = newest_frame


def test_a_photo_needs_no_calibration_and_keeps_only_what_is_in_the_ring(home):
    with Driver(home, Webcam()) as ui:
        ui.tap("preset/classic", "add", "photo")
        ui.until(lambda: "snap" in ui.keys)
        ui.tap("snap", "keep")
        photo = np.asarray(ui.kiosk.top.portrait(seat(ui, "Crab")))
        clay = photo[photo[..., 1] < 50][:, :3]
        assert len(clay) > 30_000
        assert np.percentile(clay[:, 2], 99) < 60


def test_the_computers_own_camera_is_borrowed_for_a_photo_and_not_kept(ui, monkeypatch):
    used = []
    monkeypatch.setattr(ui.controller, "cameras", lambda: [("Built in", "0")])
    monkeypatch.setattr(ui.sensors, "configure", lambda settings: used.append(settings.camera))
    ui.tap("preset/classic", "add", "photo", "back")
    assert (used, ui.controller.settings.camera) == (["0", None], None)


@pytest.mark.slow
def test_the_turn_screen_has_one_power_button_whoever_is_aimed_at(table):
    begin(table, *TEN[:4])
    for step in ("@Bat", "Small Claw, 12", "@Slug"):
        play(table, step)
        buttons = [key for key in table.keys if not key.startswith(("seat/", "die/"))]
        assert [key for key in buttons if key.startswith("power/")] == ["power/p1"]
        assert len(buttons) <= 11


def test_the_heading_the_limbs_and_the_power_are_one_creatures_after_a_counterattack(table):
    begin(table)

    def owners():
        limbs = {key.split("/")[1] for key in table.keys if key.startswith("limb/")}
        return limbs, [key for key in table.keys if key.startswith("power/")]

    play(table, "Small Claw, 12, counter, Small Fist, 12")
    assert ("Slug: again?" in table.text, owners()) == (True, ({"b2"}, ["power/p2"]))
    play(table, "attacker")
    assert ("again?" in table.text, owners()) == (False, ({"b1"}, ["power/p1"]))


@pytest.mark.slow
def test_each_defender_keeps_a_button_when_the_attacker_goes_on_to_another(table):
    begin(table, *TEN[:3])
    play(table, f"@Slug, Small Claw, 12, @Twins, Small Fist, 12, counter/{body(table, 'Slug').id}, Small Horn, 44, 5")
    assert (body(table, "Crab").dents, body(table, "Slug").attacks_left) == (5, 3)


@pytest.mark.slow
def test_a_drop_says_its_sum_in_full(table):
    begin(table, powers=["drop"])
    play(table, "!Crab, Drop, 34, Misshapen, 54, in_reach")
    table.tap("log")
    assert "9 on the dice + 6 for how it looks = 15" in table.text


def test_a_critical_hit_and_a_revealed_power_have_a_moment_that_needs_no_tap_and_holds_up_no_throw(table):
    begin(table, powers=["poison"])
    play(table, "Small Claw, 66, 344")
    assert ("Critical hit!" in table.text, "Poke" in table.text) == (True, True)
    play(table, "2")
    assert "Crab has Poison!" in table.text
    for _ in range(2):
        table.wait(3.1)
    assert (table.purpose, "Crab: roll 1 die for poison" in table.text) == ("poison", True)


@pytest.mark.slow
def test_at_dice_right_the_victim_is_done_for_and_keeps_its_damage(ui):
    begin(ui)
    weaken(ui, "Slug", to=3)
    ui.tap("Small Claw", "pair/3/4", "face/5")
    assert all(words in ui.text for words in ("Dice right?", "−52", "Crab hits Slug for 5."))
    assert looks_of(body(ui, "Slug"), seat(ui, "Slug")).mood == "dizzy"


@pytest.mark.slow
@pytest.mark.parametrize("pause_s", [0.12, 0.2])
def test_the_second_half_of_a_double_tap_answers_nothing(ui, pause_s):
    begin(ui, *TEN[:3], build=[[], ["limb/l13", "size/medium"]])

    def double(name):
        x, y = ui.target(name).box.centre
        ui.tap_at(x, y)
        ui.tap_at(x + 8, y - 6, after_s=pause_s)

    double("end")
    assert "Slug's turn" in ui.text
    ui.tap(card(ui, "Crab"), "Medium Fist")
    double("pair/4/5")
    assert (ui.purpose, body(ui, "Crab").dents) == ("damage", 0)


def test_quick_taps_still_count_on_a_stepper_and_on_keys(ui):
    ui.tap("preset/classic", "add")
    for _ in range(3):
        ui.tap_at(*ui.target("legs/more").box.centre, after_s=0.15)
    ui.tap("name")
    for key in ("key/a", "key/s", "key/s", "key/a"):
        ui.tap_at(*ui.target(key).box.centre, after_s=0.4 if "Assa" not in ui.text and key == "key/a" else 0.1)
    ui.tap("key/done")
    assert (ui.match.referee.view().draft.legs, ui.match.referee.view().draft.name) == (7, "Assa")


def test_the_story_opens_in_the_browser(ui, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or True)
    begin(ui)
    assert ui.match.fix("retire/p2")
    ui.wait(1)
    ui.tap("recap")
    assert "recaps" not in ui.text
    ui.tap("open")
    assert [link.startswith("file://") and link.endswith(".html") for link in opened] == [True]


def tags(ui):
    picture = next(element for element in ui.elements if isinstance(element, LivePicture))
    return picture, [mark.text for mark in picture.marks if isinstance(mark, Tag)]


@pytest.mark.slow
def test_the_demo_walks_a_newcomer_through_a_turn_and_says_that_it_is_not_kept(home):
    with demo_table(home, guided=True) as (ui, table):
        ui.until(lambda: "You are Crab" in ui.text)
        crab, slug, _ = (table.drawn.pixel_on(creature) for creature in table.creatures)
        ui.tap_picture(crab)
        assert "tap right next to Slug" in ui.text
        ui.tap_picture(slug)
        ui.until(lambda: "Tap Slug's card" in ui.text and body(ui, "Crab").handspans_left < 3)

        picture, words = tags(ui)
        outlines = [picture.bounds(mark) for mark in picture.marks if isinstance(mark, Stroke) and mark.keep_clear]
        assert (len(outlines), len(picture.children)) == (3, len(words))
        assert not any(tag.box.overlaps(outline) for tag in picture.children for outline in outlines)

        ui.tap(card(ui, "Slug"), "Small Claw")
        ui.until(lambda: "Tap Throw" in ui.text or "use a thumb" in ui.text)
        ui.tap(*["in_reach"] * (ui.purpose == "reach"))
        throw(ui, table, 4, 5)
        assert "this roll is the damage" in ui.text
        throw(ui, table, 3)
        assert "End turn, and save your attacks" in ui.text
        ui.tap("end")
        assert "That was a whole turn" in ui.text
        ui.tap("home", "quit")
        assert "not kept" in ui.text


def test_a_missile_from_afar_is_not_measured_for_reach(ui):
    begin(ui, *TEN[:3], build=[["add_missile/marble"]])
    play(ui, "@Slug")
    assert ui.kiosk.top.measured_figure() == "b2"
    for step in ("missile", "@Slug", "face/3"):
        play(ui, step)
        assert ui.kiosk.top.measured_figure() is None
