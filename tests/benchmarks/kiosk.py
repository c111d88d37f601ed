"""How quickly the kiosk starts and answers a tap. Run: python -m tests.benchmarks.kiosk"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")

from tests.ui.touch.driver import Window
from tests.ui.touch.playing import TEN, begin, card, demo_table

_AT_FIRST_FRAME = """
import os, time
from ui.touch import launch

def first_frame(*_):
    print(time.time(), time.process_time(), flush=True)
    os._exit(0)

open_window = launch.open_window

def watched(*arguments, **options):
    open_window(*arguments, **options)
    from kivy.core.window import Window
    Window.bind(on_flip=lambda *_: Window.children and Window.children[0].canvas.children and first_frame())

launch.open_window = watched
"""
_KIOSK = _AT_FIRST_FRAME + "import main; main.main([])"
_STOCK_BUTTON = (
    _AT_FIRST_FRAME
    + """
watched()
from kivy.base import runTouchApp
from kivy.uix.button import Button
runTouchApp(Button(text="Hello"))
"""
)


def start_up(code, folder):
    """Seconds from the command to the first screen: by the clock, and of processor time."""
    began = time.time()
    environment = os.environ | {"CLAYMASTER_HOME": str(folder), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    shown, used = subprocess.check_output([sys.executable, "-c", code], env=environment, timeout=120).split()
    return float(shown) - began, float(used)


def timed(action, ui):
    """Milliseconds until the window is painted: by the clock, of this thread's time, and of that before painting."""
    clock, used = time.perf_counter(), time.thread_time()
    action()
    built = time.thread_time()
    ui.paint()
    return [seconds * 1000 for seconds in (time.perf_counter() - clock, time.thread_time() - used, built - used)]


def taps_with_the_camera_running(folder):
    """Ten players attack in turn by hand entry, beside the demo table's 1080p picture and the real dice watcher."""
    with demo_table(folder) as (ui, _):
        begin(ui, *TEN)
        ui.until(lambda: "skip" in ui.keys)
        ui.tap("back")
        for _ in range(150):
            ui.wait(1)
        times = []
        for turn in range(20):
            for name in (
                card(ui, TEN[(turn + 3) % 10]),
                "Small Claw",
                "pair/3/4",
                "face/5",
                "menu",
                "log",
                "back",
                "end",
            ):
                times.append(timed(lambda name=name: ui.tap(name), ui))
                time.sleep(0.05)
                ui.frame()
        return times, [timed(lambda: stock_grid(ui), ui) for _ in range(30)]


def stock_grid(ui):
    """The baseline: a hand-entry grid of 36 of Kivy's own buttons, with no referee, save or art behind it."""
    from kivy.clock import Clock
    from kivy.lang import Builder
    from kivy.uix.button import Button
    from kivy.uix.gridlayout import GridLayout

    grid = GridLayout(cols=6)
    for pair in range(36):
        grid.add_widget(Button(text=f"{pair // 6 + 1} {pair % 6 + 1}", font_size=38))
    for old in list(Window.children):
        Window.remove_widget(old)
    Window.add_widget(grid)
    # As in Kivy's own frame. Until the builder is synced, the buttons have no picture, text or place on the canvas.
    Clock.tick()
    Builder.sync()
    Clock.tick_draw()
    Builder.sync()


def _row(name, times):
    columns = (sorted(column) for column in zip(*times, strict=True))
    print(
        f"{name:24}"
        + "".join(f"{statistics.median(each):12.0f} /{each[int(len(each) * 0.95)]:4.0f}" for each in columns)
    )


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["CLAYMASTER_HOME"] = name
        print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        for title, code in (("kiosk", _KIOSK), ("one stock Kivy button", _STOCK_BUTTON)):
            runs = [start_up(code, folder) for _ in range(4)][1:]  # The first run compiles.
            clock, used = (statistics.median(column) for column in zip(*runs, strict=True))
            print(f"First screen, {title}: {clock:.2f} s by the clock, {used:.2f} s of processor time")
        ours, stock = taps_with_the_camera_running(folder / "demo")
        print(f"{'Tap, ms: median / p95':24}{'by the clock':>18}{'thread time':>18}{'before painting':>18}")
        _row(f"kiosk, {len(ours)} taps", ours)
        _row("36 stock Kivy buttons", stock)


if __name__ == "__main__":
    main()
