"""Plays Claydonia through the prompts that a person answers, and fails if a different question is asked."""

from dataclasses import dataclass

from rules.claydonia.ruleset import Claydonia
from rules.claydonia.tables import standard_rules
from rules.journal import MemoryStore, Summary
from rules.prompts import Choice, Distance
from rules.referee import Referee
from rules.ruleset import Setup

FISTS = ("small fist",) * 4
CLAWS = ("small claw",) * 4


@dataclass
class Creature:
    """`limbs` are "size shape". `secret_rolls` answer its private dice, and `damage` is dealt before play.

    The standard power is one that does nothing unless it is asked to.
    """

    name: str
    power: str = "scavenger"
    limbs: tuple = FISTS
    legs: int = 4
    wings: int = 0
    missiles: tuple = ()
    damage: int = 0
    secret_rolls: tuple = ()


def twisted(name, *powers, **details):
    """A Twisted Mutant whose d30 rolls give these powers."""
    rolls = {row.power: int(roll) for roll, row in standard_rules().random_powers.items()}
    return Creature(name, "twisted_mutant", secret_rolls=[[rolls[power]] for power in powers], **details)


def anything(name, power, **details):
    """A body that suits every power."""
    return Creature(name, power, ("small horn",) * 4, wings=1, missiles=("pea", "pea"), **details)


def match(*creatures, rules="", secret_dice="d30"):
    """A match at the first creature's turn. A bare name is a standard creature."""
    creatures = [Creature(creature) if isinstance(creature, str) else creature for creature in creatures]
    table = Playing(Setup(house_rules=rules))
    table.choose("secret_dice")
    table.choose(secret_dice)
    for creature in creatures:
        table.add(creature)
    table.start()
    for creature in creatures:
        if creature.damage:
            table.fix("hurt", creature.name, creature.damage)
    return table


class Playing:
    """`taps` counts what the answers would cost on the kiosk, with dice read by the camera."""

    def __init__(self, setup=None, seed="test"):
        self.store = MemoryStore()
        self.referee = Referee.begin(Claydonia(), self.store, setup or Setup(), seed)
        self.events = []
        self.taps = 0

    def reopen(self):
        self.referee = Referee(Claydonia(), self.store)

    @property
    def prompt(self):
        question = self.referee.question
        return None if question is None else question.prompt

    @property
    def view(self):
        return self.referee.view()

    def seat(self, name, viewer=None):
        """By its name, or by the name of one of its creatures."""
        seats = self.referee.view(viewer).seats
        return next(seat for seat in seats if name in (seat.name, *(creature.name for creature in seat.creatures)))

    def creature(self, name, viewer=None):
        return next(creature for creature in self.seat(name, viewer).creatures if creature.name == name)

    def id(self, name):
        return self.creature(name).id

    def health(self, name):
        creature = self.creature(name, self.seat(name).id)
        return creature.hit_points, creature.max_hit_points

    def hit_points(self, *names):
        points = tuple(self.health(name)[0] for name in names)
        return points[0] if len(points) == 1 else points

    def attacks_left(self, name):
        return self.creature(name).attacks_left

    def revealed(self, name):
        return [power.id for power in self.seat(name).powers]

    def powers(self, name):
        """As its own player sees them."""
        return [power.id for power in self.seat(name, self.seat(name).id).powers]

    @property
    def roster_entries(self):
        return Summary.read(self.store.summary()).keepsakes

    def spent_taps(self):
        """Since this was last asked."""
        taps, self.taps = self.taps, 0
        return taps

    def said(self):
        return [event.text for event in self.events if event.private_to is None]

    def options(self, **facts):
        return [option for option in self.prompt.options if facts.items() <= option.facts.items()]

    def offered(self, **facts):
        return [option for option in self.options(**facts) if option.barred is None]

    def answer(self, purpose, value, *, gap=0, taps=1, **how):
        """A question of reach that follows is answered with `gap`, or with None left open."""
        assert self.prompt.purpose == purpose, f"asked {self.prompt.key}: {self.prompt.text}"
        self.events += self.referee.answer(value, **how)
        self.taps += taps
        if gap is not None and isinstance(self.prompt, Distance) and self.prompt.purpose == "reach":
            self.events += self.referee.answer(gap)

    def choose(self, option, **how):
        assert isinstance(self.prompt, Choice), f"asked {self.prompt.key}: {self.prompt.text}"
        self.answer(self.prompt.purpose, option, **how)

    def roll(self, purpose, *faces, **how):
        """Where just rolling picks an option, it does so here too."""
        if isinstance(self.prompt, Choice):
            assert self.prompt.on_throw is not None, f"asked {self.prompt.key}: {self.prompt.text}"
            self.choose(self.prompt.on_throw.option, taps=0)
        self.answer(purpose, list(faces), taps=0, **how)

    def fix(self, ruling, name=None, value=None):
        about = (
            None if name is None else self.id(name) if ruling not in ("next", "now", "retire") else self.seat(name).id
        )
        self.events += self.referee.fix(ruling if about is None else f"{ruling}/{about}", value)

    def add(self, creature):
        self.choose("add")
        self.choose("name")
        self.answer("name", creature.name)
        self.build(creature)
        self.mutate(creature)

    def mutate(self, creature):
        self.answer("pick_power", creature.power)
        self.keep(*creature.secret_rolls)

    def keep(self, *secret_rolls):
        for faces in secret_rolls:
            self.roll(self.prompt.purpose, *faces)
        self.answer("keep_power", self.prompt.offered[0].id)

    def build(self, creature):
        """From the standard draft of four legs and four Small limbs."""
        weapons = [limb for limb in self.view.draft.limbs if limb.size]
        for limb in weapons[len(creature.limbs) :]:
            self.choose(f"limb/{limb.id}")
            self.choose("remove")
        for limb, words in zip(weapons, creature.limbs, strict=False):
            for group, word in zip(("size", "shape"), words.split(), strict=True):
                if word not in limb.label.lower():
                    self.choose(f"limb/{limb.id}")
                    self.choose(f"{group}/{word}")
        changes = ["legs/more" if creature.legs > 4 else "legs/fewer"] * abs(creature.legs - 4)
        changes += ["wings/more"] * creature.wings + [f"add_missile/{size}" for size in creature.missiles]
        for change in [*changes, "done"]:
            self.choose(change)

    def start(self):
        self.choose("start")
        while self.prompt.purpose in ("first", "direction"):
            self.choose(self.prompt.offered[0].id)
        self.taps = 0

    def attack(self, attacker, target, limb=None, kind="attack", **how):
        """With the limb at this place among its attack limbs, or else the first that is offered."""
        facts = {"kind": kind, "body": self.id(attacker), "target": self.id(target)}
        option = self.offered(**facts)[0] if limb is None else self.options(**facts)[limb]
        self.choose(option.id, taps=2 if kind == "attack" else 1, **how)

    def counter(self, defender, target, limb=None, **how):
        self.attack(defender, target, limb, "counter", **how)

    def hit(self, attacker, target, to_hit, *damage, limb=None, kind="attack"):
        """A whole attack; without `damage`, only as far as the roll to hit."""
        self.attack(attacker, target, limb, kind)
        self.roll("to_hit", *to_hit)
        if damage:
            self.roll("damage", *damage)

    def hit_back(self, defender, target, to_hit, *damage, limb=None):
        self.hit(defender, target, to_hit, *damage, limb=limb, kind="counter")

    def can(self, kind, name):
        return bool(self.offered(kind=kind, body=self.id(name)))

    def move(self, name, handspans, **how):
        self.choose(f"move/{self.id(name)}", taps=0)
        self.answer("move", handspans, taps=0, **how)

    def throw(self, name, size, struck):
        self.choose(f"missile/{self.id(name)}/{size}", taps=2)
        self.struck(struck)

    def struck(self, name):
        self.answer("struck", "missed" if name is None else f"struck/{self.id(name)}")

    def use(self, name, power, how=None, target=None, **details):
        """By the power's own button if it has one, and otherwise through the private panel."""
        prefix = f"use/{self.id(name)}/{power}/{how or ''}"
        if not any(option.id.startswith(prefix) for option in self.prompt.options):
            self.choose(f"power/{self.seat(name).id}")
        self.choose(next(option.id for option in self.prompt.options if option.id.startswith(prefix)), **details)
        if target is not None:
            self.target(target)

    def uses(self, name):
        """What the private panel offers: each use, with the reason it is barred or None."""
        self.choose(f"power/{self.seat(name).id}", taps=0)
        uses = {option.id.split("/", 2)[2]: option.barred for option in self.options(kind="use", body=self.id(name))}
        self.choose("back", taps=0)
        return uses

    def target(self, name):
        self.answer("target", f"target/{self.id(name)}")

    def looks(self, name, damage):
        """One tap, as a chip with plus and minus would be."""
        assert self.prompt.key == f"looks/{self.id(name)}", f"asked {self.prompt.key}: {self.prompt.text}"
        self.answer("looks", "other")
        self.answer("appearance", damage, taps=0)

    def share(self, **dice):
        for name, count in dice.items():
            self.answer("share", f"share/{self.id(name)}")
            self.answer("dice", count)
        self.answer("share", "done")

    def critical(self, attacker, target, table_roll, *damage, kind="attack"):
        """Boxcars, the roll on the critical hit table, and the limb's damage."""
        self.hit(attacker, target, (6, 6), kind=kind)
        self.roll("critical", *table_roll)
        self.roll("damage", *damage)

    def confirm_death(self):
        self.answer("confirm_death", True)

    def pass_to(self, name):
        """End turns until the next one of this creature's."""
        self.answer("turn", "end")
        while self.view.active != self.seat(name).id:
            self.answer("turn", "end")

    def play_out(self):
        """Roll fives, judge 3 and otherwise take the first option, until the table's menu is back."""
        while self.prompt.purpose != "turn":
            prompt = self.prompt
            if prompt.kind == "roll":
                self.roll(prompt.purpose, *[5] * prompt.dice.count)
            elif prompt.kind == "distance":
                self.answer(prompt.purpose, 2)
            elif prompt.kind == "act":
                self.confirm_death()
            else:
                self.choose("looks/3" if prompt.purpose == "looks" else prompt.offered[0].id)
