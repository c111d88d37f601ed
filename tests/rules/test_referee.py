import pytest

from rules.journal import MemoryStore, Summary
from rules.prompts import Objection, Refused
from rules.referee import Referee
from rules.ruleset import NewerFormat
from tests.rules.toy import Toy, health, play, toy_match

A_HIT_FOR_6 = ("hit", 0, [3, 4], [1, 2, 3])


def test_an_action_runs_from_question_to_question():
    referee = play(toy_match(), "hit", 0, [3, 4])

    events = referee.answer([1, 2, 3])

    assert [event.text for event in events] == ["ann hits for 6."]
    assert health(referee, "bob") == 14
    assert referee.question.prompt.key == "turn/ann"


@pytest.mark.parametrize("value", [[3], [3, 4, 5], [0, 4], [7, 1], [True, 2], [3.5, 1], "34", None, []])
def test_a_refused_answer_changes_nothing(value):
    referee = play(toy_match(), "hit", 0)
    before = referee.digest, referee.question, referee.steps

    with pytest.raises(Refused):
        referee.answer(value)

    assert (referee.digest, referee.question, referee.steps) == before


def test_what_the_rules_forbid_can_be_allowed_anyway_and_is_logged():
    referee = play(toy_match(), "hit")
    with pytest.raises(Objection, match="3 fingers, and the limit is 1"):
        referee.answer(3)

    events = referee.answer(3, overrule=True)

    assert events[0].text.startswith("Allowed anyway")
    assert referee.question.prompt.key == "to_hit"


def test_a_match_reopens_at_the_same_question_even_in_the_middle_of_a_roll():
    store = MemoryStore()
    referee = play(toy_match(store), "hit", 0, [3, 4])
    referee.answer([6], handful=True)

    reopened = Referee(Toy(), store)

    assert (reopened.question, reopened.digest) == (referee.question, referee.digest)
    assert reopened.question.prompt.dice.count == 2
    assert reopened.answer([1, 1])[0].text == "ann hits for 8."


def test_undo_passes_back_through_every_state_even_from_the_end():
    referee, digests = toy_match(), []
    for answer in (*A_HIT_FOR_6, "hit", 0, [6, 6], [6, 6, 6]):
        digests.append(referee.digest)
        referee.answer(answer)
    assert referee.question is None

    for digest in reversed(digests):
        referee.undo()
        assert referee.digest == digest
    with pytest.raises(Refused, match="nothing to undo"):
        referee.undo()


def test_joined_answers_are_undone_together_under_the_first_ones_name():
    referee = play(toy_match(), "hit")
    referee.answer(0, source="assumed", joined=True)
    assert referee.undo_label == "Hit"

    referee.undo()

    assert referee.question.prompt.key == "turn/ann"


def test_a_reading_for_an_undone_question_is_refused():
    referee = play(toy_match(), "hit", 0)
    stale = referee.question.serial
    referee.answer([1, 2])
    referee.undo()

    with pytest.raises(Refused, match="earlier question"):
        referee.answer([1, 2], serial=stale)
    assert referee.question.serial > stale


def test_a_fix_made_while_a_roll_is_open_survives_the_roll_and_a_restart():
    store = MemoryStore()
    referee = play(toy_match(store), "hit", 0, [3, 4])

    referee.fix("health/bob", 30)

    assert health(play(Referee(Toy(), store), [1, 2, 3]), "bob") == 24


def test_a_fix_makes_an_open_menu_afresh_and_can_be_undone():
    referee = toy_match()
    before = referee.digest

    referee.fix("health/ann", 5)
    assert referee.question.prompt.option("rest").barred is None

    referee.undo()
    assert referee.digest == before


@pytest.mark.parametrize(("fix", "value", "key"), [("cancel", None, "turn/ann"), ("health/bob", 0, None)])
def test_a_fix_can_end_the_action_or_the_match(fix, value, key):
    referee = play(toy_match(), "hit", 0)

    referee.fix(fix, value)

    assert (referee.question and referee.question.prompt.key) == key


@pytest.mark.parametrize(("fix", "value"), [("never", None), ("unknown", None), ("health/bob", "lots")])
def test_a_refused_fix_changes_nothing(fix, value):
    referee = toy_match()
    with pytest.raises(Refused):
        referee.fix(fix, value)
    assert (referee.digest, referee.steps) == (toy_match().digest, 1)


def test_correcting_a_die_equals_having_rolled_it():
    referee = play(toy_match(), *A_HIT_FOR_6, "end", "hit", 0)

    events = referee.correct(4, [6, 2, 3])

    assert referee.digest == play(toy_match(), "hit", 0, [3, 4], [6, 2, 3], "end", "hit", 0).digest
    assert [event.text for event in events] == ["ann hits for 11.", "Corrected the damage: 1 2 3 is now 6 2 3."]


def test_answers_that_no_longer_fit_are_dropped_aloud_and_undo_brings_them_back():
    referee = play(toy_match(), *A_HIT_FOR_6, "end")
    before = referee.digest, referee.log()

    events = referee.correct(3, [1, 2])
    assert "next 2 answers no longer fit" in events[-1].text
    assert (health(referee, "bob"), referee.question.prompt.key) == (20, "turn/ann")

    referee.undo()
    assert (referee.digest, referee.log()) == before


def test_corrections_of_corrections_are_undone_one_by_one():
    referee = play(toy_match(), *A_HIT_FOR_6)
    referee.correct(4, [2, 2, 3])
    referee.correct(4, [3, 3, 3])

    for expected in (11, 13, 14):
        assert health(referee, "bob") == expected
        referee.undo()


@pytest.mark.parametrize(("index", "faces"), [(1, [1]), (0, [1]), (-1, [1]), (99, [1]), (4, [1]), (4, [7, 1, 1])])
def test_only_a_roll_can_be_corrected_and_only_to_its_own_dice(index, faces):
    referee = play(toy_match(), *A_HIT_FOR_6)
    before = referee.digest
    with pytest.raises(Refused):
        referee.correct(index, faces)
    assert referee.digest == before


def test_changed_rules_never_take_an_answer_for_another_question():
    class Revised(Toy):
        damage_key = "poison"

    store = MemoryStore()
    play(toy_match(store), *A_HIT_FOR_6, "hit", 0, [3, 4]).answer([6], handful=True)

    reopened = Referee(Revised(), store)

    assert health(reopened, "bob") == 14
    assert (reopened.question.prompt.key, reopened.question.faces_so_far) == ("poison", ())
    assert "no longer fits" in reopened.notice


def test_a_step_lost_to_a_damaged_disk_costs_only_its_action():
    store = MemoryStore()
    play(toy_match(store), *A_HIT_FOR_6, "hit", 0, [3, 4])
    store.write(6, [{}, *store.read(7, 8)], store.summary())

    reopened = Referee(Toy(), store)

    assert (health(reopened, "bob"), reopened.question.prompt.key) == (14, "reach")


def test_a_fault_in_the_rules_returns_to_the_saved_question():
    referee = toy_match()
    with pytest.raises(ZeroDivisionError):
        referee.answer("crash")
    assert health(referee, "ann") == 20
    assert health(play(referee, *A_HIT_FOR_6), "bob") == 14


def test_a_secret_roll_follows_the_seed_and_undo_does_not_roll_it_again():
    referee = play(toy_match(), "luck")
    luck = referee.view("ann").secrets[1]
    referee.undo()

    assert play(referee, "luck").view("ann").secrets[1] == luck
    assert len({play(toy_match(seed=str(seed)), "luck").view("ann").secrets[1] for seed in range(9)}) > 3


def test_secret_steps_show_only_in_their_owners_log():
    referee = play(toy_match(), "wish", 7, [5])

    assert referee.undo_label == "a secret step"
    assert [entry.label for entry in referee.log("bob", 1)] == ["Wish"]
    assert referee.log("ann")[-1].events[0].text == "You wished for 7 with a 5."
    assert "5" not in referee.correct(3, [6])[-1].text


def test_undoing_a_victory_takes_back_its_roster_entry():
    store = MemoryStore()
    referee = play(toy_match(store), *A_HIT_FOR_6, "hit", 0, [6, 6], [6, 6, 6])
    assert Summary.read(store.summary()).keepsakes[0].name == "ann"

    referee.undo()

    assert Summary.read(store.summary()).keepsakes == ()


@pytest.mark.parametrize("newer", ["summary", "snapshot"])
def test_a_match_from_a_newer_release_is_refused(newer):
    store = MemoryStore()
    toy_match(store)
    [start], summary = store.read(0, 1), store.summary()
    (summary if newer == "summary" else start["snapshot"])["version"] = 99
    store.write(0, [start], summary)

    with pytest.raises(NewerFormat):
        Referee(Toy(), store)


def test_undo_stops_with_a_reason_where_damage_took_the_first_step():
    store = MemoryStore()
    play(toy_match(store), "end", "end")
    store.write(0, [{}, *store.read(1, 3)], store.summary())
    referee = Referee(Toy(), store)
    referee.undo()
    with pytest.raises(Refused, match="damaged before this point"):
        referee.undo()
    assert play(referee, "end").question.prompt.key == "turn/ann"
