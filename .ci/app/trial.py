"""Uses a finished build as a host would, since what PyInstaller leaves out shows only when it is needed."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
import pillow_heif

from ui.touch.launch import has_display
from vision.pictures import encode_jpeg
from vision.synthetic.dice import paint_dice, scatter

FACES = [4, 5, 6]
WINDOW_S = 30
TIMEOUT_S = 300


class Build:
    """Runs its programs in an empty folder, with no Python on the path."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs, self.folder = programs, folder
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self.environment |= {"PATH": "", "CLAYMASTER_HOME": str(folder / "home"), "SDL_AUDIODRIVER": "dummy"}
        self.environment.pop("WINEPATH", None)
        if not has_display():
            self.environment["SDL_VIDEODRIVER"] = "offscreen"

    def start(self, program: str, *words: str) -> "subprocess.Popen[bytes]":
        path = self.programs / (f"{program}.exe" if sys.platform == "win32" else program)
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [path, *words], cwd=self.folder, env=self.environment, stdin=pipe, stdout=pipe, stderr=pipe
        )

    def run(self, *words: str) -> list[Any]:
        """The lines of JSON that a command prints."""
        child = self.start("claymaster", *words, "--json")
        printed, errors = child.communicate(timeout=TIMEOUT_S)
        assert child.returncode == 0, f"{words} failed: {printed!r} {errors!r}"
        print(f"ok  claymaster {' '.join(words)}", flush=True)
        return [json.loads(line) for line in printed.splitlines()]


def try_build(programs: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="Zoë's table ", ignore_cleanup_errors=True) as name:
        build = Build(programs, Path(name))
        _write_inputs(build.folder)
        for line in build.run("dice", "roll.jpg", "roll.heic"):
            assert sorted(die["value"] for die in line["dice"]) == FACES
        build.run("targets", "targets.pdf")
        for game in ("claydonia", "street-fighter", "claustrophobia"):
            assert build.run("simulate", "--game", game, "--matches", "1")[0]["finished"] == 1
        assert build.run("play", "--match", "Zoë")[0]["prompt"]
        build.run("recap", "Zoë")
        with _serving(build.folder) as address:
            findings = {each["check"]: each for each in build.run("doctor", "--camera", f"{address}/roll.jpg")}
        assert [findings[check]["status"] for check in ("display", "models", "camera")] == ["ok"] * 3
        _open_the_demo(build)


def _write_inputs(folder: Path) -> None:
    picture = np.full((480, 640, 3), (60, 120, 50), np.uint8)
    paint_dice(picture, scatter(FACES, (50, 50, 590, 430), 50, np.random.default_rng(1)))
    (folder / "roll.jpg").write_bytes(encode_jpeg(picture))
    pillow_heif.from_bytes("BGR", (640, 480), picture.tobytes()).save(folder / "roll.heic", quality=90)


@contextmanager
def _serving(folder: Path) -> Iterator[str]:
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: Any, **__: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def _open_the_demo(build: Build) -> None:
    """The windowed program must stay open and log no error."""
    with build.start("Clay Master", "demo") as child:
        try:
            child.wait(WINDOW_S)
        except subprocess.TimeoutExpired:
            child.kill()
        else:
            raise AssertionError(f"The demo ended by itself, with status {child.returncode}.")
    log = build.folder / "home" / "errors.log"
    assert not log.exists() or "Traceback" not in log.read_text("utf-8"), log.read_text("utf-8")
    print("ok  Clay Master demo", flush=True)
