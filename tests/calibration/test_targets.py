import numpy as np
import pypdfium2
import pytest

from calibration.boards import BoardFinder
from calibration.table import side_mm
from calibration.tags import find_tags
from calibration.targets import targets_pdf

PX_PER_MM = 5
UNPRINTABLE_MM = 6.35


@pytest.fixture(params=[("a4", (297, 210)), ("letter", (279.4, 215.9))], ids=["a4", "letter"])
def pages(request):
    """As a PDF viewer draws them."""
    paper, size_mm = request.param
    document = pypdfium2.PdfDocument(targets_pdf(paper))
    assert np.array(document[0].get_size()) * 25.4 / 72 == pytest.approx(size_mm, abs=0.1)
    return [page.render(PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy() for page in document]


@pytest.mark.slow
def test_the_board_and_tags_are_true_to_scale(pages):
    board, tags = BoardFinder().find(pages[0]), dict(find_tags(pages[1]))

    assert len(board.pixels) == 24
    assert (board.pixels - board.pixels[0]) / PX_PER_MM == pytest.approx(board.board_mm - board.board_mm[0], abs=0.25)
    assert {tag: round(side_mm(quad) / PX_PER_MM) for tag, quad in tags.items()} == {0: 60, 1: 60, 2: 60, 3: 60}


@pytest.mark.slow
def test_each_page_has_a_ruler_of_200_mm_and_keeps_out_of_the_printers_margin(pages):
    for page in pages:
        ticks = np.flatnonzero(page[round(len(page) / 2 + 92.4 * PX_PER_MM)] < 200)
        inked = np.argwhere(page < 200)

        assert (ticks[-1] - ticks[0]) / PX_PER_MM == pytest.approx(200, abs=0.45)
        assert min(*inked.min(axis=0), *(page.shape - inked.max(axis=0))) / PX_PER_MM >= UNPRINTABLE_MM
