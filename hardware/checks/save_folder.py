"""Whether matches can be saved, and whether those that were are sound."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from hardware.checks.finding import Finding
from hardware.storage.files import DAMAGED_FOLDER, cause_of
from hardware.storage.saves import SaveError, Saves

LOW_BYTES = 100_000_000
ELSEWHERE = "Mend that, or set CLAYMASTER_HOME to a folder that you can write to."


def check_save_folder(folder: Path) -> Iterator[Finding]:
    yield _room(folder)
    with closing(Saves(folder)) as saves:
        matches = saves.matches()
        for match in matches:
            try:
                saves.contents(match.name)
            except SaveError as problem:
                saves.notices.append(str(problem))
    for notice in saves.notices:
        yield Finding("saves", "fault", "A saved match was not sound.", notice)
    if not saves.notices:
        yield Finding("saves", "ok", f"Every step of every saved match is sound; there are {len(matches)}.")
    if os.path.isdir(folder / DAMAGED_FOLDER):  # noqa: PTH112 (Path.is_dir raises if the folder may not be entered)
        mend = "Delete them once you are sure that nothing in them is needed."
        yield Finding("saves", "note", f"Damaged files were set aside in {folder / DAMAGED_FOLDER}.", mend)


def _room(folder: Path) -> Finding:
    try:
        (folder / "matches").mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder / "matches", buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
        free = shutil.disk_usage(folder).free
    except OSError as problem:
        return Finding("save folder", "fault", f"Nothing can be saved in {folder}: {cause_of(problem)}.", ELSEWHERE)
    found = f"{folder} can be written, with {free // 10**6:,} MB free."
    if free < LOW_BYTES:
        return Finding("save folder", "note", found, "Make room on that disk before a long match.")
    return Finding("save folder", "ok", found)
