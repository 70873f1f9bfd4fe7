from datetime import date

import pytest

from pairing import trf
from pairing.event import Scoring, System
from pairing.trf.audit import problems
from pairing.trf.clock import time_code, time_words
from tests.pairing.crosstables import changed, crosstable, round_robin
from tests.pairing.trf.samples import FIVE, eventful, file

DAY = date(2027, 1, 31)
DETAILS = trf.Details("Open", "Oslo", "NOR", DAY, DAY, "Berg, Ida", ("Fox, Kim",), "90+30", "5400+30", (DAY,))
FINISHED = trf.Report(trf.read(file(*FIVE)).event._replace(rounds=1), DETAILS)


def lines(event):
    return trf.write(trf.Report(event)).split("\r\n")


def test_player_lines_are_written_column_for_column():
    written = trf.write(trf.read(file(*FIVE))).split("\r\n")
    assert tuple(line for line in written if line.startswith("001")) == FIVE
    assert FIVE[4].endswith("0000 - U")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"baku": True},
        {"system": System.CLUB},
        {"scoring": Scoring(30, 10, 0, 0, 0, 10)},
        {"scoring": Scoring(30, 20, 10, 0, 10, 20)},
        {"scoring": Scoring(30, 20, 10, 10, 0, 30)},
    ],
)
@pytest.mark.parametrize("next_round", [1, 3, 6])
def test_an_event_comes_back_the_same(settings, next_round):
    event = eventful(3, **settings).before(next_round)
    report = trf.read(trf.write(trf.Report(event)), strict=True)
    assert (report.event, report.assumptions) == (event, ())


def test_the_header_comes_back_the_same():
    assert trf.read(trf.write(FINISHED)).details == DETAILS


def test_unusual_results_penalties_and_open_games_come_back():
    event = changed(
        crosstable("2w= 3wW 4b?", "1b0 4w0 3b-", "4b- 1bL 2w-", "3w+ 2b0 1w?"), 2, adjustments={1: -5}
    )
    assert trf.read(trf.write(trf.Report(event))).event == event


def test_a_forfeit_without_colours_is_given_some():
    text = file(*FIVE).replace("3 w 1", "3 - +").replace("1 b 0", "1 - -")
    assert "3 w +" in trf.write(trf.read(text))


def test_a_round_robin_claims_the_berger_tables_only_if_it_follows_them():
    assert "192 FIDE_ROUNDROBIN" in lines(round_robin("Z", "3w1", "2b0", rounds=3))
    assert "192 CUSTOM_ROUNDROBIN" in lines(round_robin("2w1", "1b0", "Z", rounds=3))


@pytest.mark.parametrize("name", ["A\r\n001    9", "A\u2028B\x85C\x0bD", "\0\x1b[2J\u202eA", "e\u0301" * 50])
def test_a_hostile_name_stays_in_its_columns(name):
    text = trf.write(trf.Report(changed(FINISHED.event, 1, name=name), DETAILS._replace(name=name)))
    assert all(line.isprintable() for line in text.split("\r\n"))
    assert changed(trf.read(text, strict=True).event, 1, name="Berg, Anna") == FINISHED.event


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("90+30", "5400+30"),
        ("All moves in 90 minutes, plus 10 seconds per move", "5400+10"),
        ("40/100+30, 15+30", "40/6000+30:900+30"),
        ("Classical, as in the regulations (90+30)", "5400+30"),
        ("25 min", "1500"),
        ("until lunch", ""),
    ],
)
def test_time_controls_in_seconds_and_back(words, code):
    assert time_code(words) == code
    assert time_code(time_words(code)) == code


def test_a_complete_report_has_no_problems():
    assert problems(FINISHED) == []


@pytest.mark.parametrize(
    ("details", "player", "problem"),
    [
        ({"city": ""}, {}, "The city is missing."),
        ({"federation": "Norway"}, {}, "three-letter code"),
        ({"time_control": "slow", "time_code": ""}, {}, "cannot be put into seconds"),
        ({"round_dates": ()}, {}, "Rounds without a date: 1."),
        ({"round_dates": (date(2020, 1, 1),)}, {}, "outside the event's dates: 1."),
        ({}, {"fide_id": ""}, "No FIDE ID: Berg, Anna (1)."),
        ({}, {"fide_id": "1002"}, "The same FIDE ID"),
        ({}, {"rating": 0, "birth": ""}, "without a year of birth"),
    ],
)
def test_each_fault_is_one_problem(details, player, problem):
    [found] = problems(trf.Report(changed(FINISHED.event, 1, **player), DETAILS._replace(**details)))
    assert problem in str(found)


def test_open_games_missing_rounds_and_rematches_are_problems():
    event = crosstable("2w1 2b1 2w?", "1b0 1w0 1b?", rounds=4)
    found = " ".join(map(str, problems(trf.Report(event, DETAILS))))
    assert "Only 3 of 4 rounds" in found
    assert "without a result in round 3" in found
    assert "same opponent twice" in found
