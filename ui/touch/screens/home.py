"""The first screen."""

from datetime import datetime
from functools import partial
from itertools import cycle

from hardware.sensors.status import DeviceState
from ui.art import theme
from ui.art.creatures import Looks, creature
from ui.controller.games import DEFAULT_GAME, GAMES
from ui.controller.library import Listed
from ui.touch.screens.base import Screen, Shell
from ui.touch.screens.champions import Champions
from ui.touch.screens.claydonia.guide import HowToPlay
from ui.touch.screens.games import screen_of
from ui.touch.screens.house_rules import HouseRulesScreen
from ui.touch.screens.settings import SettingsScreen
from ui.touch.screens.sharing import SharingScreen
from ui.touch.screens.sheets import Pick, as_host
from ui.touch.widgets.basics import Action, Art, Button, Caption, Label, Picture, Spot
from ui.touch.widgets.layout import Column, Element, Grid, Inset, Row, Split
from ui.touch.widgets.title import Title

DOZE_S = 600
MOST_RESUMED = 40
_PRESET_ART = {"kids": "new_creature", "short": "speed", "classic": "dice"}
_MASCOTS = (Looks(2, 2, (3, 0)), Looks(1, 4, (1, 1)), Looks(4, 2, (), wings=2), Looks(3, 6, (2, 2, 0, 0)))


class Home(Screen):
    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        self._matches = [match for match in kiosk.controller.matches() if match.players]

    def stamp(self) -> object:
        return self.kiosk.controller.devices

    def tick(self) -> None:
        if self.kiosk.top is self and self.kiosk.now() - self.kiosk.touched_s > DOZE_S:
            self.kiosk.open(Doze(self.kiosk))

    def build(self) -> Element:
        kiosk, upright = self.kiosk, self.kiosk.upright
        mascots = [Picture(creature(looks)) for looks in _MASCOTS]
        title = Title("Clay", "Master")
        banner = (
            Column(title.share(1.5), Row(*mascots))
            if upright
            else Row(Row(*mascots[:2], gap=0), title.share(1.35), Row(*mascots[2:], gap=0))
        )
        small = partial(Button, size=28)
        tools = [
            small(
                "How to play", lambda: kiosk.open(HowToPlay(kiosk)), art="help", key="how_to_play", colour=theme.TEAL
            ),
            small("Matches", self._older, art="log", key="matches") if self._matches else None,
            small("Champions", lambda: kiosk.open(Champions(kiosk)), art="crown", key="champions"),
            small(
                "House rules",
                partial(as_host, kiosk, lambda: kiosk.open(HouseRulesScreen(kiosk))),
                art="book",
                key="house_rules",
            ),
            small("Set up table", partial(as_host, kiosk, self._set_up), art="ruler", key="set_up"),
            small(
                "Tablets and phones",
                partial(as_host, kiosk, lambda: kiosk.open(SharingScreen(kiosk))),
                art="phone",
                key="sharing",
            ),
            small(
                "Settings",
                partial(as_host, kiosk, lambda: kiosk.open(SettingsScreen(kiosk))),
                art="settings",
                key="settings",
            ),
            small("Quit", kiosk.ask_to_quit, art="quit", key="quit"),
        ]
        going_on = self._going_on()
        body = Column(
            banner,
            Grid(going_on, (760 if upright else 607, 110)).fixed(110 * (len(going_on) if upright else 1) + 18 * upright)
            if going_on
            else None,
            Grid(self._new_matches(), (370, 210), columns=2 if upright else 4).fixed(420 if upright else 210),
            Grid(tools, (240, 110)).fixed(234 if upright else 110),
            self._devices().fixed(40),
        )
        return Inset(body, 24, 18)

    def _going_on(self) -> list[Element]:
        kiosk, big = self.kiosk, partial(Button, size=theme.BUTTON + 4)
        unfinished = next((match for match in self._matches if not match.over), None)
        finished = next((match for match in self._matches if match.over), None)
        buttons: list[Element] = []
        if unfinished is not None:
            resume = partial(self._resume, unfinished)
            buttons.append(big("Resume", resume, art="play", note=unfinished.players, key="resume", colour=theme.GREEN))
        if finished is not None:
            again = partial(kiosk.play, partial(kiosk.controller.rematch, finished.name))
            buttons.append(big("Winner plays again", again, art="crown", key="rematch", colour=theme.PINK))
        return buttons

    def _new_matches(self) -> list[Element]:
        """Claydonia's presets, the gentlest first, and then the other games."""
        kiosk = self.kiosk

        def tile(title: str, blurb: str, art: Art, action: Action, key: str, colour: theme.Colour) -> Element:
            face = Column(Caption(title, art, size=theme.HEADING + 4).fixed(80), Label(blurb, 26), gap=0)
            return Button(title, action, key=key, colour=colour, face=face, margin=20)

        tiles = [
            tile(
                preset.title,
                preset.blurb,
                _PRESET_ART.get(preset.id, "dice"),
                partial(kiosk.play, partial(kiosk.controller.new_match, preset=preset.id)),
                f"preset/{preset.id}",
                colour,
            )
            for preset, colour in zip(
                reversed(GAMES[DEFAULT_GAME].presets), cycle((theme.YELLOW, theme.ORANGE, theme.BLUE)), strict=False
            )
        ]
        others = " or ".join(game.title for name, game in GAMES.items() if name != DEFAULT_GAME)
        return [*tiles, tile("More", others, "fist", lambda: kiosk.open(WhichGame(kiosk)), "new", theme.DOUGH)]

    def _devices(self) -> Element:
        status = self.kiosk.controller.devices
        camera = f"Camera: {status.camera_label}" if status.has_camera else "No camera: dice by hand"
        if status.camera == DeviceState.READY and not status.camera_remark:
            camera = "Camera: dice and distances" if status.measures else "Camera: dice only"
        tower = f"Tower: {status.tower}" if status.has_tower else "No tower"
        return Row(
            *(
                Caption(text, art, size=26, colour=theme.SOFT_INK).fixed(370)
                for text, art in ((camera, "camera"), (tower, "tower"))
            )
        )

    def _set_up(self) -> None:
        from ui.touch.screens.set_up_table.screen import SetUpTable  # It loads OpenCV.

        self.kiosk.open(SetUpTable(self.kiosk))

    def _resume(self, match: Listed) -> None:
        self.kiosk.play(partial(self.kiosk.controller.resume, match.name))

    def _older(self) -> None:
        choices = [
            (
                match.players,
                f"{datetime.fromtimestamp(match.updated):%d %b, %H:%M}{', finished' * match.over}",
                partial(self._resume, match),
            )
            for match in self._matches[:MOST_RESUMED]
        ]
        self.kiosk.open(Pick(self.kiosk, "Saved matches", choices))


class WhichGame(Screen):
    def build(self) -> Element:
        return self.page(
            "Which game?", None, Grid(map(self._tile, GAMES), (760, 330) if self.kiosk.upright else (400, 520))
        )

    def _tile(self, game: str) -> Element:
        screens, title = screen_of(game), GAMES[game].title
        words = Column(Label(title, theme.HEADING + 4, lines=2), Label(screens.blurb, 28), gap=0)
        begin = partial(self.kiosk.play, partial(self.kiosk.controller.new_match, game))
        colour = theme.playful(list(GAMES).index(game))
        return Button(
            title,
            begin,
            key=f"game/{game}",
            colour=colour,
            face=Split(Picture(screens.emblem), words.share(1.2)),
            margin=26,
        )


class Doze(Screen):
    """The only screen on which the display may sleep, so that the tap that wakes it does nothing else."""

    may_sleep = True

    def build(self) -> Element:
        body = Column(Picture(creature(Looks(2, mood="dizzy"))).share(2), Label("Zzz… tap to wake me", theme.PROMPT))
        return Spot(Inset(body, 80), self.close, "wake")
