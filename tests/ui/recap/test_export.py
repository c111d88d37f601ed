import json
import random
from contextlib import closing
from html.parser import HTMLParser

import pytest

from hardware.sensors.interface import Sensors
from hardware.storage.saves import SaveError
from main import main
from rules.bots import any_answer
from tests.ui.inside import coordinator_of
from ui.controller.app import Controller
from ui.controller.games import GAMES
from ui.controller.match import Match
from ui.recap.export import write_recap
from ui.recap.story import story_of

HOSTILE = '<script>alert("蟹")</script><img src=x>'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.sources, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def controller(home):
    with closing(Controller(home, Sensors())) as controller:
        yield controller


def pick(match, start):
    assert match.answer(next(option.id for option in match.prompt.offered if option.id.startswith(start)))


def write(match, folder):
    return write_recap(Match(match), folder)


def duel(controller, winners_power="speed", name="Crab"):
    """The first creature hits for 6, is hit for 2, and wins when the other retires."""
    match = coordinator_of(controller.new_match(seed=1))
    for called, power in ((name, winners_power), ("Slug", "speed")):
        assert all(match.answer(answer) for answer in ("add", "name", called, "done", power))
        pick(match, "keep")
    match.answer("start")
    pick(match, "first/")
    for damage in (6, 2):
        pick(match, "attack/")
        assert match.throw([4, 5])
        assert match.throw([damage])
        match.answer("end")
    assert match.fix([fix.id for fix in match.referee.fixes() if fix.id.startswith("retire/")][1])
    return match


def test_a_recap_tells_the_match_with_portraits_a_chart_and_the_best_hit(controller, tmp_path):
    match = duel(controller)

    page, story = Page(write(match, tmp_path)), story_of(Match(match))

    assert "Best hitCrab hits Slug for 6." in page.text
    assert "Slug hits Crab for 2." in page.text
    assert [[health for _, health in line][:2] for line in story.health.values()] == [[50, 48], [50, 44]]
    assert (page.tags.count("img"), page.tags.count("svg")) == (2, 1)


def test_the_story_is_told_in_sentences_with_the_dice_folded_away_beneath_it(controller, tmp_path):
    html = write(duel(controller), tmp_path).read_text("utf-8")
    story, log = html.split('<details class="log">')

    assert "Crab goes for Slug, and hits for 6." in story
    assert ("<kbd>" in story, "<kbd>" in log, "<details open" in html) == (False, True, False)


def test_dice_entered_one_by_one_are_one_row(controller):
    match = duel(controller)
    while match.prompt is None or match.prompt.purpose != "to_hit":
        match.undo()
    assert all(match.throw([face]) for face in (4, 5))

    last = story_of(Match(match)).chapters[-1].entries[-1]
    assert (last.faces, last.events[0].text) == ((4, 5), "Slug rolls 9 and hits.")


def test_names_stay_text_and_the_page_loads_nothing(controller, tmp_path):
    page = Page(write(duel(controller, name=HOSTILE), tmp_path))

    assert HOSTILE in page.text
    assert "script" not in page.tags
    assert all(source.startswith("data:image/png") for source in page.sources)


@pytest.mark.slow
def test_the_winners_unseen_power_changes_nothing_on_the_page(controller, tmp_path):
    pages = {write(duel(controller, power), tmp_path).read_text("utf-8") for power in ("speed", "endurance", "stomp")}
    assert len(pages) == 1


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_command_recaps_the_last_finished_match_of_any_game(controller, game, tmp_path, capsys):
    match, chance = (
        coordinator_of(controller.new_match(game, "../Friday: night", seed=2)),
        random.Random(15),
    )  # Short matches.
    while match.prompt is not None:
        match.answer(any_answer(match.prompt, chance))
    headline = match.referee.view().headline
    controller.leave()

    assert main(["recap", "--out", str(tmp_path / "pages"), "--json"]) == 0

    [written] = (tmp_path / "pages").iterdir()
    assert json.loads(capsys.readouterr().out)["file"] == str(written)
    assert headline in Page(written).text
    assert "svg" in Page(written).tags


def test_a_folder_that_cannot_be_written_is_named(controller, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SaveError, match="cannot be saved"):
        write(duel(controller), tmp_path / "file")
