"""Keller Jordan's Muon, which learns much more than Adam from a short run: momentum, made orthogonal.

Torch's own works in bfloat16, which takes longer than a whole network on a processor without it.
"""

import torch
from torch import Tensor

NEWTON_SCHULZ_STEPS = 5


class Muon(torch.optim.Optimizer):
    """For matrices, and for kernels that are stored with their channels last.

    With `like_adam`, each step is as large as Adam's would be at the same learning rate.
    """

    def __init__(self, weights: list[Tensor], momentum: float, decay: float, *, like_adam: bool) -> None:
        super().__init__(weights, {"lr": 0.0})
        self._momentum, self._decay, self._like_adam = momentum, decay, like_adam

    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weights in self.param_groups[0]["params"]:
            slope = _as_matrix(weights.grad)
            mean = self.state[weights].setdefault("momentum", torch.zeros_like(slope)).lerp_(slope, 1 - self._momentum)
            update = _orthogonal(slope.lerp(mean, self._momentum))
            size = 0.2 * max(update.shape) ** 0.5 if self._like_adam else 1
            _as_matrix(weights.data).mul_(1 - rate * self._decay).sub_(update, alpha=size * rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


def _as_matrix(weights: Tensor) -> Tensor:
    return weights.permute(0, 2, 3, 1).view(len(weights), -1) if weights.dim() == 4 else weights
