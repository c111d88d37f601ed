"""The limbs that a creature may strike with, as buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.prompts import Option
from ui.art import theme
from ui.controller.facts import ClaydoniaFacts as Facts
from ui.touch.screens.claydonia.context import ClaydoniaContext
from ui.touch.screens.claydonia.limbs import LimbFace, dice_words
from ui.touch.widgets.basics import Button, Label
from ui.touch.widgets.controls import Pager, Toolbar
from ui.touch.widgets.layout import Element, Grid

LIMBS_A_ROW = 4
"""On an upright screen."""


def limb_buttons(
    screen: ClaydoniaContext,
    options: Sequence[Option],
    tapped: Callable[[Option], object],
    pager: Pager,
    ringed: Option | None,
) -> Element:
    """One button a limb, which keeps its place once used. It stands for the option that suits the target best."""
    aimed = screen.selected, screen.target_figure()
    limbs: dict[tuple[str | None, str | None], list[Option]] = {}
    for option in options:
        limbs.setdefault((Facts.of(option).body, Facts.of(option).limb), []).append(option)
    best = [
        max(each, key=lambda option: (*(Facts.of(option).target == one for one in aimed), option.barred is None))
        for each in limbs.values()
    ]
    halves = len({body for body, _ in limbs}) > 1
    buttons = [_button(screen, option, partial(tapped, option), halves, option is ringed) for option in best]
    if screen.kiosk.upright and LIMBS_A_ROW < len(buttons) <= 2 * LIMBS_A_ROW:
        return Grid(buttons, (300, 120), columns=-(-len(buttons) // 2)).fixed(230)
    shown = buttons or [Label("No limbs to attack with", colour=theme.SOFT_INK)]
    return Toolbar(shown, pager, (128, 300)).fixed(116)


def _button(
    screen: ClaydoniaContext, option: Option, tapped: Callable[[], object], halves: bool, ringed: bool
) -> Element:
    facts, body = Facts.of(option), screen.creature(Facts.of(option).body)
    lines = f"{facts.dice}, need {facts.need}+", f"{facts.chance:.0%}, avg {facts.mean:.1f}"
    if screen.view.plain_words:
        lines = f"Hurts {dice_words(str(facts.dice))}", f"Hits on {facts.need}+"
    note = "\n".join((body.name, lines[1]) if halves and body is not None else lines)
    colour = theme.GREY if option.barred else theme.BLUE if facts.kind == "counter" else theme.ORANGE
    key, face = f"limb/{facts.body}/{facts.limb}", LimbFace(facts.short, facts.shape, note)
    return Button(facts.short, tapped, note=note, key=key, colour=colour, face=face, ringed=ringed, margin=12)
