"""What the web front end needs of the disk and the devices: its links' record, and a phone as a camera source."""

from pathlib import Path

from hardware.camera.sources.phone import PhoneSource
from hardware.storage.sharing import Keys, Link, SharingFile, SharingRecord, new_key

__all__ = ["Keys", "Link", "PhoneSource", "new_key", "open_links"]


def open_links(folder: Path) -> SharingFile[SharingRecord]:
    return SharingFile(folder, "links.json", SharingRecord)
