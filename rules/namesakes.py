"""Labels that tell players of the same name apart."""

from collections import Counter
from collections.abc import Mapping


def told_apart(names: Mapping[int, str], numbered: str) -> dict[int, str]:
    """By seat number. Namesakes are worded as `numbered`, and so is everybody if a typed name imitates that."""
    counts = Counter(name.casefold() for name in names.values())
    long = {number: numbered.format(name=name, number=number) for number, name in names.items()}
    labels = {number: long[number] if counts[name.casefold()] > 1 else name for number, name in names.items()}
    return labels if len({label.casefold() for label in labels.values()}) == len(labels) else long
