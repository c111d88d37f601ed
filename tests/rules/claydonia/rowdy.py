"""Matches at a rowdy table: odd house rules, creatures with many powers, refusals overruled and rulings at random."""

from random import Random

from rules.bots import any_answer
from rules.claydonia.catalogue import all_powers
from rules.claydonia.house_rules import settings
from rules.claydonia.ruleset import Claydonia
from rules.claydonia.simulation import Bots
from rules.claydonia.tables import standard_rules
from rules.prompts import Choice, Refused
from rules.ruleset import Setup
from rules.stepper import Stepper

GAME = Claydonia()
SWITCHES = [setting.key for setting in settings(standard_rules()) if setting.kind == "switch"]


def seated(players, seed, rules="", powers=(), names=()):
    """A match at its first turn. `powers` and `names` go to the first seats; bots do the rest."""
    stepper = Stepper(GAME, GAME.start(Setup(house_rules=rules)), str(seed), snapshots=False)
    bots, powers, names = Bots(stepper.state, players, Random(seed)), list(powers), list(names)
    while stepper.state.phase == "set_up":
        if stepper.prompt.purpose == "build" and len(names) > players - len(stepper.state.players):
            stepper.answer("name")
            stepper.answer(names.pop(0))
        picking = stepper.prompt.purpose == "pick_power" and powers
        stepper.answer(powers.pop(0) if picking else bots.answer(stepper.prompt))
    return stepper


def play_rowdily(seed, most_steps=20_000):
    """Yields the match after each step."""
    chance = Random(seed)
    rules = "".join(f"{switch} = true\n" for switch in SWITCHES if chance.random() < 0.25) + "escape_round = 2"
    stepper = seated(chance.choice((2, 2, 3, 3, 4, 6, 10)), seed, rules)
    gainable = [power.id for power in all_powers().values() if not power.hit_points and not power.never_with]
    for player in stepper.state.players.values():
        player.powers += [power for power in chance.sample(gainable, 8) if power not in player.powers]
    for _ in range(most_steps):
        if stepper.prompt is None:
            return
        _step(stepper, chance)
        yield stepper


def _step(stepper, chance):
    prompt, luck = stepper.prompt, chance.random()
    if luck < 0.02:
        fix = chance.choice([fix for fix in GAME.fixes(stepper.state) if fix.id != "draw"])
        try:
            stepper.fix(fix.id, chance.randint(0, 25))
        except Refused as refusal:
            assert "above 0" in str(refusal)  # noqa: PT017
    elif isinstance(prompt, Choice) and luck < 0.1:
        stepper.answer(chance.choice(prompt.options).id, overrule=True)
    elif prompt.kind == "distance" and luck < 0.1:
        stepper.answer(chance.randint(0, 12), overrule=True)
    elif prompt.purpose == "to_hit" and luck < 0.25:
        stepper.answer([6, 6])
    else:
        stepper.answer(any_answer(prompt, chance))


def check(stepper):
    """What holds at every step of any match."""
    state, prompt = stepper.state, stepper.prompt
    for body in state.bodies.values():
        assert body.hit_points >= 0
        assert body.turn.attacks_left >= 0
        assert body.form.max_hit_points >= 1
    assert all(player.kills >= 0 and set(player.revealed) <= set(player.powers) for player in state.players.values())
    if isinstance(prompt, Choice):
        assert prompt.offered
        assert len({option.label for option in prompt.options}) == len(prompt.options), prompt.key
