"""A tally of how each power fares over many matches."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

from rules.claydonia.catalogue import all_powers
from rules.claydonia.state import Match


@dataclass(frozen=True)
class WinRate:
    """How often creatures that began with a power won, with a 95% Wilson interval."""

    played: int
    won: int
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, won: int, played: int) -> "WinRate":
        z, rate = 1.96, won / played
        middle = (rate + z * z / (2 * played)) / (1 + z * z / played)
        spread = z * sqrt(rate * (1 - rate) / played + z * z / (4 * played**2)) / (1 + z * z / played)
        return cls(
            played, won, *(round(min(max(share, 0), 1), 4) for share in (rate, middle - spread, middle + spread))
        )


class Tally:
    """What finished matches say about the powers, which are named as players know them."""

    def __init__(self) -> None:
        self.effects = Counter(dict.fromkeys((power.name for power in all_powers().values()), 0))
        self._played: Counter[str] = Counter()
        self._won: Counter[str] = Counter()

    def add(self, state: Match) -> None:
        powers = all_powers()
        for player in state.players.values():
            self.effects.update({powers[power].name: count for power, count in player.effects.items()})
            name = powers[player.powers[0]].name if player.powers and player.powers[0] != player.shared else "No power"
            self._played[name] += 1
            self._won[name] += player.id in state.winners

    def overall(self) -> float:
        return self._won.total() / max(self._played.total(), 1)

    def win_rates(self) -> dict[str, WinRate]:
        """Best first."""
        rates = {name: WinRate.of(self._won[name], played) for name, played in self._played.items()}
        return dict(sorted(rates.items(), key=lambda item: (-item[1].rate, item[0])))
