"""Borrow Power."""

from collections.abc import Iterable

from rules.claydonia.game import Game
from rules.claydonia.power import Power, Strike, Use
from rules.claydonia.power_kinds import claim
from rules.claydonia.state import CarriedPower
from rules.menu import at_once


class BorrowPower(Power):
    """After a hit, one use of one of the target's powers. The borrower alone sees what is on offer.

    An immune creature lends nothing, unless its immunity is one of a twisted pair.
    """

    discreet = True

    def claims(self, game: Game, hit: Strike) -> Iterable[Use]:
        victim, immunity = hit.target, game.immunity(hit.target)
        if victim.owner == hit.user.owner or (immunity is not None and immunity.id not in game.owner(victim).twisted):
            return
        for power in game.powers_of(victim):
            if power.borrowable and (power.counters or not hit.attack.counter):
                clash = "It can never have that power." if power.never_with in game.owner(hit.user).powers else None
                label, barred = f"Borrow {victim.name}'s {power.name}", clash or power.misfits(game, hit)
                yield Use(power.id, label, at_once(self._take, game, hit, power, False), barred)
                if power.redirects and any(other is not victim for other in game.opponents(hit.user)):
                    run = at_once(self._take, game, hit, power, True)
                    yield Use(f"{power.id}/another", f"{label} for another creature", run, barred)

    def _take(self, game: Game, hit: Strike, power: Power, elsewhere: bool) -> None:
        game.took_effect(hit.user, self)
        game.reveal(game.owner(hit.target), power)
        game.announce("power", f"{hit.user.name} borrows {power.name}.", body=hit.user.id, power=self.id)
        claim(game, hit.attack, self, CarriedPower(power.id, "borrowed", elsewhere))
