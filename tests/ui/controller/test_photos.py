import io
from contextlib import closing

import pytest
from PIL import Image

from hardware.sensors.interface import Sensors
from tests.ui.inside import coordinator_of
from ui.controller.app import Controller
from ui.controller.commands import SetPhoto


def jpeg(colour):
    file = io.BytesIO()
    Image.new("RGB", (600, 400), colour).save(file, "JPEG", comment=b"at home")
    return file.getvalue()


def middle(png):
    """Whether it is red."""
    return Image.open(io.BytesIO(png)).getpixel((192, 192))[0] > 128


def answer(match, *values):
    for value in values:
        assert coordinator_of(match).answer(value)


@pytest.fixture
def controller(home):
    with closing(Controller(home, Sensors())) as controller:
        match = controller.new_match(name="m")
        answer(match, "add", "done", "trade_bodies", "keep", "add", "done", "speed", "keep")
        yield controller


def test_a_photo_is_kept_as_a_circle_with_nothing_behind_its_corners(controller):
    assert controller.match.submit("p1", 0, SetPhoto("p1", jpeg("red"))) is None
    controller.leave()
    png = controller.resume("m").portrait("p1")
    assert (middle(png), Image.open(io.BytesIO(png)).getpixel((5, 5)), b"at home" in png) == (True, (0, 0, 0, 0), False)


@pytest.mark.parametrize(
    ("viewer", "photo", "why"),
    [
        ("p2", SetPhoto("p1", jpeg("red")), "another player"),
        (None, SetPhoto("p9", jpeg("red")), "Nobody sits"),
        (None, SetPhoto("p1", jpeg("red")[:200]), "not a picture"),
    ],
    ids=["another's", "no seat", "damaged"],
)
def test_a_photo_that_cannot_be_taken_is_refused(controller, viewer, photo, why):
    assert why in controller.match.submit(viewer, 0, photo).text
    assert controller.match.portrait("p1") == b""


def test_a_seat_that_was_undone_leaves_no_photo_to_the_next(controller):
    match = controller.match
    answer(match, "add")
    match.submit(None, 0, SetPhoto("p3", jpeg("red")))
    coordinator_of(match).undo()
    answer(match, "add")
    assert match.portrait("p3") == b""


def test_a_photo_goes_with_a_traded_body_and_with_the_winner_into_a_rematch(controller):
    match = controller.match
    for seat, colour in (("p1", "blue"), ("p2", "red")):
        match.submit(None, 0, SetPhoto(seat, jpeg(colour)))
    answer(match, "start", "first/p1", "power/p1", "use/b1/trade_bodies/attack", [4, 4])
    assert (middle(match.portrait("p1")), middle(match.portrait("p2"))) == (True, False)
    coordinator_of(match).fix("hurt/b1", 50)
    answer(match, True)
    again = controller.rematch("m")
    assert (middle(again.portrait("p1")), again.portrait("p2")) == (True, b"")


def win_with_a_photo(controller):
    match = controller.match
    answer(match, "change/p2", "player_name", "Ana", "colour", "colour/green", "done", "start", "first/p1")
    match.submit(None, 0, SetPhoto("p2", jpeg("red")))
    coordinator_of(match).fix("hurt/b1", 50)
    answer(match, True)
    return f"champion/{controller.champions()[0].entry.id}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("others", "colours"),
    [
        ([], ["green"]),
        (["add", "done", "speed", "keep"] * 3, ["orange", "sky", "pink", "green"]),
        (["add", "colour", "colour/green", "done", "speed", "keep"], ["green", "sky"]),
    ],
    ids=["alone", "colour was only handed out", "colour was picked"],
)
def test_a_champion_comes_back_with_its_player_its_colour_and_its_photo(controller, others, colours):
    champion = win_with_a_photo(controller)
    match = controller.new_match(name="next week")
    answer(match, *others, champion)
    seats = match.view(None).game.seats
    assert (seats[-1].player, [seat.colour for seat in seats]) == ("Ana", colours)
    assert [bool(match.portrait(seat.id)) for seat in seats] == [False] * (len(seats) - 1) + [True]
    assert middle(match.portrait(seats[-1].id))


def test_a_champion_whose_match_was_deleted_comes_back_without_a_photo(controller, home):
    champion = win_with_a_photo(controller)
    match = controller.new_match(name="next week")
    next(home.glob("matches/m-*.sqlite")).unlink()
    answer(match, champion)
    assert (match.view(None).game.seats[0].player, match.portrait("p1")) == ("Ana", b"")
    assert ([saved.name for saved in controller.matches()], controller.take_notices()) == (["next week"], [])


@pytest.mark.parametrize(
    ("game", "making", "menu"),
    [("street-fighter", ["add", "ready/ox"], "add"), ("claustrophobia", ["add/gnome", "done"], "saved")],
)
def test_a_saved_character_of_another_game_comes_back_with_its_photo(controller, game, making, menu):
    first = controller.new_match(game, "first")
    answer(first, *making)
    seat = first.view(None).game.seats[0]
    first.submit(None, 0, SetPhoto(seat.id, jpeg("red")))
    second = controller.new_match(game, "second")
    answer(second, menu)
    answer(second, next(option.id for option in second.view(None).prompt.offered if seat.name in option.label))
    assert middle(second.portrait(seat.id))
