"""The third stage: reading the numeral on a top face, from a crop that is too tight to show the other faces."""

import math
from dataclasses import replace

import numpy as np

from vision.dice.closeups import NO_PIPS, Kind, Look, Numbers, axes_facing, closeup, softmax
from vision.dice.network import Network
from vision.pictures import Picture

NUMERAL_PX = 32
NUMERAL_WIDTHS = {6: 1.02, 10: 0.78}  # How much a crop takes in, in die widths: about twice a numeral's height.
TURNS = 12  # The network knows only upright numerals, so it is shown each in this many turns.
WHOLE_DIES_SAY = 0.4  # The weight of the d10 reader's own log odds. It sees less detail, but knows which way is up.
ILLEGIBLE_ODDS = 0.05  # What a face with neither pips nor a numeral does to the odds that it is a die's.
WORTH_READING = 0.08  # Under these odds of being a die, or of bearing no pips, a face is not searched for a numeral.


def without_numeral(look: Look) -> Look:
    """A look at a d6 whose numeral, if it has one, is left unread: it may be any."""
    return replace(look, faces=look.faces[:NO_PIPS] + look.faces[NO_PIPS] / 6)


def with_numeral_read(picture: Picture, look: Look, sides: int, network: Network) -> Look:
    """The look with the odds of each value from 1 to `sides`, from its pips or its numeral."""
    unpipped = float(look.faces[NO_PIPS]) if sides == 6 else 1.0
    values, legible = np.full(sides, 1 / sides), 0.0
    if min(unpipped, look.presence) > WORTH_READING:
        evidence = _evidence(picture, look, sides, network)
        legible = float(softmax(np.append(evidence, 0))[:sides].sum())
        values = softmax(evidence[:6] if sides == 6 else evidence + WHOLE_DIES_SAY * np.log(look.faces + 1e-9))
    faces = unpipped * (legible * values + (1 - legible) * (1 / 6 if sides == 6 else (look.faces + 0.1) / 2))
    if sides == 6:
        faces += look.faces[:NO_PIPS]
    kinds = look.kinds * (1 - unpipped * (1 - legible) * (1 - ILLEGIBLE_ODDS))
    kinds[Kind.NO_DIE] = look.kinds[Kind.NO_DIE]
    return replace(look, kinds=kinds / kinds.sum(), faces=faces)


def _evidence(picture: Picture, look: Look, sides: int, network: Network) -> Numbers:
    """For each value from 1 to 10, the log odds that the face shows it upright, in the turn that suits it best."""
    spot = replace(look.spot, x=float(look.numeral[0]), y=float(look.numeral[1]))
    crops = [
        closeup(picture, spot, axes_facing(math.cos(heading), math.sin(heading)), NUMERAL_WIDTHS[sides], NUMERAL_PX)
        for heading in np.arange(TURNS) * 2 * math.pi / TURNS
    ]
    best = softmax(network(np.stack(crops)).astype(float))[:, 1:].max(axis=0)
    return np.asarray(np.log((best + 1e-6) / (1 - best + 1e-6)))
