import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.camera.reader import NoPicture
from hardware.camera.sources.mjpeg import MAX_JPEG_BYTES, JpegSplitter
from tests.hardware.scenes import mat
from vision.pictures import encode_jpeg

PLAIN = encode_jpeg(mat(3)[100:164, :200])
# A phone puts a thumbnail, with a start and an end of its own, into each picture's EXIF segment.
WITH_THUMBNAIL = PLAIN[:2] + b"\xff\xe1" + (len(PLAIN) + 2).to_bytes(2) + PLAIN + PLAIN[2:]
BETWEEN = st.sampled_from([b"", b"\r\n", b"\0\0\0", b"\r\n--x\r\nContent-Length: 7\r\n\r\n", b"\xff", b"y" * 5000])


def split(data, step):
    splitter = JpegSplitter()
    return [jpeg for at in range(0, len(data), step) for jpeg in splitter.feed(data[at : at + step])]


@given(st.lists(st.tuples(BETWEEN, st.sampled_from([PLAIN, WITH_THUMBNAIL])), max_size=4), st.integers(1, 3000))
def test_every_picture_comes_out_whole_however_it_is_framed_and_cut(parts, step):
    data = b"".join(between + picture for between, picture in parts)
    assert [jpeg.encoded for jpeg in split(data, step)] == [picture for _, picture in parts]


def test_a_picture_that_is_cut_short_costs_no_other():
    assert [jpeg.encoded for jpeg in split(PLAIN[:-40] + b"\r\n--x\r\n\r\n" + PLAIN, 100)] == [PLAIN]


def test_the_senders_time_is_passed_on_unless_it_stands_still():
    data = b"".join(b"X-Timestamp: %s\r\n\r\n%s" % (time, PLAIN) for time in (b"0.000000", b"7.250000", b"7.250000"))
    assert [jpeg.timestamp_s for jpeg in split(data, 7)] == [None, 7.25, None]


def test_a_picture_without_end_is_refused():
    with pytest.raises(NoPicture, match="over 32 MB"):
        JpegSplitter().feed(PLAIN[:-2] + bytes(MAX_JPEG_BYTES))
