import socket

import pytest

from tests.ui.web.hosting import Site


@pytest.fixture
def site(home):
    """Sharing on loopback, with a match of Claydonia that nobody has joined."""
    with Site(home) as site:
        site.controller.new_match(seed=1, name="match")
        yield site


@pytest.fixture
def second_device():
    """The last part of another loopback address to connect from."""
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    return 2


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    from tests.ui.web.browsing import CHROMIUM, Browser

    if CHROMIUM is None:
        pytest.skip("Chromium is not installed; on Debian, `apt install chromium`")
    browser = Browser(tmp_path_factory.mktemp("browser"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    """No page may have a script error or breach its content policy."""
    yield chromium
    assert chromium.put_away() == []
