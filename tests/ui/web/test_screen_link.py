"""Pictures for a tablet: only what changed, and only when it is ready."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from tests.ui.web.hosting import patches
from ui.web.patches import Screenshot, changed_boxes, is_faint
from ui.web.screen_link import MOST_PIXELS, MOST_PIXELS_IN_SOFTWARE, layout_size
from ui.web.screen_messages import Download, Hush, Say, Size, Touch

WIDTH, HEIGHT = 650, 410


def picture(grey, scene=1, spot=None):
    pixels = np.full((HEIGHT, WIDTH, 4), grey, np.uint8)
    if spot is not None:
        pixels[spot[1] : spot[1] + 10, spot[0] : spot[0] + 10] = 0
    return Screenshot(pixels.view(np.uint32)[..., 0], scene)


def tablet_of(site):
    tablet = site.connect("screen")
    tablet.send(type="size", width=WIDTH, height=HEIGHT)
    tablet.drain()
    return tablet


@given(some.lists(some.tuples(some.integers(0, WIDTH - 1), some.integers(0, HEIGHT - 1)), max_size=6))
def test_patches_cover_every_pixel_that_changed(points):
    old, new = picture(200), picture(200)
    for x, y in points:
        new.pixels[y, x] += 1

    for left, top, right, bottom in changed_boxes(old, new):
        assert right <= WIDTH
        old.pixels[top:bottom, left:right] = new.pixels[top:bottom, left:right]

    assert (old.pixels == new.pixels).all()


def test_a_cameras_noise_is_faint_but_a_die_or_a_new_question_is_not():
    def faint(new):
        return is_faint(picture(120), new, changed_boxes(picture(120), new))

    noise = np.random.default_rng(1).normal(120, 12, (HEIGHT, WIDTH, 4))

    assert faint(picture(noise))
    assert not faint(picture(noise, spot=(99, 99)))
    assert not faint(picture(noise, scene=2))


def test_only_what_changed_is_sent(site):
    tablet = tablet_of(site)
    site.sharing.screen.show(picture(200))
    assert [(corner, image.size) for corner, image in patches(tablet.receive())[1]] == [((0, 0), (WIDTH, HEIGHT))]
    tablet.send(type="shown")

    site.sharing.screen.show(picture(200, 2, spot=(100, 40)))

    header, [(corner, image)] = patches(tablet.receive())
    assert (header["scene"], corner, image.size) == (2, (96, 32), (32, 32))
    assert image.getpixel((9, 13))[0] < 30


def test_a_slow_tablet_gets_the_newest_picture_and_holds_up_no_other(site):
    slow, quick = tablet_of(site), tablet_of(site)
    for scene in range(1, 6):
        site.sharing.screen.show(picture(40 * scene, scene))
        assert patches(quick.receive())[0]["scene"] == scene
        quick.send(type="shown")
    assert len(slow.drain()) == 1

    slow.send(type="shown")

    assert patches(slow.receive())[0]["scene"] == 5


def test_a_finger_that_is_down_when_the_link_drops_is_cancelled(site):
    tablet = tablet_of(site)
    tablet.send(type="touch", phase="down", finger=3, x=0.5, y=0.5, scene=1)
    site.finish(tablet.socket.close())
    site.until(lambda: site.sharing.screen.tablets == 0)

    assert [message for _, message in site.sharing.screen.take_input()] == [
        Touch("down", 3, 0.5, 0.5, 1),
        Touch("cancel", 3, 0, 0, 0),
    ]


def test_speech_and_downloads_go_to_the_tablet(site):
    tablet = tablet_of(site)
    site.sharing.screen.cue(Say("Crab's turn"))
    site.sharing.screen.cue(Hush())
    url = site.sharing.offer('Crab/"Ünï"\n.html', b"<p>story", "text/html")

    said, hushed, offered = (tablet.receive() for _ in range(3))
    file = site.fetch(url)

    assert (said["text"], hushed["type"], offered["type"]) == ("Crab's turn", "hush", Download.__struct_config__.tag)
    assert url.endswith(offered["path"])
    assert (file.content_bytes, file.content_disposition.type) == (b"<p>story", "attachment")
    assert file.content_disposition.filename == "Crab__Ünï__.html"
    assert site.fetch(url[:-1]).status == 404


@pytest.mark.parametrize("asked", [(1280, 800), (1640, 2360), (2732, 2048), (20000, 100), (100, 100)])
@pytest.mark.parametrize("most_pixels", [MOST_PIXELS, MOST_PIXELS_IN_SOFTWARE])
def test_the_kiosk_is_laid_out_in_a_tablets_shape_within_limits(asked, most_pixels):
    width, height = layout_size(Size(*asked), most_pixels)

    assert min(width, height) >= 320
    assert width * height <= most_pixels * 1.001
    assert width / height == pytest.approx(min(asked[0] / asked[1], 2.6), rel=0.01)
