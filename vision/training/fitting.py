"""Losses, the training loop, and export to ONNX."""

import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from vision.dice.closeups import FACES, KINDS, SHIFT, TOP, Kind
from vision.pictures import Picture
from vision.training.batches import Batch

LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.05
REPORT_STEPS = 1000


def finder_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The focal loss of CenterNet on the scores, and absolute error on places and sizes near each die."""
    logits, wanted, weights = outputs[:, 0], targets[:, 0], targets[:, 4]
    middles, scores = wanted == 1, logits.sigmoid()
    missed = (1 - scores) ** 2 * functional.softplus(-logits)
    imagined = (1 - wanted) ** 4 * scores**2 * functional.softplus(logits)
    errors = (outputs[:, 1:] - targets[:, 1:4]).abs()
    placing = (weights * (errors[:, 0] + errors[:, 1] + 3 * errors[:, 2])).sum() / weights.sum().clamp(min=1)
    return torch.where(middles, 1.5 * missed, imagined).sum() / middles.sum().clamp(min=1) + 0.5 * placing


def reader_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy on the kind and the face, and absolute error on whatever geometry is known."""
    kinds = targets[:, 0].long()
    dice = kinds != Kind.NO_DIE
    faces = functional.cross_entropy(outputs[dice, FACES], targets[dice, -1].long(), reduction="none")
    # Were every illegible smear to count fully as a die, the network would learn to see dice in carpets.
    weights = torch.ones(len(kinds))
    weights[kinds == Kind.FLAT] = 0.15 + 0.85 * torch.exp(-faces.detach()[kinds[dice] == Kind.FLAT])
    sorting = weights * functional.cross_entropy(outputs[:, KINDS], kinds, reduction="none")
    geometry = slice(SHIFT.start, TOP.stop)
    known = ~targets[:, SHIFT.start].isnan()
    placing = functional.smooth_l1_loss(outputs[known, geometry], targets[known, geometry], beta=0.03)
    return faces.mean() + 1.5 * sorting.mean() + 3 * placing


def fit(
    network: nn.Module,
    batch: Callable[[], Batch],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    saved: Path,
    rate: float = LEARNING_RATE,
) -> None:
    """Train for so many steps, going on from the checkpoint `saved` if a run was cut short."""
    network.to(memory_format=torch.channels_last).train()
    # Muon learns much more than Adam from a short run. It takes matrices, so it is given flat views of the kernels.
    hidden = [weights for weights in network.parameters() if weights.dim() > 1][1:-1]
    views = [nn.Parameter(_as_matrix(weights.data)) for weights in hidden]
    rest = [weights for weights in network.parameters() if not any(weights is each for each in hidden)]
    optimisers = [
        torch.optim.Muon(views, LEARNING_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, LEARNING_RATE, weight_decay=0.0, fused=True),
    ]
    done, total = _resume(saved, [network, *optimisers]), 0.0
    for step in tqdm(range(done, steps), saved.stem, initial=done, total=steps, disable=None):
        pictures, targets = map(torch.from_numpy, batch())
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(pictures)
        loss = loss_of(outputs.float(), targets)
        network.zero_grad()
        loss.backward()
        for view, weights in zip(views, hidden, strict=True):
            view.grad = _as_matrix(weights.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1, 1.25 * (1 - step / steps))
            optimiser.step()
        total += loss.item()
        if (step + 1) % REPORT_STEPS == 0:
            tqdm.write(f"{saved.stem} step {step + 1} of {steps}: loss {total / REPORT_STEPS:.4f}")
            torch.save([step + 1, *(each.state_dict() for each in [network, *optimisers])], saved.with_suffix(".part"))
            saved.with_suffix(".part").replace(saved)
            total = 0.0


def _as_matrix(weights: Tensor) -> Tensor:
    return weights.permute(0, 2, 3, 1).view(len(weights), -1) if weights.dim() == 4 else weights


def _resume(saved: Path, parts: list[nn.Module | torch.optim.Optimizer]) -> int:
    if not saved.exists():
        return 0
    done, *states = torch.load(saved)
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    return int(done)


def export(network: nn.Module, sample: Picture, path: Path, any_size: bool) -> None:
    free = {0: "count", 1: "height", 2: "width"} if any_size else {0: "count"}
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (torch.from_numpy(sample),),
            path,
            input_names=["pictures"],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
