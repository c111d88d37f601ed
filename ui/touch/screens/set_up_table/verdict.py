"""The findings on the last page, each with a picture that says how it went."""

from calibration import verdict
from ui.art import theme
from ui.controller.set_up.mat_steps import ResultStep
from ui.touch.widgets.basics import Card, Label, Picture
from ui.touch.widgets.layout import Column, Element, Row

MOST_WARNINGS = 2  # The gravest come first.


def findings(step: ResultStep) -> Element:
    calibration, check, hand = step.calibration, step.draft.check, step.calibration.hand
    if step.error:
        return Column(_finding("no", step.error, theme.RED), _finding("yes", "The last good set-up, if any, is kept."))
    warnings = " ".join(step.warnings[:MOST_WARNINGS])
    return Column(
        _judged(
            check is not None and check.grade == "good", str(check or "No known length was measured; Card does that.")
        ).share(1.3),
        _judged(verdict.dice_are_big_enough(calibration), verdict.dice_advice(calibration)).share(1.15),
        _judged(False, warnings).share(1.6) if warnings else None,
        _finding("hand", f"A handspan is {hand.handspan_mm:.4g} mm and a finger {hand.finger_mm:.4g} mm."),
        _finding("dice", _test_throw(step)),
        gap=10,
    )


def _test_throw(step: ResultStep) -> str:
    throw = step.throw
    if throw is None or not throw.dice:
        return f"Try it: throw some dice {'in the tray' if step.calibration.tray else 'on the table'}."
    faces = ", ".join(str(value) for value in sorted(die.value for die in throw.dice))
    return f"The camera reads {faces}." if throw.sure else f"Perhaps {faces}: check for glare, or lower the camera."


def _judged(good: bool, text: str) -> Element:
    return _finding("yes", text, theme.GREEN) if good else _finding("warning", text, theme.YELLOW)


def _finding(art: str, text: str, colour: theme.Colour = theme.WHITE) -> Element:
    return Card(Row(Picture(art).fixed(64), Label(text, align="left")), theme.pale(colour))
