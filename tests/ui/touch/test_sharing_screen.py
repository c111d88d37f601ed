"""The host's "Tablets and phones" screen."""

import json
from urllib.request import ProxyHandler, build_opener

import cv2
import numpy as np
import pytest

from tests.ui.touch.audit import faults_on
from tests.ui.touch.playing import TEN, begin, seats
from ui.controller.cards.messages import Join, TakeSeat
from ui.touch.screens.sharing import JoinSheet
from ui.web.sharing import LONELY_S


def scanned(ui):
    return cv2.QRCodeDetector().detectAndDecode(np.array(ui.screenshot()))[0]


def seat_a_phone(ui, player="Ana"):
    cards = ui.sharing.cards
    assert cards.submit("card", Join(player)) is None
    assert cards.submit("card", TakeSeat(cards.page("card").ticket, seats(ui)[0].id)) is None


@pytest.mark.slow
def test_each_link_is_shown_as_a_code_that_scans_and_can_be_renewed(ui):
    ui.tap("sharing")
    assert not ui.sharing.on
    ui.tap("on")
    links = ui.sharing.links()

    for link, url in links.items():
        ui.tap(f"link/{link}")
        assert scanned(ui) == url
    assert "will warn" in ui.text

    ui.tap("renew", "confirm")
    assert [link for link, url in ui.sharing.links().items() if url != links[link]] == ["camera"]
    assert scanned(ui) == ui.sharing.links()["camera"]
    ui.tap("off", "confirm")
    assert not ui.sharing.on


def test_when_nobody_connects_a_hotspot_is_suggested(ui, monkeypatch):
    ui.tap("sharing", "on")
    assert "Only this computer" in ui.text
    monkeypatch.setattr("ui.web.addresses.Listen.addresses", lambda _: ["192.168.1.5", "10.0.0.2"])

    ui.wait(LONELY_S + 1)
    assert "Nobody has connected yet" in ui.text
    ui.tap("address")

    assert "http://10.0.0.2:" in ui.text


def test_the_host_sees_who_holds_a_seat_and_frees_it_behind_the_host_code(ui):
    ui.controller.change_settings(host_code="12")
    begin(ui)
    ui.sharing.start()
    seat_a_phone(ui)
    ui.kiosk.open(JoinSheet(ui.kiosk))
    ui.frame()

    ui.tap("sharing")
    assert "Host code" in ui.text
    ui.tap("key/1", "key/2", "key/done", "seats")
    assert "Ana's phone, not connected" in ui.text
    ui.tap("free/", "confirm")

    assert ui.sharing.cards.page("card").seat is None
    assert "Ana" not in ui.text


@pytest.mark.slow
def test_an_export_is_offered_as_a_download(ui):
    ui.tap("settings", "export")
    assert "exported" not in ui.text
    ui.tap("ok")
    begin(ui)
    ui.sharing.start()
    ui.tap("home", "settings", "export")

    with build_opener(ProxyHandler({})).open(scanned(ui), timeout=30) as download:
        assert len(json.load(download)["matches"]) == 1


@pytest.mark.slow
def test_every_page_fits_every_screen(ui):
    def tour():
        ui.tap("sharing")
        yield "off"
        ui.tap("on")
        yield "tablet"
        begin(ui, *TEN)
        seat_a_phone(ui, "W" * 40)
        ui.kiosk.open(JoinSheet(ui.kiosk))
        yield "join"
        ui.tap("sharing", "link/camera")
        yield "camera"
        ui.tap("seats")
        yield "seats"

    assert faults_on(ui, tour()) == ([], 5)
