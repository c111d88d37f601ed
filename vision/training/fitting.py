"""The training loop. It uses as many threads as torch is allowed, and a CUDA graphics card if there is one."""

import os
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader
from tqdm import tqdm

from vision.training.augmenting import Batch
from vision.training.muon import Muon

MOMENTUM, WEIGHT_DECAY = 0.95, 0.05
CHECKPOINTS = 25
WARM_UP_STEPS = 60


def fit(
    network: nn.Module,
    batch: Callable[[int], Batch],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    learning_rate: float,
    saved: Path,
) -> None:
    """Train on `batch(step)` for so many steps, going on from the checkpoint `saved` if a run was cut short.

    Layers whose parameters need no gradient are left as they are.
    """
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.benchmark = True
    network.to(device, memory_format=torch.channels_last).train()
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d) and not layer.weight.requires_grad:
            layer.eval()
    learning = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    hidden = [weights for name, weights in learning.items() if _is_hidden(name, weights)]
    optimisers = [
        Muon(hidden, MOMENTUM, WEIGHT_DECAY, like_adam=True),
        torch.optim.AdamW(
            [weights for name, weights in learning.items() if not _is_hidden(name, weights)], weight_decay=0.0
        ),
    ]
    done, losses = _resume(saved, [network, *optimisers]), []
    batches = DataLoader(
        range(done, steps),
        batch_size=None,
        collate_fn=lambda step: [torch.from_numpy(each) for each in batch(step)],
        num_workers=(os.cpu_count() or 1) - 1 if device == "cuda" else 0,
        pin_memory=device == "cuda",
    )
    for step, tensors in enumerate(tqdm(batches, saved.stem, steps, initial=done, disable=None), done + 1):
        pictures, targets = (each.to(device, non_blocking=True) for each in tensors)
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            outputs = network(pictures)
        loss = loss_of(outputs.float(), targets)
        network.zero_grad()
        loss.backward()
        share = min(step / WARM_UP_STEPS, 1, 1.25 * (1 - (step - 1) / steps))
        for optimiser, rate in zip(optimisers, (learning_rate, max(learning_rate, 0.001)), strict=True):
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        losses.append(loss.detach())
        if len(losses) >= steps / CHECKPOINTS or step == steps:
            tqdm.write(f"{saved.stem} step {step} of {steps}: loss {torch.stack(losses).mean():.4f}")
            torch.save([step, *(each.state_dict() for each in [network, *optimisers])], saved.with_suffix(".part"))
            saved.with_suffix(".part").replace(saved)
            losses.clear()
    network.cpu().eval()


def _is_hidden(name: str, weights: Tensor) -> bool:
    """Whether this is the matrix or kernel of a layer other than the first, which takes three colours, or the last."""
    return weights.dim() > 1 and weights.shape[1] > 3 and "head" not in name


def _resume(saved: Path, parts: list[nn.Module | torch.optim.Optimizer]) -> int:
    if not saved.exists():
        return 0
    done, *states = torch.load(saved, map_location="cpu")
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    return int(done)
