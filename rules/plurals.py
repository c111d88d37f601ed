"""Saying how many."""

_IRREGULAR = {"box": "boxes", "die": "dice", "hex": "hexes", "match": "matches", "success": "successes"}


def noun_for(number: float, thing: str) -> str:
    """`die` for 1, and `dice` for any other number."""
    return thing if number == 1 else _IRREGULAR.get(thing, f"{thing}s")


def counted(number: int, thing: str, *, zero: str = "0") -> str:
    """`1 die`, `0 wounds`, or with `zero="no"`, `no wounds`."""
    return f"{number or zero} {noun_for(number, thing)}"
