import numpy as np
import pytest

from calibration.boards import Board, BoardFinder, parse_board
from calibration.errors import CalibrationError
from tests.calibration.drawn import table


def test_both_forms_of_board_are_read_in_any_letter_case():
    assert parse_board("ChArUco:4X5:54:40,5:dict_4x4_1000") == Board(4, 5, 54, 40.5, "DICT_4X4_1000")
    assert parse_board("chessboard:9x6:25") == Board(9, 6, 25)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("circles:4x11:20", "is not a board"),
        ("chessboard:9:25", "is not a board"),
        ("chessboard:900x6:25", "3 to 50 squares"),
        ("chessboard:9x6:nan", "millimetres"),
        ("charuco:7x5:26:35:DICT_5X5_100", "smaller than its squares"),
        ("charuco:7x5:35:26:DICT_9X9", "no marker dictionary"),
        ("charuco:20x20:35:26:DICT_4X4_50", "too few markers"),
    ],
)
def test_an_impossible_board_is_refused(spec, words):
    with pytest.raises(CalibrationError, match=words):
        parse_board(spec)


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("inverted", [False, True])
def test_inverted_and_older_even_row_prints_are_recognised_unaided(inverted, legacy):
    board = parse_board("charuco:5x6:30:22:DICT_4X4_50")
    printed = np.pad(board.charuco(legacy).generateImage((300, 360)), 40, constant_values=255)

    view = BoardFinder(board).find(255 - printed if inverted else printed)

    assert len(view.pixels) == 20
    assert view.pixels == pytest.approx(view.board_mm * 2 + 39.5, abs=0.6)


@pytest.mark.slow
def test_a_mirrored_board_is_told_from_no_board():
    finder, mirrored = BoardFinder(), table().flat_board()[:, ::-1].copy()

    assert finder.find(mirrored) is None
    assert finder.is_mirrored(mirrored)
    assert not finder.is_mirrored(table().empty())
