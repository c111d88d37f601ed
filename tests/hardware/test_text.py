import pytest

from hardware.storage.saves import SaveError
from hardware.storage.settings import SettingsStore
from hardware.storage.text import read_text

TEXT = "# Zoë’s rules\nreuse_limbs = true\n"


@pytest.fixture
def path(home):
    (home / "house-rules").mkdir(parents=True)
    return home / "house-rules" / "claydonia.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_an_editor_saved_it_and_wherever_it_is_kept(home, path, encoding, ending):
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(path) == SettingsStore(home).house_rules("claydonia") == TEXT


def test_a_line_in_another_encoding_garbles_no_other(path):
    path.write_bytes(TEXT.encode() + TEXT.encode("cp1252"))
    assert read_text(path) == TEXT * 2


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\3\4\0\0", "not a text file"), (b"#" * 300_000, "over 256 kB")], ids=["zip", "huge"]
)
def test_the_wrong_file_is_refused_by_cause_and_set_aside_before_it_is_replaced(home, path, data, cause):
    path.write_bytes(data)
    with pytest.raises(SaveError, match=cause):
        SettingsStore(home).house_rules("claydonia")
    SettingsStore(home).save_house_rules("claydonia", TEXT)
    assert [kept.read_bytes() for kept in home.glob("damaged/*/*")] == [data]
