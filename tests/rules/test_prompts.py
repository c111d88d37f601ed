import pytest

from rules.prompts import Act, Distance, Number, Refused, Text


@pytest.mark.parametrize("value", [-1, 1.5, True, "3", None, float("nan"), float("inf"), 10**400, 11])
def test_a_number_must_be_whole_and_in_range(value):
    with pytest.raises(Refused, match="whole number from 0 to 10"):
        Number("n", "?", 0, 10).read(value)


@pytest.mark.parametrize("value", [-0.1, True, "1", float("nan"), 10**400])
def test_a_distance_must_be_a_length(value):
    with pytest.raises(Refused, match="number of fingers"):
        Distance("d", "?", "fingers").read(value)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Sir\tCrab\n", "Sir Crab"), ("", "Blob"), ("\x1b\ud800", "Blob"), ("[size=x]蟹", "[size=x]蟹")],
)
def test_text_is_kept_as_typed_less_what_cannot_be_printed(typed, kept):
    assert Text("t", "?", suggested="Blob").read(typed) == kept


def test_text_has_a_stated_limit():
    with pytest.raises(Refused, match="keep it to 500"):
        Text("t", "?").read("x" * 501)


@pytest.mark.parametrize("value", [False, 1, "true", None])
def test_only_true_confirms_an_act(value):
    with pytest.raises(Refused):
        Act("a", "?").read(value)
