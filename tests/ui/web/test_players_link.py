"""What goes over a card's own connection."""

import base64
import io

import pytest
from PIL import Image

from tests.ui.web.hosting import Site, jpeg
from ui.controller import commands
from ui.controller.photos import PHOTO_PX

ORIENTATION, MAKER, GPS = 0x0112, 0x010F, 0x8825


def post_photo(site, card, data):
    return site.fetch(f"{site.links['players']}/photo", data, headers={"X-Card-Token": card.token})


@pytest.mark.slow
def test_the_bytes_on_the_wire_are_the_same_whatever_another_seats_power(tmp_path):
    def heard(power):
        with Site(tmp_path / power) as site:
            match = site.controller.new_match(seed=1, name="match")
            ana, bo = site.card("Ana"), site.card("Bo")
            bo.create(power)
            ana.create("speed")
            for value in ("start", f"first/{ana.page['seat']}"):
                assert match.submit(None, match.view(None).serial, commands.Answer(value)) is None
            bo.answer(f"power/{bo.page['seat']}", "back")
            ana.answer("end")
            assert power.replace("_", " ") in str(bo.heard).lower()
            return ana.heard

    assert heard("twisted_mutant") == heard("endurance")


def test_another_seats_command_is_refused_and_changes_nothing(site):
    ana, bo, match = site.card("Ana"), site.card("Bo"), site.controller.match
    ana.create("speed")
    bo.create("speed")
    for value in ("start", f"first/{ana.page['seat']}"):
        match.submit(None, match.view(None).serial, commands.Answer(value))
    before = match.digest

    assert bo.command("answer", value="end") == ["That question is for another player."]
    bo.send(type="hello", token=ana.token)
    assert bo.hear() == ["This connection is a card already."]
    assert match.digest == before


@pytest.mark.slow
def test_a_photo_is_saved_upright_small_and_without_its_metadata(site):
    photo, exif, file = Image.new("RGB", (3000, 2000), "blue"), Image.Exif(), io.BytesIO()
    photo.paste("red", (0, 0, 1500, 2000))
    exif.update({ORIENTATION: 6, MAKER: "Secret phone", GPS: {1: "N", 2: (52.0, 1.0, 2.0)}})
    photo.save(file, "JPEG", exif=exif, comment="Secret place", icc_profile=b"Secret profile", xmp=b"Secret time")
    ana = site.card("Ana")
    ana.create("speed")

    assert post_photo(site, ana, file.getvalue()).status == 204

    saved = site.controller.match.portrait(ana.page["seat"])
    picture = Image.open(io.BytesIO(saved))
    assert b"Secret" not in saved
    assert (picture.size, dict(picture.getexif())) == ((PHOTO_PX, PHOTO_PX), {})
    assert picture.getpixel((PHOTO_PX // 2, 20))[0] > 200 > picture.getpixel((PHOTO_PX // 2, PHOTO_PX - 20))[0]
    assert base64.b64encode(saved).decode() in ana.drain()[-1]["url"]


def huge_png():
    file = io.BytesIO()
    Image.new("1", (6000, 6000)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "why"),
    [(b"<svg/>", "not a picture"), (jpeg((900, 900))[:2000], "damaged"), (huge_png(), "over 26 million pixels")],
    ids=["text", "cut short", "huge"],
)
def test_an_unusable_photo_is_refused_and_the_old_one_stays(site, data, why):
    ana = site.card("Ana")
    ana.create("speed")
    assert post_photo(site, ana, jpeg()).status == 204
    before = site.controller.match.portrait(ana.page["seat"])

    response = post_photo(site, ana, data)

    assert response.status == 400
    assert why in response.words
    assert site.controller.match.portrait(ana.page["seat"]) == before


def test_a_photo_needs_a_seat_of_ones_own(site):
    ana, eve = site.card("Ana"), site.card("Eve")
    ana.create("speed")

    assert post_photo(site, eve, jpeg()).words == "Take a seat or start building first."
    assert site.controller.match.portrait(ana.page["seat"]) == b""
