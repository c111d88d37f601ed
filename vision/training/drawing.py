"""The drawn scenes that the networks learn from, kept on disk."""

import math
import pickle
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.dice.closeups import Kind
from vision.dice.finder import Spot
from vision.pictures import Picture
from vision.synthetic.dice import DrawnDie, numeral_axes, top_offset
from vision.synthetic.dice_backdrops import cut_from
from vision.synthetic.dice_print import Artwork
from vision.synthetic.dice_scenes import Scene, Sort, random_scene
from vision.training.artwork import TEXTURE_FILES, load_artwork, texture
from vision.training.examples import Example, Mark

SCENE_PX = 224
SCENES_A_FILE = 250
LOWEST_CAMERA_DEGREES = 66  # from vertical, for pips
# A d8 is the shape most like a d10, so it is the commonest of the others.
NUMERAL_SHARES: dict[Sort, int] = {"d10": 17, "d6": 7, "d8": 6, "d12": 3, "d20": 3, "d4": 1, "d100": 1, "pips": 1}
NUMERAL_SORTS = [sort for sort, share in NUMERAL_SHARES.items() for _ in range(share)]


def drawn(count: int, seed: int, real: Sequence[Example], fonts: Path, work: Path) -> list[Example]:
    """Random scenes, some on bare parts of the `real` photographs. A run that is started again finds them."""
    examples = []
    for part in tqdm(range(math.ceil(count / SCENES_A_FILE)), "drawing", disable=None):
        path = work / f"scenes-{seed}-{part}.pickle"
        if not path.exists():
            rng = np.random.default_rng([seed, part])
            fresh = [_draw(rng, load_artwork(fonts), _backdrop(rng, real)) for _ in range(SCENES_A_FILE)]
            np.save(path.with_suffix(".npy"), np.stack([each.picture for each in fresh]))
            path.with_suffix(".part").write_bytes(pickle.dumps([(each.marks, each.clutter) for each in fresh]))
            path.with_suffix(".part").replace(path)
        pictures = np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
        examples += [Example(each, *rest) for each, rest in zip(pictures, pickle.loads(path.read_bytes()), strict=True)]
    return examples[:count]


def _backdrop(rng: np.random.Generator, real: Sequence[Example]) -> Picture | None:
    """Part of a photograph that shows no die, or mostly None, for a drawn one."""
    kind = rng.random()
    if kind < 0.14:
        return cut_from(rng, SCENE_PX, texture(TEXTURE_FILES[rng.integers(len(TEXTURE_FILES))]))
    for _ in range(20 if kind < 0.22 and real else 0):
        example = real[int(rng.integers(len(real)))]
        height, width = example.picture.shape[:2]
        reach = int(min(height, width) * rng.uniform(0.12, 0.25))
        x, y = rng.integers(reach, width - reach), rng.integers(reach, height - reach)
        if all(max(abs(mark.spot.x - x), abs(mark.spot.y - y)) > reach + mark.spot.size for mark in example.marks):
            return cut_from(rng, SCENE_PX, example.picture[y - reach : y + reach, x - reach : x + reach])
    return None


def _draw(rng: np.random.Generator, artwork: Artwork, backdrop: Picture | None) -> Example:
    def scene(low: float, high: float, count: int, sorts: Sequence[Sort], steepest: float = 45) -> Example:
        unit = math.exp(rng.uniform(math.log(low), math.log(high)))
        count = min(count, max(1, int(420 / unit)))
        mishaps = 0.03 if "d10" in sorts else 0.07
        return _marked(random_scene(rng, SCENE_PX, unit, count, sorts, artwork, mishaps, steepest, backdrop), unit)

    kind, count = rng.random(), int(rng.integers(2, 14))
    if kind < 0.03:  # So large that a single pip or numeral is the size of a die.
        return scene(80, 190, 1, ["pips"] if rng.random() < 0.6 else NUMERAL_SORTS, 30)
    if kind < 0.035:  # So small that a handful is.
        return scene(5, 10, count, ["pips"])
    if kind < 0.2:
        return scene(18, 60, 0, ["pips"])
    if kind < 0.32:
        return scene(20, 56, count, ["pips"], LOWEST_CAMERA_DEGREES)
    if kind < 0.75:
        return scene(27, 56, count + 3, NUMERAL_SORTS, 32)
    if kind < 0.8:
        return scene(24, 56, count, ["pips", "d6", "d6"])
    return scene(16, 44, count, ["pips"]) if kind < 0.95 else scene(44, 66, count, ["pips"])


def _marked(scene: Scene, unit: float) -> Example:
    marks = tuple(_mark(die, die in scene.covered) for die in scene.dice)
    return Example(scene.picture, marks, tuple(Spot(x, y, min(unit, 60)) for x, y in scene.clutter))


def _mark(die: DrawnDie, covered: bool) -> Mark:
    top, drop, down = ((float(x) / die.size, float(y) / die.size) for x, y in (top_offset(die), *numeral_axes(die)))
    engraving = die.style.engraving
    return Mark(
        Spot(die.x, die.y, die.size),
        die.value,
        100 if engraving.tens else die.sides,
        Kind.COCKED if die.tip else Kind.COVERED if covered else Kind.FLAT,
        top,
        die.lean,
        die.foreshortening,
        "symbol" if die.value in dict(engraving.symbols) else "pips" if die.pipped else "numeral",
        drop,
        down,
    )
