"""Regenerates the README's pictures: python -m tests.ui.touch.pictures

With `--all FOLDER` it saves every screen at every size there instead, with 2 and with 10 players.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from PIL import Image

os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")

from tests.ui.touch.driver import SIZES, Driver
from tests.ui.touch.playing import TEN, begin, body, card, demo_table, enrol, throw
from tests.ui.touch.tour import tour
from ui.art.theme import seat_colour
from ui.touch.widgets.live import FRAMES_A_SECOND

FOLDER = Path(__file__).resolve().parents[3] / "docs" / "pictures"
FROM_THE_TOUR = {"home": "home", "create": "create", "pick-power": "powers", "again": "hand-entry", "looks": "looks"}


def save(ui, name):
    small = ui.screenshot().resize((800, 500), Image.Resampling.LANCZOS)
    small.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1).save(FOLDER / f"{name}.png", optimize=True)


def at_the_table(home):
    with demo_table(home) as (ui, table):
        ui.controller.change_settings(reduced_motion=True)
        places = ((620, 700), (1100, 480), (1400, 760), (620, 300))
        pixels = [table.add(place, seat_colour(seat)[::-1]) for seat, place in enumerate(places, 1)]
        begin(ui, *TEN[:4], build=[["add_missile/marble", "limb/l6", "size/large", "limb/l8", "size/tiny"]])
        enrol(ui, table)
        table.move(pixels[0], pixels[1])
        ui.until(lambda: body(ui, "Crab").handspans_left < 3)
        ui.tap(card(ui, "Slug"), "Large Claw")
        ui.until(lambda: ui.purpose == "to_hit" or "use a thumb" in ui.text)
        if ui.purpose == "reach":
            ui.tap("in_reach")
        throw(ui, table, 6, 4)
        throw(ui, table, 5, 3, 6)
        time.sleep(1 / FRAMES_A_SECOND)
        ui.frame()
        save(ui, "match")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    gallery = parser.parse_args().all
    (gallery or FOLDER).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        for players in (2, 10) if gallery else (10,):
            with Driver(Path(name) / str(players)) as ui:
                for stop in tour(ui, players):
                    for size in reversed(SIZES) if gallery else ():
                        ui.resize(size)
                        ui.screenshot().save(gallery / f"{stop}-{players}-{size[0]}x{size[1]}.png")
                    if not gallery and stop in FROM_THE_TOUR:
                        save(ui, FROM_THE_TOUR[stop])
        if not gallery:
            at_the_table(Path(name) / "demo")


if __name__ == "__main__":
    main()
