"""The table menu: the active creature's limbs and powers, and what the others may do meanwhile."""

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
from ui.touch.screens.claydonia.art import power_art
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.limbs import LimbFace
from ui.touch.screens.frame.outcome import outcome_card, status_line
from ui.touch.screens.frame.panels import SIDE_WIDTH, ChoicePanel
from ui.touch.screens.frame.private import Peek
from ui.touch.screens.frame.rolls import HandEntry
from ui.touch.screens.sheets import Notice, Pick
from ui.touch.widgets.basics import Button, Label
from ui.touch.widgets.controls import Pager, Toolbar
from ui.touch.widgets.layout import Column, Element, Grid, Row
from ui.touch.widgets.portraits import Badge

_SMALL: dict[str, Any] = {"size": 28, "margin": 10}
_PLACED = ("attack", "counter", "decline", "end", "power", "report", "missile", "move")
_LONG_LABEL = 14
_CELL = (128, 290)


class TurnPanel(ChoicePanel):
    """A target and a limb may be tapped in either order.

    While the same attack can be made again and no device reads dice, the grid for its roll is already up.
    """

    screen: ClaydoniaContext
    wide_picture = True

    def __init__(self, screen: ClaydoniaContext, prompt: Choice) -> None:
        super().__init__(screen, prompt)
        self._again = None if prompt.on_throw is None else self.option(prompt.on_throw.option)
        self._limb: Option | None = None
        self._countering = self.option("decline") is not None
        self._run = Facts.of(prompt).bound
        self._pagers = Pager(), Pager()

    @property
    def _browsing(self) -> bool:
        """Whether the limbs were asked for in place of the grid. That holds until something happens in public."""
        return self.screen.browsed_at == self.screen.latest

    def _browse(self) -> None:
        self.screen.browsed_at = self.screen.latest

    @property
    def _takes_a_throw(self) -> bool:
        """Not once the table has turned to a counterattack, another limb or another target."""
        if self._again is None or not self._browsing:
            return self._again is not None
        if Facts.of(self._again).kind == "counter":
            return self._countering
        aimed = self.screen.target_figure() == Facts.of(self._again).target
        return aimed and not self._countering and self._limb is None

    def tick(self) -> None:
        if self.match.view.offers_throw != self._takes_a_throw and self._again is not None:
            self.match.submit(OfferThrow(self._takes_a_throw))

    @property
    def actor(self) -> str | None:
        if self._again is not None and not self._browsing:
            return self._again.actor
        return self._of("counter")[0].actor if self._countering and self._of("counter") else self.prompt.actor

    def title(self) -> str:
        seat, target = self.screen.seat(self.actor), self.screen.creature(self.screen.target_figure())
        name = "" if seat is None else seat.name
        if self._run:
            return self.prompt.text
        if self._limb is not None:
            return "Tap who to hit"
        if self._again is not None and not self._browsing:
            return f"{name}: again? Just roll {Facts.of(self._again).need}+"
        if self._countering:
            return f"{name} may counter"
        return self.prompt.text if target is None or self.screen.selected is None else f"{name} → {target.name}"

    def hint(self) -> str:
        moves = [option for option in self._of("move") if option.barred is None]
        if not moves or self._again is not None:
            return ""
        left = max(Facts.of(option).left for option in moves)
        aim = "who to hit and " if self.screen.target_figure() is None else ""
        return f"Walk up to {handspans(round(left, 1))}, then tap {aim}a limb."

    def note(self) -> str:
        return f"Round\n{self.screen.view.round}"

    def body(self) -> Element:
        if self._again is not None and not self._browsing and not self.match.view.devices.reads_dice:
            return self._just_roll(self._again)
        screen = self.screen
        news = Column(outcome_card(screen), status_line(screen), gap=2)
        return Column(
            Row(screen.table.large(), news.share(1.1)),
            self._limb_rack(),
            Toolbar(self._actions(), self._pagers[0], _CELL).fixed(theme.TARGET),
            self._bystander().fixed(theme.TARGET),
        )

    def onward(self) -> Element | None:
        if (decline := self.option("decline")) is not None:
            return self.button(decline, "No more", theme.GREEN, art="next", note="counterattacks", size=32)
        if (stop := self.option("stop")) is not None:
            return self.button(stop, colour=theme.GREEN, art="next", size=32)
        end = self.option("end")
        following = None if end is None else self.screen.seat(Facts.of(end).next)
        note = "" if following is None else f"{following.name} is next"
        look = {"art": None if self.kiosk.upright else "next", "note": note, "size": 34, "margin": 10}
        return None if end is None else self.button(end, "End turn", theme.GREEN, **look)

    def is_marked(self, seat: Seat, figure: str | None = None) -> bool:
        return figure is not None and figure == self.screen.target_figure()

    def seat_tapped(self, seat: Seat, figure: str | None = None) -> None:
        self.screen.selected = figure
        self._browse()
        self._countering = self.option("decline") is not None
        limb, self._limb = self._limb, None
        for option in self._of("attack") if limb is not None else ():
            if limb is not None and (Facts.of(option).limb, Facts.of(option).target) == (Facts.of(limb).limb, figure):
                self.screen.choose(option)
                return

    def _of(self, kind: str, player: str | None = None) -> list[Option]:
        return [each for each in self.prompt.options if Facts.of(each).kind == kind and player in (None, each.actor)]

    def _just_roll(self, again: Option) -> Element:
        assert self.prompt.on_throw is not None
        entry = HandEntry(self.screen, self.prompt.on_throw.dice, Facts.of(again).need)
        more = Button(
            "Other moves",
            self._browse,
            art="fist",
            key="more",
            colour=theme.ORANGE,
            **_SMALL,
        )
        offered = [option for option in self._others(again.actor) if option.barred is None]
        powers = [Facts.of(option).power for option in offered]
        # There is room only for a power's name here, which cannot tell two uses of it apart.
        uses = (self._use(each, brief=True) for each in offered if powers.count(Facts.of(each).power) == 1)
        missile = self._either("Missile", "missile", theme.TEAL, self._of("missile", again.actor))
        target = self.screen.creature(Facts.of(again).target)
        counter = self._counter(target.name) if Facts.of(again).kind == "attack" and target is not None else None
        buttons = [more, *entry.buttons(), self._power(again.actor), counter, *uses, missile]
        tiles = Grid(list(filter(None, buttons))[:6], (200, 104), columns=3 if self.kiosk.upright else 2)
        if self.kiosk.upright:
            return Column(Row(outcome_card(self.screen).fixed(SIDE_WIDTH), tiles).fixed(194), entry.build())
        return Row(
            Column(outcome_card(self.screen), tiles.fixed(min(3, -(-len(tiles.parts) // 2)) * 106 - 18)).fixed(
                SIDE_WIDTH
            ),
            entry.build(),
        )

    def _limb_rack(self) -> Element:
        limbs = self._limbs()
        if self.kiosk.upright and 1 < len(limbs) <= 8:
            return Grid(limbs, (300, 120), columns=-(-len(limbs) // 2)).fixed(230)
        return Toolbar(limbs, self.pager, (128, 300)).fixed(150 if self.kiosk.upright else 116)

    def _limbs(self) -> list[Element]:
        """One button a limb, which keeps its place once used."""
        target = self.screen.target_figure()
        options = self._of("counter") if self._countering else self._of("attack")
        limbs: dict[tuple[str | None, str | None], Option] = {}
        for option in options:
            limb = Facts.of(option).body, Facts.of(option).limb
            if limb not in limbs or Facts.of(option).target == target:
                limbs[limb] = option
        halves = len({body for body, _ in limbs}) > 1
        buttons = [
            self._limb_button(option, self._countering or self._run or Facts.of(option).target == target, halves)
            for option in limbs.values()
        ]
        return buttons or [Label("No limbs to attack with", colour=theme.SOFT_INK)]

    def _limb_button(self, option: Option, aimed: bool, halves: bool) -> Element:
        facts, body = Facts.of(option), self.screen.creature(Facts.of(option).body)
        note = f"{facts.dice}, need {facts.need}+\n{facts.chance:.0%}, avg {facts.mean:.1f}"
        if halves and body is not None:
            note = f"{body.name}\n{facts.chance:.0%}, avg {facts.mean:.1f}"
        action = partial(self.screen.choose, option) if aimed else partial(setattr, self, "_limb", option)
        colour = theme.GREY if option.barred else theme.BLUE if self._countering else theme.ORANGE
        face = LimbFace(facts.short, note)
        key = f"limb/{facts.body}/{facts.limb}"
        return Button(
            facts.short, action, note=note, key=key, colour=colour, face=face, ringed=option is self._limb, margin=12
        )

    def _actions(self) -> list[Element]:
        player, table = self.screen.view.active, self.screen.table
        again = self.prompt.on_throw if self._takes_a_throw else None
        buttons = [
            self._power(player),
            *map(self._use, self._others(player)),
            self._either("Missile", "missile", theme.TEAL, self._of("missile")),
            self._either("Move", "move", theme.YELLOW, self._of("move")),
            Button("Measure", self.screen.enlarge, art="ruler", key="measure", colour=theme.BLUE, **_SMALL)
            if table.has_camera
            else None,
            None if again is None else table.throw_button(again.dice),
        ]
        return list(filter(None, buttons))

    def _bystander(self) -> Element:
        """The buttons of the seat that was tapped, or else of the one under attack."""
        screen = self.screen
        body = screen.creature(screen.selected or screen.target_figure())
        if body is None:
            return Label("Tap a creature's card to aim at it, or for its own buttons", colour=theme.SOFT_INK)
        seat = screen.owner(body)
        colour, own = theme.pale(theme.seat_colour(seat)), seat.id == screen.view.active
        counter = self._counter() if any(option.actor == seat.id for option in self._of("counter")) else None
        buttons = [
            counter,
            None if own else self._power(seat.id, colour),
            *(self._use(option, colour) for option in ([] if own else self._others(seat.id))),
            Button("Peek", partial(self._peek, seat), art="eye", key=f"peek/{seat.id}", colour=colour, **_SMALL),
            *(self.button(option, "How are you?", colour, **_SMALL) for option in self._of("report", seat.id)),
            *(
                Button(
                    power.name,
                    partial(self._help, power.name, power.id, power.help),
                    art="help",
                    key=f"help/{power.id}",
                    colour=colour,
                    **_SMALL,
                )
                for power in seat.powers
            ),
        ]
        name = Column(Badge(seat), Label(body.name, theme.SMALL, lines=1).fixed(30), gap=0)
        return Row(name.fixed(90), Toolbar(filter(None, buttons), self._pagers[1], _CELL), gap=8)

    def _others(self, player: str | None) -> list[Option]:
        """Revealed powers, and whatever else has no place of its own."""
        return [each for each in self.prompt.options if Facts.of(each).kind not in _PLACED and each.actor == player]

    def _use(self, option: Option, colour: theme.Colour = theme.PINK, *, brief: bool = False) -> Element:
        """A long label has more room, and no picture. A `brief` one is only the power's name."""
        known = (power for seat in self.screen.view.seats if seat.id == option.actor for power in seat.powers)
        power = next((power for power in known if power.id == Facts.of(option).power), None)
        text = Facts.of(option).short or option.label
        text = power.name if brief and power is not None and len(text) > _LONG_LABEL else text
        look = {"note": "" if power is None or power.uses_left is None else f"{power.uses_left} left", **_SMALL}
        if len(text) > _LONG_LABEL:
            return self.button(option, text, colour, art=None, **look).share(1.35)
        return self.button(option, text, colour, **look)

    def _power(self, player: str | None, colour: theme.Colour = theme.PURPLE) -> Element | None:
        return next((self.button(option, "Power", colour, **_SMALL) for option in self._of("power", player)), None)

    def _either(self, text: str, key: str, colour: theme.Colour, options: Sequence[Option]) -> Element | None:
        """One button for several options, which asks which only if it must."""
        if len(options) < 2:
            return self.button(options[0], text, colour, key=key, **_SMALL) if options else None
        pick = Pick(self.kiosk, text, [(each.label, "", partial(self.screen.choose, each)) for each in options])
        art = self.screen.art_for(options[0])
        return Button(text, partial(self.kiosk.open, pick), art=art, key=key, colour=colour, **_SMALL)

    def _counter(self, whose: str = "") -> Element | None:
        options = self._of("counter")
        if not options or self.option("decline") is not None:
            return None
        colour = theme.BLUE if any(option.barred is None for option in options) else theme.GREY
        text = "Cancel" if self._countering else whose or "Counter"
        look = {
            "art": None if whose else "shield",
            "note": "counters" * bool(whose),
            "ringed": self._countering,
            **_SMALL,
        }
        return Button(text, self._toggle_counter, key="counter", colour=colour, **look)

    def _toggle_counter(self) -> None:
        offered = [option for option in self._of("counter") if option.barred is None]
        self._limb = None
        self._browse()
        if len(offered) == 1 and not self._countering:
            self.screen.choose(offered[0])
        else:
            self._countering = not self._countering

    def _peek(self, seat: ClaydoniaSeat) -> None:
        own = self.screen.own(seat.id)
        self.kiosk.open(
            Peek(self.screen, seat, [(power.name, power_art(power.id), power.help) for power in own.powers[:4]])
        )

    def _help(self, name: str, power: str, text: str) -> None:
        self.kiosk.open(Notice(self.kiosk, text, power_art(power), name))
