"""The same standings, crosstable and card as JSON."""

from django.utils.translation import gettext

from pairing.event import Game, Outcome
from pairing.standings import Column
from pairing.standings.working import Value
from pairing.swiss.explain import Explanation, Reason
from tournaments.snapshot import Person, Snapshot
from tournaments.standings.crosstable import Crosstable
from tournaments.standings.sheet import Line, Sheet
from tournaments.views.public import programs
from tournaments.views.public.live import public_json
from tournaments.views.public.programs import Object
from tournaments.views.standings import why
from tournaments.views.standings.asked import ROUND, ROUND_AND_CATEGORY, sheet_for
from tournaments.views.standings.card import card_for


@public_json(options=ROUND_AND_CATEGORY)
def standings(snapshot: Snapshot, **asked: str) -> Object:
    sheet = sheet_for(snapshot, **asked)
    return _about(sheet) | {
        "category": {name: value for name, value in sheet.category._asdict().items() if value},
        "standings": [_person(line.person) | _standing(sheet, line) for line in sheet.lines],
    }


@public_json(options=ROUND)
def crosstable(snapshot: Snapshot, **asked: str) -> Object:
    table = Crosstable(sheet := sheet_for(snapshot, **asked))
    games = _Games(snapshot)
    return _about(sheet) | {
        "crosstable": [
            {"line": index, **_person(line.person), **_standing(sheet, line)}
            | {
                "games": [
                    games.one(number, game) | {"opponent_line": table.line_of.get(game.opponent)}
                    for number, game in enumerate(table.games(line), 1)
                ]
            }
            for index, line in enumerate(table.lines, 1)
        ]
    }


@public_json(options=ROUND)
def card(snapshot: Snapshot, id: int, **asked: str) -> Object:
    card = card_for(snapshot, id, **asked)
    estimate, games = card.estimate, _Games(snapshot)
    return _about(card.sheet) | {
        "player": _person(card.person),
        "standing": card.line and _standing(card.sheet, card.line),
        "why": " ".join(sentence.render(gettext) for sentence in card.verdict),
        "performance": estimate and estimate.performance,
        "rating_change": estimate and estimate.change,
        "k": estimate and estimate.k,
        "games": [games.one(played.round, played.game) | {"board": played.board} for played in card.games],
        "matches": [
            {"stage": m.stage, "opponent": m.opponent and m.opponent.id, "result": m.result}
            for m in card.matches
        ],
        "working": [
            {
                "code": each.column.code,
                "value": _number(each.column, each.value),
                "summary": each.summary.render(gettext),
                "terms": [
                    {
                        "round": addend.round,
                        "value": _number(each.column, addend.value),
                        "cut": addend.cut,
                        "note": addend.note and addend.note.render(gettext),
                    }
                    for addend in each.addends
                ],
            }
            for each in card.sums
        ],
    }


@public_json()
def board(snapshot: Snapshot, number: int, board: int) -> Object:
    context = why.context_for(snapshot, number, board)
    explained: Explanation | None = context.get("why")
    reasons = [*explained.opponent, explained.colour] if explained else [Reason(context["by_table"])] * 2
    said = [{"text": each.message.render(gettext), "article": each.article or None} for each in reasons]
    return programs.about(snapshot) | {
        "round": number,
        "board": board,
        "white": programs.player(context["board"].white),
        "black": programs.player(context["board"].black),
        "why_opponent": said[:-1],
        "why_colour": said[-1],
    }


class _Games:
    def __init__(self, snapshot: Snapshot) -> None:
        self.ids = [None, *(person.id for person in snapshot.entrants)]
        self.worth = {o: programs.number(points) for o, points in snapshot.tournament.scoring.table().items()}

    def one(self, round_number: int, game: Game) -> Object:
        return {
            "round": round_number,
            "opponent": self.ids[game.opponent],
            "colour": game.colour and game.colour.name.lower(),
            "outcome": game.outcome.name.lower(),
            "points": None if game.outcome is Outcome.PENDING else self.worth[game.outcome],
        }


def _about(sheet: Sheet) -> Object:
    return programs.about(sheet.snapshot) | {
        "after_round": sheet.rounds if sheet.table else None,
        "final": sheet.is_final,
        "provisional": bool(sheet.in_play or sheet.adjourned),
        "tiebreaks": [{"code": c.code, "name": c.tiebreak.name.render(gettext)} for c in sheet.columns],
    }


def _person(person: Person) -> Object:
    return programs.player(person) | {"federation": person.federation or None, "club": person.club or None}


def _standing(sheet: Sheet, line: Line) -> Object:
    by_lot = sheet.settled.get(line.person.id)
    return {
        "place": None if line.annulled else line.first,
        "last_place": None if line.annulled else line.last,
        "overall_place": None if line.annulled else line.overall,
        "points": None if line.points is None else programs.number(line.points),
        "tiebreaks": [
            _number(column, value) for column, value in zip(sheet.columns, line.values, strict=True)
        ],
        "settled_by": None if by_lot is None else "lot" if by_lot else "playoff",
    }


def _number(column: Column, value: Value) -> float | None:
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else float(column.decimal(value))
