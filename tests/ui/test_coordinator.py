"""The coordinator against scripted readings."""

import time

import pytest

from hardware.sensors.interface import Enrolled, Sensors, Surveyed, Thrown
from hardware.sensors.status import Status
from hardware.storage.saves import Saves
from tests.rules.toy import health, toy_match
from ui.controller.coordinator import Coordinator
from vision.dice.reading import Die
from vision.figures.survey import Sighting, Spacing, Survey


class ScriptedTable(Sensors):
    """Two round figures 50 mm across on a line, measured to within 4 mm."""

    def __init__(self):
        self.x_mm = {"ann": 0.0, "bob": 300.0}
        self.hidden, self.followed, self.inbox, self.wanted = [], [], [], None

    status = Status("ready", reads_dice=True, measures=True)

    def take(self):
        readings, self.inbox = self.inbox, []
        return readings

    def want(self, wanted):
        self.wanted = wanted

    def enrol(self, figure, x_px, y_px):
        self.followed.append(figure)
        self.inbox.append(Enrolled(figure, b"portrait"))

    def survey(self, serial=None):
        status = {name: "hidden" if name in self.hidden else "seen" for name in self.followed}
        figures = {name: Sighting(status[name], self.x_mm[name], 0, 4, (0, 0)) for name in self.followed}
        gap = Spacing("ann", "bob", abs(self.x_mm["ann"] - self.x_mm["bob"]) - 50, 4)
        self.inbox.append(Surveyed(serial, Survey(figures, () if self.hidden else (gap,))))


@pytest.fixture
def match(home):
    saves = Saves(home)
    store = saves.open("test")
    yield Coordinator("test", toy_match(store), store, ScriptedTable(), assume=True, clock=time.monotonic)
    saves.close()


@pytest.fixture
def measured(match):
    for figure in ("ann", "bob"):
        match.enrol(figure, 0, 0)
    settle(match)
    return match


def settle(match):
    while match.poll():
        pass


def move(match, figure, x_mm):
    match.sensors.x_mm[figure] = x_mm
    match.sensors.survey()
    settle(match)


def tap(match, answer):
    match.answer(answer)
    settle(match)


def throw(match, *faces, unclear=(), serial=None):
    dice = [Die(face, 1, (0, 0, 9, 9)) for face in faces] + [Die(f, 0.5, (0, 0, 9, 9), "unclear") for f in unclear]
    match.sensors.inbox.append(Thrown(serial or match.sensors.wanted.serial, "camera", tuple(dice), b"jpeg"))
    settle(match)


def told(match):
    return [event.text for event in match.feed.since(None, 0)[0]]


def test_where_nobody_enrolled_reach_is_judged_by_eye_and_undone_with_the_attack(match):
    tap(match, "hit")
    assert match.prompt.key == "to_hit"

    match.undo()
    assert match.prompt.key == "turn/ann"


def test_sure_dice_count_at_once_and_keep_their_picture(match):
    tap(match, "hit")
    throw(match, 3, 4)

    entry = match.referee.log()[-1]
    assert (entry.faces, entry.source, entry.picture) == ((3, 4), "camera", "anBlZw==")
    assert match.sensors.wanted.count == 3


def test_a_throw_for_an_earlier_question_is_dropped_even_after_undo(match):
    tap(match, "hit")
    serial = match.sensors.wanted.serial
    match.throw([1, 2])
    match.undo()

    throw(match, 6, 6, serial=serial)

    assert match.prompt.key == "to_hit"


def test_good_dice_are_kept_and_only_the_doubtful_one_is_asked_about(match):
    tap(match, "hit")
    throw(match, 3, 4)
    throw(match, 1, 2, unclear=[5])
    assert (match.doubt.reason, match.doubt.needed, match.prompt.dice.count) == ("unclear", 1, 1)

    match.throw([6])

    assert (health(match.referee, "bob"), match.doubt) == (11, None)


def test_too_many_dice_count_for_nothing_until_a_person_picks(match):
    tap(match, "hit")
    throw(match, 3, 4, 5)
    assert (match.doubt.reason, match.prompt.dice.count) == ("too_many", 2)


def test_just_rolling_attacks_again_and_one_undo_takes_it_all_back(match):
    throw(match, 1, 2)
    assert told(match) == ["ann misses."]

    match.undo()
    assert match.referee.steps == 1


@pytest.mark.parametrize("faces", [[3, 9], [1, 2, 3], []])
def test_mistyped_dice_at_a_menu_declare_no_attack(match, faces):
    assert not match.throw(faces)
    assert (match.referee.steps, match.prompt.key) == (1, "turn/ann")


def test_dice_rolled_for_fun_at_a_menu_are_ignored(match):
    throw(match, 1, 2, 3)
    assert (match.referee.steps, match.doubt) == (1, None)


def test_no_device_listens_to_a_secret_roll(match):
    tap(match, "wish")
    tap(match, 1)
    assert (match.prompt.key, match.sensors.wanted) == ("wish_die", None)


def test_the_app_rolls_legal_dice(match):
    tap(match, "hit")
    assert match.roll_for_me()
    assert (match.referee.log()[-1].source, len(match.referee.log()[-1].faces)) == ("app", 2)


def test_a_walk_needs_no_tap_and_a_nudge_is_not_a_walk(measured):
    move(measured, "ann", 10)
    move(measured, "ann", 240)
    assert told(measured) == ["ann walks 1.2."]


def test_a_gap_within_a_finger_goes_straight_to_the_roll(measured):
    move(measured, "ann", 240)
    tap(measured, "hit")
    assert (measured.prompt.key, measured.referee.log()[-1].source) == ("to_hit", "camera")


def test_a_camera_that_stalls_while_it_measures_leaves_no_question_waiting_for_it(measured):
    move(measured, "ann", 240)
    measured.answer("hit")
    measured.sensors.status = Status("stalled")
    settle(measured)
    assert (measured.prompt.key, measured.measure) == ("reach", None)

    del measured.sensors.status
    move(measured, "ann", 240)

    assert measured.prompt.key == "to_hit"


def test_out_of_reach_is_refused_until_the_table_allows_it(measured):
    tap(measured, "hit")
    assert (measured.prompt.key, measured.refusal.can_allow) == ("reach", True)
    assert ("about 12 fingers" in measured.refusal.text, measured.refusal.value) == (True, 12.5)

    measured.allow_anyway()
    assert measured.prompt.key == "to_hit"


def test_a_gap_too_close_to_call_goes_to_a_person_prefilled(measured):
    move(measured, "ann", 228)
    tap(measured, "hit")
    assert (measured.prompt.key, measured.measure.value) == ("reach", 1.1)
    assert "use a thumb" in measured.measure.doubt


def test_a_lost_figure_is_asked_for_only_when_it_is_measured(measured):
    measured.sensors.hidden = ["bob"]
    move(measured, "ann", 240)
    assert measured.measure is None

    tap(measured, "hit")
    assert measured.measure.lost == ("bob",)


def test_walking_up_after_tapping_the_attack_is_paid_for_first(measured):
    tap(measured, "hit")
    move(measured, "ann", 240)
    assert (told(measured), measured.prompt.key) == (["ann walks 1.2."], "to_hit")


def test_a_walk_too_far_is_refused_and_counts_once_pulled_back(measured):
    move(measured, "ann", -500)
    assert measured.refusal.can_allow

    move(measured, "ann", -402)
    assert told(measured) == ["ann walks 2."]


def test_a_measured_walk_is_overruled_by_undo_and_a_typed_distance(measured):
    move(measured, "ann", 240)
    measured.undo()
    settle(measured)
    assert (measured.prompt.key, measured.measure.value) == ("walk", 1.2)

    tap(measured, 1)
    move(measured, "ann", 240)
    assert told(measured)[-1] == "ann walks 1."
    assert measured.prompt.key == "turn/ann"


def test_an_undone_walk_is_not_counted_again_while_the_clay_lies_there(measured):
    move(measured, "ann", 240)
    measured.undo()
    measured.undo()
    move(measured, "ann", 241)
    move(measured, "ann", 0)
    assert measured.referee.steps == 1


def test_being_placed_or_pushed_is_not_a_walk(measured):
    tap(measured, "leap")
    move(measured, "ann", -600)
    move(measured, "bob", 100)
    tap(measured, "end")
    move(measured, "bob", 200)
    assert told(measured) == ["ann leaps.", "bob walks 0.5."]


def test_a_figure_placed_while_another_question_is_open_still_pays_for_its_next_walk(measured):
    tap(measured, "leap")
    tap(measured, "wish")
    move(measured, "ann", -600)
    measured.undo()
    move(measured, "ann", -400)
    assert told(measured)[-1] == "ann walks 1."


@pytest.mark.parametrize("places", [(), (-600,), (-600, 0)], ids=["not yet placed", "left there", "put back"])
def test_after_a_placing_is_undone_a_walk_counts_from_the_old_place(measured, places):
    tap(measured, "leap")
    for x_mm in places[:1]:
        move(measured, "ann", x_mm)
    measured.undo()
    for x_mm in (*places, 200):
        move(measured, "ann", x_mm)
    assert told(measured) == ["ann leaps.", "ann walks 1."]


@pytest.mark.parametrize(("handspans", "undos"), [(2, 2), (0, 0)])
def test_a_typed_walk_that_is_undone_or_of_no_length_leaves_no_free_move(measured, handspans, undos):
    tap(measured, "walk")
    tap(measured, handspans)
    for _ in range(undos):
        measured.undo()
    move(measured, "ann", 200)
    assert told(measured)[-1] == "ann walks 1."
