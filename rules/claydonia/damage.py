"""Adding damage up, landing it, and death."""

from dataclasses import replace
from math import ceil

from rules.claydonia.game import Game
from rules.claydonia.power import Packet, Power, Strike
from rules.claydonia.state import Body, Scrap
from rules.dice import Dice
from rules.plurals import noun_for
from rules.prompts import Act


def riders(game: Game, strike: Strike) -> list[tuple[Power, Strike]]:
    """Every power that the attack carries. Those it was given come first, so that its own can stay secret."""
    given = [(game.powers[carried.power], replace(strike, origin=carried.origin)) for carried in strike.attack.riders]
    own = [(power, replace(strike, origin="own")) for power in game.powers_of(strike.user) if power.rides]
    return sorted(given + own, key=lambda rider: rider[0].order)


async def roll_into(game: Game, strike: Strike, packet: Packet, dice: Dice, purpose: str = "damage") -> None:
    rolled = await game.roll(purpose, packet.victim, strike.user, dice, f"for {purpose} on {packet.victim.name}")
    packet.add(rolled.total, f"for {purpose}" if purpose != "damage" else f"on the {noun_for(dice.count, 'die')}")
    if sixes := rolled.faces.count(6):
        packet.sixes.append(replace(dice, count=sixes))


async def assess(
    game: Game,
    strike: Strike,
    victim: Body,
    dice: Dice | None = None,
    looks: int = 0,
    *,
    sharp: bool = False,
    fall: bool = False,
) -> Packet:
    """Add up one creature's damage: dice and appearance, the attacker's powers, then what softens a `fall`."""
    main = strike.main and victim is strike.target
    packet = Packet(victim, main=main, sharp=sharp or (main and strike.attack.sharp))
    if dice is not None:
        await roll_into(game, strike, packet, dice)
    packet.add(looks, "for how it looks")
    if victim.owner != strike.user.owner:
        for power, rider in riders(game, strike):
            await power.add_to(game, rider, packet)
    if packet.main:
        strike.attack.sixes = packet.sixes
    if fall:
        for power in game.powers_of(victim):
            await power.soften(game, packet)
    return packet


async def land(game: Game, strike: Strike, *packets: Packet, feeds: bool = True) -> None:
    """Packets of one effect land together; then come deaths; then, if this damage `feeds` one, a vampire heals."""
    for packet in packets:
        if packet.victim.standing:
            taken = game.hurt(packet.victim, packet.amount, strike.user, total_of=packet.sum)
            if feeds and packet.victim.owner != strike.user.owner:
                strike.attack.unfed += taken
    await settle_deaths(game)
    feed(game, strike)


def feed(game: Game, strike: Strike) -> None:
    if strike.user.standing:
        for power, rider in riders(game, strike):
            power.after_damage(game, rider)


def dying(game: Game) -> list[Body]:
    return [body for body in game.state.bodies.values() if body.fate == "alive" and body.hit_points <= 0]


async def settle_deaths(game: Game) -> None:
    """Check the dice before each death, since a smashed creature cannot be undone."""
    while doomed := dying(game):
        body = doomed[0]
        question = f"That finishes {body.name}. Dice right?"
        await game.ask(Act(f"confirm_death/{body.id}", question, label=f"{body.name}'s death", facts={"body": body.id}))
        if body in dying(game):
            _die(game, body)


def corpse(body: Body) -> Scrap:
    return Scrap(f"the remains of {body.name}", Dice(ceil(body.form.max_hit_points / 10)))


def _die(game: Game, body: Body) -> None:
    """The kill is credited when a player's last body dies."""
    body.fate, body.form.stuck_by = "dead", None
    game.state.scraps.append(corpse(body))
    if any(other.owner == body.owner and other.fate in ("alive", "escaped") for other in game.state.bodies.values()):
        body.hurt_by = None
    text = f"{body.name} is dead."
    by = None
    if body.hurt_by is not None:
        killer = game.state.players[body.hurt_by]
        killer.kills += 1
        text += f" {killer.label} may smash it."
        by = next((other.id for other in game.state.bodies.values() if other.owner == killer.id), None)
    game.announce("death", text, body=body.id, player=body.owner, by=by)
