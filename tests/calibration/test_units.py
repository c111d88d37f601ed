import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.errors import CalibrationError
from calibration.units import hand_of, parse_length_mm, print_scale


@pytest.mark.parametrize(
    ("text", "mm"),
    [
        ("198", 198),
        (" 19,8 cm ", 198),
        ("19.8CM", 198),
        ("20,5", 20.5),
        ("8 in", 203.2),
        ("8 in.", 203.2),
        ('7 3/4"', 196.85),
        ("7-3/4 inches", 196.85),
        ("7¾ in", 196.85),
        ("3/4in", 19.05),
        ("13/16 in", 20.6375),
        (",75 in", 19.05),
    ],
)
def test_lengths_are_read_as_people_type_them(text, mm):
    assert parse_length_mm(text) == pytest.approx(mm)


def test_a_bare_number_is_in_the_unit_on_show():
    assert parse_length_mm("7,5", "in") == pytest.approx(190.5)


@pytest.mark.parametrize(
    "text", ["", "long", "-20", "-1/2", "1.2.3", "1,200.5", "2 feet", "1/0", "nan", "1e9", "9" * 99]
)
def test_what_is_not_a_length_is_refused(text):
    with pytest.raises(CalibrationError, match="is not a length"):
        parse_length_mm(text)


@given(st.text('0123456789.,/ -¾inmc"', max_size=12))
def test_any_text_is_a_length_or_a_clear_refusal(text):
    try:
        mm = parse_length_mm(text)
    except CalibrationError:
        return
    assert 0 <= mm < float("inf")


def test_a_length_in_the_wrong_unit_is_refused():
    with pytest.raises(CalibrationError, match="handspan is 80 to 350 mm, not 8 mm"):
        hand_of(8, 20)
    with pytest.raises(CalibrationError, match="ruler"):
        print_scale(19.4)
