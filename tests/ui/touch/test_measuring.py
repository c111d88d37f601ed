"""The live picture and the measures that come of it, on the drawn table through the real vision code."""

import re

import pytest

from tests.ui.touch.audit import problems
from tests.ui.touch.playing import begin, body, demo_table, story, throw
from ui.art import theme
from ui.touch.widgets.live import LivePicture, Shade, Stroke, Tag


def marks(ui, kind):
    picture = next(element for element in ui.elements if isinstance(element, LivePicture))
    return [mark for mark in picture.marks if isinstance(mark, kind)]


@pytest.mark.slow
def test_a_turn_on_the_drawn_table(home):
    """One test, since setting the table up takes longer than all that is checked on it."""
    with demo_table(home) as (ui, table):
        crab, slug = table.add((500, 540)), table.add((1400, 540))
        begin(ui)
        _the_camera_finds_the_clay_and_asks_whose_it_is(ui, table, crab, slug)
        assert {tag.text for tag in marks(ui, Tag)} == {"Crab", "Slug", "Too far"}
        assert ui.controller.match.portrait("p1") != ui.controller.match.portrait("p2")

        _a_measured_move_is_drawn_and_can_be_overruled(ui, crab)
        _a_lost_creature_is_asked_for_only_when_it_is_needed(ui, table, slug)
        _counted_dice_are_dimmed_until_they_are_lifted(ui, table)


def _the_camera_finds_the_clay_and_asks_whose_it_is(ui, table, crab, slug):
    def asked_about():
        return [table.creature_at(tag.point) for tag in marks(ui, Tag) if tag.text == "This one"]

    ui.until(lambda: "Whose is this?" in ui.text and "another" in ui.keys)
    assert problems(ui) == []
    assert asked_about() == [table.creature_at(crab)]

    ui.tap_picture((960, 900))
    ui.tap("whose/b1")
    ui.until(lambda: "No clay stands out" in ui.text)
    ui.tap("another")
    assert asked_about() == [table.creature_at(slug)]
    ui.tap("whose/b2")  # That Crab could not be followed does not stop Slug.
    ui.until(lambda: "Which is Crab?" in ui.text)
    assert asked_about() == [table.creature_at(crab)]
    ui.tap("whose/b1")
    ui.until(lambda: "skip" not in ui.keys)


def _a_measured_move_is_drawn_and_can_be_overruled(ui, crab):
    ui.tap("measure")
    assert problems(ui) == []
    ui.tap_picture(crab)
    ui.tap_picture((crab[0] + 330, crab[1]))
    ui.until(lambda: body(ui, "Crab").handspans_left < 3)
    assert 1.8 < body(ui, "Crab").handspans_left < 2.2
    assert re.search(r"Crab moves \d(\.\d)? handspan", story(ui))
    assert {theme.YELLOW, theme.WHITE} <= {stroke.colour for stroke in marks(ui, Stroke)}

    ui.tap("back", "undo")
    ui.until(lambda: "The camera sees about 1 handspan" in ui.text)
    assert problems(ui) == []
    ui.tap("length/2")
    assert body(ui, "Crab").handspans_left == 1


def _a_lost_creature_is_asked_for_only_when_it_is_needed(ui, table, slug):
    table.remove(slug)
    ui.until(lambda: ui.match.following.tracks.place(body(ui, "Slug").id) is None)
    assert "Which is" not in ui.text
    ui.tap("Small Claw")
    ui.until(lambda: "find" in ui.keys)
    assert "Is Crab within a finger of Slug?" in ui.text
    assert "Which is Slug?" in ui.text

    other = table.add((1400, 400), colour=(40, 40, 220))
    ui.until(lambda: ui.sensors.newest_frame().picture[int(other[1]), int(other[0]), 2] > 120)
    ui.tap("find")
    ui.tap_picture((960, 900))
    ui.until(lambda: "Looking…" not in ui.text)
    assert "Which is Slug?" in ui.text
    ui.tap_picture(other)
    ui.until(lambda: "allow" in ui.keys)
    assert "Slug is out of reach" in ui.text
    ui.tap("in_reach")
    assert "Allowed anyway" in story(ui)


def _counted_dice_are_dimmed_until_they_are_lifted(ui, table):
    throw(ui, table, 5, 4)
    assert len(marks(ui, Shade)) == 2
    table.clear_dice()
    ui.until(lambda: not marks(ui, Shade))

    ui.tap("demo/throw")
    ui.until(lambda: ui.purpose == "turn")
    assert 1 <= body(ui, "Slug").dents <= 6
