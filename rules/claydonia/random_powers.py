"""Secret dice, and the powers that they draw."""

from collections.abc import Sequence

from rules.claydonia.game import Game
from rules.claydonia.power import Power
from rules.claydonia.state import Form, Player
from rules.dice import Dice, Rolled
from rules.prompts import Roll


async def secret_roll(game: Game, player: Player, purpose: str, dice: Dice, text: str) -> Rolled:
    """Rolled by the app unless the table chose real dice. Each has its own key, so undo never rolls it afresh."""
    player.secret_rolls += 1
    key, sealed = f"{purpose}/{player.id}/{player.secret_rolls}", game.state.secret_dice == "app"
    return await game.ask(Roll(key, text, dice, sealed=sealed, actor=player.id, private_to=player.id))


async def _d30(game: Game, player: Player) -> int:
    if game.state.secret_dice != "two_d6":
        return (await secret_roll(game, player, "d30", Dice(1, 30), "Roll a d30 for a random power")).total
    first = 6
    while first == 6:
        text = "For a random power, roll the first of two dice (a 6 is rolled again)"
        first = (await secret_roll(game, player, "d30_first", Dice(1), text)).total
    return 6 * (first - 1) + (await secret_roll(game, player, "d30_second", Dice(1), "Now roll the second die")).total


def cannot_have(game: Game, player: Player, form: Form, power: Power) -> str | None:
    if power.id in game.rules.banned_powers:
        return f"{power.name} is banned at this table."
    if power.id in player.powers or power.never_with in player.powers:
        return f"{power.name} does not go with a power it has."
    change = game.rules.scaled(power.hit_points)
    if change and game.starting_hit_points(player, form) - player.extra_hit_points + change < 1:
        return "Its missiles leave it too few hit points for that."
    return power.unfit(form)


async def draw_power(
    game: Game, player: Player, form: Form, *, mid_match: bool = False, declined: Sequence[str] = ()
) -> Power | None:
    """Give a player a random power, rolling again for one it cannot have. If no row is left, it gains none."""
    table = {int(roll): game.powers[row.power] for roll, row in game.rules.random_powers.items()}
    legal = {
        roll: power
        for roll, power in table.items()
        if not (cannot_have(game, player, form, power) or power.id in declined or (mid_match and power.whole_only))
    }
    while legal:
        roll = await _d30(game, player)
        if roll in legal:
            player.powers.append(legal[roll].id)
            return legal[roll]
        if game.state.secret_dice != "app":
            game.table.whisper(player.id, "secret", f"{roll} is {table[roll].name}, which it cannot have: roll again.")
    return None
