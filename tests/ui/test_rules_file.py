import pytest

from rules.ruleset import HouseRulesError
from ui.rules_file import read_house_rules

TEXT = "# Zoë’s rules\nreuse_limbs = true\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_an_editor_saved_it(tmp_path, encoding, ending):
    path = tmp_path / "rules.toml"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_house_rules(path) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\3\4\0\0", "not a text file"), (b"#" * 300_000, "over 256 kB")], ids=["zip", "huge"]
)
def test_the_wrong_file_is_refused_by_cause(tmp_path, data, cause):
    path = tmp_path / "rules.toml"
    path.write_bytes(data)
    with pytest.raises(HouseRulesError, match=cause):
        read_house_rules(path)
