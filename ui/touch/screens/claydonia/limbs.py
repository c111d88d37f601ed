"""How a limb is shown."""

from rules.dice import Dice
from rules.plurals import counted
from ui.art.icons import limb_icon
from ui.touch.widgets.basics import Label, Picture
from ui.touch.widgets.layout import Box, Column, Element, Row


def dice_words(dice: str) -> str:
    """`2d6` as a child would say it."""
    rolled = Dice.parse(dice)
    return "½ die" if rolled == Dice(1, halved=True) else f"{counted(rolled.count, 'die')}{', halved' * rolled.halved}"


class LimbFace(Element):
    """A narrow one does without its picture, and a very narrow one with fewer words."""

    def __init__(self, name: str, shape: str, odds: str) -> None:
        super().__init__()
        self._name, self._shape, self._odds = name, shape, odds

    def arrange(self, box: Box) -> None:
        wide = box.width > 165 * box.unit
        art = Picture(limb_icon(self._shape)).fixed(52) if wide else None
        odds = self._odds if box.width > 125 * box.unit else self._odds.replace("need ", "").replace(", avg", " ·")
        self.put(Column(Label(self._name, 34, lines=2), Row(art, Label(odds, 22), gap=2).fixed(52), gap=0), box)
