"""Who has joined, and which phone holds which seat. It is kept beside the matches, so that no export includes it."""

from collections.abc import Collection
from pathlib import Path

from hardware.storage.sharing import CardRecord, PhotosRecord, SeatsRecord, SharingFile
from rules.prompts import Refused

MOST_PHONES = 64
MOST_MATCHES = 20


class Claims:
    """A card goes by the hash of its phone's token. `records` are those of the open match."""

    def __init__(self, home: Path) -> None:
        self._seats = SharingFile(home, "seats.json", SeatsRecord)
        self._photos = SharingFile(home, "photos.json", PhotosRecord)
        self.names = self._seats.record.names
        self.records: dict[str, CardRecord] = {}

    @property
    def photos(self) -> dict[str, bytes]:
        """For seats that drafts have yet to make."""
        return self._photos.record.photos

    def open(self, match: str | None) -> None:
        matches = self._seats.record.matches
        self.records = {}
        if match is None:
            return
        self.records = matches[match] = matches.pop(match, {})
        for old in list(matches)[:-MOST_MATCHES]:
            del matches[old]
        if self._photos.record.match != match:
            self._photos.record = PhotosRecord(match=match)

    def join(self, card: str, name: str, connected: Collection[str]) -> None:
        """Past the limit, the phone that joined first and is neither here nor seated is forgotten. Raises Refused."""
        if card not in self.names and len(self.names) >= MOST_PHONES:
            seated = {other for other, record in self.records.items() if record.seat is not None}
            idle = next((other for other in self.names if other not in connected and other not in seated), None)
            if idle is None:
                raise Refused(f"{MOST_PHONES} phones have joined already.")
            del self.names[idle]
            self.photos.pop(idle, None)
            for records in self._seats.record.matches.values():
                records.pop(idle, None)
        self.names.pop(card, None)
        self.names[card] = name

    def record(self, card: str) -> CardRecord:
        return self.records.setdefault(card, CardRecord())

    def holder(self, seat: str) -> str | None:
        return next((card for card, record in self.records.items() if record.seat == seat), None)

    def save(self) -> None:
        self._seats.save()

    def keep_photo(self, card: str, jpeg: bytes) -> None:
        self.photos[card] = jpeg
        self._photos.save()

    def take_notices(self) -> list[str]:
        notices = [*self._seats.notices, *self._photos.notices]
        self._seats.notices, self._photos.notices = [], []
        return notices
