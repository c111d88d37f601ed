"""What a survey says about a distance that the rules ask for."""

from dataclasses import dataclass

from calibration.units import Hand
from rules.prompts import Distance, Gap, Travel
from ui.controller.tracks import Tracks

TOO_CLOSE = "Too close to call, use a thumb."


@dataclass(frozen=True)
class Measure:
    """A length in the question's own unit, or None if there is none to offer.

    With a `doubt` it only prefills hand entry. `lost` are the figures to ask about: "Which is Slug?"
    """

    value: float | None = None
    doubt: str | None = None
    lost: tuple[str, ...] = ()


MEASURING = Measure(doubt="Measuring…")


def figures_in(prompt: Distance) -> tuple[str, ...]:
    match prompt.measure:
        case Gap(a, b):
            return a, b
        case Travel(figure):
            return (figure,)
    return ()


def measure(prompt: Distance, tracks: Tracks, hand: Hand) -> Measure:
    if tracks.survey.error is not None:
        return Measure(doubt=tracks.survey.error)
    if lost := tuple(figure for figure in figures_in(prompt) if tracks.place(figure) is None):
        return Measure(doubt="Out of sight: use your hands, or tap it in the picture.", lost=lost)
    unit_mm = prompt.unit_mm or (hand.finger_mm if prompt.unit == "fingers" else hand.handspan_mm)
    if isinstance(prompt.measure, Travel):
        return _travel(prompt, prompt.measure, tracks, unit_mm)
    return _gap(prompt, tracks, unit_mm)


def _travel(prompt: Distance, travel: Travel, tracks: Tracks, unit_mm: float) -> Measure:
    length = round(tracks.travelled_mm(travel.figure) / unit_mm, 2)
    if not length:
        return Measure(doubt="It has not moved yet.")
    plus_minus = round(tracks.survey.figures[travel.figure].plus_minus_mm / unit_mm, 2)
    if prompt.maximum is not None and length - plus_minus <= prompt.maximum < length:
        length = prompt.maximum  # Nobody is called back for less than the camera can tell.
    unsure = travel.confirm or tracks.is_declined(travel.figure)
    return Measure(length, "Is this how far it went?" if unsure else None)


def _gap(prompt: Distance, tracks: Tracks, unit_mm: float) -> Measure:
    gap = tracks.survey.gap(*figures_in(prompt))
    if gap is None:
        return Measure(doubt="The camera cannot measure that: use your hands.")
    length = round(gap.mm / unit_mm, 2)
    # A gap in fingers always decides reach, even where more than one finger is a legal answer.
    limit = 1.0 if prompt.maximum is None and prompt.unit == "fingers" else prompt.maximum
    verdict = None if limit is None else gap.within(limit * unit_mm)
    if limit is not None and verdict == "yes":
        length = min(length, limit)  # Rounding must not turn a yes into a no.
    return Measure(length, TOO_CLOSE if verdict == "unsure" else None)
