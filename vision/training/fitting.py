"""The training loop. It uses every core, and a CUDA graphics card if there is one."""

import os
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader
from tqdm import tqdm

from vision.training.batches import Batch

LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.05
CHECKPOINTS = 25


def fit(
    network: nn.Module,
    batch: Callable[[int], Batch],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    saved: Path,
) -> None:
    """Train on `batch(step)` for so many steps, going on from the checkpoint `saved` if a run was cut short."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.benchmark = True
    network.to(device, memory_format=torch.channels_last).train()
    # Muon learns much more than Adam from a short run. It takes matrices, so it is given flat views of the kernels.
    hidden = [weights for name, weights in network.named_parameters() if _is_hidden(name, weights)]
    views = [nn.Parameter(_as_matrix(weights.data)) for weights in hidden]
    rest = [weights for name, weights in network.named_parameters() if not _is_hidden(name, weights)]
    optimisers = [
        torch.optim.Muon(views, LEARNING_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, LEARNING_RATE, weight_decay=0.0, fused=True),
    ]
    done, losses = _resume(saved, [network, *optimisers]), []
    batches = DataLoader(
        range(done, steps),
        batch_size=None,
        collate_fn=lambda step: [torch.from_numpy(each) for each in batch(step)],
        num_workers=max(1, (os.cpu_count() or 1) - 1 if device == "cuda" else 1),
        multiprocessing_context="fork",
        pin_memory=device == "cuda",
    )
    for step, tensors in enumerate(tqdm(batches, saved.stem, steps, initial=done, disable=None), done + 1):
        pictures, targets = (each.to(device, non_blocking=True) for each in tensors)
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            outputs = network(pictures)
        loss = loss_of(outputs.float(), targets)
        network.zero_grad()
        loss.backward()
        for view, weights in zip(views, hidden, strict=True):
            view.grad = _as_matrix(weights.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(step / 100, 1, 1.25 * (1 - (step - 1) / steps))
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


def _as_matrix(weights: Tensor) -> Tensor:
    return weights.permute(0, 2, 3, 1).view(len(weights), -1) if weights.dim() == 4 else weights


def _resume(saved: Path, parts: list[nn.Module | torch.optim.Optimizer]) -> int:
    if not saved.exists():
        return 0
    done, *states = torch.load(saved, map_location="cpu")
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    return int(done)
