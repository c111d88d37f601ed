"""Training for a set amount of processor time, in a way that can be stopped and taken up again."""

import time
import warnings
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from vision.figures.network import STRIDE_MM, inputs_of
from vision.training.figures.tiles import TILE_MM, Painter, Tile
from vision.training.figures.unet import UNet, losses
from vision.training.muon import Muon

BATCH = 8
TABLE_TOPS = 1200
KEPT_TILES = 400  # Painting a tile costs half as much as learning from it, so each is used again a while later.
CHECKPOINT_S = 90
FILTER_RATE, OTHER_RATE = 0.012, 0.004
MOMENTUM, WEIGHT_DECAY = 0.93, 0.03
WARMING, COOLING = 0.01, 0.65  # shares of the time over which the rates rise at the start, and fall at the end


def fit(scenes: NDArray[np.void], minutes: float, checkpoint: Path, model: Path) -> None:
    """Every checkpoint also writes `model`, so a run can be tried before it ends."""
    torch.manual_seed(0)
    network = UNet().to(memory_format=torch.channels_last)
    is_filter = {each: each.ndim == 4 and each.shape[-1] > 1 for each in network.parameters()}
    optimisers = (
        Muon([each for each in is_filter if is_filter[each]], MOMENTUM, WEIGHT_DECAY, like_adam=False),
        torch.optim.AdamW([each for each in is_filter if not is_filter[each]], OTHER_RATE, (0.9, 0.98), fused=True),
    )
    spent_s, steps = 0.0, 0
    if checkpoint.exists():
        spent_s, steps, *states = torch.load(checkpoint)
        for part, state in zip((network, *optimisers), states, strict=True):
            part.load_state_dict(state)
    rng = np.random.default_rng([1, steps])
    painter, painted = Painter(rng, TABLE_TOPS), list[Tile]()
    while spent_s < 60 * minutes:
        began, history = time.process_time() - spent_s, []
        until_s = min(spent_s + CHECKPOINT_S, 60 * minutes)
        network.train()
        while (spent_s := time.process_time() - began) < until_s:
            done = spent_s / (60 * minutes)
            fresh = [painter.paint(scenes[at]) for at in rng.integers(len(scenes), size=BATCH // 2)]
            painted += fresh
            again = [painted.pop(rng.integers(len(painted))) for _ in range(len(painted) - KEPT_TILES)]
            plans, leans, *wanted = _batch(fresh + again)
            parts = losses(network(plans, leans), *wanted)
            network.zero_grad()
            torch.stack(list(parts.values())).sum().backward()
            for optimiser, rate in zip(optimisers, (FILTER_RATE, OTHER_RATE), strict=True):
                optimiser.param_groups[0]["lr"] = rate * min(1, 0.05 + done / WARMING, 0.01 + (1 - done) / COOLING)
                optimiser.step()
            history.append([part.item() for part in parts.values()])
        steps += len(history)
        torch.save([spent_s, steps, *(part.state_dict() for part in (network, *optimisers))], checkpoint)
        _export(network.eval(), plans, leans, model)
        means = ", ".join(f"{name} {mean:.3f}" for name, mean in zip(parts, np.mean(history, axis=0), strict=True))
        print(f"{spent_s / 60:.1f} min, {steps * BATCH} tiles: {means}", flush=True)


def _batch(tiles: list[Tile]) -> list[Tensor]:
    coarse = TILE_MM // STRIDE_MM
    columns = (
        [inputs_of(tile.now, tile.bare) for tile in tiles],
        [np.tile(tile.lean, (coarse, coarse, 1)) for tile in tiles],
        [tile.shares.transpose(1, 2, 0) for tile in tiles],
        [tile.border for tile in tiles],
        [tile.heights_mm.transpose(1, 2, 0) for tile in tiles],
        [tile.to_centre_mm.transpose(1, 2, 0) for tile in tiles],
    )
    return [torch.from_numpy(np.ascontiguousarray(np.stack(column))) for column in columns]


def _export(network: UNet, plans: Tensor, leans: Tensor, path: Path) -> None:
    sizes = {name: {1: f"{name}_rows", 2: f"{name}_columns"} for name in ("plans", "leans")}
    with warnings.catch_warnings(action="ignore"):
        example = plans[:1], leans[:1]
        torch.onnx.export(
            network, example, path, input_names=[*sizes], dynamic_axes=sizes, opset_version=17, dynamo=False
        )
