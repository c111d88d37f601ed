"""The layers of the networks. All take stacks of 8-bit BGR pictures, as the app holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.dice.closeups import CLOSEUP_PX, FACES


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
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
        self.layers = nn.Sequential(_layer(3, 32, 6, 4), _layer(32, 48, 3, 2), _Residual(48), _layer(48, 32))
        self.head = nn.Conv2d(32, 4 * 4, 1)  # Four cells are answered for at once, which is the cheapest way.
        nn.init.constant_(self.head.bias[:4], -4)  # Nearly every cell is empty.

    def forward(self, pictures: Tensor) -> Tensor:
        return functional.pixel_shuffle(self.head(self.layers((pictures.permute(0, 3, 1, 2).float() - 128) / 64)), 2)


class FaceReader(nn.Module):
    """Judges one close-up; see `vision.dice.closeups`. A quick one does a seventh of the arithmetic."""

    def __init__(self, sides: int, quick: bool = False) -> None:
        super().__init__()
        if quick:
            layers = [_layer(3, 32, 6, 4), _layer(32, 48, 3, 2), _Residual(48), _layer(48, 64, 3, 2), _Residual(64)]
        else:
            layers = [_layer(3, 32, 4, 2), _layer(32, 64, 3, 2), _Residual(64), _layer(64, 128, 3, 2)]
            layers += [_Residual(128), _layer(128, 128, 3, 2), _Residual(128)]
        self.layers = nn.Sequential(*layers)
        channels, width = (64, 96) if quick else (128, 192)
        summary = nn.Linear(channels * (CLOSEUP_PX // 16) ** 2, width, bias=False)
        self.summary = nn.Sequential(summary, nn.BatchNorm1d(width), nn.ReLU(inplace=True))
        self.head = nn.Linear(width, FACES.start + sides)

    def forward(self, pictures: Tensor) -> Tensor:
        # Even out exposure and contrast, so that a die in a dark corner looks like any other.
        flat = pictures.float().flatten(1)
        flat = flat - flat.mean(dim=1, keepdim=True)
        flat = flat / torch.sqrt((flat * flat).mean(dim=1, keepdim=True) + 25)
        features = self.layers(flat.view(-1, CLOSEUP_PX, CLOSEUP_PX, 3).permute(0, 3, 1, 2))
        summary = self.summary(features.permute(0, 2, 3, 1).flatten(1))  # Channels stay last, which trains faster.
        with torch.autocast(pictures.device.type, enabled=False):
            return self.head(summary.float())


class Lesson(nn.Module):
    """The two readers of pips, shown the same close-ups so that the quick one can learn from the careful one."""

    def __init__(self) -> None:
        super().__init__()
        self.careful, self.quick = FaceReader(6), FaceReader(6, quick=True)

    def forward(self, pictures: Tensor) -> Tensor:
        return torch.stack([self.careful(pictures), self.quick(pictures)])
