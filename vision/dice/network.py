"""Runs the shipped neural networks."""

import os
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

Network = Callable[..., NDArray[np.float32]]
"""From a stack of pictures, and any further inputs, to the outputs for each."""


def load_network(weights: bytes) -> Network:
    """A network that runs on its caller's thread alone, and may be called from several."""
    # Its builds report usage over the network unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every size of picture that it meets.
    options.enable_cpu_mem_arena = False  # It would keep the room of the largest picture for good.
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    names = [each.name for each in session.get_inputs()]
    return lambda *inputs: np.asarray(session.run(None, dict(zip(names, inputs, strict=True)))[0], np.float32)


@cache
def shipped(name: str) -> Network:
    return load_network((files("vision") / "models" / f"{name}.onnx").read_bytes())


def load_shipped() -> None:
    """Load every shipped network now, so that a broken install shows before the first throw."""
    for file in (files("vision") / "models").iterdir():
        if file.name.endswith(".onnx"):
            shipped(file.name.removesuffix(".onnx"))
