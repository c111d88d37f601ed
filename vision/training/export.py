"""Turns a trained network into the file that ships: ONNX in 8-bit numbers, which is quicker and a quarter the size."""

import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static
from torch import nn

from vision.pictures import Picture


class _Samples(CalibrationDataReader):
    def __init__(self, pictures: Picture) -> None:
        self._stacks = ({"pictures": pictures[at : at + 16]} for at in range(0, len(pictures), 16))

    def get_next(self) -> dict[str, Picture] | None:
        return next(self._stacks, None)


def export(network: nn.Module, samples: Picture, path: Path, any_size: bool = False) -> None:
    """The range of each layer's numbers is taken from what it makes of the samples."""
    free = {0: "count", 1: "height", 2: "width"} if any_size else {0: "count"}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        exact = Path(folder) / path.name
        torch.onnx.export(
            network,
            (torch.from_numpy(samples[:2]),),
            exact,
            input_names=["pictures"],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
        quantize_static(
            exact,
            path,
            _Samples(samples),
            QuantFormat.QOperator,
            ["Conv", "Add", "Relu", "MatMul"],
            per_channel=True,
            reduce_range=True,  # Sums of full 8-bit products overflow on processors that lack VNNI.
            activation_type=QuantType.QUInt8,
            nodes_to_exclude=["/head/Conv", "/Add"],
        )
    if any_size:
        _take_pixels_as_they_are(path)


def _take_pixels_as_they_are(path: Path) -> None:
    """The finder scales its input, which is then rounded back to the very same bytes. Skip the round trip."""
    model = onnx.load(path)
    nodes, numbers = model.graph.node, {each.name: onnx.numpy_helper.to_array(each) for each in model.graph.initializer}
    detour = [next(node for node in nodes if node.op_type == kind) for kind in ("Cast", "Sub", "Div", "QuantizeLinear")]
    step, zero = (numbers[name].item() for name in detour[-1].input[1:])
    if (round(1 / step, 3), zero) != (64, 128):
        raise ValueError("The samples must run from black to white.")
    next(node for node in nodes if detour[-1].output[0] in node.input).input[0] = detour[0].input[0]
    scalings = {node.input[1] for node in detour[1:3]}
    for node in [*detour, *(node for node in nodes if node.output[0] in scalings)]:
        nodes.remove(node)
    onnx.save(model, path)
