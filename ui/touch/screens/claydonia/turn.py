"""The table menu, as whoever is acting needs it: their limbs, their power, and one button for everybody else."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.claydonia.game import handspans
from rules.claydonia.view import ClaydoniaSeat
from rules.prompts import Choice, Option
from rules.views import Seat
from ui.art import theme
from ui.controller.commands import OfferThrow
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.limb_buttons import LIMBS_A_ROW, limb_buttons
from ui.touch.screens.claydonia.secrets import PlayerSheet, WhoSheet, power_button
from ui.touch.screens.frame.outcome import outcome_card, status_line
from ui.touch.screens.frame.panels import SIDE_WIDTH, ChoicePanel
from ui.touch.screens.frame.rolls import HandEntry
from ui.touch.screens.sheets import Pick
from ui.touch.widgets.basics import Button
from ui.touch.widgets.controls import Pager, Toolbar
from ui.touch.widgets.layout import Column, Element, Grid, Row

_SMALL: dict[str, Any] = {"size": 28, "margin": 10}
_PLACED = ("attack", "counter", "decline", "end", "power", "report", "missile", "move")
_LONG_LABEL = 14
_CELL = (128, 260)


class TurnPanel(ChoicePanel):
    """The heading, the limbs and the Power button always belong to one player: the `actor`.

    A target and a limb may be tapped in either order. While the same attack can be made again and no device reads
    dice, the grid for its roll is already up.
    """

    screen: ClaydoniaContext
    wide_picture = True

    def __init__(self, screen: ClaydoniaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        self._by_kind: dict[str, list[Option]] = {}
        for option in prompt.options:
            self._by_kind.setdefault(Facts.of(option).kind, []).append(option)
        self._again = None if prompt.on_throw is None else self.option(prompt.on_throw.option)
        self._limb: Option | None = None
        self._run = Facts.of(prompt).bound
        self._action_pager = Pager()

    @property
    def _browsing(self) -> bool:
        """Whether the table has turned from "again?" to something else. That holds until something public happens."""
        return self.screen.browsed_at == self.screen.latest

    def _browse(self, defender: str | None) -> None:
        self.screen.browsed_at, self.screen.defender, self._limb = self.screen.latest, defender, None

    @property
    def _counters(self) -> list[Option]:
        """Those of the defender whose limbs are up; none while the attacker's are."""
        counters = self._of("counter")
        if self.option("decline") is not None:
            return [option for option in counters if option.actor == self.prompt.actor]
        body = self.screen.defender if self._browsing else None if self._again is None else Facts.of(self._again).body
        return [option for option in counters if Facts.of(option).body == body]

    @property
    def _repeats(self) -> Option | None:
        """The attack that a throw would make again: none once another limb, target or creature has been turned to."""
        again = self._again
        if again is None or not self._browsing:
            return again
        if Facts.of(again).kind == "counter":
            return again if again in self._counters else None
        aimed = self.screen.target_figure() == Facts.of(again).target
        return again if aimed and not self._counters and self._limb is None else None

    def tick(self) -> None:
        if self._again is not None and self.match.view.offers_throw != (self._repeats is not None):
            self.match.submit(OfferThrow(self._repeats is not None))

    @property
    def actor(self) -> str | None:
        return next((option.actor for option in self._counters), self.prompt.actor)

    def title(self) -> str:
        seat, target = self.screen.seat(self.actor), self.screen.creature(self.screen.target_figure())
        name = "" if seat is None else seat.name
        if self._run:
            return self.prompt.text
        if self._limb is not None:
            return "Tap who to hit"
        if self._again is not None and not self._browsing:
            return f"{name}: again? Just roll {Facts.of(self._again).need}+"
        if self._counters:
            return f"{name} may hit back"
        if target is not None and self.screen.selected is not None:
            return f"{name} → {target.name}"
        return f"{seat.player}, it's {name}'s turn" if seat is not None and seat.player else self.prompt.text

    def hint(self) -> str:
        moves = [option for option in self._of("move") if option.barred is None]
        if not moves or self._again is not None or self._counters:
            return ""
        left = max(Facts.of(option).left for option in moves)
        aim = "who to hit and " if self.screen.target_figure() is None else ""
        return f"Walk up to {handspans(round(left, 1))}, then tap {aim}a limb."

    def note(self) -> str:
        return f"Round\n{self.screen.view.round}"

    def body(self) -> Element:
        if self._again is not None and not self._browsing and not self.match.view.devices.reads_dice:
            return self._just_roll(self._again)
        options = self._counters or self._of("attack")
        return Column(
            self._table(len({Facts.of(option).limb for option in options})),
            limb_buttons(self.screen, options, self._strike, self.pager, self._limb),
            Toolbar(self._actions(), self._action_pager, _CELL).fixed(theme.TARGET),
        )

    def _table(self, limbs: int) -> Element:
        """The camera's picture gets all the room that it can use."""
        screen = self.screen
        if not screen.table.has_camera:
            return Row(screen.table.large(), Column(outcome_card(screen), status_line(screen), gap=2))
        if self.kiosk.upright and limbs <= LIMBS_A_ROW:
            return Column(screen.table.large(), status_line(screen), outcome_card(screen).fixed(150), gap=9)
        return Row(screen.table.large(), Column(outcome_card(screen), status_line(screen, 2), gap=2).fixed(256))

    def onward(self) -> Element | None:
        if (decline := self.option("decline")) is not None:
            return self.button(decline, "No more", theme.GREEN, art="next", note="hitting back", size=32)
        if (stop := self.option("stop")) is not None:
            return self.button(stop, colour=theme.GREEN, art="next", size=32)
        end = self.option("end")
        following = None if end is None else self.screen.seat(Facts.of(end).next)
        note = "" if following is None else f"{following.name} is next"
        look = {"art": None if self.kiosk.upright else "next", "note": note, "size": 34, "margin": 10}
        return None if end is None else self.button(end, "End turn", theme.GREEN, **look)

    def is_marked(self, seat: Seat, figure: str | None = None) -> bool:
        targets = {Facts.of(option).target for option in self._counters}
        if not targets:
            return figure is not None and figure == self.screen.target_figure()
        return figure == self.screen.selected if self.screen.selected in targets else figure in targets

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        """Aims. Only a tap on whoever it would hit keeps a defender's limbs up."""
        limb = None if self._limb is None else Facts.of(self._limb).limb
        answering = (Facts.of(each).body for each in self._counters if Facts.of(each).target == figure)
        self._browse(next(answering, None))
        self.screen.selected = figure
        for option in self._of("attack"):
            if (Facts.of(option).limb, Facts.of(option).target) == (limb, figure):
                self.screen.choose(option)

    def _of(self, kind: str, player: str | None = None) -> list[Option]:
        return [each for each in self._by_kind.get(kind, ()) if player in (None, each.actor)]

    def _strike(self, option: Option) -> None:
        if self._counters or self._run or Facts.of(option).target == self.screen.target_figure():
            self.screen.choose(option)
        else:
            self._limb = option

    def _just_roll(self, again: Option) -> Element:
        assert self.prompt.on_throw is not None
        entry = HandEntry(self.screen, self.prompt.on_throw.dice, Facts.of(again).need)
        other_moves = partial(self._browse, Facts.of(again).body if self._counters else None)
        more = Button("Other moves", other_moves, art="fist", key="more", colour=theme.ORANGE, **_SMALL)
        offered = [option for option in self._uses(again.actor) if option.barred is None]
        powers = [Facts.of(option).power for option in offered]
        # There is room only for a power's name here, which cannot tell two uses of it apart.
        uses = (self._use(each, brief=True) for each in offered if powers.count(Facts.of(each).power) == 1)
        missile = self._either("Missile", "missile", theme.TEAL, self._of("missile", again.actor))
        buttons = [more, *entry.buttons(), self._power(), *self._switches()[:1], *uses, missile]
        tiles = Grid(list(filter(None, buttons))[:6], (200, 104), columns=3 if self.kiosk.upright else 2)
        if self.kiosk.upright:
            return Column(Row(outcome_card(self.screen).fixed(SIDE_WIDTH), tiles).fixed(194), entry.build())
        side = Column(outcome_card(self.screen), tiles.fixed(-(-len(tiles.parts) // 2) * 106 - 18))
        return Row(side.fixed(SIDE_WIDTH), entry.build())

    def _actions(self) -> list[Element]:
        """A walk is entered only for a creature that no camera follows."""
        actor, followed = self.actor, self.match.camera.places
        moves = [option for option in self._of("move", actor) if Facts.of(option).body not in followed]
        buttons = [
            self._power(),
            self.screen.table.throw_button(self.prompt.on_throw.dice)
            if self.prompt.on_throw and self._repeats
            else None,
            *self._switches(),
            *map(self._use, self._uses(actor)),
            self._either("Missile", "missile", theme.TEAL, self._of("missile", actor)),
            self._either("Move", "move", theme.YELLOW, moves),
            self._others(),
        ]
        return list(filter(None, buttons))

    def _switches(self) -> list[Element]:
        """To the limbs of each creature that can hit back, the latest attacked first; or from those, back again."""
        if self.option("decline") is not None:
            return []
        if self._counters:
            name, back = self.screen.view.name_of(str(self.prompt.actor)), partial(self._browse, None)
            return [
                Button("Done", back, art="back", note=f"Back to {name}", key="attacker", colour=theme.DOUGH, **_SMALL)
            ]
        able = dict.fromkeys(Facts.of(option).body for option in self._of("counter") if option.barred is None)
        return [
            Button(
                body.name,
                partial(self._hit_back, body.id),
                art="shield",
                note="hits back",
                key=f"counter/{body.id}" if place else "counter",
                colour=theme.BLUE,
                **_SMALL,
            )
            for place, body in enumerate(filter(None, map(self.screen.creature, able)))
        ]

    def _hit_back(self, body: str) -> None:
        """With one limb left and no power known, there is nothing to choose."""
        self._browse(body)
        offered = [option for option in self._counters if option.barred is None]
        if len(offered) == 1 and not self._uses(self.actor):
            self.screen.choose(offered[0])

    def _uses(self, player: str | None) -> list[Option]:
        """Revealed powers, and whatever else has no place of its own."""
        return [each for each in self.prompt.options if each.actor == player and Facts.of(each).kind not in _PLACED]

    def _use(self, option: Option, *, brief: bool = False) -> Element:
        """A long label has more room, and no picture. A `brief` one is only the power's name."""
        known = (power for seat in self.screen.view.seats if seat.id == option.actor for power in seat.powers)
        power = next((power for power in known if power.id == Facts.of(option).power), None)
        text = Facts.of(option).short or option.label
        text = power.name if brief and power is not None and len(text) > _LONG_LABEL else text
        look = {"note": "" if power is None or power.uses_left is None else f"{power.uses_left} left", **_SMALL}
        if len(text) > _LONG_LABEL - 4 * bool(look["note"]):
            return self.button(option, text, theme.PINK, art=None, **look).share(1.35)
        return self.button(option, text, theme.PINK, **look)

    def _either(self, text: str, key: str, colour: theme.Colour, options: Sequence[Option]) -> Element | None:
        """One button for several options, which asks which only if it must."""
        if len(options) < 2:
            return self.button(options[0], text, colour, key=key, **_SMALL) if options else None
        pick = Pick(self.kiosk, text, [(each.label, "", partial(self.screen.choose, each)) for each in options])
        art = self.screen.art_for(options[0])
        return Button(text, partial(self.kiosk.open, pick), art=art, key=key, colour=colour, **_SMALL)

    def _players(self) -> list[tuple[ClaydoniaSeat, Option]]:
        """Each with the option that opens their private panel."""
        return [(seat, option) for seat in self.screen.view.seats for option in self._of("power", seat.id)]

    def _power(self) -> Element | None:
        own = ((seat, option) for seat, option in self._players() if seat.id == self.actor)
        return next((power_button(self.screen, option, partial(self._open, seat)) for seat, option in own), None)

    def _others(self) -> Element | None:
        others = [
            (seat, option, partial(self._open, seat)) for seat, option in self._players() if seat.id != self.actor
        ]
        ask = partial(self.kiosk.open, WhoSheet(self.screen, others))
        return Button("Others", ask, art="people", key="others", **_SMALL) if others else None

    def _open(self, seat: ClaydoniaSeat) -> None:
        """A counterattack that the rules bar has no button on the screen, and is reached from here."""
        uses = [] if seat.id == self.actor else self._uses(seat.id)
        options = [*self._of("power", seat.id), *uses, *self._of("report", seat.id)]
        bodies = (Facts.of(option).body for option in self._of("counter", seat.id) if seat.id != self.actor)
        counter = next((partial(self._browse, body) for body in bodies), None)
        self.kiosk.open(PlayerSheet(self.screen, seat, options, counter))
