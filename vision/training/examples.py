"""Pictures with every die marked: drawn scenes, and the public photographs that may be trained on."""

import json
import math
import pickle
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.dice.closeups import Kind
from vision.dice.finder import Spot
from vision.pictures import Picture, load_picture
from vision.synthetic.dice import top_offset
from vision.synthetic.dice_backdrops import cut_from
from vision.synthetic.dice_scenes import Scene, random_scene
from vision.synthetic.dice_styles import bold_style

TRAINING_SOURCES = ("byler", "rune-trays")
BOX_WIDTHS = 1.4  # The published boxes are about this many die widths across.
SCENE_PX = 224
SCENES_A_FILE = 1000
# ReportLab's Vera and its likenesses of Helvetica and Times. Other families are left for the benchmark.
FONT_FILES = (
    *("Vera.ttf", "VeraBd.ttf", "VeraBI.ttf"),
    *("_a______.pfb", "_ab_____.pfb", "_abi____.pfb"),
    *("_er_____.pfb", "_eb_____.pfb", "_ebi____.pfb"),
)
# Sample photographs that come with scikit-image, all free of copyright. None shows a die.
TEXTURE_FILES = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png"),
)


@dataclass(frozen=True)
class Mark:
    """One die. `top` points from its middle to its top face's, in die widths; photographs do not say."""

    spot: Spot
    value: int
    sides: int = 6
    kind: Kind = Kind.FLAT
    top: tuple[float, float] | None = None
    lean: tuple[float, float] = (0.0, 0.0)
    foreshortening: float = 1.0

    def inside(self, example: "Example") -> bool:
        """Whether enough of the die is in the picture to read it."""
        height, width = example.picture.shape[:2]
        return min(self.spot.x, self.spot.y, width - self.spot.x, height - self.spot.y) > 0.35 * self.spot.size


@dataclass(frozen=True)
class Example:
    picture: Picture
    marks: tuple[Mark, ...]
    clutter: tuple[Spot, ...] = ()


def photographs(folder: Path) -> list[Example]:
    """The photographs of `TRAINING_SOURCES` in a folder with a `labels.jsonl`."""
    rows = [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    return [
        Example(load_picture(folder / row["file"]), tuple(_boxed(*box) for box in row["boxes"]))
        for row in rows
        if row["source"] in TRAINING_SOURCES
    ]


def _boxed(left: int, top: int, right: int, bottom: int, value: int) -> Mark:
    size = (right - left + bottom - top) / 2 / BOX_WIDTHS
    return Mark(Spot((left + right - 1) / 2, (top + bottom - 1) / 2, size), value)


def drawn(count: int, seed: int, work: Path, bold: bool = False) -> list[Example]:
    """Random scenes, which are kept in `work` for a run that is started again. `bold` ones all hold large d6."""
    examples: list[Example] = []
    for part in tqdm(range(math.ceil(count / SCENES_A_FILE)), "drawing", unit="thousand", disable=None):
        path = work / f"{'bold' if bold else 'scenes'}-{seed}-{part}.pickle"
        if not path.exists():
            rng = np.random.default_rng([seed, part, 1] if bold else [seed, part])
            draw = _draw_bold if bold else _draw
            path.with_suffix(".part").write_bytes(pickle.dumps([draw(rng) for _ in range(SCENES_A_FILE)]))
            path.with_suffix(".part").replace(path)
        examples += pickle.loads(path.read_bytes())
    return examples[:count]


def _draw(rng: np.random.Generator) -> Example:
    def between(low: float, high: float) -> float:
        return math.exp(rng.uniform(math.log(low), math.log(high)))

    kind, count = rng.random(), int(rng.integers(1, 14))
    backdrop = None
    if rng.random() < 0.2:
        backdrop = cut_from(rng, SCENE_PX, _texture(TEXTURE_FILES[rng.integers(len(TEXTURE_FILES))]))
    if kind < 0.03:  # So large that a single pip is the size of a die.
        return _marked(random_scene(rng, SCENE_PX, between(70, 200), int(rng.integers(1, 3)), backdrop=backdrop), 30)
    if kind < 0.045:  # So small that a handful is.
        return _marked(random_scene(rng, SCENE_PX, between(5, 10), count, backdrop=backdrop), 20)
    if kind < 0.45:
        unit = between(14, 60)
        return _marked(random_scene(rng, SCENE_PX, unit, 0, backdrop=backdrop), unit)
    if kind < 0.6:
        unit = between(24, 50)
        fonts = [None, *(str(files("reportlab") / "fonts" / name) for name in FONT_FILES)]
        return _marked(random_scene(rng, SCENE_PX, unit, count, 10, fonts, 0.02, 25, backdrop), unit)
    unit = between(17, 46)
    return _marked(random_scene(rng, SCENE_PX, unit, count, mishaps=0.035, backdrop=backdrop), unit)


def _draw_bold(rng: np.random.Generator) -> Example:
    unit = rng.uniform(24, 66)
    return _marked(random_scene(rng, SCENE_PX, unit, int(rng.integers(2, 8)), steepest=36, maker=bold_style), unit)


@cache
def _texture(name: str) -> Picture:
    return load_picture(str(distribution("scikit-image").locate_file(f"skimage/data/{name}")))


def _marked(scene: Scene, unit: float) -> Example:
    marks = []
    for die in scene.dice:
        kind = Kind.COCKED if die.tip else Kind.COVERED if die in scene.covered else Kind.FLAT
        across, down = top_offset(die)
        top = across / die.size, down / die.size
        marks.append(Mark(Spot(die.x, die.y, die.size), die.value, die.sides, kind, top, die.lean, die.foreshortening))
    return Example(scene.picture, tuple(marks), tuple(Spot(x, y, unit) for x, y in scene.clutter))
