from itertools import pairwise

import pytest

from pairing.elimination import Variant, build
from pairing.elimination.geometry import HEADING, draw, page_numbers, paginate

SIZES = [*range(2, 35), 48, 64, 65, 100, 128, 129]


def assert_tidy(drawing):
    spans = {}
    for column in drawing.columns:
        spans.setdefault(column.x, []).append((column.y, column.y + HEADING))
        spans[column.x].extend((box.y, box.y + 1) for box in column.boxes)
    for link in drawing.links:
        assert link.x < link.to_x
        for passed in range(link.x + 1, link.to_x):
            spans.setdefault(passed, []).append((link.y + 0.4, link.y + 0.6))
    for column in spans.values():
        assert all(above[1] <= below[0] for above, below in pairwise(sorted(column)))


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("double", [False, True])
def test_every_match_is_drawn_once_and_nothing_overlaps_on_screen_or_on_any_page(variant, double):
    for n in SIZES:
        bracket = build(n, double, variant, third_place=True)
        pages = paginate(bracket, 5, 12)
        assert all(page.fits(5, 12) for page in pages)
        for drawings in ([draw(bracket)], pages):
            drawn = [box.match.key for d in drawings for column in d.columns for box in column.boxes]
            assert sorted(drawn) == sorted(bracket.matches)
            for drawing in drawings:
                assert_tidy(drawing)


def test_a_match_stands_midway_between_the_two_that_feed_it():
    columns = draw(build(8)).columns
    assert [[box.y - HEADING for box in column.boxes] for column in columns] == [
        [0, 1, 2, 3],
        [0.5, 2.5],
        [1.5],
    ]


def test_a_bracket_that_fits_is_printed_as_it_is_on_screen():
    bracket = build(16, double=True)
    assert paginate(bracket, 6, 13) == [draw(bracket)]


def test_a_large_bracket_is_cut_into_whole_branches_and_a_page_of_last_rounds():
    pages = page_numbers(paginate(build(64), 5, 16.5))
    assert [pages[key] for key in ("W1.16", "W3.4", "W1.17", "W3.5", "W4.1", "W6.1")] == [1, 1, 2, 2, 3, 3]
