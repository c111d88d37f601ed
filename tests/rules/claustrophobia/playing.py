"""Plays Claustrophobia! through the prompts that a person answers, and fails if a different question is asked."""

from dataclasses import dataclass

from rules.claustrophobia.ruleset import Claustrophobia
from rules.claustrophobia.state import SPHERES
from rules.journal import MemoryStore
from rules.referee import Referee
from rules.ruleset import Setup


@dataclass(frozen=True)
class Sheet:
    name: str
    spheres: tuple
    kind: str = "gnome"
    modifier: int = 0


PIP, MOSS, BIRD = Sheet("Pip", (8, 7, 5)), Sheet("Moss", (6, 6, 8)), Sheet("Bird", (2, 0, 1), "creature")


def party(*sheets, rules=""):
    """Outside combat, with these characters."""
    table = Playing(Setup(house_rules=rules))
    for sheet in sheets:
        table.add(sheet)
    return table


def combat(*sheets, rules=""):
    """At the first round's combat spheres."""
    table = party(*sheets, rules=rules)
    table.answer("party", "start")
    return table


def fight(*sheets, rules="", **aims):
    """At the first character's attack, with the others to follow in the order given."""
    table = combat(*sheets, rules=rules)
    table.open_round(**aims)
    return table


class Playing:
    def __init__(self, setup=None, seed="test"):
        self.store = MemoryStore()
        self.referee = Referee.begin(Claustrophobia(), self.store, setup or Setup(), seed)

    @property
    def prompt(self):
        question = self.referee.question
        return None if question is None else question.prompt

    @property
    def asked(self):
        """The open question's purpose, and who must answer it."""
        return self.prompt.purpose, self.prompt.actor and self.view.name_of(self.prompt.actor)

    @property
    def offered(self):
        return [option.id for option in self.prompt.offered]

    @property
    def view(self):
        return self.referee.view()

    @property
    def order(self):
        return [seat.name for seat in sorted((s for s in self.view.seats if s.place), key=lambda seat: seat.place)]

    def seat(self, name):
        return next(seat for seat in self.view.seats if seat.name == name)

    def id(self, name):
        return self.seat(name).id

    def dice(self, name):
        return tuple(self.seat(name).dice[sphere] for sphere in SPHERES)

    def events(self, kind):
        return [event for entry in self.referee.log() for event in entry.events if event.kind == kind]

    def narrator(self):
        last = [e for entry in self.referee.log() for e in entry.events if e.kind in ("hit", "held")][-1]
        return self.view.name_of(last.facts["narrator"])

    def answer(self, purpose, value, who=None, **manner):
        assert self.prompt.purpose == purpose, self.prompt.text
        assert who is None or self.prompt.actor == self.id(who), self.prompt.text
        self.referee.answer(value, **manner)

    def roll(self, purpose, who, *faces):
        self.answer(purpose, list(faces), who)

    def fix(self, what, name=None, *rest, value=None):
        self.referee.fix("/".join([what, *([self.id(name)] if name else []), *rest]), value)

    def add(self, sheet):
        self.answer("party", f"add/{sheet.kind}")
        self.answer("sheet", "name")
        self.answer("name", sheet.name)
        for sphere, dice in sorted(zip(SPHERES, sheet.spheres, strict=True), key=lambda entry: -entry[1]):
            self.answer("sheet", f"set/{sphere}")
            self.answer("sphere", dice)
        self.answer("sheet", "set/modifier")
        self.answer("modifier", sheet.modifier)
        self.answer("sheet", "done")

    def aims(self, **aims):
        for name, sphere in aims.items():
            if self.seat(name).aim != sphere:
                self.answer("aims", f"aim/{self.id(name)}/{sphere}")
        self.answer("aims", "ready")

    def cards(self, **cards):
        """Those not named pick their fullest sphere."""
        while self.prompt.purpose == "card":
            seat = self.seat(self.asked[1])
            self.answer("card", cards.get(seat.name) or max(seat.dice, key=seat.dice.get))

    def advantage(self, who, *faces):
        if self.prompt.purpose == "bid":
            everything = len(faces) == self.prompt.on_throw.dice.count
            self.answer("bid", "all" if everything else "fewer", who)
            if not everything:
                self.answer("advantage_dice", len(faces), who)
        self.roll("advantage", who, *faces)

    def open_round(self, **aims):
        """Settle the advantage in the order of the seats."""
        self.aims(**aims)
        self.cards()
        for face, seat in zip(range(6, 0, -1), (seat for seat in self.view.seats if not seat.out), strict=False):
            self.advantage(seat.name, face)

    def declare(self, attacker, target, attack_dice, defence_dice):
        self.answer("turn", f"attack/{self.id(target)}", attacker)
        if self.prompt.purpose == "attack_dice":
            self.answer("attack_dice", attack_dice, attacker)
        if self.prompt.purpose == "defence_dice":
            self.answer("defence_dice", defence_dice, target)

    def attack(self, attacker, target, attack, defence):
        self.declare(attacker, target, len(attack), len(defence))
        self.roll("attack", attacker, *attack)
        self.roll("defence", target, *defence)

    def place(self, who, *faces):
        """One die at a time, as the rule has it."""
        for face in faces:
            self.answer("place", [face], who, handful=True)
        assert self.prompt is None or self.asked != ("place", who), "there are wounds left to place"
