"""A tiny game that uses every part of the referee: Ann and Bob take turns to walk, peek and hit."""

from dataclasses import dataclass, field

from rules.dice import Dice
from rules.journal import MemoryStore
from rules.prompts import Choice, Distance, Gap, JustRoll, Number, Option, Refused, Roll, Travel
from rules.referee import Referee
from rules.roster import RosterEntry
from rules.ruleset import Fix, Ruleset, Setup
from rules.views import Figure, Seat, View


@dataclass
class State:
    health: dict[str, int] = field(default_factory=lambda: {"ann": 20, "bob": 20})
    active: str = "ann"
    walked: float = 0.0
    luck: int = 0


class Toy(Ruleset[State]):
    name = "toy"
    title = "Toy"
    state_type = State
    damage_key = "damage"

    def start(self, setup):
        return State()

    def is_over(self, state):
        return min(state.health.values()) <= 0

    def view(self, state, viewer):
        seats = tuple(Seat(id=name, number=n, name=name.title()) for n, name in enumerate(state.health, 1))
        return View(
            phase="over" if self.is_over(state) else "play",
            headline="Toy",
            seats=seats,
            figures=tuple(Figure(id=seat.id, name=seat.name, seat=seat.id) for seat in seats),
            active=state.active,
            secrets=() if viewer is None else (f"Health {state.health[viewer]}", f"Luck {state.luck}"),
        )

    def fixes(self, state):
        health = (Fix(f"health/{name}", f"Set {name}'s health", name, "number") for name in state.health)
        return (*health, Fix("cancel", "Cancel the action"), Fix("never", "An impossible fix"))

    def fix(self, table, state, fix, value):
        if fix.id == "never":
            raise Refused("Not that one.")
        if fix.seat is not None:
            state.health[fix.seat] = value
        table.announce("fix", f"{fix.label}.")
        return fix.id == "cancel"

    def roster_entries(self, state):
        return (RosterEntry("winner", max(state.health, key=state.health.get), "Won", {}),) * self.is_over(state)

    async def act(self, table, state):
        me = state.active
        other = "bob" if me == "ann" else "ann"
        options = [Option(name, name.title()) for name in ("hit", "walk", "leap", "wish", "luck", "crash", "end")]
        options.append(Option("rest", "Rest", barred=None if state.health[me] < 20 else "Nobody rests unhurt."))
        menu = Choice(f"turn/{me}", "Go", tuple(options), on_throw=JustRoll("hit", Dice(2)), on_move={me: "walk"})
        match await table.ask(menu):
            case "hit":
                await self._hit(table, state, me, other)
            case "walk":
                spans = await table.ask(Distance("walk", "How far?", "handspans", 2 - state.walked, measure=Travel(me)))
                state.walked += spans
                table.announce("walk", f"{me} walks {spans:g}.")
            case "leap":
                table.announce("leap", f"{me} leaps.", displaced=[me])
            case "wish":
                wish = await table.ask(Number("wish", "Wish for?", private_to=me, label="the wish"))
                die = await table.ask(Roll("wish_die", "Roll for it", Dice(1), private_to=me))
                table.whisper(me, "wish", f"You wished for {wish} with a {die.total}.")
            case "luck":
                state.luck = (await table.ask(Roll("luck", "Luck", Dice(8), sealed=True))).total
            case "crash":
                state.health[me] = 1
                raise ZeroDivisionError
            case "end":
                state.active, state.walked = other, 0.0

    async def _hit(self, table, state, me, other):
        await table.ask(Distance("reach", "Gap?", "fingers", 1, measure=Gap(me, other), assumed=0))
        if (await table.ask(Roll("to_hit", "Roll 2 dice", Dice(2), label="the roll to hit"))).total < 7:
            table.announce("miss", f"{me} misses.")
            return
        damage = await table.ask(Roll(self.damage_key, "Roll 3 dice", Dice(3), label="the damage"))
        state.health[other] -= damage.total
        table.announce("hit", f"{me} hits for {damage.total}.")


def toy_match(store=None, seed="seed"):
    return Referee.begin(Toy(), MemoryStore() if store is None else store, Setup(), seed)


def play(referee, *answers):
    for answer in answers:
        referee.answer(answer)
    return referee


def health(referee, player):
    return int(referee.view(player).secrets[0].split()[1])
