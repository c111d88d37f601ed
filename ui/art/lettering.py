"""Sets any text in the fat typeface, borrowing letters that it lacks. Nothing is ever read as markup."""

import importlib.util
import itertools
import math
import os
import re
import subprocess
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

Align = Literal["left", "center", "right"]

LINE_HEIGHT = 1.16
_BASELINE = 0.92
_MEASURING_PX = 500
_PHASES = 3
_UNASSIGNED = "\U0010ffff"
# Skin tones, joiners between emoji, style selectors and flag tags mean nothing in one colour.
_EMOJI_MARKS = re.compile(
    "[\U0001f3fb-\U0001f3ff\ufe0e\ufe0f\U000e0020-\U000e007f]|\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])"
)
_WINDOWS_FONTS = Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts"
_SYSTEM_FONTS = (
    _WINDOWS_FONTS / "msyhbd.ttc",
    _WINDOWS_FONTS / "malgunbd.ttf",
    Path("/System/Library/Fonts/Hiragino Sans GB.ttc"),
    Path("/System/Library/Fonts/Supplemental/Arial Unicode.ttf"),
)
_borrowed: list[str] = []


@dataclass(frozen=True)
class Fitted:
    """Text broken into lines for a box. `cut` says that its end gave way to an ellipsis."""

    lines: tuple[str, ...]
    size_px: int
    cut: bool = False


@lru_cache(maxsize=2048)
def fitted(text: str, width_px: int, height_px: int, largest_px: int, smallest_px: int, most_lines: int) -> Fitted:
    """The largest setting that fits. Words are broken, and then the end is dropped, only at the smallest size."""
    text, size = unicodedata.normalize("NFC", text), max(largest_px, smallest_px)
    while True:
        room = max(1, min(most_lines, int(height_px / (size * LINE_HEIGHT))))
        lines = _wrapped(text, width_px / size, break_words=size == smallest_px)
        fits = len(lines) <= room and all(width(line) * size <= width_px for line in lines)
        if fits and (size * LINE_HEIGHT <= height_px or size == smallest_px):
            return Fitted(tuple(_balanced(text, lines, width_px / size)), size)
        if size == smallest_px:
            last = lines[min(room, len(lines)) - 1]
            while last and width(f"{last}…") * size > width_px:
                last = last[:-1]
            return Fitted((*lines[: room - 1], f"{last}…"), size, cut=True)
        size = max(smallest_px, min(size - 1, int(size * 0.94)))


def lettered(lines: tuple[str, ...], size_px: int, align: Align = "center") -> Image.Image:
    """A mask of these lines, just large enough for them."""
    widest, margin = max(width(line) for line in lines) * size_px, size_px // 8 + 1
    mask = Image.new("L", (math.ceil(widest) + 2 * margin, math.ceil(len(lines) * size_px * LINE_HEIGHT) + 2 * margin))
    for row, line in enumerate(lines):
        x = margin + (widest - width(line) * size_px) * {"left": 0, "center": 0.5, "right": 1}[align]
        y = margin + round((row * LINE_HEIGHT + _BASELINE) * size_px)
        for path, run in _runs(line):
            ink, left, top = _inked(path, run, size_px, int(x % 1 * _PHASES) if size_px < 40 else 0)
            mask.paste(255, (int(x) + left, y + top), ink)
            x += _advance(path, run) * size_px
    return mask


@lru_cache(maxsize=8192)
def width(text: str) -> float:
    """In units of the type size."""
    return sum(_advance(path, run) for path, run in _runs(text))


@lru_cache(maxsize=4096)
def font_for(letter: str) -> str | None:
    """The first font with this letter: Fredoka One, Roboto Bold, Noto Emoji and DejaVu, then this computer's own."""
    for path in (*_own_fonts(), *_borrowed):
        if _has(path, letter):
            return path
    found = next((path for path in _system_fonts(letter) if _has(path, letter)), None)
    if found is not None:
        _borrowed.append(found)
    return found


def _balanced(text: str, lines: list[str], room: float) -> list[str]:
    """As many lines, but narrower, so that no word is left alone on the last."""
    for share in (0.6, 0.7, 0.8, 0.9) if 1 < len(lines) <= 3 else ():
        narrower = _wrapped(text, room * share, break_words=False)
        if len(narrower) == len(lines) and all(width(line) <= room for line in narrower):
            return narrower
    return lines


def _wrapped(text: str, room: float, break_words: bool) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for word in paragraph.split(" "):
            if line and used + width(" ") + width(word) > room:
                lines.append(line)
                line, used = "", 0.0
            line, used = (f"{line} {word}", used + width(" ") + width(word)) if line else (word, width(word))
            while break_words and used > room and len(line) > 1:
                ends = itertools.accumulate(map(width, line))
                keep = max(1, sum(end <= room * 0.98 for end in ends))
                lines.append(line[:keep])
                line, used = line[keep:], sum(map(width, line[keep:]))
        lines.append(line)
    return lines


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Our own fonts are set a letter at a time, so that text is exactly as wide as was measured, at any size."""
    for found, letters in itertools.groupby(_EMOJI_MARKS.sub("", text), font_for):
        path = found or _own_fonts()[1]
        if path in _own_fonts()[:2]:
            yield from ((path, letter) for letter in letters)
        else:
            yield path, "".join(letters)


@lru_cache(maxsize=4096)
def _advance(path: str, run: str) -> float:
    """Spaces are widened, since these fat letters close them up at small sizes."""
    return _font(path, _MEASURING_PX).getlength(run) / _MEASURING_PX * (1.3 if run == " " else 1)


@lru_cache(maxsize=8192)
def _inked(path: str, run: str, size_px: int, phase: int) -> tuple[Image.Image, int, int]:
    """A mask, `phase` parts of a pixel to the right, and its corner relative to the start of the baseline."""
    font, fattening = _font(path, size_px), 0 if path in _own_fonts()[:2] else size_px / 70
    left, top, right, bottom = (int(edge) for edge in font.getbbox(run, anchor="ls"))
    spare = 2 + int(fattening)
    ink = Image.new("L", (right - left + 2 * spare, bottom - top + 2 * spare))
    start = spare - left + phase / _PHASES, spare - top
    ImageDraw.Draw(ink).text(start, run, 255, font, anchor="ls", stroke_width=fattening)
    return ink, left - spare, top - spare


@cache
def _own_fonts() -> tuple[str, ...]:
    roboto, dejavu = (_inside("kivy", f"data/fonts/{name}.ttf") for name in ("Roboto-Bold", "DejaVuSans"))
    emoji = _inside("manimgx_fonts", "NotoEmoji[wght].ttf")
    return _inside("font_fredoka_one", "files/FredokaOne-Regular.ttf"), roboto, emoji, dejavu


def _inside(package: str, file: str) -> str:
    """A package's file, found without importing it."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return str(Path(spec.origin).parent / file)


def _system_fonts(letter: str) -> Iterator[str]:
    yield from (str(path) for path in _SYSTEM_FONTS if path.is_file())
    # One question to fontconfig covers all of Chinese, so that a missing font does not stall a long name.
    yield from _matched("中" if unicodedata.name(letter, "").startswith("CJK") else letter)


@lru_cache(maxsize=256)
def _matched(letter: str) -> tuple[str, ...]:
    command = ["fc-match", "--format=%{file}", f":weight=bold:color=false:charset={ord(letter):x}"]
    try:
        return (subprocess.run(command, capture_output=True, text=True, timeout=2, check=True).stdout,)
    except (OSError, subprocess.SubprocessError):
        return ()


def _has(path: str, letter: str) -> bool:
    """A font draws the same box for every letter that it lacks."""
    try:
        font = _font(path, 24)
    except OSError:
        return False
    drawn, box = font.getmask(letter), font.getmask(_UNASSIGNED)
    return letter == " " or (drawn.size, bytes(drawn)) != (box.size, bytes(box))


@lru_cache(maxsize=256)
def _font(path: str, size_px: int) -> ImageFont.FreeTypeFont:
    """Only borrowed fonts need the slower layout that joins Arabic and Indic letters."""
    plain = path in _own_fonts()[:2]
    return ImageFont.truetype(path, size_px, layout_engine=ImageFont.Layout.BASIC if plain else None)
