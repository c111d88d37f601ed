"""The layers of the networks. All take stacks of 8-bit BGR pictures, as the app holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.dice.closeups import CLOSEUP_PX, FACE_COUNTS, FACES
from vision.dice.numerals import NUMERAL_PX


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


class _Classifier(nn.Module):
    """Convolutions that end in a grid of 4 by 4 cells, and two dense layers over those."""

    def __init__(self, side_px: int, layers: list[nn.Module], channels: int, width: int, outputs: int) -> None:
        super().__init__()
        self.side_px, self.layers = side_px, nn.Sequential(*layers)
        summary = nn.Linear(channels * 4 * 4, width, bias=False)
        self.summary = nn.Sequential(summary, nn.BatchNorm1d(width), nn.ReLU(inplace=True))
        self.head = nn.Linear(width, outputs)

    def forward(self, pictures: Tensor) -> Tensor:
        # Even out exposure and contrast, so that a die in a dark corner looks like any other.
        flat = pictures.float().flatten(1)
        flat = flat - flat.mean(dim=1, keepdim=True)
        flat = flat / torch.sqrt((flat * flat).mean(dim=1, keepdim=True) + 25)
        features = self.layers(flat.view(-1, self.side_px, self.side_px, 3).permute(0, 3, 1, 2))
        summary = self.summary(features.permute(0, 2, 3, 1).flatten(1))  # Channels stay last, which trains faster.
        with torch.autocast(pictures.device.type, enabled=False):
            return self.head(summary.float())


def _first_layers() -> list[nn.Module]:
    return [_layer(3, 32, 4, 2), _layer(32, 64, 3, 2), _Residual(64), _layer(64, 128, 3, 2)]


class FaceReader(_Classifier):
    """Judges one close-up; see `vision.dice.closeups`. A quick one does a seventh of the arithmetic."""

    def __init__(self, sides: int, quick: bool = False) -> None:
        if quick:
            layers = [_layer(3, 32, 6, 4), _layer(32, 48, 3, 2), _Residual(48), _layer(48, 64, 3, 2), _Residual(64)]
        else:
            layers = [*_first_layers(), _Residual(128), _layer(128, 128, 3, 2), _Residual(128)]
        channels, width = (64, 96) if quick else (128, 192)
        super().__init__(CLOSEUP_PX, layers, channels, width, FACES.start + FACE_COUNTS[sides] - FACES.stop)


class NumeralReader(_Classifier):
    """Names an upright numeral; see `vision.dice.numerals`."""

    def __init__(self) -> None:
        super().__init__(NUMERAL_PX, _first_layers(), 128, 128, 11)


class Lesson(nn.Module):
    """The two readers of pips, shown the same close-ups so that the quick one can learn from the careful one."""

    def __init__(self) -> None:
        super().__init__()
        self.careful, self.quick = FaceReader(6), FaceReader(6, quick=True)

    def forward(self, pictures: Tensor) -> Tensor:
        return torch.stack([self.careful(pictures), self.quick(pictures)])
