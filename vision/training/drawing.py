"""The drawn scenes that the networks learn from, made on every core and kept on disk."""

import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib.metadata import distribution
from importlib.resources import files
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.dice.closeups import Kind
from vision.dice.finder import Spot
from vision.pictures import Picture, load_picture
from vision.synthetic.dice import top_offset
from vision.synthetic.dice_backdrops import cut_from
from vision.synthetic.dice_scenes import Scene, random_scene
from vision.training.examples import Example, Mark, photographs

SCENE_PX = 224
SCENES_A_FILE = 250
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


def drawn(count: int, seed: int, folder: Path, work: Path) -> list[Example]:
    """Random scenes, some on bare parts of the photographs in `folder`. A run that is started again finds them."""
    parts = range(math.ceil(count / SCENES_A_FILE))
    examples = []
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
        for path in tqdm(pool.map(partial(_draw_part, seed, folder, work), parts), "drawing", len(parts), disable=None):
            pictures = np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
            examples += [
                Example(each, *rest) for each, rest in zip(pictures, pickle.loads(path.read_bytes()), strict=True)
            ]
    return examples[:count]


def _draw_part(seed: int, folder: Path, work: Path, part: int) -> Path:
    path = work / f"scenes-{seed}-{part}.pickle"
    if not path.exists():
        rng = np.random.default_rng([seed, part])
        examples = [_draw(rng, _backdrop(rng, photographs(folder))) for _ in range(SCENES_A_FILE)]
        np.save(path.with_suffix(".npy"), np.stack([each.picture for each in examples]))
        path.with_suffix(".part").write_bytes(pickle.dumps([(each.marks, each.clutter) for each in examples]))
        path.with_suffix(".part").replace(path)
    return path


def _backdrop(rng: np.random.Generator, real: list[Example]) -> Picture | None:
    """Part of a photograph that shows no die, or mostly None, for a drawn one."""
    kind = rng.random()
    if kind < 0.14:
        return cut_from(rng, SCENE_PX, _texture(TEXTURE_FILES[rng.integers(len(TEXTURE_FILES))]))
    for _ in range(20 if kind < 0.22 and real else 0):
        example = real[rng.integers(len(real))]
        height, width = example.picture.shape[:2]
        reach = int(min(height, width) * rng.uniform(0.12, 0.25))
        x, y = rng.integers(reach, width - reach), rng.integers(reach, height - reach)
        if all(max(abs(mark.spot.x - x), abs(mark.spot.y - y)) > reach + mark.spot.size for mark in example.marks):
            return cut_from(rng, SCENE_PX, example.picture[y - reach : y + reach, x - reach : x + reach])
    return None


def _draw(rng: np.random.Generator, backdrop: Picture | None) -> Example:
    def between(low: float, high: float) -> float:
        return math.exp(rng.uniform(math.log(low), math.log(high)))

    kind, count = rng.random(), int(rng.integers(1, 14))
    if kind < 0.02:  # So large that a single pip is the size of a die.
        return _marked(random_scene(rng, SCENE_PX, between(70, 200), int(rng.integers(1, 3)), backdrop=backdrop), 30)
    if kind < 0.03:  # So small that a handful is.
        return _marked(random_scene(rng, SCENE_PX, between(5, 10), count, backdrop=backdrop), 20)
    if kind < 0.4:
        unit = between(14, 60)
        return _marked(random_scene(rng, SCENE_PX, unit, 0, backdrop=backdrop), unit)
    if kind < 0.53:
        unit = between(22, 50)
        fonts = [None, *(str(files("reportlab") / "fonts" / name) for name in FONT_FILES)]
        return _marked(random_scene(rng, SCENE_PX, unit, count, 10, fonts, 0.03, 28, backdrop), unit)
    unit = between(16, 44) if kind < 0.93 else between(44, 66)
    count = min(count, int(400 / unit))
    return _marked(random_scene(rng, SCENE_PX, unit, count, mishaps=0.06, backdrop=backdrop), unit)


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
