"""A phone's frames, and what the host is told about it."""

import time

import cv2
import numpy as np
import pytest

from hardware.camera.reader import NoPicture
from hardware.rig import Rig
from tests.ui.web.hosting import Site, jpeg
from ui.web import camera_link
from ui.web.aiming import advise
from vision.synthetic.dice import DrawnDie, paint_dice


@pytest.fixture
def phone(site, monkeypatch):
    """The source of a phone that has sent one frame, which has been read."""
    lent = []
    monkeypatch.setattr(site.controller, "override_camera", lent.append)
    monkeypatch.setattr(camera_link, "GONE_S", 600)
    assert site.post_frame(jpeg(), 1.0).status == 200
    site.step()
    assert site.sharing.take_news() == ["A phone is now the camera."]
    lent[0].read()
    return lent


@pytest.mark.slow
def test_a_phone_becomes_the_camera_and_the_old_one_returns_when_sharing_stops(home, tmp_path):
    (tmp_path / "mat.jpg").write_bytes(jpeg((640, 480)))
    rig = Rig(home)
    rig.use_camera(str(tmp_path / "mat.jpg"))
    with Site(home, rig) as site:

        def shows(width):
            return (picture := site.controller.picture(newest=True)) is not None and picture.shape[1] == width

        site.until(lambda: site.post_frame(jpeg(), time.monotonic()).ok and shows(320))
        site.sharing.switch(False)
        site.until(lambda: shows(640))


def test_frames_carry_their_capture_time_and_one_that_was_overtaken_is_dropped(site, phone):
    site.post_frame(jpeg(colour="red"), 1.3, age=0.2)
    site.post_frame(jpeg(colour="blue"), 1.2)

    capture = phone[0].read()

    assert (capture.image, capture.timestamp_s) == (jpeg(colour="red"), 1.3)
    assert capture.age_s >= 0.2


def test_each_lens_of_each_phone_has_a_name_that_outlasts_a_reload(site, phone, monkeypatch):
    monkeypatch.setattr(camera_link, "GONE_S", 0)
    for change in ({"visit": "cccc"}, {"lens": "Wide"}, {"phone": "dddd", "visit": "eeee"}):
        site.post_frame(jpeg(), 0.5, **change)
        site.step()

    first, reloaded, wide, other = (source.name for source in phone)
    assert first == reloaded
    assert len({first, wide, other}) == 3


@pytest.mark.parametrize(
    ("size", "lens", "words"),
    [((240, 320), "Back", "has turned"), ((640, 480), "Back", "640x480"), ((320, 240), "Wide", "changed lens")],
)
def test_a_change_of_the_picture_is_told_in_words(site, phone, size, lens, words):
    site.post_frame(jpeg(size), 2.0, lens=lens)

    (news,) = site.sharing.take_news()
    assert words in news


def test_a_phone_that_locks_is_told_in_words_and_rejoins(site, phone):
    site.fetch(f"{site.links['camera']}/asleep?phone=aaaa&visit=bbbb", b"")
    with pytest.raises(NoPicture, match="locked"):
        phone[0].read()

    site.post_frame(jpeg(), 9.0)

    assert phone[0].read().timestamp_s == 9.0
    assert site.sharing.take_news() == [camera_link.ASLEEP, "The camera phone is back."]


def test_a_second_phone_cannot_take_over_or_stop_one_that_is_sending(site, phone):
    response = site.post_frame(jpeg(), 2.0, phone="eeee")
    site.fetch(f"{site.links['camera']}/asleep?phone=eeee&visit=bbbb", b"")
    site.step()

    assert response.status == 409
    assert "Another phone" in response.words
    assert (len(phone), site.sharing.camera_sends) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "time_s", "why"),
    [
        (b"x", 2, "not a picture"),
        (jpeg((4000, 3000)), 2, "9 million"),
        (jpeg((8, 8)), 2, "64"),
        (jpeg(), "nan", "time"),
    ],
    ids=["text", "huge", "tiny", "no time"],
)
def test_an_unusable_frame_is_refused(site, phone, data, time_s, why):
    response = site.post_frame(data, time_s)

    assert response.status == 400
    assert why in response.words
    assert site.sharing.take_news() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("die_px", "light", "words"), [(30, 1, "They read 5, 3"), (15, 1, "too small"), (30, 0.2, "Too dark")]
)
def test_the_page_is_told_how_to_aim(die_px, light, words):
    mat = np.full((540, 960, 3), (70, 110, 40), np.uint8)
    paint_dice(mat, [DrawnDie(5, 400, 250, die_px), DrawnDie(3, 480, 300, die_px)])

    advice = advise(cv2.imencode(".jpg", (mat * light).astype(np.uint8))[1].tobytes())

    assert words in advice.text
    assert advice.good == (die_px == 30 and light == 1)


@pytest.mark.slow
def test_choosing_no_camera_lets_the_phone_go_although_the_setting_was_none_before(home):
    with Site(home, Rig(home)) as site:
        site.until(lambda: site.post_frame(jpeg(), time.monotonic()).ok and site.controller.devices.has_camera)
        site.controller.change_settings(mute=True)
        assert site.controller.devices.has_camera

        site.controller.change_settings(camera=None)

        site.until(lambda: not site.controller.devices.has_camera)
