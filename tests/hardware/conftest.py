from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


@pytest.fixture
def closed_later():
    """Hands back what it is given, and closes it when the test ends."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def open_home():
    """A home folder that other users can reach, which pytest's own folders are not."""
    with TemporaryDirectory() as folder:
        yield Path(folder)
