"""The kiosk's memory as camera frames go by: `python -m tests.benchmarks.frames [FRAMES]`. Needs Linux.

The real kiosk plays a match off screen while rendered 1080p frames go through the real rig, none of them skipped.
"""

import multiprocessing
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from hardware.camera.reader import Source
from hardware.rig import Rig
from hardware.storage.table_setup import TableSetup, TableSetupStore
from rules.prompts import Roll
from tests.benchmarks.long_match import heal, next_answer
from tests.hardware.waiting import until
from tests.rules.claydonia.playing import match
from tests.ui.inside import library_of
from ui.touch.launch import open_window
from vision.pictures import encode_jpeg, load_picture

FRAMES_A_THROW, SCENES, MARKS = 1000, 6, 10


def draw(home):
    """In another process, so that the renderer's memory is not counted. Returns where to tap each creature."""
    from vision.synthetic.creatures import CLAY_COLOURS, sculpt
    from vision.synthetic.dice import paint_dice, scatter
    from vision.synthetic.table import DrawnTable

    table, rng = DrawnTable(), np.random.default_rng(1)
    TableSetupStore(home).save(TableSetup(table.calibrate(), table.empty()))
    crab, slug = sculpt(1, CLAY_COLOURS["red"]).at(-300, 0), sculpt(2, CLAY_COLOURS["yellow"]).at(-120, 0)
    for scene in range(SCENES):
        picture, left = table.picture([crab, slug]), 1000 + scene % 2 * 320
        paint_dice(picture, scatter([scene % 3 + 3, 5], (left, 380, left + 280, 700), 30, rng))
        (home / f"{scene}.jpg").write_bytes(encode_jpeg(picture, 92))
    return [table.pixel_on(creature) for creature in (crab, slug)]


class Unpaced(Source):
    """A newly allocated frame as soon as the last has been taken up, with other dice in it now and then."""

    noise = "never"

    def __init__(self, home):
        self.home, self.given, self.picture = home, 0, None
        self.rig = Rig(home, clock=lambda: self.now)

    @property
    def now(self):
        """A clock by which the frames come at ten a second."""
        return self.given / 10

    def read(self):
        deadline = time.monotonic() + 1
        while (watcher := self.rig._watcher) and watcher._seen_at < self.now and time.monotonic() < deadline:
            time.sleep(0.001)
        if self.given % FRAMES_A_THROW == 0:
            self.picture = load_picture(self.home / f"{self.given // FRAMES_A_THROW % SCENES}.jpg")
        self.given += 1
        return self.picture.copy()


def megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def play_on(playing):
    """By hand as far as the next roll to hit, which is the camera's."""
    while not (isinstance(playing.prompt, Roll) and playing.prompt.purpose == "to_hit"):
        cursor = playing.feed.since(None, None)[1]
        assert playing.answer(next_answer(playing.prompt))
        heal(playing, playing.feed.since(None, cursor)[0])


def main():
    frames = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as folder:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            taps = pool.apply(draw, [Path(folder)])
        open_window()
        from tests.ui.touch.driver import Driver, EventLoop

        camera, begun = Unpaced(Path(folder)), match("Crab", "Slug").store
        rig = camera.rig
        rig.use_camera(camera)
        with Driver(Path(folder), rig) as ui:
            library_of(ui.controller).saves.open("m").write(0, begun.read(0, begun.count()), begun.summary())
            ui.kiosk.play(lambda: ui.controller.resume("m"))
            until(lambda: rig.status.measures)
            for figure, tap in zip(ui.match.referee.view().figures, taps, strict=True):
                ui.match.enrol(figure.id, *tap)
            marks, samples = [], []
            while len(marks) < MARKS:
                ui.wait(0.4)
                EventLoop.idle()  # Paints, and frees the textures of past screens.
                play_on(ui.match)
                time.sleep(1)
                samples.append(megabytes("VmRSS"))
                if camera.given >= (len(marks) + 1) * frames / MARKS:
                    marks.append(statistics.median(samples))  # A single sample may fall in the middle of a survey.
                    samples.clear()
                    print(f"{camera.given:>7} frames {marks[-1]:4.0f} MB", flush=True)
            read = sum(entry.source == "camera" and entry.sides is not None for entry in ui.match.referee.log())
            followed = len(ui.match.following.tracks.survey.figures)
            print(f"{ui.match.referee.steps} steps, {read} rolls read by camera, {followed} creatures followed")
    print(f"peak {megabytes('VmHWM'):.0f} MB; the end is {marks[-1] / marks[0]:.2f} times the first tenth")


if __name__ == "__main__":
    main()
