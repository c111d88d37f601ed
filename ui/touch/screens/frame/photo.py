"""A photo of a creature that is held up to any camera. Nothing needs to be set up."""

import io
from functools import partial

from PIL import Image

from rules.views import Seat
from ui.art import theme
from ui.art.clay import arc
from ui.controller.commands import SetPhoto
from ui.controller.photos import round_photo
from ui.touch.screens.base import Screen
from ui.touch.screens.frame.context import MatchContext
from ui.touch.widgets.basics import Button, Card, Label, Picture
from ui.touch.widgets.controls import stepper
from ui.touch.widgets.layout import Column, Element, Row, Split
from ui.touch.widgets.live import Feed, LivePicture, Stroke
from ui.touch.widgets.portraits import portrait

RADII = (0.06, 0.09, 0.14, 0.2, 0.28, 0.38, 0.48)
"""Of the ring, in shares of the picture's shorter side: from clay far below a camera to clay right before it."""
NO_CAMERA = "No camera is plugged in. A phone can send a photo once it has joined, or the drawing will do."


class PhotoScreen(Screen):
    """With no camera in use, the computer's own is borrowed until this closes. Only what is in the ring is kept."""

    def __init__(self, screen: MatchContext, seat: Seat, name: str) -> None:
        super().__init__(screen.kiosk)
        controller = self.kiosk.controller
        self._screen, self._seat, self._name = screen, seat, name
        self._feed = Feed(controller.picture)
        self._centre, self._size = (0.5, 0.5), 4
        self._taken: bytes | None = None
        self._spares = [] if controller.devices.has_camera else [source for _, source in controller.cameras()]
        if self._spares:
            controller.borrow_camera(self._spares[0])

    def stamp(self) -> object:
        return self._feed.size_px, self.kiosk.controller.devices.camera_error

    def tick(self) -> None:
        self._feed.update()

    def closed(self) -> None:
        if self._spares:
            self.kiosk.controller.borrow_camera(None)

    def build(self) -> Element:
        return self.page(f"A photo of {self._name}", "camera", self._check() if self._taken else self._aim())

    def _aim(self) -> Element:
        status = self.kiosk.controller.devices
        other = Button("Other camera", self._next_camera, art="swap", key="other_camera", size=30)
        if self._feed.size_px is None:
            looking = bool(self._spares) or status.has_camera
            text = (status.camera_error or "Waking the camera…") if looking else NO_CAMERA
            told = Card(Column(Picture("camera"), Label(text, theme.BUTTON)), margin=40)
            return Column(told, other.fixed(theme.TARGET) if len(self._spares) > 1 else None)
        ring = Stroke(arc(*self._ring(self._feed.size_px), 0, 360), theme.YELLOW, 5)
        side = Column(
            Label(f"Hold {self._name} in the ring, with no faces behind it. Tap the picture to move the ring.", 32),
            stepper("ring", "Ring", partial(self._resize, -1), partial(self._resize, 1)).fixed(theme.TARGET),
            other.fixed(theme.TARGET) if len(self._spares) > 1 else None,
            Button("Snap!", self._snap, art="camera", key="snap", colour=theme.GREEN, size=theme.PROMPT).fixed(130),
        )
        picture = LivePicture(self._feed, [ring], self._move)
        return Column(picture, side) if self.kiosk.upright else Row(picture, side.fixed(340))

    def _check(self) -> Element:
        buttons = Column(
            Button("Keep it", self._keep, art="yes", key="keep", colour=theme.GREEN, size=theme.PROMPT).fixed(130),
            Button("Try again", partial(setattr, self, "_taken", None), art="again", key="again").fixed(110),
        )
        return Split(Picture(portrait(round_photo(self._taken or b"")) or "camera").share(1.4), buttons)

    def _ring(self, size_px: tuple[int, int]) -> tuple[float, float, float]:
        """Its centre and radius in pixels, wholly inside the picture."""
        radius = RADII[self._size] * min(size_px)
        x, y = (
            min(max(share * side, radius), side - radius) for share, side in zip(self._centre, size_px, strict=True)
        )
        return x, y, radius

    def _move(self, x_px: float, y_px: float) -> None:
        width, height = self._feed.size_px or (1, 1)
        self._centre = x_px / width, y_px / height

    def _resize(self, step: int) -> None:
        self._size = min(max(self._size + step, 0), len(RADII) - 1)

    def _next_camera(self) -> None:
        self._spares.append(self._spares.pop(0))
        self.kiosk.controller.borrow_camera(self._spares[0])

    def _snap(self) -> None:
        if (picture := self.kiosk.controller.picture(newest=True)) is None:
            return
        whole = Image.fromarray(picture[:, :, ::-1])
        x, y, radius = self._ring(whole.size)
        file = io.BytesIO()
        whole.crop((x - radius, y - radius, x + radius, y + radius)).save(file, "JPEG", quality=95)
        self._taken = file.getvalue()

    def _keep(self) -> None:
        self._screen.match.submit(SetPhoto(self._seat.id, self._taken or b""))
        self.close()
