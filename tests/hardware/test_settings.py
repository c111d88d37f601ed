from pathlib import Path

import pytest

from hardware.storage.save_folder import save_folder
from hardware.storage.saves import SaveError
from hardware.storage.settings import Settings, SettingsStore

CHOSEN = Settings('name:Cam "A"', 1280, 720, "auto", 9600, True, True, True, 90, "0042")


def stored(home, data):
    home.mkdir()
    (home / "settings.toml").write_bytes(data)
    return SettingsStore(home)


def test_the_environment_chooses_the_save_folder(home, monkeypatch):
    assert save_folder() == home
    monkeypatch.setenv("CLAYMASTER_HOME", "")
    assert save_folder().name == "claymaster"


def test_with_no_file_the_defaults_hold_and_nothing_is_written(home):
    assert SettingsStore(home).load() == Settings()
    assert not home.exists()


@pytest.mark.parametrize("settings", [CHOSEN, Settings()])
def test_settings_outlast_the_app(home, settings):
    SettingsStore(home).save(settings)
    store = SettingsStore(home)
    assert (store.load(), store.notices) == (settings, [])


def test_the_first_format_still_loads(home):
    store = stored(home, (Path(__file__).parents[1] / "fixtures" / "settings-v1.toml").read_bytes())
    assert (store.load(), store.notices) == (CHOSEN, [])


def test_a_stored_file_with_the_later_keys_loads(home):
    store = stored(home, (Path(__file__).parents[1] / "fixtures" / "settings-v1-all-keys.toml").read_bytes())
    chosen = Settings(camera="name:Cam", caller=False, record_throws=True, rules_explained="counter reach")
    assert (store.load(), store.notices) == (chosen, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_typed_in_notepad_is_as_good_as_a_clean_one(home, encoding):
    store = stored(home, '# ours\r\ncamera = "name:Caméra"\r\nhost_code\u00a0=\u00a01234\r\n'.encode(encoding))
    assert (store.load(), store.notices) == (Settings(camera="name:Caméra", host_code="1234"), [])


@pytest.mark.parametrize(
    "fault", [b"\xff\x00garbage", b'rotation = "left"', b"rotation = 45", b"moot = true", b"a = ["]
)
def test_a_damaged_file_is_set_aside_and_its_good_lines_are_kept(home, fault):
    data = b'version = 1\nmute = true\n%s\ntower = "auto"\n' % fault
    store = stored(home, data)
    assert store.load() == Settings(mute=True, tower="auto")
    assert "damaged" in store.notices[0]
    assert [path.read_bytes() for path in home.glob("damaged/*/*")] == [data]
    again = SettingsStore(home)
    assert (again.load(), again.notices) == (Settings(mute=True, tower="auto"), [])


def test_a_newer_file_is_neither_used_nor_changed(home):
    data = b"version = 2\nmute = true\n"
    store = stored(home, data)
    assert store.load() == Settings()
    assert "newer Clay Master" in store.notices[0]
    with pytest.raises(SaveError, match="newer Clay Master"):
        store.save(CHOSEN)
    assert (home / "settings.toml").read_bytes() == data


def test_settings_that_could_not_be_loaded_again_are_not_saved(home):
    with pytest.raises(SaveError, match="rotation must be"):
        SettingsStore(home).save(Settings(rotation=45))


def test_a_folder_that_cannot_be_written_is_named(home):
    home.write_text("a file")
    with pytest.raises(SaveError, match="a file stands where a folder should be"):
        SettingsStore(home).save(CHOSEN)


def test_each_game_keeps_its_own_house_rules(home):
    store = SettingsStore(home)
    store.save_house_rules("claydonia", "# Zoë's table\n")
    assert (store.house_rules("claydonia"), store.house_rules("street-fighter")) == ("# Zoë's table\n", "")
    store.save_house_rules("claydonia", "", damaged=True)
    assert [path.read_text("utf-8") for path in home.glob("damaged/*/*")] == ["# Zoë's table\n"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b'mute = "yes"', "mute must be true or false"),
        (b"tower_baud = 12", "tower_baud must be 300 to 4000000"),
        (b"rotation = true", "rotation must be one of 0, 90, 180, 270"),
        pytest.param(b"camera = 0x" + b"f" * 9000, "camera must be text in quotes", id="huge number"),
        pytest.param(b"a." * 100_000 + b"a = 1", "line 1 cannot be read", id="huge key"),
        (b"camera = 1.5", "camera must be text in quotes"),
    ],
)
def test_a_notice_names_the_key_and_what_it_takes(home, line, complaint):
    store = stored(home, line)
    assert store.load() == Settings()
    assert complaint in store.notices[0]
