"""The root widget: a stack of screens, rebuilt whenever they change, and the taps that reach the top one."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import Any

from kivy.core.window import Window
from kivy.graphics import InstructionGroup
from kivy.uix.widget import Widget

from ui.art import theme
from ui.controller.app import Controller
from ui.controller.errors import MatchError
from ui.controller.match import Match
from ui.touch.presses import LastTap, Press
from ui.touch.screens.base import Screen
from ui.touch.screens.games import screen_of
from ui.touch.screens.home import Home
from ui.touch.screens.sheets import Confirm, Notice, as_host
from ui.touch.speaker import Speaker
from ui.touch.taps import Contact, Taps
from ui.touch.warming import warm_up
from ui.touch.widgets.basics import Action
from ui.touch.widgets.layout import Box, Element
from ui.web.sharing import Sharing

SURPRISE_S = 0.35
"""How long taps are ignored after the screen changed by itself: they were aimed at what stood there before."""
FAULT_AGAIN_S = 2.0
_WARMING_PAUSE_S = 0.3

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Built:
    """A screen as it was laid out. It stands for as long as the screen gives the same stamp."""

    stamp: object
    root: Element

    @cached_property
    def targets(self) -> list[Element]:
        return [element for element in self.root.elements() if element.key is not None][::-1]


class Kiosk(Widget):
    """The screens' `Shell`. `faults` counts the unexpected errors that it has recovered from."""

    def __init__(self, controller: Controller, sharing: Sharing, *, on_quit: Action) -> None:
        super().__init__(size=Window.size)
        self.controller, self.sharing = controller, sharing
        self.speaker = Speaker(controller)
        self.faults = 0
        self.touched_s = self.now()
        self._on_quit = on_quit
        self._taps = Taps()
        self._pressed: dict[int, Press] = {}
        self._last_tap: LastTap | None = None
        self._surprised_s = self._fault_s = float("-inf")
        self._built: dict[Screen, _Built] = {}
        self._warming = chain(controller.warm_up(), warm_up(None if controller.settings.mute else self.speaker))
        self.screens: list[Screen] = [Home(self)]
        if controller.demo is not None and controller.demo.guided:
            self.play(partial(controller.demo.ready_match, controller))
        Window.clearcolor = (*(channel / 255 for channel in theme.CREAM), 1)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def upright(self) -> bool:
        return bool(self.height > self.width)

    @property
    def lively(self) -> bool:
        return not self.controller.settings.reduced_motion

    @property
    def unit(self) -> float:
        """Pixels in one of the theme's units. Every screen has room for 1280 by 800 of them, one way or the other."""
        return float(min(min(self.size) / theme.SHORT_SIDE, max(self.size) / theme.LONG_SIDE))

    def now(self) -> float:
        return self.controller.clock()

    def show(self, screen: Screen) -> None:
        """Replace all that is open."""
        while self.screens:
            self.screens.pop().closed()
        self.open(screen)

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self, screen: Screen) -> None:
        while screen in self.screens[1:]:
            self.screens.pop().closed()
        self.top.redraw()

    def return_to(self, screen: Screen) -> None:
        while screen in self.screens[:-1]:
            self.close(self.top)

    def go_home(self) -> None:
        self.controller.leave()
        self.show(Home(self))

    def play(self, opening: Callable[[], Match]) -> None:
        try:
            match = opening()
            self.show(screen_of(match.game)(self, match))
        except MatchError as problem:
            self.tell(str(problem))

    def tell(self, text: str) -> None:
        self.open(Notice(self, text))

    def sound(self, name: str) -> None:
        if not self.controller.settings.mute:
            self.speaker.play(name)

    def say(self, text: str) -> None:
        if text and self.controller.settings.caller and not self.controller.settings.mute:
            self.speaker.say(text)
        else:
            self.speaker.hush()

    def ask_to_quit(self) -> None:
        text = "Some steps are not saved, and would be lost." if self.controller.unsaved() else "Every match is saved."
        if self.controller.demo is not None:
            text = "This is the demo, so its matches are not kept."
        question = Confirm(self, "Quit Clay Master?", text, "Quit", self._on_quit, art="quit")
        as_host(self, lambda: self.open(question))

    def surprise(self) -> None:
        self._surprised_s = self.now()

    def tick(self, action: Action | None = None) -> None:
        """Once a frame, and with what a tap or key asks for. After an unexpected error the saved question is back."""
        try:
            if action is not None:
                self.touched_s = self.now()
                self.top.redraw()
                action()
            self._keep_up()
            self._draw()
        except Exception as fault:
            self._recover(fault)

    def safely(self, work: Action) -> None:
        """Do what no tap asked for, and recover from an unexpected error as `tick` does."""
        try:
            work()
        except Exception as fault:
            self._recover(fault)

    def elements(self) -> list[Element]:
        """All that the top screen or sheet shows, from back to front."""
        return list(self._built[self.top].root.elements()) if self.top in self._built else []

    def targets(self) -> list[Element]:
        """What can be tapped now, from front to back."""
        return self._built[self.top].targets if self.top in self._built else []

    def on_touch_down(self, touch: Any) -> bool:
        if getattr(touch, "is_mouse_scrolling", False):
            return True
        width = touch.shape.width if "shape" in touch.profile else None
        contact = Contact(touch.device, touch.x / self.unit, touch.y / self.unit, self.now(), width)
        target = self._target_at(touch.x, touch.y)
        if self._taps.press(touch.uid, contact) and target and self.now() - self._surprised_s >= SURPRISE_S:
            press = Press(self.top, target, self.top.subject(), self.now())
            if self._last_tap is None or not self._last_tap.swallows(press, touch.x, touch.y):
                self._pressed[touch.uid] = press
                target.pressed(True)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        is_tap = self._taps.release(touch.uid, touch.x / self.unit, touch.y / self.unit, self.now())
        if (press := self._pressed.pop(touch.uid, None)) is None:
            return True
        if press.held:
            self.tick(press.target.released)
            return True
        press.target.pressed(False)
        (x, y), targets = touch.opos, self.targets()
        target = self._target_at(x, y)
        if is_tap and press.is_current(self.top) and target and target.key == press.target.key:
            self.sound("tap")
            self.tick(lambda: target.tapped(x, y))
            self._last_tap = LastTap(press, x, y, self.now(), targets)
        return True

    def _act_on_holds(self) -> None:
        for touch, press in self._pressed.items():
            if press.is_due(self.now()) and press.is_current(self.top) and self._taps.is_sound(touch):
                press.held, self.touched_s = True, self.now()
                self.top.redraw()
                press.target.held()

    def _target_at(self, x: float, y: float) -> Element | None:
        return next((element for element in self.targets() if element.box.holds(x, y)), None)

    def _keep_up(self) -> None:
        self._act_on_holds()
        for screen in list(self.screens):
            if screen in self.screens:
                screen.tick()
        for notice in self.controller.take_notices():
            self.tell(notice)
        if Window.allow_screensaver != self.top.may_sleep:
            Window.allow_screensaver = self.top.may_sleep
        if self._built and self.now() - self.touched_s > _WARMING_PAUSE_S:
            next(self._warming, None)

    def _draw(self) -> None:
        """Rebuild whichever of the visible screens have changed."""
        visible = [next(screen for screen in reversed(self.screens) if not screen.is_sheet)]
        if self.top.is_sheet:
            visible.append(self.top)
        built = {}
        for screen in visible:
            stamp = (screen.revision, screen.stamp(), tuple(self.size))
            old = self._built.get(screen)
            built[screen] = old if old is not None and old.stamp == stamp else _Built(stamp, self._laid_out(screen))
        if built != self._built:
            for old in set(self._built.values()) - set(built.values()):
                old.root.discard()
            self._built = built
            self.canvas.clear()
            for each in built.values():
                self.canvas.add(each.root.canvas)

    def _laid_out(self, screen: Screen) -> Element:
        root = screen.build()
        root.canvas, root.shorten = InstructionGroup(), self.screens[0].shorten
        root.place(Box(0, 0, self.width, self.height, self.unit))
        return root

    def _recover(self, fault: Exception) -> None:
        log.error("Unexpected error in the kiosk", exc_info=fault)
        again, self._fault_s = self.now() - self._fault_s < FAULT_AGAIN_S, self.now()
        self.faults += 1
        match = self.controller.match
        self._start_afresh()
        if match is not None and not again:
            try:
                self.play(lambda: self.controller.resume(match.name))
                self._draw()
            except Exception:
                log.exception("The match could not be shown again")
                self._start_afresh()
        self.tell(self.controller.fault_notice())
        self._draw()

    def _start_afresh(self) -> None:
        """Every screen is closed, so that none leaves a thread behind, even if another fails to."""
        while self.screens:
            try:
                self.screens.pop().closed()
            except Exception:
                log.exception("A screen could not be closed")
        self.go_home()
