"""Why a person should look at a die that was read."""

import statistics

from vision.dice.closeups import Kind, Look
from vision.pictures import Picture

SURE = 0.9  # The odds, of being a die and of showing that face, from which a die is taken without asking.
SURE_D10 = 0.95  # The same for a d10, which a d8 or a d20 can look much like.
ASKEW = 0.22  # In die widths: about how far a tip of 30 degrees is seen to shift the top face.
NEIGHBOUR_WIDTHS = 6
LEAN_NOISE = 0.06  # In die widths: how far a reader may misplace a top face.


def doubt_about(look: Look, everyone: list[Look], picture: Picture) -> str | None:
    """A word or two, or None for a die that is sure."""
    x, y = look.spot.x + look.top[0] * look.spot.size, look.spot.y + look.top[1] * look.spot.size
    if min(x, y, picture.shape[1] - x, picture.shape[0] - y) < 0.4 * look.spot.size:
        return "at the edge"
    if askew(look, everyone, picture) > ASKEW * (1 - 2 * look.kinds[Kind.COCKED]):  # Either sign, or some of both.
        return "cocked"
    if look.kinds[Kind.COVERED] > 0.5:
        return "covered"
    return "unclear" if look.confidence < (SURE_D10 if len(look.faces) == 10 else SURE) else None


def askew(look: Look, everyone: list[Look], picture: Picture) -> float:
    """Alone, a tipped die looks like a flat one seen from aside. But its flat neighbours then lean another way."""
    near = [other for other in everyone if 0 < look.spot.distance(other.spot) < NEIGHBOUR_WIDTHS * look.spot.size]
    # Perspective makes flat dice lean apart: by no more than a lens of 90 degrees would, or than the neighbours do.
    splay = min(1 / max(picture.shape), _splay(near))
    misfits = []
    for other in near:
        apart = _place(look) - _place(other)
        difference = (_lean(look) - _lean(other)) / apart * abs(apart)
        misfits.append(abs(difference - min(max(difference.real, 0), splay * abs(apart))))
    return statistics.median(misfits) if misfits else 0.0


def _splay(looks: list[Look]) -> float:
    """The most that these dice may be leaning apart, in die widths for each pixel between them."""
    if len(looks) < 2:
        return 1.0
    middle = sum(map(_place, looks)) / len(looks)
    spread = sum(abs(_place(look) - middle) ** 2 for look in looks)
    slope = sum((_lean(look) * (_place(look) - middle).conjugate()).real for look in looks) / spread
    return float(max(slope, 0) + LEAN_NOISE / spread**0.5)


def _place(look: Look) -> complex:
    return complex(look.spot.x, look.spot.y)


def _lean(look: Look) -> complex:
    return complex(*look.top.tolist())
