"""Uses a finished build as a host would, since what PyInstaller leaves out shows only when it is needed."""

import json
import os
import ssl
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import av
import numpy as np
import pillow_heif

from ui.touch.launch import has_display
from vision.pictures import encode_jpeg
from vision.synthetic.dice import paint_dice, scatter

FACES = [4, 5, 6]
TIMEOUT_S = 300
SETTLE_S = 5


class Build:
    """Runs its programs in an empty folder, with no Python on the path."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs, self.folder = programs, folder
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self.environment |= {"PATH": "", "CLAYMASTER_HOME": str(folder / "home"), "SDL_AUDIODRIVER": "dummy"}
        self.environment.pop("WINEPATH", None)
        if not has_display():
            self.environment["SDL_VIDEODRIVER"] = "offscreen"

    @property
    def log(self) -> str:
        path = self.folder / "home" / "errors.log"
        return path.read_text("utf-8") if path.exists() else ""

    def wait_for_log(self, text: str, *words: str, program: str = "claymaster") -> None:
        with self.start(program, *words, "--verbose") as child:
            threading.Thread(target=child.stderr.read if child.stderr else None, daemon=True).start()
            deadline = time.monotonic() + TIMEOUT_S
            while text not in self.log and child.poll() is None and time.monotonic() < deadline:
                time.sleep(0.5)
            time.sleep(SETTLE_S)
            running = child.poll() is None
            child.kill()
        assert running, self.log
        assert text in self.log, self.log
        print(f"ok  {program} {' '.join(words)}", flush=True)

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
        assert list(programs.parent.glob("**/kivy/data/fonts/DejaVuSans.ttf")), "Some letters would show as boxes."
        for line in build.run("dice", "roll.jpg", "roll.heic"):
            assert sorted(die["value"] for die in line["dice"]) == FACES
        build.run("targets", "targets.pdf")
        for game in ("claydonia", "street-fighter", "claustrophobia"):
            assert build.run("simulate", "--game", game, "--matches", "1")[0]["finished"] == 1
        assert build.run("play", "--match", "Zoë")[0]["prompt"]
        build.run("recap", "--match", "Zoë")
        with _serving(build.folder) as address:
            findings = {each["check"]: each for each in build.run("doctor", "--camera", f"{address}/roll.jpg")}
            assert [findings[check]["status"] for check in ("display", "models", "camera")] == ["ok"] * 3
            # This stream is decoded by PyAV, and may end before `doctor` has done with it.
            printed, _ = build.start("claymaster", "doctor", "--camera", f"{address}/roll.ts").communicate()
            assert b"gives 640x480" in printed or b"The stream has stopped" in printed, printed
        build.wait_for_log("The kiosk is open", "demo", program="Clay Master")
        _serve_the_pages(build)
        assert " ERROR " not in build.log, build.log


def _write_inputs(folder: Path) -> None:
    picture = np.full((480, 640, 3), (60, 120, 50), np.uint8)
    paint_dice(picture, scatter(FACES, (50, 50, 590, 430), 50, np.random.default_rng(1)))
    (folder / "roll.jpg").write_bytes(encode_jpeg(picture))
    heic = pillow_heif.from_bytes("BGR", (640, 480), picture.tobytes())
    heic.save(folder / "roll.heic", quality=90, enc_params={"x265:pools": "none"})  # Under Wine its threads complain.
    with av.open(str(folder / "roll.ts"), "w") as container:
        video = container.add_stream("mpeg2video", 25, width=640, height=480)
        for _ in range(25):
            container.mux(video.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))


@contextmanager
def _serving(folder: Path) -> Iterator[str]:
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: Any, **__: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def _serve_the_pages(build: Build) -> None:
    """The camera's link needs a certificate, so that is made too."""
    with build.start("claymaster", "serve", "--listen", "127.0.0.1:0", "--json") as child:
        try:
            assert child.stdout is not None
            links = json.loads(child.stdout.readline())
            own_certificate = ssl.create_default_context()
            own_certificate.check_hostname, own_certificate.verify_mode = False, ssl.CERT_NONE
            handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=own_certificate)
            for page in ("screen", "players", "camera"):
                with urllib.request.build_opener(*handlers).open(links[page], timeout=TIMEOUT_S) as response:
                    assert b"<script" in response.read()
        finally:
            child.kill()
    print("ok  claymaster serve", flush=True)


if __name__ == "__main__":
    try_build(Path(sys.argv[1]).resolve())
