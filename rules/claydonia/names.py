"""Names to offer, and labels that tell equal names apart."""

from collections import Counter

from rules.claydonia.state import Match

OFFERED = (
    "Crab", "Slug", "Blob", "Gloop", "Squish", "Noodle", "Pudding", "Grub", "Wobble", "Snarl",
    "Dumpling", "Mudge", "Bonk", "Gristle", "Splodge", "Thumbs", "Nibbler", "Goober", "Lump", "Yowl",
)  # fmt: skip


def offer_name(state: Match, after: str = "") -> str:
    """The next offered name that nobody has."""
    start = OFFERED.index(after) + 1 if after in OFFERED else 0
    taken = [player.name for player in state.players.values()]
    return next(name for name in OFFERED[start:] + OFFERED[:start] if name not in taken)


def relabel(state: Match) -> None:
    """Word every player and body so that no two read alike: halves get a letter, namesakes their seat."""
    names = Counter(player.name.casefold() for player in state.players.values())
    _label(state, [player.id for player in state.players.values() if names[player.name.casefold()] > 1])
    words = {(player.label.casefold(), player.id) for player in state.players.values()}
    words |= {(body.name.casefold(), body.owner) for body in state.bodies.values()}
    if len({word for word, _ in words}) < len(words):
        # Somebody typed a name that imitates a label, such as "Blob A".
        _label(state, list(state.players))


def _label(state: Match, numbered: list[str]) -> None:
    for player in state.players.values():
        player.label = f"{player.name} (seat {player.number})" if player.id in numbered else player.name
        owned = [body for body in state.bodies.values() if body.owner == player.id]
        for letter, body in zip("AB", owned, strict=False):
            body.name = f"{player.label} {letter}" if len(owned) > 1 else player.label
