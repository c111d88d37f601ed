"""A host who sets a drawn table up, in front of a camera that shows whatever they hold."""

import time

from hardware.camera.reader import Source
from hardware.rig import Rig
from tests.calibration.drawn import SHEETS, table
from tests.ui.touch.driver import Driver
from vision.synthetic.creatures import spread_hand
from vision.synthetic.dice import DrawnDie, paint_dice
from vision.synthetic.sheets import with_sheet

WAVE = (
    (0.5, 0.5, (28, 0, 5)),
    (0.2, 0.25, (-16, 22, -6)),
    (0.8, 0.25, (-18, -22, 8)),
    (0.8, 0.75, (18, -20, -4)),
    (0.2, 0.75, (20, 22, 6)),
    (0.5, 0.3, (-8, -30, 20)),
    (0.45, 0.7, (-25, 10, -15)),
    (0.65, 0.5, (5, 30, 0)),
)
TRAY = (700, 200), (1000, 450)


class Held(Source):
    name = "Test camera"
    noise = "never"

    def __init__(self, picture):
        self.picture = picture

    def read(self):
        time.sleep(0.05)
        return self.picture


class Host(Driver):
    def __init__(self, folder, calibration=None, drawn=None):
        self.drawn = drawn or table()
        self.camera, self.rig = Held(self.drawn.empty()), Rig(folder)
        self.rig.use_camera(self.camera)
        if calibration is not None:
            self.rig.adopt(calibration, self.drawn.empty())
        super().__init__(folder, self.rig)
        self.tap("set_up")
        self.until(lambda: "start" in self.keys)

    def close(self):
        self.kiosk.go_home()  # It stops the wizard's thread.
        super().close()

    def show(self, picture):
        """Put this before the camera, and wait until it has been still for a moment."""
        self.camera.picture = picture
        self.until(lambda: (frame := self.rig.frame_at_rest()) is not None and frame.picture is picture)

    def reads(self, words):
        self.until(lambda: words in self.text)

    def wave(self, poses, already=0):
        for count, pose in enumerate(poses, already + 1):
            self.camera.picture = table().held_board(*pose)
            self.until(lambda count=count: f"{count} view" in self.text or "Wave" not in self.text)

    def lay(self, sheets, already=0):
        for count, sheet in enumerate(sheets, already + 1):
            self.camera.picture = with_sheet(self.drawn.empty(), self.drawn.view, sheet)
            self.until(lambda count=count: f"{count} of" in self.text.partition("Cancel")[2] or count == 5)

    def blank_visit(self):
        """As `printed_visit`."""
        yield "camera"
        self.tap("start")
        yield "bare"
        self.tap("next")
        self.reads("in the middle")
        yield "first place"
        self.lay(SHEETS[:4])
        self.reads("bottom left")
        yield "last place"
        self.lay(SHEETS[4:], 4)
        self.reads("Take the sheet away")
        self.tap("next")
        self.reads("still on the table")
        yield "take away"
        self.camera.picture = self.drawn.empty()
        self.reads("The verdict")
        yield "verdict"

    def printed_visit(self):
        """Stops at each page, by its name, and ends with the verdict up."""
        self.tap("printed")
        yield "printed targets"
        self.tap("Set up with them")
        yield "ruler"
        self.tap("other", "key/2", "key/0", "key/done")
        yield "length refused"
        self.tap("key/0", "key/done")
        self.wave(WAVE[:3])
        yield "waving"
        self.wave(WAVE[3:], 3)
        self.reads("Lay the board flat")
        self.show(table().empty())
        self.tap("next")
        self.reads("was not found")
        yield "no board"
        self.show(table().flat_board())
        self.tap("next")
        self.reads("Test the fit")
        yield "slide"
        self.show(table().flat_board(230, 40, 30))
        self.reads("Clear the mat")
        self.tap("next")
        self.reads("still on the mat")
        self.show(table().empty())
        self.tap("next")
        self.reads("Mark the dice tray")
        for corner in TRAY:
            self.tap_picture(corner)
        yield "tray"
        self.tap("next")
        yield "no hand yet"
        self.show(table().picture([spread_hand(184, 22).at(-40, -60, 80)]))
        self.reads("out of place")
        yield "hand"
        self.tap("next")
        throw = table().empty()
        paint_dice(throw, [DrawnDie(5, 800, 300, 30), DrawnDie(2, 900, 360, 30), DrawnDie(6, 300, 300, 30)])
        self.show(throw)
        self.reads("2, 5")
        yield "verdict"
