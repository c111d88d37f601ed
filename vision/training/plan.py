"""What each network is trained on, for how long, and from which weights."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from torch import Tensor, nn

from vision.pictures import Picture
from vision.training.augmenting import Batch
from vision.training.closeups import Closeups
from vision.training.examples import Example, Place
from vision.training.export import export
from vision.training.fitting import fit
from vision.training.losses import finder_loss, lesson_loss, numeral_loss, reader_loss
from vision.training.mistakes import mistakes_in
from vision.training.networks import FaceReader, Finder, Lesson, NumeralReader
from vision.training.numerals import NumeralCrops
from vision.training.tiles import Tiles
from vision.training.warm_start import blended, layers_in, load_weights

SHIPPED = Path(__file__).parents[1] / "models"
BATCH = 128
STEPS = {"finder": 500, "numerals": 2000, "d10": 750, "d6": 750}
LEARNING_RATES = {"finder": 0.0004, "numerals": 0.0015, "d10": 0.0008, "d6": 0.0003}
AFRESH_LEARNING_RATE = 0.004
KEPT_LAYERS = 3  # A careful reader's first layers see only edges and dots. Leaving them alone doubles the speed.
NEW_SHARE = 0.55
SAMPLES = 512  # For the statistics of `load_weights` and `export`.


@dataclass(frozen=True)
class Run:
    """One run of training. It starts from the weights in the folder `start`, or from nothing, and writes to `out`."""

    drawn: Sequence[Example]
    photographs: Sequence[Example]
    start: Path | None
    work: Path
    out: Path
    seed: int
    effort: float

    def finder(self) -> None:
        network, tiles = Finder(), Tiles(self.drawn, self.photographs, self.seed)
        samples, _ = tiles.batch(SAMPLES)
        if self.start:
            load_weights(network, layers_in(self.start / "finder.onnx"), samples)
        self._fit("finder", network, tiles.batch, finder_loss)
        self._export_blended(network, samples, "finder.onnx")

    def numerals(self) -> None:
        network, crops = NumeralReader(), NumeralCrops(self.drawn, self.seed)
        samples, _ = crops.batch(SAMPLES)
        if self.start:
            load_weights(network, layers_in(self.start / "numerals.onnx"), samples)
        self._fit("numerals", network, crops.batch, numeral_loss)
        export(network, samples, self.out / "numerals.onnx")

    def d10(self) -> None:
        network, closeups = FaceReader(10), Closeups(self.drawn, self.photographs, self._mistakes, 10, self.seed)
        samples, _ = closeups.batch(SAMPLES)
        if self.start:
            load_weights(network, layers_in(self.start / "d10.onnx"), samples)
            network.layers[:KEPT_LAYERS].requires_grad_(False)
        self._fit("d10", network, closeups.batch, partial(reader_loss, counts_pips=False))
        export(network, samples, self.out / "d10.onnx")

    def d6(self) -> None:
        both, closeups = Lesson(), Closeups(self.drawn, self.photographs, self._mistakes, 6, self.seed)
        samples, _ = closeups.batch(SAMPLES)
        if self.start:
            load_weights(both.careful, layers_in(self.start / "d6-numeral.onnx"), samples)
            load_weights(both.quick, layers_in(self.start / "d6-quick.onnx"), samples)
            both.careful.layers[:KEPT_LAYERS].requires_grad_(False)
        self._fit("d6", both, closeups.batch, lesson_loss)
        export(both.careful, samples, self.out / "d6-numeral.onnx")
        self._export_blended(both.careful, samples, "d6.onnx")
        self._export_blended(both.quick, samples, "d6-quick.onnx")

    def _export_blended(self, network: nn.Module, samples: Picture, name: str) -> None:
        """These networks know real pips from a long run, so they take only a share of what a short one changed."""
        path, any_size = self.out / name, isinstance(network, Finder)
        export(network, samples, path, any_size)
        if self.start:
            load_weights(network, blended(layers_in(self.start / name), layers_in(path), NEW_SHARE), samples)
            export(network, samples, path, any_size)

    @cached_property
    def _mistakes(self) -> list[Place]:
        """Those of the newest weights to hand."""
        folders = [self.out, *filter(None, [self.start]), SHIPPED]
        finder, reader = (
            next(each / name for each in folders if (each / name).exists()) for name in ("finder.onnx", "d6-quick.onnx")
        )
        return mistakes_in(self.drawn, self.photographs, finder, reader)

    def _fit(
        self,
        name: str,
        network: nn.Module,
        batch: Callable[[int, int], Batch],
        loss: Callable[[Tensor, Tensor], Tensor],
    ) -> None:
        """More effort goes into both more steps and larger ones, and less into fewer steps."""
        size = math.ceil(BATCH * max(1, math.sqrt(self.effort)))
        steps = math.ceil(STEPS[name] * self.effort * BATCH / size)
        rate = LEARNING_RATES[name] if self.start else AFRESH_LEARNING_RATE
        fit(network, partial(batch, size), loss, steps, rate, self.work / f"{name}.pt")
