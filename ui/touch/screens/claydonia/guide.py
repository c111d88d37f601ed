"""How to play, in pictures, and the powers to browse. Only the words depend on the open match."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.claydonia.catalogue import all_powers
from rules.claydonia.view import ClaydoniaView
from ui.art import theme
from ui.art.creatures import Looks, creature, squashed
from ui.art.dice import die
from ui.art.icons import power_icon
from ui.touch.screens.base import Screen, Sheet, Shell
from ui.touch.widgets.basics import Art, Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Grid, Row, Split

_CRAB, _SLUG = Looks(1, 4, (1, 1, 1, 1)), Looks(2, 2, (3, 0))


@dataclass(frozen=True)
class _Step:
    text: str
    pictures: Callable[[], tuple[Art, ...]]


_PAGES = {
    "Make a creature": (
        _Step("Sculpt any creature you like from one can of clay.", lambda: ("hand", creature(_CRAB))),
        _Step("More legs walk further. Big limbs hurt more, but miss more.", lambda: ("leg", "claw")),
        _Step("Pick one power, and keep it secret until you use it.", lambda: ("power", "lock")),
    ),
    "On your turn": (
        _Step("Walk. Measure with your hand spread wide: that is one handspan.", lambda: ("hand",)),
        _Step("Get within one finger's width of another creature.", lambda: (creature(_CRAB), creature(_SLUG))),
        _Step("Tap that creature's card, and then the limb you hit with.", lambda: ("target", "fist")),
    ),
    "Roll the dice": (
        _Step("Roll two dice and add them up. A Small limb hits on 7 or more.", lambda: (die(4), die(3), "hit")),
        _Step("A hit? Roll again to see how many hit points they lose.", lambda: (die(5), "splat")),
        _Step("Two sixes give a surprise power. Two ones make you dizzy.", lambda: (die(6), die(6), "gift")),
    ),
    "Hit back": (
        _Step("You have about four attacks a turn. Each fist on your card is one.", lambda: ("attack",) * 4),
        _Step("Save some, and you can hit back when somebody attacks you.", lambda: ("shield", creature(_SLUG))),
        _Step("Kept some clay? Really throw it, as a missile.", lambda: ("missile", creature(_SLUG))),
    ),
    "Win!": (
        _Step("Some powers squash the clay. Everybody agrees how bad it looks.", lambda: (squashed(_SLUG, 0.6),)),
        _Step("At 0 hit points a creature is out, and gets smashed flat.", lambda: ("fist", squashed(_SLUG, 1))),
        _Step("The last creature left wins, and comes back stronger.", lambda: ("crown", creature(_CRAB))),
    ),
}


class HowToPlay(Screen):
    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        self._page = 0

    def subject(self) -> int:
        return self._page

    def build(self) -> Element:
        title, steps = list(_PAGES.items())[self._page]
        last = self._page == len(_PAGES) - 1
        cards = (
            Card(self._face(step), theme.pale(theme.playful(self._page * 3 + index)), margin=26)
            for index, step in enumerate(steps)
        )
        before = Button("", partial(self._turn, -1), art="back", key="page/back").fixed(130)
        powers = Button("The powers", self._powers, art="power", key="powers", colour=theme.PURPLE, size=30)
        onward = Button("Next", partial(self._turn, 1), art="next", key="page/next", colour=theme.GREEN)
        if last:
            onward = Button("Got it!", self.close, art="yes", key="ok", colour=theme.GREEN)
        return self.page(
            f"{self._page + 1}. {title}",
            None,
            Grid(cards, (760, 320) if self.kiosk.upright else (400, 540)),
            before if self._page else Element().fixed(130),
            self._tips() if last else Element(),
            powers if last or not self._page else Element(),
            onward,
        )

    def _face(self, step: _Step) -> Element:
        return Split(Grid(map(Picture, step.pictures()), (220, 220), gap=0), Label(step.text, theme.BUTTON))

    def _tips(self) -> Element:
        """For the next table of newcomers."""
        controller = self.kiosk.controller
        if not controller.settings.rules_explained:
            return Label("Tips will show as you play.", theme.SMALL, colour=theme.SOFT_INK)
        forget = partial(controller.change_settings, rules_explained="")
        return Button("Show tips again", forget, key="tips", colour=theme.YELLOW, size=30)

    def _turn(self, pages: int) -> None:
        self._page += pages

    def _powers(self) -> None:
        self.kiosk.open(PowerBrowser(self.kiosk))


def power_face(power: str, name: str, line: str) -> Element:
    words = Column(
        Label(name, 28, align="left", lines=2).fixed(34 if len(name) < 17 else 52), Label(line, 21, align="left"), gap=0
    )
    return Row(Picture(power_icon(power)).fixed(72), words, gap=6)


def _open_match(kiosk: Shell) -> ClaydoniaView | None:
    match = kiosk.controller.match
    view = None if match is None else match.view(None).game
    return view if isinstance(view, ClaydoniaView) else None


class PowerBrowser(Screen):
    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        self._pager = Pager()

    def build(self) -> Element:
        view = _open_match(self.kiosk)
        tiles = (
            Button(
                power.name,
                partial(self.kiosk.open, PowerHelp(self.kiosk, power.id)),
                key=f"help/{power.id}",
                colour=theme.pale(theme.playful(index)),
                face=power_face(power.id, power.name, power.plain),
                margin=12,
            )
            for index, power in enumerate(all_powers().values())
            if view is None or power.id not in view.unlisted_powers
        )
        return self.page("Tap a power to read more", "power", Tiles(tiles, self._pager, (290, 120), (400, 150)))


class PowerHelp(Sheet):
    def __init__(self, kiosk: Shell, power: str) -> None:
        super().__init__(kiosk)
        self._power = all_powers()[power]

    def build(self) -> Element:
        power, view = self._power, _open_match(self.kiosk)
        body = Column(
            Caption(power.name, power_icon(power.id), size=theme.PROMPT).fixed(120),
            Label(power.plain, 42).fixed(104),
            Label(power.plain_help if view is not None and view.plain_words else power.help, 30, colour=theme.SOFT_INK),
            Row(Button("OK", self.close, art="yes", colour=theme.GREEN, key="ok").fixed(280)).fixed(theme.TARGET),
        )
        return self.card(body, 900, 700)
