"""How wrong a network's outputs are. The targets are those of `tiles`, `closeups` and `numerals` here."""

import torch
from torch import Tensor
from torch.nn import functional

from vision.dice.closeups import FACES, KINDS, NUMERAL, SHIFT, TOP, Kind


def finder_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The focal loss of CenterNet on the scores, and absolute error on places and sizes near each die."""
    logits, wanted, weights = outputs[:, 0], targets[:, 0], targets[:, 4]
    middles, scores = wanted == 1, logits.sigmoid()
    missed = (1 - scores) ** 2 * functional.softplus(-logits)
    imagined = (1 - wanted) ** 4 * scores**2 * functional.softplus(logits)
    errors = (outputs[:, 1:] - targets[:, 1:4]).abs()
    placing = _mean(errors[:, 0] + errors[:, 1] + 3 * errors[:, 2], weights)
    return torch.where(middles, 1.5 * missed, imagined).sum() / middles.sum().clamp(min=1) + 0.5 * placing


def reader_loss(outputs: Tensor, targets: Tensor, counts_pips: bool = True) -> Tensor:
    """Cross-entropy on the kind and the face, and absolute error on whatever geometry is known."""
    known, numbered = ~targets[:, SHIFT.start].isnan(), ~targets[:, NUMERAL.start].isnan()
    targets = targets.nan_to_num()
    kinds = targets[:, 0].long()
    faces = functional.cross_entropy(outputs[:, FACES], targets[:, FACES.start].long(), reduction="none")
    sorting = functional.cross_entropy(outputs[:, KINDS], kinds, reduction="none")
    if counts_pips:
        # Were every illegible smear to count fully as a die, the network would learn to see dice in carpets.
        sorting = sorting * torch.where(kinds == Kind.FLAT, 0.15 + 0.85 * torch.exp(-faces.detach()), 1)

    def error(part: slice) -> Tensor:
        return functional.smooth_l1_loss(outputs[:, part], targets[:, part], beta=0.03, reduction="none").mean(dim=1)

    placing = 3 * _mean(error(slice(SHIFT.start, TOP.stop)), known) + (1 if counts_pips else 6) * _mean(
        error(NUMERAL), numbered
    )
    # A d10's value comes mostly from the numeral reader, so its shape and its numeral's place matter more here.
    return (1 if counts_pips else 0.4) * _mean(faces, kinds != Kind.NO_DIE) + 1.5 * sorting.mean() + placing


def numeral_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(outputs, targets.long(), label_smoothing=0.002)


def lesson_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Both readers learn from the targets, and the quick one also learns to share the careful one's doubts."""
    careful, quick = outputs

    def difference(part: slice) -> Tensor:
        pupil, teacher = (functional.log_softmax(each[:, part], dim=1) for each in (quick, careful.detach()))
        return functional.kl_div(pupil, teacher, reduction="none", log_target=True).sum(dim=1)

    copying = difference(KINDS).mean() + _mean(difference(FACES), targets[:, 0] != Kind.NO_DIE)
    return reader_loss(careful, targets) + 0.5 * (reader_loss(quick, targets) + copying)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)
