"""From the home screen to victory, by taps on the real window."""

import pytest

from tests.ui.touch.driver import Driver
from tests.ui.touch.playing import answer, begin, body, create, demo_table, enrol, hit_points, rolls, start, throw
from ui.art.theme import seat_colour

HUGE_LIMBS = ["add_limb/huge"] * 3


@pytest.mark.slow
def test_a_match_is_won_with_no_camera(ui):
    ui.new_match()
    create(ui, "Crab", *HUGE_LIMBS)
    create(ui, "Slug")
    start(ui)
    assert "Crab's turn | Round\n1 | Walk up to 3 handspans, then tap a limb." in ui.text

    ui.tap("Small Claw", "pair/3/4", "face/5", "end")
    assert hit_points(ui, "Slug") == 45
    ui.tap("Small Fist", "pair/1/2", "end")
    assert hit_points(ui, "Crab") == 50
    ui.seek(f"limb/{body(ui, 'Crab').id}/{body(ui, 'Crab').limbs[-1].id}")
    ui.tap("pair/5/6", *["face/6"] * 4)
    ui.tap("pair/5/5", *["face/6"] * 4)
    assert "Dice right?" in ui.text
    ui.tap("done")
    assert "Take back any colours" in ui.text
    ui.tap("colours_out")
    assert "Smash it!" in ui.text
    ui.tap("smashed")

    assert "Crab wins!" in ui.text
    assert {roll.source for roll in rolls(ui)} == {"hand"}


@pytest.mark.slow
def test_a_match_is_won_with_rolls_and_reach_from_camera_frames(home):
    with demo_table(home) as (ui, table):
        table.add((700, 540), seat_colour(1)[::-1])
        table.add((1200, 540), seat_colour(2)[::-1])
        ui.new_match()
        create(ui, "Crab")
        create(ui, "Slug")
        start(ui)
        enrol(ui, table)
        crab, slug = (table.drawn.pixel_on(creature) for creature in table.creatures)
        ui.tap("Small Claw")
        ui.until(lambda: ui.match.refusal is not None)
        assert "Slug is out of reach" in ui.text
        ui.tap("too_far")

        ui.tap_picture(crab)
        ui.tap_picture(slug)
        ui.until(lambda: body(ui, "Crab").handspans_left < 3)
        ui.tap("fix", f"tab/{body(ui, 'Slug').seat}", f"hurt/{body(ui, 'Slug').id}", "key/4", "key/1", "key/done")
        ui.tap("Small Claw")
        ui.until(lambda: ui.purpose == "to_hit")
        throw(ui, table, 5, 4)
        throw(ui, table, 6)
        assert hit_points(ui, "Slug") == 3
        throw(ui, table, 2, 1)
        throw(ui, table, 6, 2)
        throw(ui, table, 4)
        ui.tap("done", "colours_out", "smashed")

        assert "Crab wins!" in ui.text
        assert [sorted(roll.faces) for roll in rolls(ui)] == [[4, 5], [6], [1, 2], [2, 6], [4]]
        measured = [entry for entry in ui.match.referee.log() if entry.key.startswith(("reach/", "move/"))]
        assert {entry.source for entry in (*rolls(ui), *measured)} == {"camera"}
        assert len(measured) == 2
        _in_a_rematch_the_camera_still_knows_the_winner(ui, table)


def _in_a_rematch_the_camera_still_knows_the_winner(ui, table):
    (crab,), portrait = table.creatures, ui.controller.match.portrait("p1")
    ui.tap("rematch", "build/p2", "done", "uncover", "surprise")
    answer(ui, ui.match.prompt.offered[0].id, "build/p1")
    answer(ui, ui.match.prompt.offered[0].id)
    ui.until(lambda: ui.match.following.tracks.place(body(ui, "Crab").id))

    assert [figure.name for figure in ui.match.following.unenrolled] == ["Slug"]
    assert ui.controller.match.portrait("p1") == portrait
    assert len(table.creatures) == 2
    assert table.creatures[0] is crab


def test_after_a_restart_one_tap_returns_to_the_open_question(home):
    with Driver(home) as ui:
        begin(ui)
        ui.tap("Small Claw", "pair/3/4")
        asked = ui.match.prompt.text

    with Driver(home) as ui:
        ui.tap("resume")
        assert asked in ui.text
        ui.tap("face/2")
        assert hit_points(ui, "Slug") == 48
