"""Ranking a field: by points, then by each tie-break within the groups that are still level."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pairing.event import Event
from pairing.message import Refusal, _
from pairing.standings import encounter, opposition, own_record, ratings
from pairing.standings.catalogue import default_tiebreaks
from pairing.standings.codes import Tiebreak, parse_tiebreak, parse_tiebreaks
from pairing.standings.scores import annulled_players, count
from pairing.standings.working import Column, Value

_COLUMNS: dict[str, type[Column]] = {
    "DE": encounter.DirectEncounter,
    "WIN": own_record.Count,
    "WON": own_record.Count,
    "BPG": own_record.Count,
    "BWG": own_record.Count,
    "PS": own_record.Progressive,
    "REP": own_record.Count,
    "STD": own_record.StandardPoints,
    "TPN": own_record.PairingNumber,
    "BH": opposition.Buchholz,
    "AOB": opposition.AverageBuchholz,
    "FB": opposition.Buchholz,
    "SB": opposition.SonnebornBerger,
    "KS": opposition.Koya,
    "ARO": ratings.AverageRating,
    "TPR": ratings.Performance,
    "PTP": ratings.PerfectPerformance,
    "APRO": ratings.AveragePerformance,
    "APPO": ratings.AveragePerformance,
    "RTNG": ratings.Rating,
}


class Row(NamedTuple):
    rank: int  # shared by those who are level
    number: int
    points: int  # in tenths
    values: tuple[Value, ...]  # one for each column


class Standings(NamedTuple):
    rows: tuple[Row, ...]  # in rank order, then by pairing number
    columns: tuple[Column, ...]
    dropped: tuple[Tiebreak, ...]  # those that need ratings, when someone has none (article 10)
    rounds: int  # how many rounds count
    annulled: frozenset[int]  # left a round robin early: listed last, with no points and no values


def standings(
    event: Event,
    tiebreaks: Sequence[str] | None = None,
    after_round: int | None = None,
    *,
    playoffs: Sequence[Mapping[int, int]] = (),
    withdrawn: Collection[int] | None = None,
) -> Standings:
    """Rank the field as it stands, or as it stood after a round.

    Without `tiebreaks`, the event's own list applies, or else the default for its system. Each of
    `playoffs` gives the places from one play-off or lot by pairing number, and splits a group still level if
    all of it took part. `withdrawn` names those who have left a round robin.
    """
    if after_round is not None and not 0 <= after_round <= event.paired:
        raise Refusal(
            _(
                "There are no standings after round %(round)s: the last round paired is %(paired)s.",
                round=after_round,
                paired=event.paired,
            )
        )
    if tiebreaks is None:
        tiebreaks = event.tiebreaks or default_tiebreaks(event.system)
    listed = [parse_tiebreak(code) for code in parse_tiebreaks(tiebreaks, event.system)]
    all_rated = all(player.rating for player in event.players)
    dropped = tuple(t for t in listed if t.needs_all_rated and not all_rated)
    annulled = annulled_players(event, withdrawn)
    scores = count(event, after_round, annulled)
    columns = tuple(_COLUMNS[t.kind.code](t, scores) for t in listed if t not in dropped)

    field = [player.number for player in event.players if player.number not in annulled]
    groups = _split(field, [scores.points[number] for number in field], lowest_first=False)
    values: list[list[Value]] = [[] for _games in scores.games]
    for column in columns:
        groups = _apply(column, groups, values)
    if playoffs:
        taken_part = {number: playoff for playoff in playoffs for number in playoff}
        groups = [part for tied in groups for part in _split_by_playoff(tied, taken_part.get(tied[0], {}))]

    rows: list[Row] = []
    for tied in groups:
        rank = len(rows) + 1
        rows += [Row(rank, number, scores.points[number], tuple(values[number])) for number in tied]
    rows += [Row(len(field) + 1, number, 0, (None,) * len(columns)) for number in sorted(annulled)]
    return Standings(tuple(rows), columns, dropped, scores.rounds, annulled)


def _apply(column: Column, groups: Iterable[list[int]], values: list[list[Value]]) -> list[list[int]]:
    """Note each player's value, and return the groups that are level after it."""
    exact = cache(column.exact)  # few values differ, and a Fraction is slow to make
    parts: list[list[int]] = []
    for tied in groups:
        measured = column.measure(tied)
        for number, raw in zip(tied, measured, strict=True):
            values[number].append(exact(raw))
        parts += _split(tied, measured, column.lowest_first) if len(tied) > 1 else [tied]
    return parts


def _split(tied: list[int], values: Sequence[int | None], lowest_first: bool) -> list[list[int]]:
    """The group in order of value, as parts that stay level. Those without a value come last."""
    parts: dict[int | None, list[int]] = {}
    for number, value in zip(tied, values, strict=True):
        parts.setdefault(value, []).append(number)
    order = sorted((value for value in parts if value is not None), reverse=not lowest_first)
    return [parts[value] for value in (*order, None) if value in parts]


def _split_by_playoff(tied: list[int], playoff: Mapping[int, int]) -> list[list[int]]:
    places = [playoff.get(number) for number in tied]
    return [tied] if None in places else _split(tied, places, lowest_first=True)
