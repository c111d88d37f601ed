"""Bots that play to win, and what they assume of the clay."""

from collections.abc import Sequence
from typing import Any

from rules.bots import Chance, any_answer
from rules.claydonia.catalogue import all_powers
from rules.claydonia.claims import between_attacks
from rules.claydonia.game import Game
from rules.claydonia.state import Body, Match
from rules.claydonia.volleys import all_volleys
from rules.prompts import Choice, Distance, Number, Option, Prompt
from rules.table import Table

# Every bot has the standard body and these, so that every power fits it.
EXTRAS = ("wings/more", "add_missile/marble", "add_missile/marble")

ON_TARGET = 0.5
STRAY = 0.1
OFF_THE_TABLE = 0.1
STICKS = 0.05
BOUNCES_AWAY = 0.5
SAVES_ATTACKS = 0.1
HEAVY_LOOKS = (6, 12, 20)
LIGHT_LOOKS = (1, 3, 6)
_HEAVY = ("bite", "slam", "toss")

# How often a bot takes a use that is open to it, by the use's `how`. Any other is always taken.
_CHANCE_OF_USE = {
    "alone": 0.02,
    "announce": 0.2,
    "fly": 0.0,
    "form": 0.0,
    "go": 0.1,
    "make": 0.03,
    "run": 0.3,
    "shift": 0.05,
    "split": 0.3,
}

ASSUMPTIONS = (
    "Every bot has four legs, four Small limbs, a wing and two marbles, and a power from the random table.",
    "There is no map. Any target can be reached, so Speed, Flight, Teleport and Change Places are worth less than at "
    "a real table.",
    f"A throw strikes its target {ON_TARGET:.0%} of the time and another creature {STRAY:.0%}.",
    f"A creature sent flying leaves the table {OFF_THE_TABLE:.0%} of the time. A tossed one sticks {STICKS:.0%} of the "
    f"time, and a dropped one bounces out of reach {BOUNCES_AWAY:.0%}.",
    f"Appearance damage is one of {', '.join(map(str, HEAVY_LOOKS))} for Bite, Slam and Toss, none for a split, and "
    f"one of {', '.join(map(str, LIGHT_LOOKS))} otherwise. A bowl rolls up to 4 handspans, and a run or flight is any "
    "legal length.",
    "A bot keeps to one random target a turn and uses attacking powers whenever it can. After each attack it saves "
    f"the rest {SAVES_ATTACKS:.0%} of the time, and it counterattacks with all it has saved.",
    "Once the walls drop, a bot escapes if it has the most kills. A draw is called as soon as one is offered.",
)


class Bots:
    """All the players of one match. Each acts on its own secrets and on what the table knows."""

    def __init__(self, state: Match, players: int, chance: Chance) -> None:
        self._game = Game(Table(""), state, all_powers())
        self._state = state
        self._players = players
        self._chance = chance
        self._to_build: list[str] = []
        self._claim: str | None = None
        self._turn: tuple[int, str | None] = (0, None)
        self._target: str | None = None
        self._resting = False
        self._backed_out = False  # of a power that had nobody to be used on, in this turn

    def answer(self, prompt: Prompt[Any]) -> object:
        if isinstance(prompt, Choice):
            return self._choose(prompt)
        if isinstance(prompt, Distance) and prompt.unit == "fingers":
            away = prompt.purpose == "gap" and (prompt.assumed is not None or self._happens(BOUNCES_AWAY))
            return 2 if away else 0
        if isinstance(prompt, Number) and prompt.suggested is not None:
            return prompt.suggested
        return any_answer(prompt, self._chance)

    def _happens(self, probability: float) -> bool:
        return self._chance.random() < probability

    def _one_of(self, items: Sequence[Any]) -> Any:
        return items[self._chance.randint(0, len(items) - 1)]

    def _choose(self, prompt: Choice) -> str:
        offered = prompt.offered
        match prompt.purpose:
            case "turn":
                return self._play(prompt, offered)
            case "power":
                claim, self._claim = self._claim, None
                return next((option.id for option in offered if option.id == claim), "back")
            case "impact":
                return self._meet_missile(prompt)
            case "struck":
                return self._struck(offered)
            case "looks":
                return self._looks(prompt)
            case "roster" | "build":
                return self._set_up(prompt)
            case "target":
                self._backed_out |= offered[0].id == "back"
                return next((option for option in offered if option.facts.get("target") == self._target), offered[0]).id
            case "first" | "swap" | "rip":
                return str(self._one_of(offered).id)
        return offered[0].id

    def _set_up(self, prompt: Choice) -> str:
        if prompt.purpose == "roster":
            self._to_build = list(EXTRAS) if len(self._state.players) < self._players else []
            return "add" if self._to_build else "start"
        wanted = self._to_build.pop() if self._to_build else "done"
        return wanted if any(option.id == wanted for option in prompt.offered) else "done"

    def _meet_missile(self, prompt: Choice) -> str:
        victim = self._state.bodies[prompt.facts["target"]]
        if victim.turn.confused or all(power.id != "missile_mastery" for power in self._game.powers_of(victim)):
            return "roll"
        self._claim = f"use/{victim.id}/missile_mastery/{self._one_of(('absorb', 'catch'))}"
        return f"power/{victim.owner}"

    def _struck(self, offered: Sequence[Option]) -> str:
        struck = [option for option in offered if "target" in option.facts]
        luck = self._chance.random()
        if not struck or luck >= ON_TARGET + STRAY:
            return "missed"
        volley = self._state.volley
        answering = volley is not None and all(option.facts["target"] != volley.target for option in struck)
        aim = volley.counter_at if volley is not None and answering else self._target
        aimed = next((option for option in struck if option.facts["target"] == aim), struck[0])
        others = [option for option in struck if option is not aimed]
        return aimed.id if luck < ON_TARGET else self._one_of(others).id if others else "missed"

    def _looks(self, prompt: Choice) -> str:
        ids, power = [option.id for option in prompt.options], prompt.facts["power"]
        if "off" in ids and self._happens(OFF_THE_TABLE):
            return "off"
        if "stuck" in ids and self._happens(STICKS):
            return "stuck"
        return f"looks/{0 if power == 'divide_self' else self._one_of(HEAVY_LOOKS if power in _HEAVY else LIGHT_LOOKS)}"

    def _play(self, prompt: Choice, offered: Sequence[Option]) -> str:
        by_kind: dict[str, list[Option]] = {}
        for option in offered:
            by_kind.setdefault(option.facts["kind"], []).append(option)
        if "truce" in by_kind:
            return "truce"
        if "escape" in by_kind and self._leads():
            return by_kind.get("counter", by_kind["escape"])[0].id
        self._aim()
        in_a_run = "stop" in (option.id for option in by_kind.get("decline", ()))
        if not (in_a_run or self._backed_out) and (use := self._power(by_kind)) is not None:
            return use
        if "attack" in by_kind and (in_a_run or not self._resting):
            self._resting = self._happens(SAVES_ATTACKS)
            attacks = by_kind["attack"]
            return next((option for option in attacks if option.facts["target"] == self._target), attacks[0]).id
        return next(by_kind[kind][0].id for kind in ("counter", "decline", "missile", "end") if kind in by_kind)

    def _leads(self) -> bool:
        kills = {player.id: player.kills for player in self._state.players.values()}
        return kills.pop(self._state.active or "") > max(kills.values())

    def _aim(self) -> None:
        state = self._state
        targets = [body.id for body in state.standing() if body.owner != state.active]
        if self._turn != (state.round, state.active):
            self._turn, self._target, self._resting = (state.round, state.active), None, False
            self._backed_out = False
        if self._target not in targets and targets:
            self._target = self._one_of(targets)

    def _power(self, by_kind: dict[str, list[Option]]) -> str | None:
        """The option that leads to a power some bot wants to use now."""
        state = self._state
        for option in by_kind.get("use", ()):
            if option.id.startswith("fallen/") and self._happens(0.1):
                return option.id
        attacking = "attack" in by_kind and not self._resting
        for body in state.standing():
            if body.owner == state.active or any(volley.target == body.id for volley in all_volleys(state)):
                claim = self._wanted(body, attacking)
                if claim is not None:
                    if any(option.id == claim for option in by_kind.get("use", ())):
                        return claim
                    self._claim = claim
                    return f"power/{body.owner}"
        return None

    def _wanted(self, body: Body, attacking: bool) -> str | None:
        """A defender waits for the end of the volley, and so does an attacker that means to get away."""
        for power in self._game.powers_of(body):
            for use in between_attacks(self._game, power, body):
                early = attacking and use.how in ("counter", "away")
                sensible = not (use.barred or early or self._unwise(body, power.id, use.how))
                if sensible and self._happens(_CHANCE_OF_USE.get(use.how, 1)):
                    return f"use/{body.id}/{power.id}/{use.how}"
        return None

    def _unwise(self, body: Body, power: str, how: str) -> bool:
        state = self._state
        if "trade_bodies" in (power, how):
            return self._target is None or state.bodies[self._target].dents >= body.dents
        if "use_self_as_missile" in (power, how) or how == "make":
            return body.hit_points <= 12
        targets = [other for other in self._game.opponents(body) if not other.stuck]
        if how == "attack" and power == "drop":
            targets = [other for other in targets if f"drop/{other.id}" not in body.turn.locks]
        if how == "swoop":
            targets = [other for other in targets if other.id not in body.turn.spared]
        immune = any(known.immune for known in self._game.known_powers(state.bodies[self._target or body.id]))
        futile = immune and how == "attack" and power not in ("charge", "blobs_of_death")
        return (how == "eat" and body.dents <= 0) or (how in ("attack", "swoop") and (futile or not targets))
