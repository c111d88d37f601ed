"""Decides which frames are worth keeping, and writes them. Importing this loads no OpenCV."""

from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path

from hardware.camera.recording.format import Entry, frame_bytes, header_bytes
from hardware.storage.files import cause_of

FOLDER = "recordings"
MOST_BYTES = 1_000_000_000  # For all recordings together.
MOST_WAITING_BYTES = 60_000_000


class Recorder:
    """Frames come in clips, which are kept or dropped whole. Any thread may `switch` it; one thread gives it frames.

    Each time that it is switched on it begins a new file, once there is something to keep.
    """

    def __init__(self, save_folder: Path, notify: Callable[[str], None], most_bytes: int = MOST_BYTES) -> None:
        self.on = False
        self._folder, self._notify, self._most_bytes = save_folder / FOLDER, notify, most_bytes
        self._wanted = self._new_file = self._keeping = False
        self._waiting: list[tuple[Entry, bytes]] = []
        self._path: Path | None = None
        self._frames = self._room = 0

    def switch(self, on: bool) -> None:
        if on != self._wanted:
            self._wanted = self._new_file = self.on = on

    def add(self, entry: Entry, jpeg: bytes, *, keep: bool) -> None:
        """Take the next frame. With `keep`, its whole clip is written, from the clip's start to the next."""
        if entry.start is not None:
            self._waiting, self._keeping = [], False
            if self._new_file:
                self._path, self._new_file = None, False
        self._waiting.append((entry, jpeg))
        self._keeping |= keep or sum(len(jpeg) for _, jpeg in self._waiting) > MOST_WAITING_BYTES
        if self._keeping:
            waiting, self._waiting = self._waiting, []
            try:
                self._write(waiting)
            except OSError as error:
                self._stop(f"{self._folder} cannot be written ({cause_of(error)})")

    def _write(self, frames: list[tuple[Entry, bytes]]) -> None:
        content = b"".join(frame_bytes(self._frames + at, *frame) for at, frame in enumerate(frames, 1))
        if self._path is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._room = self._most_bytes - sum(each.stat().st_size for each in self._folder.glob("*.tar"))
            content = header_bytes() + content
        if len(content) > self._room:
            self._stop(f"the recordings have reached {self._most_bytes / 1e6:,.0f} MB; delete some from {self._folder}")
            return
        if self._path is None:
            self._path = self._free_path()
            self._notify(f"Throws are being recorded in {self._path}.")
        with self._path.open("ab") as file:
            file.write(content)
        self._frames, self._room = self._frames + len(frames), self._room - len(content)

    def _free_path(self) -> Path:
        stem = f"throws-{datetime.now():%Y-%m-%d-%H%M%S}"
        paths = (self._folder / f"{stem}{f'-{copy}' * (copy > 1)}.tar" for copy in count(1))
        return next(path for path in paths if not path.exists())

    def _stop(self, cause: str) -> None:
        self.on = False
        self._notify(f"Recording has stopped, because {cause}. The match goes on.")
