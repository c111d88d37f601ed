"""Loads shipped ONNX weights back into a torch network, so that training goes on from them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from vision.pictures import Picture

KERNEL_RMS = 0.04  # Normalisation makes a kernel's scale free, so it is set to where the learning rates suit it.

Affine = tuple[Tensor, Tensor]  # Weights with one row for each output, and biases.


def load_weights(network: nn.Module, weights_in_file: list[Affine], samples: Picture) -> None:
    """Make the network compute what a file does, but for rounding. Outputs that the file lacks start at nothing.

    Exporting folded each batch normalisation into its convolution. They are split again, by the samples' statistics.
    """
    *hidden, (head_weights, head_biases) = weights_in_file
    layers = [each for each in network.modules() if isinstance(each, nn.Conv2d | nn.Linear)]
    norms = [each for each in network.modules() if isinstance(each, nn.BatchNorm1d | nn.BatchNorm2d)]
    if [each.weight.shape for each in layers[:-1]] != [weights.shape for weights, _ in hidden]:
        raise ValueError("The starting weights are for other layers than this network has; use --afresh.")
    with torch.no_grad():
        hooks = []
        for layer, norm, (weights, biases) in zip(layers[:-1], norms, hidden, strict=True):
            gains = KERNEL_RMS / weights.flatten(1).square().mean(dim=1).sqrt().clamp(min=1e-6)
            layer.weight.copy_(weights * gains.view(-1, *[1] * (weights.dim() - 1)))
            hooks.append(norm.register_forward_pre_hook(_undoing(gains, biases)))
        layers[-1].weight.zero_()[: len(head_weights)] = head_weights
        layers[-1].bias.zero_()[: len(head_biases)] = head_biases
        network.eval()(torch.from_numpy(samples))
    for hook in hooks:
        hook.remove()


def blended(old: list[Affine], new: list[Affine], share: float) -> list[Affine]:
    """Weights a `share` of the way from old to new. Outputs that only the new have are kept whole.

    A short run forgets some of what a long one taught, and the way between them keeps most of both.
    """

    def mixed(before: Tensor, after: Tensor) -> Tensor:
        return torch.cat([before.lerp(after[: len(before)], share), after[len(before) :]])

    return [(mixed(a[0], b[0]), mixed(a[1], b[1])) for a, b in zip(old, new, strict=True)]


def _undoing(gains: Tensor, biases: Tensor) -> Callable[[nn.Module, tuple[Tensor]], None]:
    """A hook that sets a normalisation to divide its input by `gains` and add `biases`, in training too."""

    def fit(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), dim=1)
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_((variance + norm.eps).sqrt() / gains)
        norm.bias.copy_(mean / gains + biases)

    return fit


def layers_in(path: Path) -> list[Affine]:
    """Each convolution and dense layer that `vision.training.export` wrote, in order and in real numbers."""
    graph = onnx.load(path).graph
    numbers = {each.name: torch.tensor(np.float32(onnx.numpy_helper.to_array(each))) for each in graph.initializer}
    layers: list[Affine] = []
    for node in graph.node:
        inputs = [numbers.get(name, torch.empty(0)) for name in node.input]
        match node.op_type:
            case "QLinearConv":
                _, input_step, _, weights, steps, _, _, _, biases = inputs
                layers.append((weights * steps.view(-1, 1, 1, 1), biases * steps * input_step))
            case "QLinearMatMul":
                layers.append(((inputs[3] * inputs[4]).T, torch.zeros_like(inputs[4])))
            case "BatchNormalization":
                _, scales, shifts, means, variances = inputs
                gains = scales / (variances + 1e-5).sqrt()
                layers[-1] = layers[-1][0] * gains[:, None], shifts - means * gains
            case "Conv" | "Gemm":
                layers.append((inputs[1], inputs[2]))
    return layers
