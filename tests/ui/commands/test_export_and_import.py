import io
import json
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardware.sensors.interface import Sensors
from hardware.storage.saves import Saves
from hardware.storage.transfer import MAX_BYTES, write_export
from main import main
from tests.hardware.disks import full_disk
from tests.rules.claydonia.playing import Creature, match
from tests.ui.inside import coordinator_of
from ui.controller.app import Controller


def play_two_matches(home):
    """One that Crab has won, and one that stands at a damage roll."""
    won, under_way = match("Crab", Creature("Slug", damage=49)), match("Bat", "Zoë")
    won.hit("Crab", "Slug", (4, 5), 3)
    won.confirm_death()
    under_way.hit("Bat", "Zoë", (4, 5))
    with closing(Saves(home)) as saves:
        for name, store in (("Final", won.store), ("Friday", under_way.store)):
            saves.open(name).write(0, store.read(0, store.count()), store.summary())
        saves.open("Friday").attach("portrait/p1", b"\x89PNG")
    return under_way.referee.digest


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("other kiosk")
    digest = play_two_matches(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLAYMASTER_HOME", str(folder))
        assert main(["export", str(folder / "all.json")]) == 0
    return folder / "all.json", digest


def names(home):
    return sorted(saved.name for saved in Saves(home).matches())


def refusal(capsys, *arguments):
    capsys.readouterr()
    assert main([*map(str, arguments)]) == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    return sentence


def test_a_name_is_piped_as_utf_8_whatever_the_locale(exported, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(printed := io.BytesIO(), "ascii", write_through=True))
    assert main(["import", str(exported[0])]) == main(["export", str(tmp_path / "Zoë.json")]) == 0
    assert "Zoë.json".encode() in printed.getvalue()


def test_matches_and_champions_carry_over_to_another_kiosk(home, exported, capsys):
    assert main(["import", str(exported[0]), "--json"]) == 0
    report = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (report["matches"], report["champions"]) == (["Friday", "Final"], ["Crab"])
    with closing(Controller(home, Sensors())) as controller:
        friday = coordinator_of(controller.resume("Friday"))
        assert (friday.referee.digest, controller.match.portrait("p1")) == (exported[1], b"\x89PNG")
        assert friday.undo()
        assert any("Crab" in option.label for option in coordinator_of(controller.new_match()).prompt.offered)


def test_importing_twice_adds_nothing_and_a_different_match_is_never_overwritten(home, exported):
    with closing(Controller(home, Sensors())) as controller:
        ours = coordinator_of(controller.new_match(name="Friday")).referee.digest
    for _ in range(2):
        assert main(["import", str(exported[0])]) == 0
        assert names(home) == ["Final", "Friday", "Friday (2)"]
    with closing(Controller(home, Sensors())) as controller:
        assert coordinator_of(controller.resume("Friday")).referee.digest == ours


@pytest.mark.parametrize(("choice", "expected"), [("--champion=crab", "Final"), ("--match=Friday", "Friday")])
def test_one_champion_or_match_can_be_exported_even_while_it_is_being_played(home, tmp_path, choice, expected):
    play_two_matches(home)
    with closing(Controller(home, Sensors())) as kiosk:
        kiosk.resume(expected)
        assert main(["export", str(tmp_path / "one.json"), choice]) == 0
    assert [each["name"] for each in json.loads((tmp_path / "one.json").read_text())["matches"]] == [expected]


def test_an_export_too_big_for_one_file_goes_on_in_the_next(home, tmp_path, exported, monkeypatch):
    play_two_matches(home)
    monkeypatch.setattr("hardware.storage.transfer.MAX_BYTES", exported[0].stat().st_size - 1000)
    assert main(["export", str(tmp_path / "all.json")]) == 0
    monkeypatch.setenv("CLAYMASTER_HOME", str(tmp_path / "there"))
    assert [main(["import", str(tmp_path / name)]) for name in ("all.json", "all-2.json")] == [0, 0]
    assert names(tmp_path / "there") == ["Final", "Friday"]


def test_export_says_what_it_cannot_do(home, tmp_path, capsys):
    out = tmp_path / "out.json"
    assert "no saved match" in refusal(capsys, "export", out)
    play_two_matches(home)
    assert "no match called" in refusal(capsys, "export", out, "--match", "Monday")
    assert "this kiosk has Crab" in refusal(capsys, "export", out, "--champion", "Slug")
    assert "cannot be written" in refusal(capsys, "export", tmp_path / "nowhere" / "out.json")
    out.write_text("precious")
    assert "--force" in refusal(capsys, "export", out)
    assert out.read_text() == "precious"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_has_reformatted_still_imports(home, tmp_path, exported, encoding):
    text = json.dumps(json.loads(exported[0].read_text()), indent=1, ensure_ascii=False, sort_keys=True)
    (tmp_path / "edited.json").write_text(text, encoding, newline="\r\n")
    assert main(["import", str(tmp_path / "edited.json")]) == 0
    assert names(home) == ["Final", "Friday"]


def test_the_order_of_an_exports_keys_does_not_matter(home, tmp_path, exported):
    (tmp_path / "turned.json").write_text(json.dumps(dict(reversed(json.loads(exported[0].read_text()).items()))))
    assert main(["import", str(tmp_path / "turned.json")]) == 0
    assert names(home) == ["Final", "Friday"]


def last_match(**fields):
    def spoil(text):
        stored = json.loads(text)
        stored["matches"][-1] |= fields
        return json.dumps(stored)

    return spoil


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: "", "not a Clay Master export"),
        (lambda text: '["claymaster-export"]', "not a Clay Master export"),
        (lambda text: text[: len(text) // 2], "not whole"),
        (lambda text: '["claymaster-export",' + "[" * 100_000, "not whole"),
        (lambda text: text.replace('"version":2', '"version":3', 1), "newer Clay Master"),
        (lambda text: text.replace('"game":"claydonia"', '"game":"chess"'), "newer Clay Master"),
        (lambda text: text.replace('"powers":["', '"powers":["no_such_', 1), "there is no power 'no_such_"),
        (lambda text: text.replace('{"id":"b1"', '{"id":"b7"', 1), "'b7' is filed as 'b1'"),
        (lambda text: text.replace('"owner":"p1"', '"owner":"p7"', 1), "there is no player 'p7'"),
        (lambda text: text.replace('"text":"', '"text":"\\ud800', 1), "half of a character"),
        (lambda text: text.replace('"kills":0', '"kills":' + "9" * 30, 1), "far too big"),
        (last_match(name=7), "matches[1].name"),
        (last_match(name=" "), "needs a name"),
        (last_match(updated=float("nan")), "not whole"),
        (last_match(steps=[]), "length >= 1 - at `$.matches[1].steps`"),
        (last_match(steps=[{}] * 50_001), "length <= 50000"),
        (last_match(steps=[{"kind": "start"}]), "no snapshot"),
        (last_match(steps=[{"kind": "start", "snapshot": {"version": 1, "state": 3}}]), "damaged"),
        (last_match(attachments={"portrait": "%%"}), "damaged"),
    ],
)
def test_a_malformed_file_is_refused_whole(home, tmp_path, exported, capsys, spoil, complaint):
    (tmp_path / "bad.json").write_text(spoil(exported[0].read_text()))
    assert complaint in refusal(capsys, "import", tmp_path / "bad.json")
    assert not home.exists()


def test_an_oversized_or_absent_file_is_refused_unread(home, tmp_path, capsys):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "over the limit of 100 MB" in refusal(capsys, "import", tmp_path / "huge.json")
    assert "cannot be read" in refusal(capsys, "import", tmp_path / "absent.json")
    assert "not a file" in refusal(capsys, "import", tmp_path)
    assert not home.exists()


def test_a_disk_that_fills_during_an_import_keeps_none_of_it(home, tmp_path, exported, capsys):
    stored = json.loads(exported[0].read_text())
    stored["matches"][-1]["attachments"] = {"big": "A" * 4_000_000}
    (tmp_path / "big.json").write_text(json.dumps(stored))
    with full_disk(2_000_000):
        sentence = refusal(capsys, "import", tmp_path / "big.json")
    assert "full" in sentence
    assert names(home) == []


@pytest.mark.slow
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=False), st.sampled_from([None, -1, "x", [], {}, True, 1.5]))
def test_any_changed_value_is_refused_or_leaves_a_match_that_opens(
    tmp_path_factory, monkeypatch, exported, chance, odd
):
    folder, stored = tmp_path_factory.mktemp("kiosk"), json.loads(exported[0].read_text())
    stored["matches"] = stored["matches"][:1]
    holder, key = stored["matches"][0], chance.choice(["summary", "steps", "steps", "steps"])
    while isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.9:
        holder = holder[key]
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = odd
    (folder / "odd.json").write_text(json.dumps(stored))
    monkeypatch.setenv("CLAYMASTER_HOME", str(folder))
    if main(["import", str(folder / "odd.json")]) == 0:
        with closing(Controller(folder, Sensors())) as controller:
            assert coordinator_of(controller.resume("Friday")).referee.view().seats
    else:
        assert names(folder) == []


def spoil_the_only_snapshot(home):
    with closing(Saves(home)) as saves:
        store = match("Ant", "Bee").store
        saves.open("Spoilt").write(0, [{}, *store.read(1, 2)], store.summary())


def test_a_match_that_damage_made_unplayable_is_named_and_costs_no_other(home, tmp_path, capsys, monkeypatch):
    play_two_matches(home)
    spoil_the_only_snapshot(home)
    assert "too damaged" in refusal(capsys, "export", tmp_path / "one.json", "--match", "Spoilt")
    assert main(["export", str(tmp_path / "all.json")]) == 0
    assert '"Spoilt" is too damaged' in capsys.readouterr().out

    # The first release exported such a match with the rest.
    write_export(tmp_path / "old.json", map(Saves(home).contents, names(home)), [])
    monkeypatch.setenv("CLAYMASTER_HOME", str(tmp_path / "there"))
    assert main(["import", str(tmp_path / "old.json")]) == 0
    assert '"Spoilt" is too damaged' in capsys.readouterr().out
    assert names(tmp_path / "there") == ["Final", "Friday"]
