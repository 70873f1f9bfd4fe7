import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings

from pairing import trf
from pairing.decoding import decode
from pairing.event import ABSENT, Bar, Colour, Game, Outcome, Scoring, System
from pairing.message import Refusal
from pairing.standings import standings
from tests.pairing.crosstables import game
from tests.pairing.trf.samples import FIVE, file, mangled, row

CLEAN = trf.read(file(*FIVE))


def notes(report):
    return " ".join(map(str, report.assumptions))


def test_a_clean_file_needs_no_assumptions():
    anna = CLEAN.event.players[0]
    assert (anna.name, anna.sex, anna.title, anna.rating) == ("Berg, Anna", "w", "WFM", 2000)
    assert (anna.federation, anna.fide_id, anna.birth) == ("NOR", "1001", "2000/01/31")
    assert [p.games for p in CLEAN.event.players] == [(game(g),) for g in ("3w1", "4b=", "1b0", "2w=", "U")]
    assert (CLEAN.event.rounds, CLEAN.details.name, CLEAN.assumptions) == (3, "Example Open", ())


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.replace("\n", "  \r\n\r\n"),
        lambda text: "Results of the open\n0123456789\n### a comment\nZZZ unknown\n" + text,
        lambda text: text.replace(" w ", " W ").replace("- U", "– u").replace("0.5", "0,5"),
        lambda text: text.replace("142", "XXR").replace("152 W", "XXC white1"),
        lambda text: "\n".join(reversed(text.splitlines())),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("Jürgen  ", "Jürgen"),  # padded by bytes
    ],
)
def test_the_way_a_file_was_saved_makes_no_difference(saved):
    assert trf.read(saved(file(*FIVE))).event == CLEAN.event


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_names_survive_their_encoding(encoding):
    assert trf.read(decode(file(*FIVE).encode(encoding)).text).event == CLEAN.event


def test_a_named_encoding_overrules_the_guess():
    text = file(row(1, "", name="Смирнова, Анна"), *(row(number, "") for number in range(2, 200)))
    assert decode(text.encode("cp1251"), "cp1251") == (text, "cp1251")


@pytest.mark.parametrize(("encoding", "cause"), [("klingon", "not a known encoding"), ("ascii", "not text")])
def test_a_wrong_encoding_is_named(encoding, cause):
    with pytest.raises(Refusal, match=cause):
        decode("é".encode(), encoding)


def test_history_is_not_sorted_by_rating():
    event = trf.read(file(row(1, "0.0", "2 w 0", rating="1200"), row(2, "1.0", "1 b 1", rating="2700"))).event
    assert [player.rating for player in event.players] == [1200, 2700]


def test_seeding_by_the_order_of_the_lines_keeps_the_starting_numbers():
    report = trf.read(file(*FIVE[::-1], "XXC rank"))
    assert report.numbers == (5, 4, 3, 2, 1)
    assert report.event.players[4].games == (game("3w1"),)


def test_a_gap_in_the_numbers_is_closed_by_an_import_and_refused_by_an_engine():
    text = file(row(1, "1.0", "7 w 1"), row(7, "0.0", "1 b 0"))
    assert trf.read(text).event.players[0].games == (game("2w1"),)
    with pytest.raises(trf.BadReport, match="Line 6: No player has starting number 2"):
        trf.read(text, strict=True)


@pytest.mark.parametrize(
    ("cell", "points", "bye"),
    [("0000 - +", "1.0", "U"), ("0000 - =", "0.5", "H"), ("0000 - -", "0.0", "Z"), ("H", "0.5", "H")],
)
def test_old_ways_of_writing_a_bye(cell, points, bye):
    assert trf.read(file(*FIVE[:4], row(5, points, cell))).event.players[4].games == (game(bye),)


def test_a_dummy_entrant_becomes_the_bye():
    report = trf.read(
        file(*FIVE[:4], row(5, "1.0", "6 - +"), row(6, "0.0", "5 - -", name="spielfrei", rating=""))
    )
    assert report.event == CLEAN.event
    assert "“spielfrei”, stands for the bye" in notes(report)


def test_a_bye_that_shows_only_in_the_points_is_restored_and_declared():
    report = trf.read(file(*FIVE[:4], row(5, "0.5")))
    assert report.event.players[4].games == (game("H"),)
    assert "earliest free rounds: 0.5 in round 1." in notes(report)


def test_a_points_column_of_zeros_is_passed_over():
    report = trf.read(file(*FIVE).replace("  1.0 ", "  0.0 ").replace("  0.5 ", "  0.0 "))
    assert report.event == CLEAN.event
    assert "all zeros" in notes(report)


@pytest.mark.parametrize(
    "lines", [["162  W 3.0    D 1.0"], ["XXS W=3 D=1 PAB=3"], ["BBW  3.0", "BBD  1.0"], []]
)
def test_scoring_in_every_dialect_or_from_the_points_alone(lines):
    text = file(*FIVE, *lines).replace("31  1.0", "31  3.0").replace("31  0.5", "31  1.0")
    assert trf.read(text).event.scoring == Scoring(30, 10, pairing_bye=30)


@pytest.mark.parametrize(
    ("lines", "absent"),
    [
        ([*FIVE, "XXZ 5"], Outcome.ZERO_BYE),
        ([*FIVE, "240 H 002 0005"], Outcome.HALF_BYE),
        ([*FIVE[:4], row(5, "1.0", "0000 - U", "0000 - H")], Outcome.HALF_BYE),
        ([*FIVE[:4], row(5, "1.5", "0000 - U", "0000 - H")], Outcome.HALF_BYE),
    ],
)
def test_absences_from_the_coming_round(lines, absent):
    event = trf.read(file(*lines), strict=True).event
    assert (event.paired, event.players[4].absences) == (1, {2: absent})


@pytest.mark.parametrize(
    "lines",
    [
        [f"XXA {number:4}  1.0  0.5" for number in range(1, 5)],
        ["250       1.0   1   1    1    4", "250       0.5   2   2    1    4"],
        ["192 FIDE_DUTCH_BAKU"],
    ],
)
def test_acceleration_in_every_dialect(lines):
    event = trf.read(file(*FIVE, *lines, header=["142 3", "152 W"])).event
    assert [player.virtual_points for player in event.players] == [(10, 5)] * 4 + [()]


def test_bars_and_penalties():
    event = trf.read(file(*FIVE, "XXP 1 2", "260 002 003    3    4", "299          -0.5  001    2")).event
    assert event.bars == (Bar(frozenset({1, 2})), Bar(frozenset({3, 4}), 2, 3))
    assert event.players[1].adjustments == {1: -5}


def test_a_round_in_play_is_pending():
    report = trf.read(file(row(1, "0.0", "2 w  "), row(2, "0.0", "1 b  "), row(3, "0.0")))
    assert [p.games[0] for p in report.event.players] == [game("2w?"), game("1b?"), ABSENT]
    assert "without a result" in str(report.obstacles[0])


def test_the_initial_colour_is_read_from_the_first_games():
    lines = row(1, "1.0", "2 b 1"), row(2, "0.0", "1 w 0")
    assert trf.read(file(*lines, header=["092 Swiss"])).event.initial_colour is Colour.BLACK


def test_a_round_robin_is_recognised_without_a_label():
    lines = (
        row(1, "2.0", "", "2 w 1", "3 b 1"),
        row(2, "1.0", "3 w 1", "1 b 0"),
        row(3, "0.0", "2 b 0", "", "1 w 0"),
    )
    assert trf.read(file(*lines, header=[])).event.system is System.ROUND_ROBIN
    assert trf.read(file(*lines)).event.system is System.DUTCH


@pytest.mark.parametrize("text", ["2010/09/24", "2010-09-24", "24. 09. 2010", "Sep 24, 2010", "20100924"])
def test_dates_as_programs_write_them(text):
    assert trf.read(file(*FIVE, f"042 {text}")).details.start == date(2010, 9, 24)


def test_an_ambiguous_date_is_declared():
    report = trf.read(file(*FIVE, "042 24/09/2010", "052 02/10/2010"))
    assert "“02/10/2010” was read as 2010-10-02" in notes(report)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("3 w 1", "9 w 1", 5, "no other player has that number"),
        ("3 w 1", "4 w 1", 5, "does not show that game"),
        ("3 w 1", "3 b 1", 5, "same colour"),
        ("1 b 0", "1 b 1", 5, "contradicts"),
        ("4 b =", "4 b x", 6, "neither a game"),
        ("001    5", "001    4", 9, "already used on line 8"),
        ("Berg, Anna ", "Berg, Anna", 5, "out of place"),
        ("142 3", "142 three", 2, "whole number"),
        ("152 W", "152 red", 3, "not a colour"),
        ("152 W", "013 Dublin       1    2", 3, "team event"),
        ("FIDE_DUTCH", "CUSTOM_KNOCKOUT", 4, "knockout"),
        ("152 W", "XXP 1 77", 3, "No player has starting number 77"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(old, new, line, cause):
    with pytest.raises(trf.BadReport, match=f"^Line {line}: .*{cause}"):
        trf.read(file(*FIVE).replace(old, new))


@pytest.mark.parametrize(
    "make",
    [
        lambda: "x" * (trf.MAX_SIZE + 1),
        lambda: "\n" * 100_001,
        lambda: file(*[FIVE[0]] * 10_000),
        lambda: file(row(1, "0.0", *["0000 - Z"] * 100)),
        lambda: file(*FIVE, "142 100"),
    ],
)
def test_a_file_past_a_limit_is_refused(make):
    with pytest.raises(trf.TooLarge, match="at most"):
        trf.read(make())


@settings(max_examples=600)
@given(mangled())
def test_a_mangled_file_is_refused_or_makes_a_sound_event(text):
    try:
        report = trf.read(text)
    except trf.BadReport as refusal:
        assert refusal.line or "player lines" in str(refusal)  # noqa: PT017
        return
    event = report.event._replace(tiebreaks=())
    assert all(map(str, report.assumptions))
    for number, player in enumerate(event.players, 1):
        assert (player.number, len(player.games)) == (number, event.paired)
        for index, (opponent, colour, _outcome) in enumerate(player.games):
            reply = event.players[opponent - 1].games[index] if opponent else Game(number, None, None)
            assert reply[:2] == (number, colour and colour.other)
    again = trf.read(trf.write(trf.Report(event, report.details))).event
    assert standings(again).rows == standings(event).rows
