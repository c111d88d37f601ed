"""One attack, from declaring it to the last of its extras."""

from functools import partial

from rules.claydonia.anatomy import limb_name
from rules.claydonia.claims import add_power_options, after_hit
from rules.claydonia.damage import assess, land
from rules.claydonia.game import Game
from rules.claydonia.limits import needs_secret
from rules.claydonia.movement import confirm_reach
from rules.claydonia.power import Power, Strike
from rules.claydonia.state import Attack, Body, CarriedPower, Limb, Volley
from rules.claydonia.tables import STANDARD_TARGET
from rules.claydonia.volleys import answer_volley, end_attack, end_volley
from rules.dice import Dice, Rolled
from rules.menu import Action, Menu, at_once
from rules.prompts import Roll

TO_HIT = Dice(2)
SNAKE_EYES = 2
BOXCARS = 12


def spend(body: Body, attacks: int = 1) -> None:
    body.turn.attacks_left = max(body.turn.attacks_left - attacks, 0)
    body.turn.attacks_spent += attacks


def open_volley(game: Game, body: Body, target: Body) -> Volley:
    """A new volley on the same target, from the same spot, takes the place of one that has been answered."""
    volley = game.state.volley
    if volley is not None and (volley.moved or (volley.attacker, volley.target) != (body.id, target.id)):
        end_volley(game.state)
        volley = None
    if volley is None or volley.closed:
        volley = game.state.volley = Volley(body.id, target.id, counter_at=body.id)
    volley.window = True
    return volley


def declare(game: Game, body: Body, target: Body, limb: Limb | None = None, power: Power | None = None) -> Strike:
    """Begin an attack that has been paid for. Off the attacker's movement turn, it is a counterattack."""
    volley = game.state.volley
    counter = volley is not None and volley.target == body.id and body.owner != game.state.active
    if volley is not None and counter:
        volley.closed = True
    else:
        volley = open_volley(game, body, target)
    if target.id not in volley.provoked:
        volley.provoked.append(target.id)
    for held in game.powers_of(target):
        held.attacked(game, target)
    if limb is not None:
        body.turn.limbs_used.append(limb.id)
    end_attack(game.state, body)
    attack = game.state.attack = Attack(body.id, target.id, counter, limb, None if power is None else power.id)
    attack.sharp = limb is not None and "sharp" in limb.traits
    attack.extras, body.turn.armed = [CarriedPower(armed, "own") for armed in body.turn.armed], []
    return Strike(attack, body, target, main=True)


async def _roll_against(game: Game, purpose: str, body: Body, need: int, target: Body | None) -> Rolled:
    facts = {"need": need, "body": body.id, "target": None if target is None else target.id}
    text = f"{body.name}: roll 2 dice, need {need}+"
    return await game.ask(
        Roll(f"{purpose}/{body.id}", text, TO_HIT, actor=body.owner, label=f"{body.name}'s roll", facts=facts)
    )


def _tell(game: Game, body: Body, rolled: Rolled, need: int, success: bool, words: tuple[str, str]) -> None:
    text = f"{body.name} rolls {rolled.total} and {words[success]}."
    facts = {"body": body.id, "faces": list(rolled.faces), "total": rolled.total, "need": need}
    game.announce("hit" if success else "miss", text, **facts)
    if rolled.total == SNAKE_EYES:
        body.turn.stunned = True
        game.announce("stun", f"Snake eyes: {body.name} is stunned until its next turn.", body=body.id)


async def roll_check(game: Game, body: Body, need: int = STANDARD_TARGET) -> int:
    """A to-hit roll that is no attack: snake eyes stun, but boxcars earn nothing. Returns its total."""
    rolled = await _roll_against(game, "check", body, need, None)
    _tell(game, body, rolled, need, rolled.total >= need, ("fails", "succeeds"))
    return rolled.total


async def check(game: Game, body: Body, need: int = STANDARD_TARGET) -> bool:
    return await roll_check(game, body, need) >= need


async def roll_to_hit(game: Game, strike: Strike, need: int) -> bool:
    """An attack roll: snake eyes miss and stun, and boxcars are a critical hit."""
    attack, body = strike.attack, strike.user
    rolled = await _roll_against(game, "to_hit", body, need, strike.target)
    attack.faces, attack.hit = rolled.faces, rolled.total >= need and rolled.total != SNAKE_EYES
    _tell(game, body, rolled, need, attack.hit, ("misses", "hits"))
    if attack.hit:
        extra = sum(power.extra_criticals(game, strike) for power in game.powers_of(body))
        for _ in range(extra + (rolled.total == BOXCARS)):
            await roll_critical(game, strike)
    return attack.hit


async def roll_critical(game: Game, strike: Strike) -> None:
    """Roll on the critical hit table. A power that rides joins the main effect, if that is still to come."""
    body = strike.user
    if (immunity := game.immunity(body)) is not None:
        game.announce("note", "No critical hit.", body=body.id)
        game.took_effect(body, immunity)
        return
    rolled = await game.roll("critical", body, body, Dice(3), "for a critical hit")
    power = game.powers[game.rules.critical_hits[str(rolled.total)].power]
    if power.id in game.rules.banned_powers:
        game.announce("note", f"The critical hit is {power.name}, which is banned here.", body=body.id)
        return
    game.announce("critical", f"Critical hit: {power.name}!", body=body.id, power=power.id)
    early = power.rides and strike.main
    (strike.attack.riders if early else strike.attack.extras).append(CarriedPower(power.id, "critical"))


async def conclude(game: Game, attack: Attack) -> None:
    """Play out a hit's extras in order. Those that are merely offered wait while the attacker claims earlier ones."""
    attack.over = False
    user, target = game.state.bodies[attack.attacker], game.state.bodies[attack.target]
    while attack.hit and attack.extras and user.standing:
        carried = min(attack.extras, key=lambda extra: game.powers[extra.power].rank(extra.origin))
        power, strike = game.powers[carried.power], Strike(attack, user, target, carried.origin)
        if _is_offered(power, strike):
            await _offer(game, carried, strike)
        else:
            await _play_extra(game, carried, strike)
    attack.extras, attack.over = [], True


def _is_offered(power: Power, strike: Strike) -> bool:
    """Whatever the whole table saw coming may be declined; what a player claimed, or rolled for, goes ahead."""
    if power.rides or (power.aimed and not strike.target.standing):
        return False
    return strike.origin == "critical" or (
        strike.origin == "own" and power.id not in (*strike.attack.claimed, strike.attack.power)
    )


async def _offer(game: Game, carried: CarriedPower, strike: Strike) -> None:
    power, body = game.powers[carried.power], strike.user
    menu: Menu[Action] = Menu()
    menu.add(
        "use", f"Use {power.name}", partial(_play_extra, game, carried, strike), power=power.id, help=game.help(power)
    )
    menu.add("skip", f"Do without {power.name}", at_once(strike.attack.extras.remove, carried))
    add_power_options(game, menu, game.owner(body), after_hit)
    text = f"{body.name} may use {power.name} now. {game.summary(power) if carried.origin == 'own' else ''}".rstrip()
    await (await menu.pick(game.table, f"extra/{body.id}/{power.id}", text, actor=body.owner))()


async def _play_extra(game: Game, carried: CarriedPower, strike: Strike) -> None:
    strike.attack.extras.remove(carried)
    power = game.powers[carried.power]
    if carried.origin == "borrowed":
        await (power.borrow_for_another if carried.elsewhere else power.borrow)(game, strike)
        return
    moot = power.aimed and not strike.target.standing
    rolls = carried.origin == "critical" and game.rules.crit_needs_roll and power.needs_roll and not moot
    if not rolls or await check(game, strike.user):
        await power.apply(game, strike)


async def play_claims(game: Game) -> None:
    attack = game.state.attack
    if attack is not None and attack.over and attack.extras:
        await conclude(game, attack)


async def limb_attack(game: Game, body: Body, limb: Limb, target: Body) -> Attack:
    assert limb.size is not None
    await confirm_reach(game, body, target)
    row = game.rules.attacks[limb.size]
    for power in game.powers_of(body):
        if needs_secret(game, body, limb, power):
            game.took_effect(body, power)
    spend(body)
    strike = declare(game, body, target, limb)
    verb = "counters" if strike.attack.counter else "attacks"
    text = f"{body.name} {verb} {target.name} with its {limb_name(game.rules.attacks, limb)}."
    game.announce("attack", text, body=body.id, target=target.id, limb=limb.id, counter=strike.attack.counter)
    if await roll_to_hit(game, strike, row.target):
        await land(game, strike, await assess(game, strike, target, row.dice))
    await conclude(game, strike.attack)
    return strike.attack


async def begin_counter(game: Game, body: Body, target: Body) -> bool:
    """Whether a creature may counterattack. The stunned are all offered the try, so that only trying tells."""
    answer_volley(game.state, body, target)
    if not body.turn.stunned:
        return True
    for power in game.powers_of(body):
        if power.counters_stunned:
            game.took_effect(body, power)
            return True
    reason = f"{body.name} is stunned and cannot counterattack."
    menu: Menu[bool] = Menu()
    menu.add("back", "No counterattack", False)
    menu.add("counter", f"{body.name} counterattacks all the same", True, barred=reason)
    if await menu.pick(game.table, f"stunned/{body.id}", reason, actor=body.owner):
        return True
    await decline(game)
    return False


async def counterattack(game: Game, body: Body, limb: Limb, target: Body) -> None:
    if await begin_counter(game, body, target):
        await limb_attack(game, body, limb, target)


async def decline(game: Game) -> None:
    if game.state.volley is not None:
        game.state.volley.window = False
