"""Makes the double-click build for the system that it runs on, and tries it: `uv run --group app .ci/app/build.py`."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from trial import try_build

from ui.art.creatures import Looks, creature
from ui.touch.launch import QUIET_KIVY

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
NAME = "Clay Master"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
LABEL = f"{SYSTEM}-{platform.machine().lower()}"


def freeze(work: Path, out: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    creature(Looks(seat=1)).resize((256, 256)).save(work / "icon.png")
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={out}"]
    command = [sys.executable, "-m", "PyInstaller", *options, str(HERE / "claymaster.spec")]
    subprocess.run(command, env=os.environ | QUIET_KIVY, check=True)


def pack(app: Path) -> Path:
    """One file to hand over. Python's zip would lose the links and modes that macOS and Linux need."""
    base = ROOT / "dist" / f"clay-master-{LABEL}"
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-c", "-k", "--keepParent", app, f"{base}.zip"], check=True)
        return Path(f"{base}.zip")
    return Path(shutil.make_archive(str(base), "zip" if sys.platform == "win32" else "gztar", app.parent, app.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-archive", action="store_true", help="leave the folder unpacked only")
    arguments = parser.parse_args()
    out = ROOT / "dist" / LABEL
    freeze(ROOT / "build" / LABEL, out)
    app = out / (f"{NAME}.app" if sys.platform == "darwin" else NAME)
    try_build(app / "Contents" / "MacOS" if sys.platform == "darwin" else app)
    print(f"Built and tried {app if arguments.no_archive else pack(app)}.")


if __name__ == "__main__":
    main()
