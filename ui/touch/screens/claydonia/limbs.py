"""How a limb is shown."""

from rules.dice import Dice
from rules.plurals import counted
from ui.touch.widgets.basics import Art, Label, Picture
from ui.touch.widgets.layout import Box, Column, Element, Row

_SHAPE_ART = {
    "Claw": "claw",
    "Horn": "horn",
    "Tail": "tail",
    "Jaws": "bite",
    "Head": "head",
    "Tentacle": "tentacle",
    "Kick": "leg",
    "Leg": "leg",
    "Wing": "wing",
}


def limb_art(label: str) -> Art:
    """By the shape that its name gives."""
    return next((art for shape, art in _SHAPE_ART.items() if shape in label), "fist")


def dice_words(dice: str) -> str:
    """`2d6` as a child would say it."""
    rolled = Dice.parse(dice)
    return "½ die" if rolled == Dice(1, halved=True) else f"{counted(rolled.count, 'die')}{', halved' * rolled.halved}"


class LimbFace(Element):
    """A narrow one does without its picture, and a very narrow one with fewer words."""

    def __init__(self, name: str, odds: str) -> None:
        super().__init__()
        self._name, self._odds = name, odds

    def arrange(self, box: Box) -> None:
        wide = box.width > 165 * box.unit
        art = Picture(limb_art(self._name)).fixed(52) if wide else None
        odds = self._odds if box.width > 125 * box.unit else self._odds.replace("need ", "").replace(", avg", " ·")
        name = Label(self._name, 34, lines=2 if box.height > 110 * box.unit else 1)
        self.put(Column(name, Row(art, Label(odds, 22), gap=2).fixed(54), gap=0), box)
