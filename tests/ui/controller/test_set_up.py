import cv2
import numpy as np

from calibration.record import Calibration
from calibration.yardsticks import CARD
from tests.calibration.drawn import table
from ui.controller.set_up.mat_steps import ResultStep
from ui.controller.set_up.sheet_steps import CardTest
from ui.controller.set_up.step import Draft


def test_a_warning_about_the_sheets_size_comes_first_until_a_card_has_settled_it():
    view, bare = table().view, np.full((720, 1280, 3), 60, np.uint8)
    draft = Draft(calibration=Calibration(view), empty=bare, size_warning="It may be A5.")
    corners = view.to_pixels(np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) * (CARD.long_mm, CARD.short_mm) / 2)
    card = cv2.fillConvexPoly(bare.copy(), np.rint(16 * corners).astype(np.int32), (220, 220, 220), shift=4)
    assert ResultStep(draft).warnings[0] == "It may be A5."

    (test := CardTest(draft)).see(cv2.GaussianBlur(card, (3, 3), 0))

    verdict = ResultStep(test.outcome)
    assert (verdict.error, "It may be A5." in verdict.warnings) == ("", False)
