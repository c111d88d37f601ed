"""Who may do what: keys, hosts, origins and limits. Each refusal says why, changes nothing and holds up nobody."""

import asyncio
import base64
import logging
import re
import socket
from importlib import resources
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.ui.web.hosting import Site, jpeg
from ui.web import limits
from ui.web.guard import TOO_FAST, WRONG_KEY

PAGES = list(resources.files("ui.web").joinpath("pages").iterdir())


def key_of(url):
    return url.rpartition("/")[2]


def root(url):
    return "{0.scheme}://{0.netloc}".format(urlsplit(url))


def raw(site, request=b"", device=1):
    address = urlsplit(site.links["players"])
    connection = socket.create_connection((address.hostname, address.port), 30, (f"127.0.0.{device}", 0))
    connection.sendall(request)
    return connection


def test_each_link_ends_in_its_own_key_of_128_random_bits(site, tmp_path):
    with Site(tmp_path / "another") as another:
        keys = [key_of(url) for each in (site, another) for url in each.links.values()]

    assert len(set(keys)) == 6
    assert all(len(base64.urlsafe_b64decode(key + "==")) == 16 for key in keys)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "path", "data"),
    [
        ("screen", "", None),
        ("screen", "/socket", None),
        ("players", "", None),
        ("players", "/socket", None),
        ("players", "/photo", b"x"),
        ("camera", "", None),
        ("camera", "/frame", b"x"),
        ("camera", "/asleep", b"x"),
    ],
)
def test_a_wrong_key_and_another_links_key_are_refused(site, link, path, data):
    url = site.links[link]
    others = [key_of(other) for other in site.links.values() if other != url]

    for key in (*others, key_of(url)[:-1], "é"):
        response = site.fetch(f"{url.removesuffix(key_of(url))}{key}{path}", data)
        assert (response.status, response.words) == (403, WRONG_KEY)


def test_a_renewed_key_cuts_off_its_link_alone_and_a_phone_keeps_its_seat(site):
    ana, tablet, old = site.card("Ana"), site.connect("screen"), site.links["players"]
    ana.create("poison")

    site.sharing.renew("players")

    assert ana.receive() == aiohttp.WSCloseCode.ABNORMAL_CLOSURE
    assert site.fetch(old).status == 403
    assert tablet.drain() == []
    assert site.card(token=ana.token).page["seat"] == ana.page["seat"]


def test_keys_and_tokens_stay_out_of_logs_and_exports(site, home, tmp_path, caplog):
    from main import main

    caplog.set_level(logging.DEBUG)
    ana = site.card("Ana")
    ana.create("poison")
    for url in site.links.values():
        site.fetch(url)
        with raw(site, f"GET {urlsplit(url).path} \x00 HTTP/1.1\r\n\r\n".encode()) as connection:
            assert b" 400 " in connection.recv(100)
    site.controller.leave()
    assert main(["export", str(tmp_path / "export.json")]) == 0

    public = [caplog.text.encode(), (tmp_path / "export.json").read_bytes()]
    public += [path.read_bytes() for path in home.rglob("*") if path.is_file() and path.name != "links.json"]
    for secret in (ana.token, *map(key_of, site.links.values())):
        assert not any(secret.encode() in each for each in public)


@pytest.mark.parametrize("link", ["screen", "players", "camera"])
def test_a_foreign_host_or_origin_is_refused(site, link):
    url = site.links[link]
    port = urlsplit(url).port

    for host in (f"clay.example:{port}", "127.0.0.1:1", f"127.0.0.1.example:{port}", ""):
        assert "only at its own address" in site.fetch(url, headers={"Host": host}).words
    for origin in ("http://clay.example", "null", "http://127.0.0.1:1"):
        assert "own pages" in site.fetch(url, headers={"Origin": origin}).words

    assert site.fetch(url, headers={"Origin": root(url)}).status == 200
    assert site.fetch(url, headers={"Host": f"localhost:{port}"}).status == 200


def test_a_foreign_page_cannot_open_a_socket(site):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        site.connect("screen", origin="http://clay.example")

    assert refused.value.status == 403
    assert site.sharing.screen.tablets == 0


def test_every_response_carries_a_policy_that_allows_nothing_from_elsewhere(site):
    base = root(site.links["players"])

    for url in (*site.links.values(), f"{base}/static/players.js", f"{base}/", f"{base}/players/wrong"):
        policy = site.fetch(url).headers["Content-Security-Policy"]
        sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
        assert policy.startswith("default-src 'none'")
        assert sources == {"'none'", "'self'", "data:", f"ws://{urlsplit(url).netloc}"}


def test_no_page_names_another_host_or_writes_markup():
    for page in PAGES:
        assert not re.search(
            r"https?://|innerHTML|outerHTML|insertAdjacentHTML|document\.write", page.read_text("utf-8")
        )


def test_only_listed_files_are_served(site):
    base = root(site.links["players"])

    assert site.fetch(f"{base}/static/fredoka.ttf").status == 200
    for name in ("..%2Fserver.py", "%2Fetc%2Fpasswd", "screen.html", "icon-nothing.png"):
        assert site.fetch(f"{base}/static/{name}").status == 404


@pytest.mark.slow
@pytest.mark.parametrize(
    "message",
    [
        "{",
        "[" * 4000,
        '{"type": "undo"}',
        '{"type": "answer", "ticket": 1, "value": "add"}',
        '{"type": "answer", "ticket": "1.1", "value": "add", "seat": "p1"}',
        '{"type": "answer", "ticket": "1.1", "value": 1e999}',
        '{"type": "join", "name": "\\ud800"}',
        '{"type": "hello", "token": "short"}',
    ],
)
def test_a_malformed_message_is_refused_and_the_card_plays_on(site, message):
    ana = site.card("Ana")
    before = ana.page

    ana.send_raw(message)

    assert "malformed" in ana.hear()[0]
    assert ana.page == before
    ana.answer("add")


def test_an_oversized_message_ends_its_own_connection_alone(site):
    ana, eve = site.card("Ana"), site.card("Eve")

    eve.send(type="join", name="x" * limits.MESSAGE_BYTES)

    assert eve.receive() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert site.card(token=eve.token).page["player"] == "Eve"
    ana.create("poison")


@pytest.mark.parametrize(
    ("link", "path", "most"), [("players", "photo", "16,000,000"), ("camera", "frame", "8,000,000")]
)
def test_an_oversized_upload_is_refused_before_it_is_sent(site, link, path, most):
    address = urlsplit(site.links[link])

    async def promised():
        tls = aiohttp.connector._SSL_CONTEXT_UNVERIFIED if link == "camera" else None
        reader, writer = await asyncio.open_connection(address.hostname, address.port, ssl=tls)
        head = f"POST {address.path}/{path}?phone=aaaa&visit=bbbb&lens=&time=1 HTTP/1.1\r\nHost: {address.netloc}\r\n"
        writer.write(f"{head}X-Card-Token: {'a' * 32}\r\nContent-Length: 99000000\r\n\r\n".encode())
        answer = await reader.readuntil(b"at most")
        writer.transport.abort()
        return answer.decode()

    answer = site.finish(promised())
    assert " 413 " in answer
    assert most in answer


def test_a_flood_of_messages_is_told_so_and_cut_off_while_others_play(site):
    ana, eve = site.card("Ana"), site.card("Eve")
    before = site.controller.match.digest

    async def flood():
        for _ in range(2000):
            await eve.socket.send_str('{"type": "answer", "ticket": "0.0", "value": "add"}')

    site.finish(flood())
    ana.answer("add")

    told = [each["text"] for each in iter(eve.receive, aiohttp.WSCloseCode.POLICY_VIOLATION)]
    assert told[-1] == TOO_FAST
    assert len(told) < 1000
    assert site.controller.match.digest == before


@pytest.mark.slow
def test_a_flood_of_wrong_keys_does_not_lock_out_the_right_one(site):
    wrong = f"{root(site.links['players'])}/players/guess"

    assert any(site.fetch(wrong).status == 429 for _ in range(5000))
    assert site.fetch(site.links["players"]).status == 200
    site.card("Ana").answer("add")


def test_silent_connections_fill_only_their_own_devices_share(site, second_device):
    silent = [raw(site, device=second_device) for _ in range(limits.MOST_CONNECTIONS_A_DEVICE)]

    with raw(site, device=second_device) as one_more:
        assert b"too many connections" in one_more.recv(300)
    site.card("Ana").answer("add")

    for connection in silent:
        connection.close()


def test_a_connection_that_never_finishes_its_request_is_closed(home, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_S", 0.1)

    with Site(home) as site, raw(site, b"GET /players/") as connection:
        assert connection.recv(100) == b""


def test_one_device_cannot_hold_every_card(site, second_device):
    held = [site.connect("players", device=second_device) for _ in range(limits.MOST_CARDS_A_DEVICE)]

    refusal = site.fetch(f"{site.links['players']}/socket", device=second_device)

    assert (refusal.status, len(held)) == (503, 16)
    assert "Too many cards" in refusal.words
    assert site.card("Ana").page["player"] == "Ana"


@pytest.mark.slow
def test_a_flood_of_photos_is_refused(site):
    ana = site.card("Ana")
    ana.answer("add")

    def post():
        return site.fetch(f"{site.links['players']}/photo", jpeg((8, 8)), headers={"X-Card-Token": ana.token})

    assert post().status == 204
    assert any(post().words == TOO_FAST for _ in range(500))
