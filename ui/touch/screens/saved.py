"""A file that has just been saved, and the ways to get at it."""

import mimetypes
import webbrowser
from pathlib import Path

from ui.art import theme
from ui.touch.screens.base import Sheet, Shell
from ui.touch.widgets.basics import Button, Caption, Label, Picture
from ui.touch.widgets.layout import Column, Element, Row
from ui.web.qr import qr_picture


class Saved(Sheet):
    """Open shows it on this computer, and while sharing is on a QR code takes it to a phone."""

    def __init__(self, kiosk: Shell, path: Path, title: str = "Saved!", advice: str = "") -> None:
        super().__init__(kiosk)
        self._path, self._title, self._advice = path, title, advice
        self._code = None
        if kiosk.sharing.on:
            kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
            self._code = qr_picture(kiosk.sharing.offer(path.name, path.read_bytes(), kind))

    def build(self) -> Element:
        phones = "To get it on a phone, turn on Tablets and phones on the home screen."
        if self._code is not None:
            phones = "Point a phone's camera at this to take it home."
        body = Column(
            Caption(self._title, "log", size=theme.HEADING).fixed(80),
            Label(self._advice, 34).fixed(80) if self._advice else None,
            None if self._code is None else Picture(self._code),
            Label(phones, colour=theme.SOFT_INK).fixed(76),
            Row(
                Button("Done", self.close, art="yes", key="ok"),
                Button("Open", self._open, art="eye", key="open", colour=theme.GREEN),
            ).fixed(100),
        )
        return self.card(body, 760, (380 if self._code is None else 680) + 98 * bool(self._advice))

    def _open(self) -> None:
        try:
            opened = webbrowser.open(self._path.resolve().as_uri())
        except (webbrowser.Error, OSError):
            opened = False
        if not opened:
            self.kiosk.tell(
                f"This computer has nothing to open it with. Turn on Tablets and phones, or copy {self._path}"
            )
