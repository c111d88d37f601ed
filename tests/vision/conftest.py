import pytest

from tests.vision.filming import PAIR, Film


@pytest.fixture
def film():
    """A roll is open on an empty table."""
    film = Film()
    film.ask()
    return film


@pytest.fixture
def lying():
    """A roll is open, and a 3 and a 5 lie there from before."""
    film = Film()
    film.throw(*PAIR)
    film.wait()
    film.ask()
    return film
