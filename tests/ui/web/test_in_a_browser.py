"""Tablets and phones in a real browser. These stay in one file, so that they share one browser."""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hardware.rig import Rig
from rules.claydonia.catalogue import all_powers
from tests.ui.cards.phones import Party
from tests.ui.touch import test_whole_matches as claydonia
from tests.ui.touch.claustrophobia import test_fight as claustrophobia
from tests.ui.touch.driver import Touch
from tests.ui.touch.playing import answer, begin, rolls, seats
from tests.ui.touch.screens.set_up_table.host import Host
from tests.ui.touch.street_fighter import test_fight as street_fighter
from tests.ui.web import films
from tests.ui.web.browsing import PHONE, UPRIGHT, WIDE, CardPage
from tests.ui.web.hosting import jpeg
from tests.ui.web.tablet import shared
from ui.controller.sharing import open_links

pytestmark = pytest.mark.slow

MAIN = Path(__file__).parents[3] / "main.py"


def difference(a, b):
    """The mean, of 255."""
    return np.abs(np.asarray(a, int) - np.asarray(b.resize(a.size), int)).mean()


# The tablet


@pytest.mark.parametrize("device", [WIDE, UPRIGHT], ids=["wide", "upright"])
def test_a_tablet_plays_claydonia_to_victory_by_touch(browser, home, device):
    with shared(browser, device)(home) as ui:
        claydonia.test_a_match_is_won_with_no_camera(ui)

        assert tuple(ui.kiosk.size) == tuple(device["viewport"].values())
        ui.until(lambda: difference(ui.drawn(), ui.on_glass()) < 3)
        fetched = ui.page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
        assert any(name.endswith("/fanfare.wav") for name in fetched)


def test_a_tablet_sets_the_table_up(browser, home):
    with shared(browser, WIDE, kind=Host)(home) as host:
        assert list(host.blank_visit())[-1] == "verdict"
        assert host.taps == 4


@pytest.mark.parametrize(
    "play",
    [
        street_fighter.test_a_fight_is_tapped_through_from_new_sheet_to_saved_rank,
        claustrophobia.test_a_fight_from_the_sheets_to_the_result_with_no_camera,
    ],
    ids=["street fighter", "claustrophobia"],
)
def test_a_tablet_plays_the_other_games(browser, home, play):
    with shared(browser, WIDE)(home) as ui:
        play(ui)

        assert ui.taps > 20


def test_a_tablet_can_turn_and_the_window_beside_it_still_works(browser, home):
    with shared(browser, WIDE | {"device_scale_factor": 1.25}, windowed=True)(home) as ui:
        assert tuple(ui.kiosk.size) == (1200, 750)
        ui.turn(UPRIGHT)
        assert tuple(ui.kiosk.size) == (750, 1200)

        box, (x, y) = ui.mirror._letterbox(), ui.target("new").box.centre
        Touch(box.x + x * box.width / 750, box.y + y * box.height / 1200).down().up()
        assert "game/claydonia" in ui.keys

        ui.page.close()
        ui.until(lambda: ui.kiosk.size == ui.mirror.size)


def test_a_late_or_repeated_tap_on_the_tablet_counts_once_or_not_at_all(browser, home):
    record = "{const send = WebSocket.prototype.send; window.sent = []; WebSocket.prototype.send = function (text) "
    record += "{ window.socket = this; if (text.includes('touch')) sent.push(text); send.call(this, text) } }"
    with shared(browser, WIDE)(home) as ui:
        begin(ui)
        ui.page.evaluate(f"() => {record}")
        ui.tap("end")
        after_one, lifted = ui.match.referee.digest, ui._lifted
        ui.time_s += 5

        ui.page.evaluate("[...sent].forEach((text) => socket.send(text))")
        ui.until(lambda: ui._lifted > lifted)

        assert "end" in ui.keys
        assert ui.match.referee.digest == after_one


def test_the_tablet_speaks_and_downloads(browser, home):
    with shared(browser, WIDE)(home) as ui:
        ui.page.evaluate("() => { window.said = []; speechSynthesis.speak = (words) => said.push(words.text) }")
        begin(ui)
        ui.until(lambda: any("Crab" in words for words in ui.page.evaluate("said")))

        ui.sharing.offer("story.html", b"<p>Crab wins", "text/html")
        downloads = []
        ui.page.on("download", lambda download: downloads.append(download))
        ui.page.tap("#file")
        ui.until(lambda: downloads)

        assert downloads[0].suggested_filename == "story.html"
        assert browser.finish(downloads[0].path()).read_bytes() == b"<p>Crab wins"


# The camera


def test_a_phone_is_the_camera_and_a_drawn_throw_answers_the_roll(browser, home):
    browser.film.write_bytes(b"".join(films.drawn_throw((5, 3), (640, 1280))))
    with shared(browser)(home, Rig(home)) as ui:
        begin(ui)
        ui.tap("Small Claw")
        page = browser.open(ui.links["camera"], PHONE)

        ui.until(lambda: rolls(ui))

        assert (sorted(rolls(ui)[0].faces), rolls(ui)[0].source) == ([3, 5], "camera")
        assert "This is the camera: 640×1280" in page.inner_text("#status"), "an upright picture must not be cropped"
        page.dispatch_event("body", "deviceorientation", {"beta": 50, "gamma": 0, "bubbles": True})
        assert "Too tilted (50°)" in page.inner_text("#tilt")

        for hidden, words in ((True, "is locked"), (False, "is back")):
            page.evaluate(
                "(value) => void Object.defineProperty(document, 'hidden', {value, configurable: true})", hidden
            )
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            ui.until(lambda words=words: words in ui.mirror._toast.text)
        ui.until(lambda: ui.controller.devices.reads_dice)

        # WebKitGTK announces no frames, and older Safaris cannot draw in a worker.
        page.add_init_script(
            "HTMLVideoElement.prototype.requestVideoFrameCallback = () => 0; delete window.OffscreenCanvas"
        )
        name = ui.sensors.camera_name
        page.reload()
        page.wait_for_selector("#status.go")
        ui.until(lambda: ui.controller.devices.reads_dice and ui.sensors.camera_name == name)


@pytest.mark.parametrize("video", ["dim-webcam.mp4", "green-4.mp4"])
def test_a_real_throw_from_a_phone_answers_the_roll(browser, home, shared_data, video):
    labels = map(json.loads, (shared_data / "throws" / "labels.jsonl").read_text().splitlines())
    faces = next(row["throws"][0]["values"] for row in labels if row["file"] == video)
    browser.film.write_bytes(b"".join(films.filmed(shared_data / "throws" / video)))
    with shared(browser)(home, Rig(home)) as ui:
        ui.kiosk.play(lambda: ui.controller.new_match("claustrophobia"))
        answer(ui, "add/gnome", "done", "check", "check/c1/physical", len(faces))
        assert ui.match.dice_wanted.count == len(faces)
        browser.open(ui.links["camera"], PHONE)

        ui.until(lambda: rolls(ui))

        assert (sorted(rolls(ui)[0].faces), rolls(ui)[0].source) == (faces, "camera")


# The cards

BUILDS = (
    ("Ana", "Crab", "poison", "red"),
    ("Bo", "<b>Slug</b>", "anti_mutant", "blue"),
    ("Cy", "Twins", "divide_self", "yellow"),
    ("Di", "Bat", "stomp", "black"),
)


def test_four_players_build_at_once_and_play_on_with_no_secret_on_the_kiosk(browser, home):
    with shared(browser)(home) as ui:
        shown, frame = set(), ui.frame
        browser.step = lambda: (frame(), shown.add(ui.text))
        ui.new_match()
        ana, bo, _, _ = cards = [CardPage(browser, ui.links["players"], player) for player, *_ in BUILDS]
        for card in cards:
            card.tap("add", "name")
        for card, (_, name, power, colour) in zip(cards, BUILDS, strict=True):
            card.type(name)
            card.photograph(jpeg((1600, 1200), colour))
            card.tap("done")
            card.pick_power(power)
        assert (seats(ui), len(ui.sharing.cards.builders())) == ((), 4)
        for card in cards:
            card.press("[data-action=send]")
        for card in cards:
            card.tap("keep")

        for seat, card, (player, name, power, colour) in zip(seats(ui), cards, BUILDS, strict=True):
            photo = Image.open(io.BytesIO(ui.controller.match.portrait(seat.id))).convert("RGB")
            assert (seat.name, seat.player) == (name, player)
            assert difference(Image.new("RGB", (1, 1), colour), photo.crop((100, 100, 140, 140))) < 5
            card.reads(all_powers()[power].name)
        ana.reads("<b>Slug</b>")
        assert "Anti-Mutant" not in ana.text

        answer(ui, "start", f"first/{seats(ui)[0].id}", "clockwise")
        ana.tap("attack/")
        ana.roll(1, 2)
        bo.tap("power/", "back", "counter/")
        bo.roll(5, 4)
        bo.roll(3)
        ana.reads("Crab has 47 of 50 hit points")

        everything = " ".join(shown)
        assert "Bat" in everything
        assert [power for *_, power, _ in BUILDS if all_powers()[power].name in everything] == []
        assert "47" not in everything


def test_two_street_fighter_players_declare_at_once(browser, home):
    with shared(browser)(home) as ui:
        ui.new_match("street-fighter")
        answer(ui, "add", "ready/tiger", "add", "ready/crane", "start", [10], [1])
        lead, trail = cards = [CardPage(browser, ui.links["players"], name) for name in ("Ana", "Bo")]
        for card, seat in zip(cards, seats(ui), strict=True):
            card.press(f'[data-seat="{seat.id}"]')
        assert all("ick a maneuver" in card.question for card in cards)

        lead.tap("block")
        lead.reads("You chose: Block")
        assert [seat.plan for seat in seats(ui)] == ["", ""]
        trail.tap("jab/")

        assert [seat.plan for seat in seats(ui)] == ["Block", "Jab"]


# Coming back


@contextmanager
def serving(home):
    """`claymaster serve`, which is killed at the end. Gives its links."""
    command = [sys.executable, str(MAIN), "serve", "--json", "--listen", "127.0.0.1:0"]
    environment = {name: value for name, value in os.environ.items() if name not in ("SDL_VIDEODRIVER", "DISPLAY")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment | {"CLAYMASTER_HOME": str(home)}) as app:
        try:
            yield json.loads(app.stdout.readline())
        finally:
            app.kill()


def test_a_reload_a_dropped_connection_and_a_kill_each_bring_everybody_back(browser, home):
    with Party(home) as party:
        party.kiosk("add", "done", "poison", "keep", "add", "done", "stomp", "keep")
        party.start()
    links = open_links(home)
    links.record.match = "match"
    links.save()
    keep_socket = "() => { const send = WebSocket.prototype.send; WebSocket.prototype.send = function (text) "
    keep_socket += "{ window.socket = this; if (text.includes('answer')) window.last = text; send.call(this, text) } }"

    def glass():
        return Image.open(io.BytesIO(tablet.screenshot())).convert("RGB")

    def wait_until_back():
        for page in pages:
            page.wait_for_selector("body[data-link=up]")
        browser.until(lambda: (ana.question, bo.page.inner_text("#secrets")) == seen, lambda: ana.text)
        browser.until(lambda: difference(glass().crop(heading), picture) < 1)

    with serving(home) as urls:
        tablet = browser.open(urls["screen"], WIDE)
        ana, bo = (CardPage(browser, urls["players"], name) for name in ("Ana", "Bo"))
        pages = tablet, ana.page, bo.page
        for card in (ana, bo):
            card.press("[data-seat]")
        tablet.wait_for_selector("#kiosk[data-scene]:not([data-scene='0'])")
        heading = (0, 0, 960, 80)
        earlier = glass().crop(heading)
        ana.tap("attack/")
        browser.until(lambda: difference(glass().crop(heading), earlier) > 1)
        seen, picture = (ana.question, bo.page.inner_text("#secrets")), glass().crop(heading)
        assert ("roll 2 dice" in seen[0], "Stomp" in seen[1]) == (True, True)

        for page in pages:
            page.reload()
        wait_until_back()

        for page in pages:
            page.evaluate(keep_socket)
        for page in pages:
            page.wait_for_function("() => window.socket")
            page.evaluate("socket.close()")
            page.wait_for_selector("body[data-link=down]")
        wait_until_back()

    for page in pages:
        page.wait_for_selector("body[data-link=down]")
    with serving(home) as again:
        assert again == urls
        wait_until_back()

        ana.roll(4, 5)
        ana.page.evaluate("socket.send(last)")
        ana.reads("that tap did not count")
        ana.roll(2)
        bo.reads("Slug has 48 of 50 hit points")
