"""Where fighters stand: a duel's line of twelve hexes, or the map of a bigger fight. Both use axial coordinates."""

from dataclasses import dataclass

Hex = tuple[int, int]

LINE_HEXES = 12
_MAP_WIDE, _MAP_HIGH = 5, 3
_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
_ROWS = "ABCDEFG"


def distance(a: Hex, b: Hex) -> int:
    """The fewest steps. Any two hexes count as lying on one straight row."""
    across, down = a[0] - b[0], a[1] - b[1]
    return (abs(across) + abs(down) + abs(across + down)) // 2


@dataclass(frozen=True)
class Ground:
    """`names` has every hex, and `starts` the places of the fighters in seat order."""

    names: dict[Hex, str]
    starts: tuple[Hex, ...]
    centre: Hex

    def find(self, name: str) -> Hex | None:
        return next((place for place, own in self.names.items() if own == name.replace(" ", "").upper()), None)

    def neighbours(self, place: Hex) -> list[Hex]:
        return [near for q, r in _DIRECTIONS if (near := (place[0] + q, place[1] + r)) in self.names]

    def is_edge(self, place: Hex) -> bool:
        return len(self.neighbours(place)) < len(self.neighbours(self.centre))

    def landings(self, place: Hex, length: int) -> list[Hex]:
        """Where a straight flight ends in each direction. All movement stops at the edge."""
        ends = []
        for q, r in _DIRECTIONS if len(self.names) > LINE_HEXES else _DIRECTIONS[:2]:
            path = [(place[0] + q * step, place[1] + r * step) for step in range(length + 1)]
            ends.append([spot for spot in path if spot in self.names][-1])
        return list(dict.fromkeys(ends))

    def step_away(self, place: Hex, origin: Hex) -> Hex:
        """One hex farther from `origin`, as straight as may be, or the same hex at the edge."""
        farther = [near for near in self.neighbours(place) if distance(near, origin) > distance(place, origin)]
        return max(farther, key=lambda near: (_squared(near, origin), -_squared(near, self.centre)), default=place)

    def step_towards(self, place: Hex, goal: Hex) -> Hex:
        return min([place, *self.neighbours(place)], key=lambda near: _squared(near, goal))


def _squared(a: Hex, b: Hex) -> int:
    """The square of the distance as the crow flies."""
    across, down = a[0] - b[0], a[1] - b[1]
    return across * across + across * down + down * down


LINE = Ground({(number, 0): str(number) for number in range(1, LINE_HEXES + 1)}, ((4, 0), (9, 0)), (6, 0))
MAP = Ground(
    {
        (q, r): f"{_ROWS[r + _MAP_HIGH]}{q + min(r, 0) + _MAP_WIDE + 1}"
        for r in range(-_MAP_HIGH, _MAP_HIGH + 1)
        for q in range(-_MAP_WIDE, _MAP_WIDE + 1)
        if abs(q + r) <= _MAP_WIDE
    },
    ((-2, 1), (3, -1), (1, -2), (0, 2), (-2, -1), (3, 1), (-3, 3), (4, -3), (-5, 1), (-1, -3)),
    (0, 0),
)
