"""The manual stays true: its commands run, and its links and file names lead somewhere."""

import os
import re
import shlex
from pathlib import Path

import cv2
import pytest

from main import COMMANDS, main
from tests.calibration.drawn import SHEETS, calibration, table
from tests.hardware.scenes import mat, write_video
from tests.vision.figures.mat import clay
from vision.synthetic.sheets import with_sheet

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NEED_A_WINDOW_OR_A_DEVICE = ("kiosk", "demo", "doctor", "serve")


def text(page):
    return page.read_text(encoding="utf-8")


def shown_commands(page):
    for block in re.findall(r"^```\w*\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL):
        for line in re.findall(r"^(?:uv run )?claymaster +(\w.*)", block.replace("\\\n", " "), re.MULTILINE):
            words = shlex.split(line, comments=True)
            if words[0] not in NEED_A_WINDOW_OR_A_DEVICE and not {"--camera", "--tower"} & set(words):
                yield words


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory):
    """What the examples expect a reader to have at hand."""
    folder = tmp_path_factory.mktemp("reader")
    pictures = {f"views/{index}.jpg": view for index, view in enumerate(table().board_views())}
    pictures |= {f"blank/{n}.jpg": with_sheet(table().empty(), table().view, each) for n, each in enumerate(SHEETS)}
    pictures |= {"flat.jpg": table().flat_board(), "empty.jpg": table().empty()}
    pictures |= {"roll.jpg": mat(2, 3, 5), "more-rolls/1.jpg": mat(6)}
    for name, picture in pictures.items():
        (folder / name).parent.mkdir(exist_ok=True)
        cv2.imwrite(str(folder / name), picture)
    write_video(folder / "game.mp4", [mat()] * 3 + [mat(2, 5)] * 5)
    (folder / "table.json").write_text(calibration().to_json())
    (folder / "mine.toml").write_text(re.search(r"```toml\n(.*?)```", text(ROOT / "docs/house-rules.md"), re.DOTALL)[1])
    return folder


def stand_figures(words):
    """Clay under each pixel that a `measure` example taps."""
    taps = re.findall(r"=(\d+),(\d+),\d+", " ".join(words))
    places = table().view.to_mat([(int(x), int(y)) for x, y in taps])
    creatures = [clay("crab", colour, *place) for colour, place in zip(("red", "yellow"), places, strict=False)]
    Path("frames").mkdir(exist_ok=True)
    cv2.imwrite("frames/0.jpg", table().picture(creatures))


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if any(shown_commands(page))], ids=lambda page: page.name)
def test_the_commands_that_a_page_shows_run(page, readers_files, monkeypatch):
    monkeypatch.chdir(readers_files)
    assert main(["import", str(ROOT / "tests/fixtures/export-v1.json")]) == 0
    with Path(os.devnull).open() as nothing_typed:
        monkeypatch.setattr("sys.stdin", nothing_typed)
        for words in shown_commands(page):
            if words[0] == "measure":
                stand_figures(words)
            assert main(words + ["--matches", "3"] * (words[0] == "simulate")) == 0, words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading_that_exist(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text(page))):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(linked), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_files_that_a_page_names_exist(page):
    for name in re.findall(r"`((?:rules|vision|hardware|calibration|ui|tests)/[\w/.]+)`", text(page)):
        assert (ROOT / name).exists(), name


def test_every_page_and_command_is_listed():
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in text(ROOT / "README.md")] == []
    listing = text(ROOT / "docs/developers/command-line.md")
    assert [name for name in COMMANDS if f"`claymaster {name}" not in listing] == ["kiosk"]
