import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.camera.sources.address import parse_address
from hardware.camera.sources.kinds import kind_of, shown
from hardware.camera.sources.opening import check_source
from hardware.sensors.interface import DeviceError


@pytest.mark.parametrize(
    ("typed", "url", "login"),
    [
        ("HTTP://Phone.local:8080/Video", "http://phone.local:8080/Video", None),
        (' "http://192.168.1.5:8080/video"\n', "http://192.168.1.5:8080/video", None),
        ("192.168.1.5:8080", "http://192.168.1.5:8080", None),
        ("192.168.1.5/video", "http://192.168.1.5/video", None),
        ("192.168.1.5:554/live", "rtsp://192.168.1.5:554/live", None),
        ("http:/phone:8080/video", "http://phone:8080/video", None),
        ("http//phone/video#top", "http://phone/video", None),
        ("http://[::1]:81/stream", "http://[::1]:81/stream", None),
        ("http://10.0.0.2:81/cgi?user=a@b.org", "http://10.0.0.2:81/cgi?user=a@b.org", None),
        ("udp://@:5000", "udp://0.0.0.0:5000", None),
        ("name:hush@phone:8080/video", "http://phone:8080/video", ("name", "hush")),
        ("rtsp://admin:123/a#b?@cam/live", "rtsp://cam/live", ("admin", "123/a#b?")),
        ("http://a@b.org:p@ss@10.0.0.2/v?c=d@e", "http://10.0.0.2/v?c=d@e", ("a@b.org", "p@ss")),
        ("http://pat:a%23b@phone", "http://phone", ("pat", "a#b")),
    ],
)
def test_an_address_is_read_as_it_was_meant(typed, url, login):
    address = parse_address(typed)
    assert (kind_of(typed), address.url, next(iter(address.logins), None)) == ("stream", url, login)


@given(st.sampled_from(["http://", "rtsp://", ""]), st.text("ab1#?/@:%&\\ é", max_size=8))
def test_any_password_is_kept_whole_and_never_shown(scheme, password):
    typed = f"{scheme}pat:{password}hush@192.168.1.5:8080/video"
    address = parse_address(typed)
    assert (address.location, address.path, address.logins[-1]) == (shown(typed), "/video", ("pat", f"{password}hush"))
    assert "hush" not in shown(typed) + repr(address)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("htp://pat:hush@phone/video", "must start with"),
        ("http://pat:hush@phone:99999/video", "port"),
        ("http://pat:hush@my phone/video", "looks like"),
        ("pat:hush@my phone/video", "no camera, file or folder"),
        ("http://pat:hush@" + "a" * 10**6, "2,000 characters"),
    ],
    ids=["scheme", "port", "space", "no scheme", "long"],
)
def test_a_slip_is_named_without_the_password(typed, cause):
    with pytest.raises(DeviceError, match=cause) as refusal:
        check_source(typed)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize("typed", ["game.mp4", r"C:\Users\pat@home\game.mp4", "C:/a@b", "rolls/2", "a@b.jpg"])
def test_a_path_is_not_taken_for_an_address(typed):
    assert kind_of(typed) == "file"
