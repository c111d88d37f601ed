"""Plays Street Fighter through the prompts that a person answers, and fails if a different question is asked."""

from copy import deepcopy

from rules.journal import MemoryStore
from rules.plain import to_plain
from rules.referee import Referee
from rules.roster import RosterEntry
from rules.ruleset import Setup
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.ruleset import StreetFighter
from rules.street_fighter.saved import read_roster
from rules.street_fighter.sheet import Sheet

COLUMNS = "strength dexterity stamina wits perception charisma punch kick block grab athletics focus chi willpower"
SHEETS = {"A": "4 4 3 3 3 3 3 2 2 2 2 3 5 5", "B": "3 3 4 3 2 4 2 3 4 3 3 4 5 4"}

FIREBALL = Maneuver("Fireball", "focus", damage=2, move=None, chi=1, reach=4)
DRIVING_KICK = Maneuver("Driving Kick", "kick", damage=1, tests=2, flags=("drive",))
THROW = Maneuver("Throw", "grab", 0, 2, 1, fixed_move=True, reach=0, throw=2, flags=("throw", "ignores_block"))
SWEEP = Maneuver("Sweep", "kick", damage=1, flags=("knockdown",))
HOLD = Maneuver("Hug", "grab", 0, 2, 1, fixed_move=True, reach=0, flags=("hold", "ignores_block"))


def fighter(name, *specials, like=None, features=(), **ratings):
    """A and B are the two fighters of the worked cases; anybody else is `like` one of them."""
    sheet = Sheet(f"sheet-{name}", name, specials=list(specials), features=list(features))
    for rating, value in (dict(zip(COLUMNS.split(), SHEETS[like or name].split(), strict=True)) | ratings).items():
        sheet[rating] = int(value)
    return sheet


def roster_entry(sheet):
    return RosterEntry(sheet.id, sheet.name, "", {"version": 1, "sheet": to_plain(sheet)})


def seated(*sheets, rules=""):
    """At the roster, with these fighters in their seats."""
    table = Playing(Setup(house_rules=rules, roster=tuple(map(roster_entry, sheets))))
    for sheet in sheets:
        table.choose("add", f"saved/{sheet.id}")
    return table


def duel(a=None, b=None, *, rules="", on=(5, 6)):
    """At the first initiative roll, with A and B side by side unless they stand `on` other hexes."""
    table = seated(a or fighter("A"), b or fighter("B"), rules=rules)
    table.choose("start")
    for seat, place in zip(table.view.seats, on or (), strict=False):
        table.fix("place", seat.name, place)
    return table


def brawl(*sheets, on, teams=(), rules=""):
    table = seated(*sheets, rules=rules)
    for seat, team in zip(table.view.seats, teams, strict=False):
        table.choose("sheet", seat.id, "more", "team", team, "done")
    table.choose("start")
    for seat, place in zip(table.view.seats, on, strict=True):
        table.fix("place", seat.name, place)
    return table


class Playing:
    def __init__(self, setup=None):
        self.store, self.setup = MemoryStore(), setup or Setup()
        self.referee = Referee.begin(StreetFighter(), self.store, self.setup, "test")
        self.events = []

    def fork(self):
        """A copy to play an "instead" on."""
        other = object.__new__(Playing)
        other.store, other.events, other.setup = deepcopy(self.store), list(self.events), self.setup
        other.referee = Referee(StreetFighter(), other.store, self.setup.roster)
        return other

    @property
    def prompt(self):
        question = self.referee.question
        return None if question is None else question.prompt

    @property
    def view(self):
        return self.referee.view()

    def __getitem__(self, name):
        return next(seat for seat in self.view.seats if seat.name == name)

    def hex(self, name):
        return self[name].place[0]

    def health(self):
        return tuple(seat.health for seat in self.view.seats)

    def said(self):
        return " ".join(event.text for event in self.events)

    def offered(self):
        return [option.id for option in self.prompt.offered]

    def asks(self):
        """The open question's purpose and who it is put to. A roll is named alike with or without its menu."""
        purpose = self.prompt.facts.get("roll", self.prompt.purpose)
        return purpose, self.prompt.actor and self.view.name_of(self.prompt.actor)

    def expect(self, purpose, name):
        assert self.asks() == (purpose, name), f"asked {self.prompt.key}: {self.prompt.text}"

    def choose(self, *answers, **how):
        for answer in answers:
            self.events += self.referee.answer(answer, **how)

    def pick(self, purpose, name, answer, **how):
        self.expect(purpose, name)
        self.choose(answer, **how)

    def dice(self):
        return self.prompt.on_throw.dice.count if self.prompt.purpose == "ready" else self.prompt.dice.count

    def roll(self, purpose, name, faces):
        """`faces` are written as in the worked cases, and must be just as many as are asked for."""
        self.expect(purpose, name)
        if self.prompt.purpose == "ready":
            self.choose("roll")
        self.choose([int(face) for face in faces.split()])

    def score(self, purpose, name, successes):
        """Roll whatever is asked for, with this many successes and no 1s."""
        self.expect(purpose, name)
        self.roll(purpose, name, " ".join(["8"] * successes + ["3"] * (self.dice() - successes)))

    def fix(self, ruling, name=None, value=None):
        self.events += self.referee.fix(ruling if name is None else f"{ruling}/{self[name].id}", value)

    def lead(self, *names):
        """Roll initiative so that these fighters come in this order, ahead of any other."""
        while self.prompt.purpose == "initiative":
            name = self.asks()[1]
            self.roll("initiative", name, str(10 - 4 * names.index(name)) if name in names else "1")

    def declaration(self, maneuver, target=None):
        aimed = None if target is None else self[target].id
        return next(
            option
            for option in self.prompt.options
            if option.facts.get("short") == maneuver and aimed in (None, option.facts["target"])
        )

    def declare(self, name, maneuver, target=None, **how):
        self.expect("declare", name)
        self.choose(self.declaration(maneuver, target).id, **how)

    def go(self, name, place=None):
        """To a hex, or nowhere."""
        self.expect("move", name)
        stay = next(option.id for option in self.prompt.options if option.label.startswith("Stay"))
        self.choose(stay if place is None else f"to/{place}")

    def open(self, lead, trail, to=None):
        """A turn up to the end of the Lead's move. Each is a name and a maneuver, as in "A Fierce"."""
        (lead, ours), (trail, theirs) = lead.split(maxsplit=1), trail.split(maxsplit=1)
        self.lead(lead)
        self.declare(trail, theirs)
        self.declare(lead, ours)
        if self.asks() == ("move", lead):
            self.go(lead, to)

    def unopposed(self, lead, trail, to=None):
        """The Lead's attack is about to be rolled, against a Trail who Trades and has a Roundhouse to come."""
        self.open(lead, f"{trail} Roundhouse", to)
        self.pick("respond", trail, "trade")
        self.pick("answer", lead.split()[0], "press")

    def skip_turn(self):
        self.fix("end_turn")

    def finish(self):
        """Confirm the awards, and return the saved sheets by name."""
        self.pick("awards", None, "confirm")
        while self.prompt is not None:
            self.pick("honor", self.asks()[1], "skip")
        return self.kept()

    def roster_entries(self):
        return self.referee.roster_entries()

    def kept(self):
        return {sheet.name: sheet for sheet in read_roster(self.roster_entries())[0]}

    def again(self):
        """The rematch, at its roster."""
        return Playing(self.referee.rematch(Setup("again", roster=self.roster_entries())))

    def between_fights(self, name, *answers):
        if self.prompt.purpose == "roster":
            self.choose("sheet", self[name].id)
        self.choose("career", *answers)
