import pytest

from hardware.storage.settings import SettingsStore
from rules.claydonia.house_rules import parse
from rules.claydonia.tables import standard_rules
from tests.ui.touch.audit import problems
from tests.ui.touch.playing import begin


def saved(home):
    return parse(SettingsStore(home).house_rules("claydonia"))


@pytest.mark.slow
def test_every_kind_of_value_is_changed_by_taps_and_saved(ui, home):
    ui.tap("house_rules", "reuse_limbs", "page/next", "escape_round", "amount/less", "keep")
    ui.tap("tab/banned_powers", "ban/bite", "ban/bowl", "ban/bite")
    ui.tap("tab/movement", "movement.0.handspans", "amount/more", "keep")
    ui.tap("tab/critical_hits", "critical_hits.3.power", "Bite")
    ui.tap("tab/missiles", "missiles.pea.damage", "amount/more", "die", "keep", "missiles.pea.name")
    ui.type("nut\n")

    rules = saved(home)
    assert (rules.reuse_limbs, rules.escape_round, rules.banned_powers) == (True, 9, ("bowl",))
    assert (rules.movement["0"].handspans, rules.critical_hits["3"].power) == (1.5, "bite")
    assert (rules.missiles["pea"].name, rules.missiles["pea"].damage) == ("Peanut", "2d6")

    ui.tap("reset", "confirm")
    assert saved(home) == standard_rules()


def test_a_changed_row_is_marked_and_reaches_the_next_match(ui):
    ui.tap("house_rules", "tab/attacks")
    assert ("rulebook" in ui.text, "our guess" in ui.text, "your rule" in ui.text) == (True, True, False)
    ui.tap("attacks.small.target", "amount/less", "keep")
    assert "your rule" in ui.text

    ui.tap("back")
    begin(ui)
    ui.tap("Small Claw")
    assert "need 6+" in ui.text


@pytest.mark.slow
def test_a_faulty_file_is_named_and_kept_when_it_is_replaced(ui, home):
    SettingsStore(home).save_house_rules("claydonia", "# Ours\nreuse_limb = true\n")

    ui.tap("house_rules")
    assert "the nearest is `reuse_limbs`" in ui.text
    ui.tap("open_information")

    assert saved(home).open_information
    assert any("# Ours" in path.read_text() for path in home.rglob("*claydonia*.toml*"))


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 480), (800, 1280)])
def test_nothing_is_clipped_or_cramped(ui, size):
    ui.resize(size)
    ui.tap("house_rules")
    for tab in [key for key in ui.keys if key.startswith("tab/")]:
        ui.tap(tab)
        assert problems(ui) == []
