"""The verbs that change a match, each telling the table what it did."""

from collections.abc import Awaitable, Callable
from typing import Any

from rules.street_fighter.hexes import Hex
from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.state import BAR, BOXES, Fighter, Match, Task
from rules.table import Table

Step = Callable[["Fight", Task], Awaitable[list[Task]]]
"""Does a task, and returns those that take its place. It asks before it changes anything, since it may be run again."""


class Fight:
    """A match and the table it is played at. `fight[id]` is a fighter."""

    def __init__(self, table: Table, state: Match) -> None:
        self.table = table
        self.state = state
        self.ask = table.ask

    def __getitem__(self, fighter: str) -> Fighter:
        return self.state.fighters[fighter]

    def tell(self, kind: str, about: Fighter, text: str, **facts: Any) -> None:
        """`text` follows the fighter's name."""
        gap = "" if text[0] in ":'" else " "
        self.table.announce(kind, f"{about.label}{gap}{text}", seat=about.id, **facts)

    def where(self, place: Hex) -> str:
        return f"hex {self.state.ground.names[place]}"

    def shift(self, fighter: Fighter, place: Hex, verb: str) -> None:
        if place != fighter.place:
            fighter.place, fighter.on_ropes = place, False
            self.tell("move", fighter, f"{verb} to {self.where(place)}.")

    def displace(self, fighter: Fighter, place: Hex, verb: str) -> None:
        """Being pushed or thrown to another hex breaks any hold."""
        if place != fighter.place:
            self.shift(fighter, place, verb)
            self.release(self.state.holder_of(fighter) or fighter)

    def pay(self, fighter: Fighter, maneuver: Maneuver) -> bool:
        """Once a turn, and False if it cannot be done. Ordinary Chi goes first, unless the player chose the bar."""
        turn = fighter.turn
        if turn.paid or not maneuver.price:
            return True
        if fighter.chi + fighter.bar < maneuver.chi or fighter.willpower < maneuver.willpower:
            self.tell("wasted", fighter, f"can no longer pay for {maneuver.name}.")
            return False
        from_bar = min(fighter.bar, maneuver.chi if turn.uses_bar else max(0, maneuver.chi - fighter.chi))
        fighter.bar -= from_bar
        fighter.chi -= maneuver.chi - from_bar
        fighter.willpower -= maneuver.willpower
        turn.paid, turn.from_bar = True, from_bar
        self.tell("cost", fighter, f"pays {maneuver.price}{f' ({from_bar} from the bar)' if from_bar else ''}.")
        return True

    def refund(self, fighter: Fighter, maneuver: Maneuver) -> None:
        turn, sheet = fighter.turn, fighter.sheet
        if turn.paid:
            fighter.bar = min(BAR, fighter.bar + turn.from_bar)
            fighter.chi = min(sheet["chi"], fighter.chi + maneuver.chi - turn.from_bar)
            fighter.willpower = min(sheet["willpower"], fighter.willpower + maneuver.willpower)
            turn.paid, turn.from_bar = False, 0

    def hurt(self, victim: Fighter, amount: int, by: Fighter | None = None, *, for_real: bool = True) -> None:
        """Damage that is not `for_real` goes to a wrestler's boxes first."""
        boxed = 0 if for_real else min(amount, BOXES - victim.boxes)
        victim.boxes += boxed
        victim.health = max(0, victim.health - (amount - boxed))
        victim.taken += amount
        if by is not None:
            by.best_hit = max(by.best_hit, amount)
        blow = f"{victim.label} takes {amount}" if by is None else f"{by.label} hits {victim.label} for {amount}"
        left = f"{victim.boxes} of {BOXES} boxes marked, " * bool(boxed) + f"Health {victim.health}"
        self.table.announce("damage", f"{blow}: {left}.", seat=victim.id, by_seat=by and by.id, amount=amount)
        if victim.health == 0:
            self.tell("knockout", victim, "is knocked out!", by_seat=by and by.id)
            self.take_out(victim)

    def heal(self, fighter: Fighter, amount: int) -> None:
        gained = min(amount, fighter.sheet.trait("health") - fighter.health)
        fighter.health += gained
        fighter.taken = max(0, fighter.taken - gained)
        self.tell("heal", fighter, f"heals {gained}: Health {fighter.health}.", amount=gained)

    def take_out(self, fighter: Fighter) -> None:
        self.disable(fighter)
        if (holder := self.state.holder_of(fighter)) is not None:
            holder.hold = None

    def disable(self, fighter: Fighter) -> None:
        """Leave a fighter with no action, no defence and no grip for the rest of the turn."""
        fighter.turn.done, fighter.turn.dodging = True, False
        self.release(fighter)

    def dizzy(self, fighter: Fighter) -> None:
        """Until initiative is settled, the turn that has just opened is the one lost."""
        under_way = bool(self.state.order)
        fighter.dizzy_until = self.state.turn + under_way
        self.tell("dizzy", fighter, f"is dizzy, and loses {'the next' if under_way else 'this'} turn!")
        self.disable(fighter)

    def knock_down(self, fighter: Fighter) -> None:
        """It costs the action if there is one left to lose, and otherwise some of next turn's Speed."""
        turn = fighter.turn
        if turn.down:
            return
        turn.down = True
        turn.slowed = turn.done or turn.guarding or self.state.is_helpless(fighter)
        turn.done = True
        penalty = fighter.sheet.rising[0]
        cost = f"{penalty} Speed next turn" if penalty else "and springs straight up"
        self.tell("knockdown", fighter, f"is knocked down, {cost if turn.slowed else 'and loses this action'}.")

    def release(self, holder: Fighter) -> None:
        if holder.hold is not None:
            self.tell("free", self[holder.hold.victim], f"is free of {holder.label}'s hold.")
            holder.hold = None

    def credit(self, fighter: Fighter, row: str) -> None:
        """Notice a row of the renown table, to be proposed after the fight."""
        if row not in fighter.awards:
            fighter.awards.append(row)
