"""Standings and pairings as CSV, with full names. Headings stay in English, for programs."""

from collections.abc import Iterator

from pairing.elimination.state import Status
from pairing.event import Outcome
from pairing.points import decimal
from pairing.spreadsheet import as_csv
from tournaments import ranking, snapshot
from tournaments.brackets.scene import scene_of
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.snapshot import Person, RoundState, Snapshot

_DETAILS = ("rating", "title", "federation", "fide_id", "club")
_BYES = {
    Outcome.PAIRING_BYE: "bye",
    Outcome.FULL_BYE: "full-point bye",
    Outcome.HALF_BYE: "half-point bye",
    Outcome.ZERO_BYE: "not playing",
}


def standings_csv(tournament: Tournament) -> str:
    state, format = snapshot.load(tournament, staff=True), format_of(tournament)
    if format.has_rounds:
        return as_csv(_standings(state))
    rows = (
        [first, person.number, person.name, *_details(person)]
        for person, first, _last in format.places(state)
    )
    return as_csv([["rank", "number", "name", *_DETAILS], *rows])


def _standings(state: Snapshot) -> Iterator[list[object]]:
    table = ranking.table(state)
    yield ["rank", "number", "name", "points", *(column.code for column in table.columns), *_DETAILS]
    for row in table.rows:
        person = state.by_number(row.number)
        values = (column.decimal(value) for column, value in zip(table.columns, row.values, strict=True))
        yield [row.rank, row.number, person.name, decimal(row.points), *values, *_details(person)]


def _details(person: Person) -> list[object]:
    return [getattr(person, name) or "" for name in _DETAILS]


def pairings_csv(tournament: Tournament) -> str:
    """Every published round. Each side has its own points, as a spreadsheet would take "1-0" for a date."""
    state = snapshot.load(tournament, staff=True)
    if not format_of(tournament).has_rounds:
        return as_csv(_matches(state))
    sides = [f"{side}{part}" for side in ("white", "black") for part in ("_number", "", "_points")]
    rows = (row for round in state.published for row in _pairings(state, round))
    return as_csv([["round", "board", *sides, "note"], *rows])


def _pairings(state: Snapshot, round: RoundState) -> Iterator[list[object]]:
    event = state.event
    worth = {outcome: decimal(points) for outcome, points in event.scoring.table().items()}
    worth[Outcome.PENDING] = ""

    def side(person: Person) -> tuple[object, ...]:
        return (
            person.number,
            person.name,
            worth[event.players[person.number - 1].games[round.number - 1].outcome],
        )

    for board in round.boards:
        note = "adjourned" if board.adjourned else "forfeit" if "-" in board.result else ""
        yield [round.number, board.number, *side(board.white), *side(board.black), note]
    for person, outcome in round.sitting_out:
        yield [round.number, "", *side(person), "", "", "", _BYES[outcome]]


def _matches(state: Snapshot) -> Iterator[list[object]]:
    yield ["match", "stage", "first", "first_score", "second", "second_score", "winner", "note"]
    scene = scene_of(state)
    for card in scene.cards() if scene else ():
        if card.meeting.status in (Status.BYE, Status.UNNEEDED):
            continue
        result, (first, second) = card.meeting.result, card.lines
        scores = [decimal(score) for score in result.score] if result and result.score else ["", ""]
        winner = next((line.text for line in card.lines if line.won), "")
        note = "walkover" if result and result.walkover else ""
        yield [card.match.number, card.stage, first.text, scores[0], second.text, scores[1], winner, note]
