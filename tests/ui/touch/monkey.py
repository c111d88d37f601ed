"""A seeded child who taps anything."""

import random
from collections import Counter

from tests.ui.touch.playing import answer

# Left alone, the ways out of a match would be tapped too often for one to get anywhere.
_RARELY = {
    "menu": 0.15,
    "home": 0.02,
    "wipe": 0.02,
    "undo": 0.15,
    "fix": 0.1,
    "log": 0.1,
    "draw": 0.1,
    "cancel": 0.2,
    "remove": 0.2,
}
_OFTEN = {"done": 12, "start": 12, "back": 2, "key/done": 5, "resume": 10, "game/claydonia": 4, "add": 3}
_WAYS_OUT = ("menu", "ok", "back", "moment", "colours_out", "smashed", "wake", "home")


def monkey(ui, seed, taps, check=lambda ui: None):
    """Returns how often each screen or question was up. Fails at an exception or a dead end."""
    chance, seen = random.Random(seed), Counter()
    for _ in range(taps):
        if not ui.keys:
            ui.wait(16)
            assert ui.keys, f"nothing to tap at: {ui.text}"
        playing = ui.match is not None and len(ui.kiosk.screens) == 1
        seen[(ui.purpose or "finale") if playing else type(ui.kiosk.top).__name__] += 1
        check(ui)
        _act(ui, chance)
        _expect_a_way_on(ui)
    _expect_a_way_home(ui)
    return seen


def _act(ui, chance):
    luck, targets = chance.random(), ui.kiosk.targets()
    if luck < 0.08:
        ui.tap_at(chance.uniform(0, ui.kiosk.width), chance.uniform(0, ui.kiosk.height))
        return
    kinds = Counter(target.key.partition("/")[0] for target in targets)
    weights = [(_RARELY | _OFTEN).get(target.key, 3 / (2 + kinds[target.key.partition("/")[0]])) for target in targets]
    target = chance.choices(targets, weights)[0]
    ui.hold(target.key) if target.hold_s is not None and luck < 0.5 else ui.tap_at(*target.box.centre)
    if luck > 0.98:
        ui.wait(11)


def _expect_a_way_on(ui):
    """An open question has something to tap beside the bottom bar and the seats."""
    if ui.match is not None and len(ui.kiosk.screens) == 1:
        own = [key for key in ui.keys if key not in ("menu", "undo") and not key.startswith("seat/")]
        assert own, f"a dead end at: {ui.text}"


def _expect_a_way_home(ui):
    for _ in range(20):
        if "new" in ui.keys:
            return
        way = next((key for key in _WAYS_OUT[::-1] if key in ui.keys), None)
        ui.tap(way) if way else ui.wait(16)
    raise AssertionError(f"no way home from: {ui.text}")


def with_random_powers(ui, players, seed):
    """Set a match up behind the screen's back, so that the taps go to play."""
    ui.kiosk.play(lambda: ui.controller.new_match(seed=seed))
    for _ in range(players):
        answer(ui, "add", "add_missile/marble", "add_missile/pea", "wings/more", "add_limb/huge", "done", "surprise")
        answer(ui, ui.match.prompt.offered[0].id)
    ui.frame()
