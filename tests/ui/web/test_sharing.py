"""The switch, the addresses, the certificate, and what is kept from one run to the next."""

import shutil
import socket
import ssl
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from hardware.sensors.interface import Sensors
from hardware.storage.sharing import PhotosRecord, SeatsRecord, SharingFile, SharingRecord
from tests.ui.web.hosting import LOOPBACK, Site
from ui.controller.app import Controller
from ui.web import certificate
from ui.web.addresses import Listen, ranked
from ui.web.qr import qr_picture, qr_text
from ui.web.sharing import LONELY_S, Sharing

FIXTURES = Path(__file__).parents[2] / "fixtures"


def answers(url):
    with socket.socket() as probe:
        return probe.connect_ex((urlsplit(url).hostname, urlsplit(url).port)) == 0


def test_no_port_is_open_until_the_host_turns_sharing_on_and_the_switch_is_kept(home):
    controller = Controller(home, Sensors())
    sharing = Sharing(controller, LOOPBACK)
    sharing.resume()
    assert not sharing.on

    sharing.switch(True)
    links = sharing.links()
    sharing.close()
    assert not any(map(answers, links.values()))

    again = Sharing(controller, LOOPBACK)
    again.resume()
    assert again.links() == links
    assert all(map(answers, links.values()))

    again.switch(False)
    last = Sharing(controller, LOOPBACK)
    last.resume()
    assert not last.on
    assert not any(map(answers, links.values()))


@pytest.mark.slow
def test_the_kiosk_starts_without_importing_the_server():
    code = (
        "import sys, ui.commands.kiosk, ui.touch.launch as l; l.open_window(); import ui.touch.app; print(*sys.modules)"
    )

    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "ui.web.sharing" in modules
    assert not {"aiohttp", "cryptography", "segno", "ifaddr", "ui.controller.cards.cards"} & set(modules)


def test_a_port_in_use_is_told_in_words(site, tmp_path):
    port = urlsplit(site.links["screen"]).port
    other = Sharing(Controller(tmp_path, Sensors()), Listen("127.0.0.1", port))

    other.switch(True)

    assert not other.on
    assert f"127.0.0.1:{port}, as another program uses" in other.take_notices()[0]


def test_addresses_are_found_without_contacting_any_host(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.delattr(socket, name)

    assert Listen().addresses()


def test_the_home_network_comes_before_virtual_adapters():
    interfaces = [("lo", "127.0.0.1"), ("eth1", "169.254.3.4"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7")]
    interfaces += [("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")]

    assert ranked(interfaces) == ["10.0.0.7", "192.168.56.1", "172.17.0.1", "169.254.3.4"]
    assert ranked(interfaces[:1]) == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [("127.0.0.1:0", LOOPBACK), (":80", Listen(port=80)), (" 9000", Listen(port=9000)), ("[::1]", Listen("::1"))],
)
def test_where_to_listen_is_read_as_people_type_it(text, meant):
    assert Listen.parse(text) == meant


@pytest.mark.parametrize("text", ["http://127.0.0.1:80", "127.0.0.1:65535", "a:b", "127.0.0.1:-1"])
def test_a_place_to_listen_that_cannot_be_is_refused(text):
    with pytest.raises(ValueError, match="HOST:PORT"):
        Listen.parse(text)


def test_when_nobody_connects_the_host_is_told(site):
    now_s = site.controller.clock()
    assert not site.sharing.lonely

    site.controller.clock = lambda: now_s + LONELY_S + 1
    assert site.sharing.lonely

    site.fetch(site.links["players"])
    assert not site.sharing.lonely


def test_the_certificate_is_valid_for_its_address_and_kept_until_it_runs_out(site, home, monkeypatch):
    pem = SharingFile(home, "links.json", SharingRecord).record.certificate
    trusting = ssl.create_default_context(cadata=pem[: pem.index("-----BEGIN PRIVATE")])
    trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
    assert site.fetch(site.links["camera"], ssl=trusting).status == 200

    assert certificate.kept_or_new(pem, ["127.0.0.1"]) == pem
    assert certificate.kept_or_new(pem[:500], ["127.0.0.1"]).startswith("-----BEGIN CERTIFICATE")
    monkeypatch.setattr(certificate, "RENEWAL", timedelta(days=400))
    assert certificate.kept_or_new(pem, ["127.0.0.1"]) != pem


def test_both_kinds_of_qr_code_scan_as_their_link():
    url = "https://192.168.100.200:8643/camera/AbCdEfGhIjKlMnOpQrSt-_"
    halves = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}
    lines = qr_text(url, in_colour=False).splitlines()
    printed = np.array([[halves[block][half] for block in line] for line in lines for half in (0, 1)], np.uint8)

    for picture in (np.array(qr_picture(url)), np.pad(printed[:-1].repeat(8, 0).repeat(8, 1), 24, constant_values=255)):
        assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == url


def test_the_files_of_version_1_open_whole(home):
    shutil.copytree(FIXTURES / "sharing-v1", home / "sharing")
    links, seats, photos = files = [
        SharingFile(home, f"{name}.json", shape)
        for name, shape in (("links", SharingRecord), ("seats", SeatsRecord), ("photos", PhotosRecord))
    ]

    assert [file.notices for file in files] == [[], [], []]
    assert (links.record.on, links.record.match, links.record.runs) == (True, "match", 1)
    assert list(seats.record.names.values()) == ["Ana", "Bo"]
    ana, bo = seats.record.matches["match"].values()
    assert (ana.seat, [answer.value for answer in bo.draft]) == ("p1", ["add", "legs/more"])
    assert [photo[:2] for photo in photos.record.photos.values()] == [b"\xff\xd8"]


@pytest.mark.parametrize(("text", "words"), [('{"keys": {"screen": ""}}', "damaged"), ('{"version": 2}', "newer")])
def test_a_damaged_or_newer_file_is_kept_and_sharing_starts_with_fresh_keys(home, text, words):
    (home / "sharing").mkdir(parents=True)
    (home / "sharing" / "links.json").write_text(text)

    with Site(home) as site:
        assert words in site.sharing.take_notices()[0]
        assert site.fetch(site.links["screen"]).status == 200

    assert text in [path.read_text() for path in home.rglob("links.json")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_only_their_owner_can_read_the_keys(site, home):
    assert (home / "sharing" / "links.json").stat().st_mode & 0o077 == 0
