import pytest

from tests.ui.cards.phones import Party


@pytest.fixture
def party(home):
    """A match of Claydonia that nobody has joined yet."""
    with Party(home) as party:
        yield party


@pytest.fixture
def duel(party):
    """Ana's Crab, whose turn it is, and Bo's Slug, who can divide."""
    ana, bo = party.join("Ana", "Bo")
    ana.create("Crab", power="poison")
    bo.create("Slug", power="divide_self")
    party.start()
    return party, ana, bo
