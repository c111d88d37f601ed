"""The layers of the two networks. Both take stacks of 8-bit BGR pictures, as the app holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.dice.closeups import CLOSEUP_PX, FACES


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(_layer(channels, channels), _layer(channels, channels)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.branch(features))


class Finder(nn.Module):
    """Scores every cell of a picture as the middle of a die; see `vision.dice.finder`."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 4, 2), _layer(16, 32, 3, 2))
        self.coarse = nn.Sequential(_layer(32, 48, 3, 2), _Residual(48), _layer(48, 32, 1))
        self.head = nn.Sequential(_layer(32, 32), nn.Conv2d(32, 4, 1))
        nn.init.constant_(self.head[-1].bias[:1], -4)  # Nearly every cell is empty.

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine((pictures.permute(0, 3, 1, 2).float() - 120) / 64)
        return self.head(fine + functional.interpolate(self.coarse(fine), scale_factor=2))


class FaceReader(nn.Module):
    """Judges one close-up; see `vision.dice.closeups`."""

    def __init__(self, sides: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 16, 4, 2),
            _layer(16, 32, 3, 2),
            _Residual(32),
            _layer(32, 64, 3, 2),
            _Residual(64),
            _layer(64, 96, 3, 2),
        )
        inputs = 96 * (CLOSEUP_PX // 16) ** 2
        self.summary = nn.Sequential(nn.Linear(inputs, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(inplace=True))
        self.head = nn.Linear(128, FACES.start + sides)

    def forward(self, pictures: Tensor) -> Tensor:
        # Even out exposure and contrast, so that a die in a dark corner looks like any other.
        flat = pictures.float().flatten(1)
        flat = flat - flat.mean(dim=1, keepdim=True)
        flat = flat / torch.sqrt((flat * flat).mean(dim=1, keepdim=True) + 25)
        features = self.layers(flat.view(-1, CLOSEUP_PX, CLOSEUP_PX, 3).permute(0, 3, 1, 2))
        summary = self.summary(features.permute(0, 2, 3, 1).flatten(1))  # Channels stay last, which trains faster.
        with torch.autocast("cpu", enabled=False):
            return self.head(summary.float())
