"""A small U-Net, and what it is trained to get right."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.figures.network import BORDER, HEIGHTS, LOG_ERRORS, OUTPUTS, TO_CENTRE, Label

TYPICAL_MM = 25.0  # Lengths are learnt in this unit.


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, dilation * ((kernel - 1) // 2), dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs, momentum=0.01), nn.ReLU(inplace=True))


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


class UNet(nn.Module):
    """Takes `inputs_of` a plan, and the camera's lean at each 16 mm of it."""

    def __init__(self) -> None:
        super().__init__()
        self.down2 = nn.Sequential(_layer(6, 16, 4, 2), _layer(16, 16))
        self.down4 = nn.Sequential(_layer(16, 32, 3, 2), _layer(32, 32))
        self.down8 = nn.Sequential(_layer(32, 48, 3, 2), _layer(48, 48))
        self.down16 = _layer(48, 80, 3, 2)
        self.lean = nn.Sequential(nn.Conv2d(2, 32, 1), nn.ReLU(), nn.Conv2d(32, 80 + 48, 1))
        self.context = nn.ModuleList([_layer(80, 80), _layer(80, 80, dilation=2), _layer(80, 80)])
        self.narrow = nn.ModuleList([nn.Conv2d(80, 48, 1), nn.Conv2d(48, 32, 1), nn.Conv2d(32, 16, 1)])
        self.up8 = nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.up4, self.up2 = _layer(32, 32), _layer(16, 16)
        self.head, self.coarse_head = nn.Conv2d(16, OUTPUTS, 1), nn.Conv2d(32, OUTPUTS, 1)
        units = torch.ones(1, OUTPUTS, 1, 1)
        units[:, HEIGHTS] = units[:, TO_CENTRE] = TYPICAL_MM
        self.units = nn.Buffer(units)
        with torch.no_grad():
            self.head.weight *= 0.2
            self.coarse_head.weight *= 0.2
            self.head.bias.copy_(torch.tensor([1, 0, 0, -1, -1, -3, 1.2, 0.6, 2, 2, 0, 0]))

    def forward(self, plans: Tensor, leans: Tensor) -> Tensor:
        at2 = self.down2(plans.permute(0, 3, 1, 2))
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        lean = self.lean(leans.permute(0, 3, 1, 2))
        at16 = self.down16(at8) + lean[:, :80]
        for layer in self.context:
            at16 = at16 + layer(at16)
        at8 = self.up8(at8 + _doubled(self.narrow[0](at16) + lean[:, 80:]))
        at4 = self.up4(at4 + _doubled(self.narrow[1](at8)))
        at2 = self.up2(at2 + _doubled(self.narrow[2](at4)))
        coarse = functional.interpolate(self.coarse_head(at4), scale_factor=2.0, mode="bilinear")
        outputs: Tensor = ((self.head(at2) + coarse) * self.units).permute(0, 2, 3, 1)
        return outputs


def losses(said: Tensor, shares: Tensor, border: Tensor, heights: Tensor, to_centre: Tensor) -> dict[str, Tensor]:
    """Every tensor has its channels last."""
    clay = shares[..., Label.CLAY]
    log_shares = said[..., : len(Label)].permute(0, 3, 1, 2).log_softmax(1).permute(0, 2, 3, 1)
    on_clay = (clay > 0.3).flatten().nonzero()[:, 0]
    said = said.flatten(0, 2).index_select(0, on_clay)
    clay, border, heights, to_centre = (each.flatten(0, 2)[on_clay] for each in (clay, border, heights, to_centre))
    # Gaps are measured between outlines, so heights at the rim count most.
    weight = (1 + (clay < 0.98))[:, None] / (1.3 * len(on_clay) + 1)
    miss, log_error = (said[:, HEIGHTS] - heights).abs(), said[:, LOG_ERRORS]
    off_centre = (said[:, TO_CENTRE] - to_centre).abs()[clay > 0.8]
    return {
        "labels": -5 * (shares * log_shares).sum(-1).mean(),
        "border": 1.5
        * functional.binary_cross_entropy_with_logits(said[:, BORDER], border, pos_weight=torch.tensor(3)),
        "heights": (miss * weight).sum() / 14,
        "errors": 0.2 * ((miss.detach() * (-log_error).exp() + log_error) * weight).sum(),
        "centres": (off_centre + 10).log().mean() * 1.2,
    }
