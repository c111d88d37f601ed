"""Whether the shipped neural networks load."""

from collections.abc import Iterator

from hardware.checks.finding import Finding
from vision.dice.network import load_shipped


def check_models() -> Iterator[Finding]:
    try:
        load_shipped()
    except Exception as problem:  # onnxruntime's errors share no base class.
        mend = "Install Clay Master again. On Windows, install the Visual C++ Redistributable too."
        yield Finding("models", "fault", f"The camera's models cannot be loaded ({problem}).", mend)
    else:
        yield Finding("models", "ok", "The camera's models load.")
