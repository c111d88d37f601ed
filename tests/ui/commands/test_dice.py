import json

import numpy as np
import pytest

from main import main
from vision.pictures import encode_png, load_picture
from vision.synthetic.dice import paint_dice, scatter


@pytest.fixture
def roll(tmp_path):
    picture = np.full((360, 480, 3), (90, 140, 80), np.uint8)
    paint_dice(picture, scatter([5, 3], (0, 0, 480, 360), 48, np.random.default_rng(1)))
    (tmp_path / "würfel.png").write_bytes(encode_png(picture))
    return tmp_path / "würfel.png"


def test_a_person_reads_the_faces_and_their_total(roll, capsys):
    assert main(["dice", str(roll)]) == 0
    assert capsys.readouterr().out == f"{roll}: 3 5 = 8\n"


def test_a_broken_picture_is_named_and_the_others_are_still_read(roll, tmp_path, capsys):
    (tmp_path / "broken.jpg").write_text("no picture")

    status = main(["dice", str(tmp_path / "broken.jpg"), str(roll), "--json"])

    output = capsys.readouterr()
    broken, good = map(json.loads, output.out.splitlines())
    assert status == 1
    assert "broken.jpg is not a picture" in output.err
    assert (broken["sure"], broken["dice"]) == (False, [])
    assert good["sure"]
    assert sorted(die["value"] for die in good["dice"]) == [3, 5]


def test_a_folder_stands_for_its_pictures(roll, capsys):
    main(["dice", str(roll.parent), "--json"])

    assert json.loads(capsys.readouterr().out)["file"] == str(roll)


def test_marked_copies_never_replace_a_file(roll, tmp_path):
    main(["dice", str(roll), str(roll), "--annotate", str(tmp_path / "marked")])

    copies = sorted((tmp_path / "marked").iterdir())
    assert [copy.name for copy in copies] == ["würfel-2.jpg", "würfel.jpg"]
    assert np.abs(load_picture(copies[0]).astype(int) - load_picture(roll)).max() > 60


def test_a_folder_that_cannot_be_written_is_named(roll, capsys):
    assert main(["dice", str(roll), "--annotate", str(roll)]) == 1
    assert "give --annotate another folder" in capsys.readouterr().err


def test_many_pictures_are_reported_in_the_order_given(tmp_path, capsys):
    values = [4, 1, 6, 2, 5, 3, 3, 5, 1]
    for at, value in enumerate(values):
        picture = np.full((600 if at % 2 else 150, 400, 3), (90, 140, 80), np.uint8)  # Some take longer than others.
        paint_dice(picture, scatter([value], (0, 0, 400, 150), 40, np.random.default_rng(at)))
        (tmp_path / f"{at}.png").write_bytes(encode_png(picture))

    main(["dice", str(tmp_path), "--json"])

    assert [json.loads(line)["dice"][0]["value"] for line in capsys.readouterr().out.splitlines()] == values
