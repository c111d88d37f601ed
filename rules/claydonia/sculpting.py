"""The build menu, where the table agrees what a sculpture can do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules.claydonia.anatomy import attacks_per_turn, limb_labels, missile_cost, missile_counts
from rules.claydonia.game import Game, handspans
from rules.claydonia.state import Body, Form, Limb, Match, Trait
from rules.dice import Dice
from rules.menu import Action, Menu, at_once
from rules.plurals import counted

MOST_OF_A_KIND = 20
MOST_ATTACKS = 12
MOST_MISSILES = 50

SHAPES: dict[str, tuple[Trait, ...]] = {
    "Fist": ("pokes",),
    "Claw": ("sharp", "pokes"),
    "Horn": ("sharp", "pokes", "rams"),
    "Tail": (),
    "Jaws": ("sharp",),
    "Head": ("rams",),
    "Tentacle": ("pokes",),
    "Kick": ("leg",),
}
TRAITS: dict[Trait, str] = {
    "leg": "also walks",
    "wing": "also flies",
    "sharp": "is sharp",
    "pokes": "can poke",
    "rams": "can ram",
}
_PLAIN: dict[Trait, str] = {"leg": "Leg", "wing": "Wing"}


def standard_form(state: Match) -> Form:
    """Four legs and four Small limbs, which between them suit most powers."""
    legs = [Limb(state.new_id("l"), "Leg", None, ("leg",)) for _ in range(4)]
    return Form([Limb(state.new_id("l"), shape, "small", SHAPES[shape]) for shape in list(SHAPES)[:4]] + legs)


def describe(game: Game, form: Form) -> str:
    rules, legs, wings = game.rules, form.count("leg"), form.count("wing")
    parts = [f"{counted(legs, 'leg', zero='no')} ({handspans(rules.handspans_for(legs))})"]
    parts += [counted(wings, "wing")] if wings else []
    parts += [", ".join(limb_labels(rules.attacks, form.weapons).values()) or "no attack limbs"]
    parts += [f"{counted(attacks_per_turn(rules, form), 'attack')} a turn"]
    parts += [f"{rules.missiles[size].name} × {count}" for size, count in missile_counts(rules, form).items()]
    return "; ".join(parts)


class Sculptor:
    """Edits a draft until it is done. Missiles may cost up to `budget` hit points; with None they are not bought.

    `more` adds options of the caller's. Only its owner sees a `private` draft, and a `fixed` one keeps its shape.
    """

    def __init__(
        self,
        game: Game,
        draft: Body,
        budget: int | None,
        *,
        more: Callable[[Menu[Action]], None] | None = None,
        private: bool = False,
        fixed: bool = False,
    ) -> None:
        self._audience = {"actor": draft.owner, "private_to": draft.owner if private else None}
        self._game = game
        self._draft = draft
        self._form = draft.form
        self._budget = budget
        self._more = more
        self._fixed = fixed
        self._done = False

    async def sculpt(self) -> None:
        game, draft = self._game, self._draft
        game.state.draft, game.state.draft_is_secret = draft, self._audience["private_to"] is not None
        while not self._done:
            text = f"Build {draft.name}: {describe(game, self._form)}"
            await (await self._menu().pick(game.table, f"build/{draft.id}", text, **self._audience))()
        game.state.draft, game.state.draft_is_secret = None, False

    def _menu(self) -> Menu[Action]:
        menu: Menu[Action] = Menu()
        menu.add("done", f"{self._draft.name} is ready", at_once(self.finish), short="Done")
        if self._more is not None:
            self._more(menu)
        if self._fixed:
            return menu
        for trait, name in _PLAIN.items():
            self._add_plain(menu, trait, name)
        self._add_weapons(menu)
        self._add_missiles(menu)
        attacks = attacks_per_turn(self._game.rules, self._form)
        if attacks < MOST_ATTACKS:
            menu.add("attacks/more", "One more attack a turn", at_once(self._set_attacks, attacks + 1))
        if attacks > 1:
            menu.add("attacks/fewer", "One attack fewer a turn", at_once(self._set_attacks, attacks - 1))
        return menu

    def _add_plain(self, menu: Menu[Action], trait: Trait, name: str) -> None:
        plain = [limb for limb in self._form.limbs if limb.size is None and trait in limb.traits]
        if len(plain) < MOST_OF_A_KIND:
            menu.add(f"{trait}s/more", f"One more {trait}", at_once(self._grow, name, None, (trait,)))
        if plain:
            menu.add(f"{trait}s/fewer", f"One {trait} fewer", at_once(self._form.limbs.remove, plain[-1]))

    def _add_weapons(self, menu: Menu[Action]) -> None:
        weapons, rules = self._form.weapons, self._game.rules
        shape = list(SHAPES)[len(weapons) % (len(SHAPES) - 1)]
        for size, row in rules.attacks.items() if len(weapons) < MOST_OF_A_KIND else ():
            menu.add(
                f"add_limb/{size}",
                f"Add a {row.name} limb, {row.guide} ({self._terms(row.dice, f', need {row.target}+', row.mark)})",
                at_once(self._grow, shape, size, SHAPES[shape]),
                size=size,
                short=row.name,
                dice=row.damage,
                need=row.target,
                guide=row.guide,
                mark=row.mark,
            )
        for limb, label in zip(weapons, limb_labels(rules.attacks, weapons).values(), strict=True):
            edit = partial(self._edit, limb, label)
            menu.add(f"limb/{limb.id}", f"Change the {label}", edit, limb=limb.id, shape=limb.shape, short=label)

    def _add_missiles(self, menu: Menu[Action]) -> None:
        rules, form = self._game.rules, self._form
        for size, row in rules.missiles.items():
            affordable = self._budget is None or missile_cost(rules, form) + row.cost <= self._budget
            if affordable and form.missiles.count(size) < MOST_MISSILES:
                price = "" if self._budget is None else f", costs {row.cost} of its hit points"
                menu.add(
                    f"add_missile/{size}",
                    f"Add a missile: {row.name} ({self._terms(row.dice, price, row.mark)})",
                    at_once(self._stock, size, 1),
                    size=size,
                    short=row.name,
                    dice=row.damage,
                    cost=row.cost,
                    mark=row.mark,
                )
        for size in missile_counts(rules, form):
            label = f"Take away a missile: {rules.missiles[size].name}"
            menu.add(f"drop_missile/{size}", label, at_once(self._stock, size, -1), size=size)

    def _terms(self, dice: Dice, rest: str, mark: str) -> str:
        """Where a row comes from is of no interest to a child."""
        return f"{self._game.dice_words(dice)}{rest}{'' if self._game.rules.plain_words else f'; {mark}'}"

    async def _edit(self, limb: Limb, label: str) -> None:
        menu: Menu[Limb | None] = Menu()
        menu.add("back", f"Leave the {label} as it is", limb, short="Back")
        for size, row in self._game.rules.attacks.items():
            facts = {"group": "size", "short": row.name, "on": size == limb.size, "dice": row.damage, "mark": row.mark}
            words = f"Make it {row.name} ({self._game.dice_words(row.dice)}, need {row.target}+)"
            menu.add(f"size/{size}", words, replace(limb, size=size), actor=None, barred=None, need=row.target, **facts)
        for shape, traits in SHAPES.items():
            changed, on = replace(limb, name=shape, traits=traits), shape == limb.name
            words = f"Shape: {shape}"
            menu.add(f"shape/{changed.shape}", words, changed, group="shape", shape=changed.shape, short=shape, on=on)
        for trait, words in TRAITS.items():
            on = trait in limb.traits
            changed = replace(limb, traits=tuple(t for t in TRAITS if (t in limb.traits) != (t == trait)))
            switch = f"It {words}: change to {'no' if on else 'yes'}"
            menu.add(f"trait/{trait}", switch, changed, group="trait", short=words.capitalize(), on=on)
        menu.add("remove", f"Remove the {label}", None, short="Remove")
        text = f"{self._draft.name}'s {label}"
        edited = await menu.pick(self._game.table, f"limb/{limb.id}", text, **self._audience)
        place = self._form.limbs.index(limb)
        self._form.limbs[place : place + 1] = [] if edited is None else [edited]

    def finish(self) -> None:
        self._done = True

    def _grow(self, name: str, size: str | None, traits: tuple[Trait, ...]) -> None:
        self._form.limbs.append(Limb(self._game.state.new_id("l"), name, size, traits))

    def _set_attacks(self, attacks: int) -> None:
        self._form.attacks = None
        if attacks != attacks_per_turn(self._game.rules, self._form):
            self._form.attacks = attacks

    def _stock(self, size: str, change: int) -> None:
        if change > 0:
            self._form.missiles.append(size)
        else:
            self._form.missiles.remove(size)
        if self._budget is not None:
            self._form.bought = list(self._form.missiles)
