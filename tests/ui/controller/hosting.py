"""A save folder, and matches played in it through the roster, as the controller opens them."""

import zipfile
from pathlib import Path

from hardware.storage.saves import Saves
from rules.ruleset import Setup
from rules.street_fighter.saved import read
from ui.controller.games import GAMES
from ui.controller.roster import Roster

FIXTURES = Path(__file__).parents[2] / "fixtures"


def unpack(fixture, home):
    with zipfile.ZipFile(FIXTURES / fixture) as archive:
        archive.extractall(home if any("/" in name for name in archive.namelist()) else home / "matches")


class Host:
    def __init__(self, home):
        self.home, self.saves = home, Saves(home)
        self.roster = Roster(home, self.saves)

    def restart(self):
        self.close()
        self.__init__(self.home)

    def close(self):
        self.saves.close()

    def begin(self, game, name, *answers, setup=None):
        setup = setup or Setup(f"{self.home.name}-{name}")
        return say(self.roster.begin(GAMES[game], self.saves.open(name), setup, name), *answers)

    def resume(self, name):
        store = self.saves.open(name)
        return self.roster.resume(GAMES[store.summary()["game"]], store)

    def blurbs(self, game):
        return {entry.name: entry.blurb for entry in self.roster.entries(game)}

    def sheet(self, name):
        (entry,) = [entry for entry in self.roster.entries("street-fighter") if entry.name == name]
        return read(entry)

    def fight(self, name, *fighters):
        """At the roster of a fight between saved fighters, or else ready-made ones."""
        referee = self.begin("street-fighter", name)
        for fighter in fighters:
            pick(say(referee, "add"), fighter)
        return referee

    def creatures(self, name, **powers):
        """A Claydonia match under way. A creature with no power is a returning champion."""
        referee = self.begin("claydonia", name)
        for creature, power in powers.items():
            if power is None:
                pick(referee, f"Bring back {creature}")
            else:
                say(referee, "add", "name", creature, "done", power)
            play_on(referee, "roster")
        say(referee, "start")
        if referee.question.prompt.purpose == "first":
            say(referee, referee.question.prompt.offered[0].id)
        return referee


def say(referee, *answers):
    for answer in answers:
        referee.answer(answer)
    return referee


def pick(referee, words):
    return say(referee, next(option.id for option in referee.question.prompt.offered if words in option.label))


def play_on(referee, until=None):
    """Take the first option each time."""
    while referee.question is not None and (prompt := referee.question.prompt).purpose != until:
        referee.answer(prompt.offered[0].id if prompt.kind == "choice" else True)
    return referee


def beat(referee, loser):
    seat = next(seat.id for seat in referee.view().seats if seat.name == loser)
    referee.fix(next(fix.id for fix in referee.fixes() if fix.seat == seat and fix.id.startswith("hurt")), 99)
    return play_on(referee)
