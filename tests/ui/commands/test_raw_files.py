"""A camera's RAW files, among the pictures of a folder."""

import pytest
from PIL import Image

from hardware.camera.sources.image_folder import ImageFolder
from main import main


@pytest.fixture
def folder(tmp_path):
    """The first was saved as RAW alone and the second both ways. Like real ones, the RAW files begin as TIFFs."""
    (folder := tmp_path / "card").mkdir()
    for name, kind in (("1.DNG", "TIFF"), ("2.NEF", "TIFF"), ("2.JPG", "JPEG")):
        Image.new("RGB", (160, 120), "green").save(folder / name, kind)
    return folder


@pytest.mark.parametrize("words", [["dice"], ["calibrate", "--out", "table.json", "--blank"]], ids=lambda each: each[0])
def test_a_command_names_a_raw_file_that_has_no_readable_twin(folder, capsys, monkeypatch, words):
    monkeypatch.chdir(folder)

    assert main([*words, str(folder)]) == 1

    complaint = capsys.readouterr().err
    assert "1.DNG is a camera's RAW file" in complaint
    assert "2.NEF" not in complaint


def test_a_folder_in_place_of_a_camera_names_it_and_goes_on(folder):
    pictures, complaints = ImageFolder(folder), []

    assert pictures.take(complaints.append).shape == (120, 160, 3)
    assert pictures.take(complaints.append) is None
    assert ["1.DNG is a camera's RAW file" in complaint for complaint in complaints] == [True]
