import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from vision.pictures import PictureError, decode_picture, encode_jpeg, encode_png, list_pictures, load_picture, shrink


@pytest.fixture
def picture():
    """Wider than tall, with a different colour in each corner."""
    corners = np.array([[[200, 30, 30], [30, 200, 30]], [[30, 30, 200], [120, 120, 120]]], np.uint8)
    return cv2.resize(corners, (96, 64), interpolation=cv2.INTER_NEAREST)


def alike(a, b):
    return a.shape == b.shape and a.dtype == np.uint8 and np.abs(a.astype(int) - b).mean() < 4


def test_a_phone_held_sideways_gives_an_upright_picture(tmp_path, picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(picture)[..., ::-1]).save(tmp_path / "kości 骰子.JPG", exif=exif, quality=98)

    assert alike(load_picture(tmp_path / "kości 骰子.JPG"), picture)


def test_an_iphones_tiled_heic_is_read_whole_and_upright_and_is_listed(tmp_path, picture):
    picture, exif = cv2.resize(picture, (288, 192), interpolation=cv2.INTER_NEAREST), Image.Exif()
    exif[0x0112] = 6
    sideways = pillow_heif.from_pillow(Image.fromarray(np.rot90(picture)[..., ::-1]))
    sideways.save(
        tmp_path / "IMG_1.HEIC", exif=exif.tobytes(), quality=95, tile_size=64, enc_params={"x265:pools": "none"}
    )

    assert [alike(load_picture(path), picture) for path in list_pictures(tmp_path)] == [True]
    with pytest.raises(PictureError, match="ends too soon"):
        decode_picture((tmp_path / "IMG_1.HEIC").read_bytes()[:-200])


@pytest.mark.parametrize(("mode", "name"), [("CMYK", "a.jpg"), ("P", "a.gif"), ("RGBA", "a.png"), ("RGB", "a.webp")])
def test_other_colour_modes_give_the_same_picture(tmp_path, picture, mode, name):
    Image.fromarray(picture[..., ::-1]).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name, quality=98)

    assert alike(load_picture(tmp_path / name), picture)


@pytest.mark.parametrize("scale", [1, 16, 257])
def test_grey_of_8_12_or_16_bits_keeps_its_tones(tmp_path, picture, scale):
    grey = picture[..., 0]
    cv2.imwrite(str(tmp_path / "grey.png"), grey if scale == 1 else grey.astype(np.uint16) * scale)

    assert alike(load_picture(tmp_path / "grey.png"), cv2.merge([grey] * 3))


@pytest.mark.parametrize("name", ["deep.png", "deep.tif"])
def test_colour_of_16_bits_keeps_its_tones(tmp_path, picture, name):
    cv2.imwrite(str(tmp_path / name), picture.astype(np.uint16) * 257)

    assert alike(load_picture(tmp_path / name), picture)


def test_what_is_transparent_is_white():
    assert (decode_picture(encode_png(np.zeros((4, 4, 4), np.uint8))) == 255).all()


def png_claiming(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"shopping list", "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "damaged HEIC"),
        (encode_jpeg(np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8))[:2000], "damaged"),
        (png_claiming(12_000, 11_000), "over 120 megapixels"),
        (png_claiming(90_000, 90_000), "over 120 megapixels"),
    ],
    ids=["empty", "text", "heic", "cut short", "large", "huge"],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "roll.jpg").write_bytes(content)

    with pytest.raises(PictureError, match=rf"roll\.jpg.*{cause}"):
        load_picture(tmp_path / "roll.jpg")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(PictureError, match=r"gone\.png does not exist"):
        load_picture(tmp_path / "gone.png")


def test_a_folder_lists_only_its_pictures_in_natural_order(tmp_path):
    for name in ["roll10.jpg", "Roll2.PNG", "1.jpeg", "._roll2.jpg", "notes.txt"]:
        (tmp_path / name).touch()
    (tmp_path / "album.jpg").mkdir()

    assert [path.name for path in list_pictures(tmp_path)] == ["1.jpeg", "Roll2.PNG", "roll10.jpg"]


def test_shrinking_keeps_the_shape_and_never_enlarges(picture):
    assert shrink(picture, 48).shape == (32, 48, 3)
    assert shrink(picture, 500).shape == picture.shape
