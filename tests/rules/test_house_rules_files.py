import pytest

from rules.house_rules import read_toml
from rules.ruleset import HouseRulesError

HUGE = "0x" + "f" * 9000


@pytest.mark.parametrize("part", ["a.", '"=".', "'#' . "])
@pytest.mark.parametrize("shape", ["{}a = 1", "[{}a]", "x = {{ y = '#', {}a = 1 }}", 'x = ["""\n#""", {{ {}a = 1 }}]'])
def test_an_endless_dotted_key_is_refused_before_it_is_parsed(part, shape):
    with pytest.raises(HouseRulesError, match=r"line [23] has a key of over 20 parts"):
        read_toml("ok = 1\n" + shape.format(part * 500))


def test_dots_in_comments_and_text_are_no_key():
    assert read_toml(f"# {'.' * 80}\nguide = '{'.' * 30}' # {'.' * 30}") == {"guide": "." * 30}


@pytest.mark.parametrize(
    ("text", "key"),
    [("escape_round = {}", "escape_round"), ("version = {}", "version"), ("[a]\nb = [1, [{}]]", "a.b")],
)
def test_a_huge_number_is_refused_by_its_key(text, key):
    with pytest.raises(HouseRulesError, match=f"`{key}` is far too big"):
        read_toml(text.format(HUGE))
