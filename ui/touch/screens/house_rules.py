"""Claydonia's switches and tables, as the host wants them for new matches."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from rules.claydonia import house_rules
from rules.claydonia.house_rules import Setting
from rules.claydonia.ruleset import Claydonia
from rules.claydonia.tables import HouseRules, standard_rules
from rules.dice import Dice
from rules.house_rules import FILE_VERSION
from rules.ruleset import HouseRulesError
from ui.art import theme
from ui.art.icons import power_icon
from ui.controller.errors import SaveError
from ui.touch.screens.base import Screen, Sheet, Shell
from ui.touch.screens.sheets import AskText, Confirm, Pick
from ui.touch.widgets.basics import Button, Caption, Card, Label
from ui.touch.widgets.controls import Pager, Tiles, stepper
from ui.touch.widgets.layout import Column, Element, Grid, Row

_TABS = {
    "switches": "Switches",
    "banned_powers": "Bans",
    "movement": "Moving",
    "attacks": "Attacks",
    "missiles": "Missiles",
    "critical_hits": "Criticals",
    "random_powers": "d30",
}
_MARKS = {
    "source": ("the rulebook", theme.pale(theme.GREEN)),
    "derived": ("worked out by us", theme.pale(theme.TEAL)),
    "ancestor": ("an older game", theme.pale(theme.BLUE)),
    "house default": ("our guess", theme.DOUGH),
    "house rule": ("your rule", theme.YELLOW),
}
_ICONS = {
    "reuse_limbs": "fist",
    "counter_each_attack": "shield",
    "crit_needs_roll": "dice",
    "open_information": "eye",
    "open_hit_points": "heart",
    "plain_words": "talk",
    "hand_per_player": "hand",
    "escape_variant": "flag",
    "champion_regrows": "crown",
    "self_missile_once_per_turn": "missile",
    "pinch_for_bite": "bite",
}
_CELLS = {"handspans": "Handspans: {}", "target": "Need {}+", "cost": "Costs {}"}
_HINTS = {
    "switches": "Changes hold for new matches. One under way keeps its own rules.",
    "banned_powers": "Tap a power to ban it: for hygiene, wheat allergy, low ceilings or muddy shoes.",
}
_TABLE_HINT = "The rulebook has lost most of this table, so each value says whose it is. Tap one to change it."


class HouseRulesScreen(Screen):
    """Each change is saved as it is made."""

    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        self._tab, self._pager = "switches", Pager()
        self._rules, self._error, self._typed_by_host = standard_rules(), "", False
        try:
            text = kiosk.controller.house_rules(Claydonia.name)
            self._typed_by_host = bool(text.strip())
            self._rules = house_rules.parse(text)
            self._typed_by_host &= text != _file_text(self._rules)
        except (HouseRulesError, SaveError) as problem:
            self._error = f"The saved house rules cannot be used: {problem}"

    def build(self) -> Element:
        tabs = (
            Button(
                text,
                partial(self._show, tab),
                key=f"tab/{tab}",
                size=28,
                colour=theme.ORANGE if tab == self._tab else theme.DOUGH,
            )
            for tab, text in _TABS.items()
        )
        upright = self.kiosk.upright
        body = Column(Grid(tabs, (200, theme.TARGET)).fixed(194 if upright else theme.TARGET), self._page())
        hint = self._error or _HINTS.get(self._tab, _TABLE_HINT)
        reset = Confirm(self.kiosk, "Standard rules?", "All your changes will go.", "Reset", self._reset, "again")
        return self.page(
            "House rules",
            "book",
            body,
            Label(hint, 26, colour=theme.ALARM if self._error else theme.SOFT_INK),
            Button("Reset", partial(self.kiosk.open, reset), art="again", key="reset").fixed(220),
        )

    def _show(self, tab: str) -> None:
        self._tab, self._pager = tab, Pager()

    def _page(self) -> Element:
        settings = house_rules.settings(self._rules)
        if self._tab == "switches":
            switches = (self._switch(each) for each in settings if len(each.path) == 1 and each.kind != "powers")
            return Tiles(switches, self._pager, (360, 96), (600, 140))
        cells = [each for each in settings if each.path[0] == self._tab]
        if self._tab == "banned_powers":
            bans = (self._ban(cells[0], power, name) for power, name in cells[0].choices.items())
            return Tiles(bans, self._pager, (280, theme.TARGET), (380, 110))
        if cells[0].kind == "power":
            return Tiles(map(self._cell, cells), self._pager, (280, 96), (380, 120))
        rows = (self._row(key, list(row)) for key, row in groupby(cells, lambda cell: cell.path[1]))
        return Grid(rows, (760, 130), columns=1 if self.kiosk.upright else 2, gap=44)

    def _switch(self, setting: Setting) -> Element:
        if setting.kind != "switch":
            text = f"{setting.label}: {setting.value}"
            return Button(text, partial(self._edit, setting), art="pencil", key=setting.key, size=28)
        art, note, colour = (
            ("yes", "on", theme.GREEN) if setting.value else (_ICONS.get(setting.key), "off", theme.DOUGH)
        )
        flip = partial(self._change, setting, not setting.value)
        return Button(setting.label, flip, art=art, note=note, key=setting.key, colour=colour, size=28)

    def _ban(self, setting: Setting, power: str, name: str) -> Element:
        banned = power in setting.value
        then = [other for other in setting.value if other != power] if banned else [*setting.value, power]
        art, colour = ("no", theme.RED) if banned else (power_icon(power), theme.DOUGH)
        return Button(name, partial(self._change, setting, then), art=art, key=f"ban/{power}", colour=colour, size=28)

    def _row(self, key: str, cells: list[Setting]) -> Element:
        legs = Card(Label(f"{key.replace('-or-', ' or ')} legs", theme.BUTTON)) if self._tab == "movement" else None
        return Row(legs, *map(self._cell, cells))

    def _cell(self, setting: Setting) -> Element:
        note, colour = ("", theme.WHITE) if setting.mark is None else _MARKS[setting.mark]
        if setting.kind == "power":
            text = f"{setting.path[1]}: {setting.choices[setting.value]}"
        else:
            text = _CELLS.get(setting.path[-1], "{}").format(setting.value)
        return Button(text, partial(self._edit, setting), note=note, key=setting.key, colour=colour, size=30, margin=10)

    def _edit(self, setting: Setting) -> None:
        change = partial(self._change, setting)
        if setting.kind == "text":
            self.kiosk.open(AskText(self.kiosk, setting.label, change, setting.value))
        elif setting.kind == "power":
            powers = [(name, "", partial(change, power)) for power, name in setting.choices.items()]
            self.kiosk.open(Pick(self.kiosk, f"On a roll of {setting.path[1]}", powers))
        else:
            self.kiosk.open(_Adjust(self.kiosk, setting, change))

    def _change(self, setting: Setting, value: object) -> None:
        try:
            self._save(house_rules.changed(self._rules, setting, value))
        except HouseRulesError as problem:
            self.kiosk.tell(str(problem))

    def _reset(self) -> None:
        self._save(standard_rules())

    def _save(self, rules: HouseRules) -> None:
        """A file that the host typed is set aside first, so that its comments are not lost."""
        try:
            self.kiosk.controller.save_house_rules(Claydonia.name, _file_text(rules), keep_old=self._typed_by_host)
        except SaveError as problem:
            self.kiosk.tell(str(problem))
        else:
            self._rules, self._error, self._typed_by_host = rules, "", False
        self.redraw()


def _file_text(rules: HouseRules) -> str:
    return f"version = {FILE_VERSION}\n{house_rules.to_text(rules)}"


class _Adjust(Sheet):
    """Steps a number, or a count of dice, within its limits."""

    def __init__(self, kiosk: Shell, setting: Setting, then: Callable[[object], None]) -> None:
        super().__init__(kiosk)
        self._setting, self._then = setting, then
        self._amount: float = 0
        self._die = ""
        self._take(setting.value)

    def build(self) -> Element:
        setting, step = self._setting, 0.5 if self._setting.kind == "number" else 1
        shown = f"{self._amount:g}{self._die}"
        amount = stepper("amount", shown, partial(self._step, -step), partial(self._step, step))
        other = "d3" if self._die == "d6" else "d6"
        die = Button(f"Use {other}", partial(self._take, f"{self._amount:g}{other}"), key="die") if self._die else None
        buttons = Row(
            Button("Back", self.close, art="back", key="back"),
            Button("Usual", partial(self._take, setting.default), note=str(setting.default), key="usual"),
            Button("Keep", self._keep, art="yes", key="keep", colour=theme.GREEN),
        )
        middle = Row(amount.share(2), die).fixed(110)
        return self.card(Column(Caption(setting.label, "pencil"), middle, Element().share(0.3), buttons.fixed(100)))

    def _take(self, value: float | str) -> None:
        if isinstance(value, str):
            dice = Dice.parse(value)
            self._amount, self._die = dice.count, "d3" if dice.halved else "d6"
        else:
            self._amount = value

    def _step(self, by: float) -> None:
        least, most = (1, house_rules.MOST_DAMAGE_DICE) if self._die else self._setting.bounds
        self._amount = min(max(self._amount + by, least), most)

    def _keep(self) -> None:
        self.close()
        self._then(f"{self._amount:g}{self._die}" if self._die else self._amount)
