"""Runs the benchmarks, each in a process of its own: `python -m tests.benchmarks [--one-core] [NAME ...]`."""

import argparse
import os
import subprocess
import sys

USUAL = {
    "dice_photographs": "Dice in real photographs: accuracy and time",
    "throws": "Live throws: from rest to a reading",
    "measuring": "Measuring: error and time",
    "kiosk": "Start-up and taps",
    "idle": "Idle processor time and memory",
    "long_match": "Answer, undo and resume in a long match",
}
LONG = {
    "devices": "Tablets and phones",
    "set_up": "Setting up from a blank sheet, and following bumps",
    "real_throws": "Live throws on real videos, and on altered copies of them",
    "dice_command": "`claymaster dice` as a whole process",
    "dice_mosaics": "Rolls among other dice and clutter",
    "dice_drawn": "Drawn dice: by size, cocked, with numerals and of other shapes",
    "mishaps": "Camera and tower mishaps",
    "frames": "Memory as camera frames go by",
    "roster": "A roster of 200 champions",
    "kills": "Kills at random moments",
    "kiosk_random_taps": "Random taps",
    "bot_matches": "Claydonia by bots",
    "street_fighter": "Street Fighter by bots",
}


def main():
    titles = USUAL | LONG
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(titles)}; default: the first six")
    parser.add_argument("--one-core", action="store_true", help="pin to one core, as a stand-in for a tablet (Linux)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in titles]:
        parser.error(f"there is no benchmark {unknown[0]!r}")
    if arguments.one_core:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    failed = []
    for name in arguments.names or USUAL:
        print(f"\n== {titles[name]} ({name})", flush=True)
        if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
