import re
from importlib.resources import files
from pathlib import Path

import pytest

from rules.claydonia.catalogue import all_powers
from rules.claydonia.house_rules import changed, parse, settings, to_text
from rules.claydonia.tables import standard_rules
from rules.ruleset import HouseRulesError, Setup
from tests.rules.claydonia.playing import Creature, Playing, match

ROOT = Path(__file__).parents[3]
FIXTURE = (ROOT / "tests" / "fixtures" / "house-rules-v1.toml").read_text(encoding="utf-8")


def test_a_file_of_the_first_release_is_read():
    rules = parse(FIXTURE)
    assert (rules.pinch_for_bite, rules.escape_round, rules.banned_powers) == (True, 6, ("toss", "use_self_as_missile"))
    assert (rules.handspans_for(2), rules.attacks["small"].target, rules.critical_hits["4"].power) == (2.5, 6, "poke")


def test_a_file_that_the_kiosk_wrote_for_children_is_read_and_played_by():
    written = (ROOT / "tests" / "fixtures" / "house-rules-v1-children.toml").read_text(encoding="utf-8")
    rules = parse(written)
    assert (rules.starting_hit_points, rules.open_hit_points, rules.plain_words) == (30, True, True)
    assert written == f"version = 1\n{to_text(rules)}"

    table = match("A", "B", rules=written)
    assert (table.creature("B").hit_points, table.revealed("B")) == (30, [])
    assert table.offered(kind="attack")[0].label.endswith("(7 or more hits, for 1 die)")


def test_a_file_pasted_from_a_page_is_read_like_a_clean_one():
    pasted = f"\ufeff```toml\n{FIXTURE}```\n".replace(" = ", "\u00a0=\u00a0").replace(
        "Poke", "\uff30\uff2f\uff2b\uff25"
    )
    assert parse(pasted) == parse(FIXTURE)


def test_a_changed_row_is_marked_as_a_house_rule():
    pea = parse('[missiles.pea]\ncost = 2\ndamage = "d3"').missiles["pea"]
    assert (pea.mark, pea.cost_mark) == ("source", "house rule")


def test_the_shipped_tables_are_a_valid_file_that_changes_nothing():
    assert parse(files("rules.claydonia").joinpath("tables.toml").read_text(encoding="utf-8")) == standard_rules()


def test_an_editors_changes_become_a_file_of_differences():
    rules, listed = standard_rules(), {setting.key: setting for setting in settings(standard_rules())}
    rules = changed(rules, listed["attacks.huge.name"], 'Der "Große" \\')
    rules = changed(rules, listed["banned_powers"], ["bite"])
    assert to_text(rules).count("\n") == 2
    assert parse(to_text(rules)) == rules
    assert parse(to_text(parse(FIXTURE))) == parse(FIXTURE)
    with pytest.raises(HouseRulesError, match="from 2 to 12"):
        changed(rules, listed["attacks.huge.target"], 13)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("reuse_limb = true", "no key `reuse_limb`; the nearest is `reuse_limbs`"),
        ("long_stun = true", "no key `long_stun`; the nearest is"),
        ("[attacks.smal]\ntarget = 6", "no key `attacks.smal`; the nearest is `attacks.small`"),
        ("[attacks.small]\ntraget = 6", "no key `attacks.small.traget`; the nearest is `attacks.small.target`"),
        ("[movement]\n4 = 2", "the nearest is `movement.3-4`"),
        ('[critical_hits]\n19 = "Bite"', "the nearest is `critical_hits.18`"),
        ("[attacks.small]\nreuse_limbs = true", "move `reuse_limbs` above the first [table] line"),
        ("attacks = 3", "`attacks` is a table"),
        ('reuse_limbs = "yes"', "`reuse_limbs` is `yes`; it must be true or false"),
        ("escape_round = true", "a whole number from 1 to 100"),
        ("escape_round = 2.5", "a whole number from 1 to 100"),
        ("movement.0 = nan", "a number from 0 to 50"),
        ('attacks.tiny.damage = "1d20"', "d6 or d3"),
        ('banned_powers = ["Stmop"]', "`banned_powers` names `Stmop`, which is no power; the nearest is `Stomp`"),
        ('critical_hits.3 = "Speed"', "cannot be a critical hit"),
        ("a = 1\nreuse_limbs = True\n", "not valid TOML in `reuse_limbs = True`"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("version = 2", "newer Clay Master"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_the_way_to_mend_it(text, message):
    with pytest.raises(HouseRulesError, match=re.escape(message)):
        parse(text)


def test_edited_rows_are_played_and_frozen_into_the_match():
    table = match("A", "B", rules='attacks.small = { target = 4, damage = "2d3" }\ncritical_hits.3 = "poison"')
    table.reopen()
    table.hit("A", "B", (2, 2), 6, 6)
    table.critical("A", "B", (1, 1, 1), 1, 1)
    table.roll("poison", 2)
    assert table.hit_points("B") == 40


def test_reuse_limbs():
    table = match(Creature("A", limbs=("small fist",)), "B", rules="reuse_limbs = true")
    for _ in range(4):
        table.hit("A", "B", (3, 4), 1)
    assert (table.hit_points("B"), table.can("attack", "A")) == (46, False)


def test_counter_each_attack():
    table = match("A", "B", rules="counter_each_attack = true")
    for _ in range(2):
        table.hit("A", "B", (1, 2))
        assert (table.prompt.actor, table.can("attack", "A"), table.can("move", "A")) == (
            table.seat("B").id,
            False,
            False,
        )
        table.hit_back("B", "A", (3, 4), 2)
        table.choose("decline")
    assert table.hit_points("A") == 46


def test_crit_needs_roll():
    table = match("A", "B", rules="crit_needs_roll = true")
    table.critical("A", "B", (1, 1, 3), 1)
    table.choose("use")
    table.roll("check", 1, 2)
    table.critical("A", "B", (3, 4, 4), 1)
    table.choose("use")
    assert table.prompt.facts["power"] == "poke"


def test_open_information():
    table = match(Creature("A", "endurance", secret_rolls=([1] * 8,)), "B", rules="open_information = true")
    assert (table.creature("A").hit_points, table.seat("A").health, table.revealed("A")) == (58, 58, ["endurance"])


def test_hand_per_player():
    table = Playing(Setup(house_rules="hand_per_player = true"))
    for handspan_mm in (150, 220):
        table.choose("add")
        table.choose("done")
        table.answer("handspan", handspan_mm)
        table.answer("finger", 14)
        table.mutate(Creature(""))
    table.start()
    table.attack("Crab", "Slug", gap=None)
    assert table.prompt.unit_mm == 14
    table.fix("now", "Slug")
    table.choose(f"move/{table.id('Slug')}")
    assert table.prompt.unit_mm == 220


def test_escape_round_and_a_shared_win():
    table = match("A", "B", rules="escape_variant = true\nescape_round = 1")
    table.pass_to("A")
    table.choose(f"escape/{table.id('A')}")
    assert (table.view.headline, len(table.roster_entries)) == ("A and B share the win!", 2)


def test_self_missile_once_per_turn():
    table = match(Creature("A", "use_self_as_missile"), "B", rules="self_missile_once_per_turn = true")
    table.use("A", "use_self_as_missile")
    table.struck(None)
    table.looks("A", 2)
    table.roll("damage", 1)
    assert (table.hit_points("A"), table.can("use", "A")) == (47, False)


def test_pinch_for_bite():
    table = match(Creature("A", "bite"), "B", rules="pinch_for_bite = true")
    table.use("A", "bite")
    table.roll("to_hit", 4, 4)
    assert table.prompt.text.startswith("Pinch")


def test_a_banned_power_is_rolled_again_and_is_no_critical_hit():
    table = match(Creature("A", "surprise", secret_rolls=([3], [22])), "B", rules='banned_powers = ["bite"]')
    table.critical("A", "B", (2, 2, 2), 1)
    assert (table.powers("A"), table.prompt.purpose) == (["speed"], "turn")


def test_with_every_power_banned_nobody_has_one():
    table = match(Creature("A", "surprise"), Creature("B", "surprise"), rules=f"banned_powers = {list(all_powers())}")
    assert table.powers("A") == []


def test_the_guide_has_each_powers_help_word_for_word():
    guide = " ".join((ROOT / "docs" / "claydonia.md").read_text(encoding="utf-8").split())
    assert [power.name for power in all_powers().values() if f"**{power.name}.** {power.help}" not in guide] == []


def test_the_documented_examples_are_valid_and_every_switch_is_listed():
    page = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert examples
    assert all(parse(example) != standard_rules() for example in examples)
    assert all(f"`{setting.key}`" in page for setting in settings(standard_rules()) if len(setting.path) == 1)
