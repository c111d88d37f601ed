"""The root widget. It shows the kiosk in the window, and lays it out for a tablet while one is connected."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from kivy.core.window import Window
from kivy.graphics import Canvas, ClearBuffers, ClearColor, Color, Fbo, Rectangle
from kivy.uix.widget import Widget

from ui.controller.app import Controller
from ui.touch.kiosk import Kiosk
from ui.touch.scenes import Scene, Scenes
from ui.touch.speaker import Speaker
from ui.touch.toast import Toast
from ui.touch.widgets.layout import Box
from ui.touch.widgets.paint import draws_in_software
from ui.web.screen_messages import Hush, Key, Say, Sound, Touch

if TYPE_CHECKING:
    from ui.web.screen_link import ScreenLink

UNSEEN_SIZE = (1280, 800)
_NOWHERE = (-1e6, -1e6)  # A touch that lifts here has slid too far to be a tap.


@dataclass(frozen=True)
class _Shape:
    width: float


@dataclass
class _Contact:
    """As much of Kivy's touch as the kiosk reads, in the kiosk's own pixels."""

    uid: object
    device: str
    x: float
    y: float
    opos: tuple[float, float]
    shape: _Shape | None = None

    @property
    def profile(self) -> list[str]:
        return [] if self.shape is None else ["shape"]


class TabletSpeaker(Speaker):
    """Has the tablet play and speak, in place of this computer."""

    def __init__(self, controller: Controller, link: "ScreenLink") -> None:
        super().__init__(controller)
        self._link = link

    def play(self, name: str) -> None:
        self._link.cue(Sound(name))

    def say(self, text: str) -> None:
        self._link.cue(Say(text))

    def hush(self) -> None:
        self._link.cue(Hush())


class Mirror(Widget):
    """With a tablet, the kiosk is drawn off screen at the tablet's size, and the window shows that picture scaled.

    Unless it is `windowed`, nothing is drawn but for a tablet.
    """

    def __init__(self, kiosk: Kiosk, *, windowed: bool = True) -> None:
        super().__init__(size=Window.size)
        self.kiosk, self._windowed = kiosk, windowed
        self._own_speaker = kiosk.speaker
        self._toast = Toast(kiosk)
        self._stage = Canvas()
        self._stage.add(kiosk.canvas)
        self._stage.add(self._toast.canvas)
        self._buffer: Any = None
        self._sizes: object = None
        self._scenes = Scenes()
        self._unsent = True
        self._contacts: dict[tuple[int, int], _Contact] = {}

    def tick(self) -> None:
        """Once a frame. Whoever has tapped is answered first: a phone before the drawing, and a tablet by it."""
        kiosk, sharing = self.kiosk, self.kiosk.sharing
        link = sharing.screen
        self._lay_out(link)
        kiosk.safely(self._work_for_phones)
        for tablet, message in () if link is None else link.take_input():
            self._hear(tablet, message)
        kiosk.tick()
        self._toast.tick()
        if link is not None and self._buffer is not None:
            self._draw(link)
        kiosk.safely(sharing.publish)

    def on_touch_down(self, touch: Any) -> bool:
        return getattr(touch, "is_mouse_scrolling", False) or self.kiosk.on_touch_down(self._on_kiosk(touch))

    def on_touch_up(self, touch: Any) -> bool:
        return self.kiosk.on_touch_up(self._on_kiosk(touch))

    def _work_for_phones(self) -> None:
        kiosk = self.kiosk
        match = kiosk.controller.match if kiosk.sharing.on else None
        serial = None if match is None else match.view(None).serial
        kiosk.sharing.work()
        kiosk.sharing.publish()
        if match is not None and match.view(None).serial != serial:
            kiosk.surprise()
            kiosk.tick()  # A touch must be judged by the screen that now stands.
        for sentence in kiosk.sharing.take_news():
            self._toast.show(sentence)
        for notice in kiosk.sharing.take_notices():
            kiosk.tell(notice)

    def _lay_out(self, link: "ScreenLink | None") -> None:
        if link is not None:
            link.draws_in_software = draws_in_software()
        size = None if link is None else link.size
        if self._sizes == (size, tuple(self.size)):
            return
        self._sizes = size, tuple(self.size)
        self.canvas.clear()
        if self._buffer is not None:
            self._buffer.remove(self._stage)
        self._buffer, self._unsent = None, True
        if link is not None:
            link.show(None)
        self.kiosk.size = size or (self.size if self._windowed else UNSEEN_SIZE)
        self.kiosk.speaker = (
            self._own_speaker if link is None or size is None else TabletSpeaker(self.kiosk.controller, link)
        )
        if size is not None:
            self._buffer = Fbo(size=size)
            for instruction in (ClearColor(*Window.clearcolor), ClearBuffers(), self._stage):
                self._buffer.add(instruction)
        if self._windowed and size is None:
            self.canvas.add(self._stage)
        elif self._windowed:
            box = self._letterbox()
            self.canvas.add(Color(1, 1, 1, 1))
            self.canvas.add(Rectangle(texture=self._buffer.texture, pos=box[:2], size=box[2:4]))

    def _letterbox(self) -> Box:
        return Box(0, 0, self.width, self.height, 1).holding(self.kiosk.width / self.kiosk.height)

    def _draw(self, link: "ScreenLink") -> None:
        from ui.web.patches import Screenshot

        wanted, last = link.wants_picture, self._scenes.number
        if self._buffer.needs_redraw and (wanted or self._windowed):
            self._buffer.draw()
            self.canvas.ask_update()
            self._unsent = True
        if wanted and (self._unsent or self.kiosk.top.subject() != self._scenes.subject(last)):
            width, height = self._buffer.size
            pixels = np.frombuffer(self._buffer.pixels, np.uint32).reshape(height, width)[::-1]
            link.show(Screenshot(pixels, self._scenes.see(self._scene())))
            self._unsent = False

    def _scene(self) -> Scene:
        kiosk = self.kiosk
        targets = tuple((target.key, target.box) for target in kiosk.targets())
        return Scene(kiosk.top, kiosk.top.subject(), (kiosk.width, kiosk.height), targets)

    def _hear(self, tablet: int, message: Touch | Key) -> None:
        kiosk = self.kiosk
        if isinstance(message, Key):
            if self._scenes.still_means(message.scene, self._scene(), None):
                kiosk.tick(partial(kiosk.top.typed, message.text))
            return
        finger, point = (tablet, message.finger), (message.x * kiosk.width, (1 - message.y) * kiosk.height)
        if (contact := self._contacts.pop(finger, None)) is not None:
            contact.x, contact.y = point if message.phase == "up" else _NOWHERE
            kiosk.on_touch_up(contact)
        if message.phase == "down" and self._scenes.still_means(message.scene, self._scene(), point):
            shape = None if message.width is None else _Shape(message.width)
            self._contacts[finger] = _Contact(finger, f"tablet {tablet}", *point, point, shape)
            kiosk.on_touch_down(self._contacts[finger])

    def _on_kiosk(self, touch: Any) -> Any:
        """A touch of the window."""
        if self._buffer is None:
            return touch
        box = self._letterbox()
        scale = self.kiosk.width / box.width
        now, first = (((x - box.x) * scale, (y - box.y) * scale) for x, y in (touch.pos, touch.opos))
        shape = _Shape(touch.shape.width) if "shape" in touch.profile else None
        return _Contact(touch.uid, touch.device, *now, first, shape)
