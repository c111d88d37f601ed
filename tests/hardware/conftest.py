from contextlib import ExitStack, closing

import pytest


@pytest.fixture
def closed_later():
    """Hands back what it is given, and closes it when the test ends."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))
