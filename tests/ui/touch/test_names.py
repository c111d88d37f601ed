"""Whatever a player types stays text."""

import pytest

from tests.ui.touch.audit import problems
from tests.ui.touch.driver import Driver
from tests.ui.touch.playing import begin, create, start
from ui.art.lettering import fitted, font_for, lettered, width
from ui.touch.widgets.basics import Label

NAMES = ["[size=x]", "a[", "Žluťoučký Éclair", "小螃蟹", "W" * 200, "long name " * 20, "%s {0} \\n 🎲 \u202e", "Slug"]


def drawn(ui):
    return " ".join(" ".join(element.setting.lines) for element in ui.elements if isinstance(element, Label))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_a_name_breaks_no_screen_and_no_save(home, name):
    name = name.strip()
    with Driver(home) as ui:
        begin(ui, name, "Slug")
        ui.tap("Small Claw")
        assert "roll 2 dice, need 7+" in drawn(ui)
        assert name[:8] in drawn(ui)
        assert [problem for problem in problems(ui) if not problem.endswith("is cut")] == []

    with Driver(home) as ui:
        ui.tap("resume", "log", "back", "fix", "tab/p1", "back", "pair/3/4")
        ui.match.fix("hurt/b2", 49)
        ui.frame()
        ui.tap("face/1", "done", "colours_out", "smashed")
        assert "wins!" in drawn(ui)
        ui.tap("home", "champions")
        assert name in ui.text


@pytest.mark.slow
def test_an_empty_name_takes_the_one_offered_and_namesakes_stay_apart(ui):
    ui.new_match()
    create(ui, "")
    create(ui, "Crab")
    start(ui)
    assert [seat.name for seat in ui.match.referee.view().seats] == ["Crab", "Crab"]
    ui.tap("Small Claw", "pair/3/4", "face/5")
    assert [seat.creatures[0].dents for seat in ui.match.referee.view().seats] == [0, 5]


def test_the_keys_on_screen_type_capitals_accents_and_spaces_above_the_keyboard(ui):
    ui.new_match()
    ui.tap("add", "name", "key/z", "key/o", "key/x", "key/rub_out", "key/layer", "key/layer", "key/ë", "key/ ")
    ui.tap("key/layer", "key/shift", "key/b")
    field = next(element for element in ui.elements if isinstance(element, Label) and element.text == "Zoë b|")
    assert all(key.box.y + key.box.height <= field.box.y for key in ui.kiosk.targets())
    ui.tap("key/done")
    assert ui.match.referee.view().draft.name == "Zoë b"


@pytest.mark.parametrize("text", NAMES, ids=range(len(NAMES)))
def test_text_never_leaves_its_box(text):
    setting = fitted(text, 150, 60, 38, 17, 3)
    left, _, right, _ = lettered(setting.lines, setting.size_px).getbbox()
    assert max(map(width, setting.lines)) * setting.size_px <= 150
    assert right - left <= 153
    assert len(setting.lines) * setting.size_px <= 60


def test_letters_that_the_fat_typeface_lacks_are_borrowed():
    assert "Fredoka" in font_for("é")
    assert "Roboto" in font_for("Ж")
    assert "DejaVu" in font_for("→")


def test_chinese_is_drawn_in_an_installed_font():
    if font_for("蟹") is None:
        pytest.skip("no Chinese font is installed")
    assert lettered(("蟹",), 40).tobytes() != lettered(("螃",), 40).tobytes()


def test_an_emoji_is_drawn_and_its_skin_tone_or_joiner_is_no_box():
    assert all("Emoji" in font_for(letter) for letter in "🦀🦖🫠")
    assert lettered(("👍🏽",), 40).tobytes() == lettered(("👍",), 40).tobytes() != lettered(("👎",), 40).tobytes()
    assert width("🐈\u200d⬛") == width("🐈⬛")
