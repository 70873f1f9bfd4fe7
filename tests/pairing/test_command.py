import json
import subprocess
import sys

import pytest

from pairing import trf
from pairing.command import run
from pairing.event import Outcome, Scoring
from pairing.spreadsheet import as_csv
from tests.pairing.trf.samples import DEAD_END, FIVE, eventful, file

PAIRS = "3\n2 1\n5 4\n3 0\n"
EXAMPLE = file(*FIVE)


@pytest.fixture
def engine(tmp_path, monkeypatch, capsys):
    """Runs a command line with `text` saved as in.trf, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def engine(line, text=EXAMPLE, encoding="utf-8"):
        (tmp_path / "in.trf").write_bytes(text.encode(encoding))
        return (run(line.split()), *capsys.readouterr())

    return engine


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
def test_pairs_are_printed_with_the_bye_last(engine, encoding):
    assert engine("--dutch in.trf -p", encoding=encoding) == (0, PAIRS, "")


def test_utf_16_has_to_be_named(engine):
    assert "--encoding utf-16" in engine("--dutch in.trf -p", encoding="utf-16")[2]
    assert engine("--dutch in.trf -p --encoding utf-16", encoding="utf-16") == (0, PAIRS, "")


def test_a_bare_output_name_goes_beside_the_input(engine, tmp_path):
    (tmp_path / "event").mkdir()
    (tmp_path / "event/open.trf").write_text(EXAMPLE, "utf-8")
    assert engine("--dutch event/open.trf -p out.txt -l") == (0, "", "")
    assert (tmp_path / "event/out.txt").read_text() == PAIRS
    checklist = (tmp_path / "event/open.list").read_text()
    rows = [[cell.strip() for cell in line.split("\t")] for line in checklist.splitlines()]
    assert ["1", "1.0", "W", "(B)", "Y", "", "", "(2B)", "", "3", ""] in rows
    assert ["5", "1.0", "", "A", "N", "D", "", "(4W)", "", "", ""] in rows


@pytest.mark.parametrize(
    ("line", "text", "code", "cause"),
    [
        ("--dutch in.trf -p", DEAD_END, 1, "no legal pairing"),
        ("--dutch in.trf -p", EXAMPLE.replace("31  0.0", "31  2.0"), 3, "Line 7"),
        ("--dutch in.trf -p", EXAMPLE.replace("142 3", ""), 3, "number of rounds"),
        ("--dutch in.trf -p", EXAMPLE.replace("142 3", "142 1"), 3, "paired already"),
        ("--dutch in.trf -p", EXAMPLE.replace("FIDE_DUTCH", "FIDE_ROUNDROBIN"), 3, "round robin"),
        ("--dutch in.trf -p", EXAMPLE.replace("142 3", "142 500"), 4, "at most 99"),
        ("--dutch in.trf -p in.trf", EXAMPLE, 3, "destroy the input"),
        ("--dutch missing.trf -p", "", 5, "missing.trf"),
        ("--dutch in.trf -p no/folder", EXAMPLE, 5, "no/folder"),
        ("--dutch in.trf", EXAMPLE, 3, "usage"),
        ("--burstein in.trf -p", EXAMPLE, 3, "not supported"),
        ("--dutch -g in.trf -o out.trf", "Players=9", 3, "not a setting"),
        ("--dutch -g in.trf -o out.trf", "\nDrawPercentage=101", 3, "Line 2"),
        ("--dutch -g in.trf -o out.trf", "PlayersNumber=4\nRoundsNumber=9", 1, "no legal pairing"),
        ("standings in.trf --tiebreaks XYZ", EXAMPLE, 3, "not a tie-break"),
        ("standings in.trf --round 7", EXAMPLE, 3, "round 7"),
        ("bracket many", "", 3, "number of entrants"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_failure_has_its_exit_code_and_cause(engine, line, text, code, cause):
    exit_code, output, errors = engine(line, text)
    assert (exit_code, output) == (code, "")
    assert cause in errors


def test_the_checker_passes_a_right_event(engine):
    code, output, _errors = engine("--dutch in.trf -c", trf.write(trf.Report(eventful(1))))
    assert (code, output) == (0, "".join(f"in: Round #{n}\n" for n in range(1, 6)) + "in: Standings\n\n")


def test_the_checker_shows_a_wrong_colour(engine):
    code, output, _errors = engine(
        "--dutch in.trf -c", EXAMPLE.replace("3 w 1", "3 b 1").replace("1 b 0", "1 w 0")
    )
    assert code == 6
    assert "Checker pairings Tournament pairings 1 - 3 3 - 1" in " ".join(output.split())


def test_the_checker_verifies_ranks_only_by_named_tiebreaks(engine):
    assert engine("--dutch in.trf -c")[0] == 0
    code, output, _errors = engine("--dutch in.trf -c", file(*FIVE, "202 WON"))
    assert code == 6
    assert "Checker rank" in output
    code, _output, errors = engine("--dutch in.trf -c", file(*FIVE, "202 OTHER_AGE"))
    assert code == 0
    assert "not checked" in errors


def test_the_generator_follows_its_configuration_and_seed(engine, tmp_path):
    config = (
        "# small\nPlayersNumber=14\nroundsnumber = 4\nPointsForWin=3.0\nPointsForDraw=1\nDrawPercentage=0\n"
    )
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        assert engine(f"--dutch -g in.trf -o {name}.trf -s {seed}", config)[0] == 0
    a, b, c = (trf.read((tmp_path / f"{name}.trf").read_text(), strict=True).event for name in "abc")
    assert a == b != c
    assert (len(a.players), a.paired, a.scoring) == (14, 4, Scoring(30, 10, pairing_bye=30))
    assert Outcome.DRAW not in {game.outcome for player in a.players for game in player.games}
    assert engine("--dutch a.trf -c")[0] == 0


def test_the_generator_takes_after_a_model(engine, tmp_path):
    assert (
        engine("--dutch in.trf -g -o out.trf -s 1", trf.write(trf.Report(eventful(2, 20, baku=True))))[0] == 0
    )
    event = trf.read((tmp_path / "out.trf").read_text()).event
    assert (len(event.players), event.paired, event.players[0].virtual_points) == (20, 5, (10, 10, 5))


def test_standings_are_csv_in_rank_order(engine):
    code, output, _errors = engine(
        "standings in.trf --tiebreaks won,tpn", EXAMPLE.replace("Player 5", "=1+1    ")
    )
    assert code == 0
    assert output.splitlines()[:4] == [
        "rank,number,name,points,WON,TPN",
        '1,1,"Berg, Anna",1,1,1',
        "2,5,'=1+1,1,0,5",
        '3,2,"Müller, Jürgen",0.5,0,2',
    ]


@pytest.mark.parametrize("cell", ["=A1", "+1+1", "-1+1", "@SUM(A1)", " =A1", "\t=A1", "＝A1"])
def test_no_cell_runs_as_a_formula(cell):
    assert as_csv([[cell, -0.5]]) == f"'{cell},-0.5\r\n"


def test_a_bracket_as_json_and_as_text(engine):
    bracket = json.loads(engine("bracket 5 --json")[1])
    assert bracket["slots"] == [1, None, 4, 5, 2, None, 3, None]
    assert bracket["matches"][0] == {
        "id": "1",
        "side": "winners",
        "round": 1,
        "between": [{"seed": 4}, {"seed": 5}],
    }
    assert "Loser of 1" in engine("bracket 5 --double")[1]


def test_pairing_loads_no_heavy_library(tmp_path):
    (tmp_path / "in.trf").write_text(EXAMPLE, "utf-8")
    script = "import sys; from pairing.command import main; main(); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", script, "--dutch", tmp_path / "in.trf", "-p"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == PAIRS
    assert not {"django", "chardet", "networkx", "dataclasses"} & set(done.stderr.split())
