"""What results are worth: records 162, XXS, BBW and its kin, and the unusual points of 299."""

from collections import defaultdict

from pairing.event import Outcome, Scoring
from pairing.message import _
from pairing.trf.records import Line, Records
from pairing.trf.roster import Roster

# Every dialect's keys, in terms of JaVaFo's, which draw the finest distinctions.
_WIN, _DRAW, _LOSS = ("WW", "BW", "FW", "FPB"), ("WD", "BD", "HPB"), ("WL", "BL")
_XXS = {key: (key,) for key in (*_WIN, *_DRAW, *_LOSS, "FL", "ZPB", "PAB")} | {"W": _WIN, "D": _DRAW}
_162 = {"W": _WIN, "D": _DRAW, "L": _LOSS, "A": ("FL", "ZPB"), "Z": ("FL", "ZPB"), "P": ("PAB",), "X": ()}
_BB = {"BBW": _WIN, "BBD": _DRAW, "BBL": _LOSS, "BBF": ("FL",), "BBZ": ("ZPB",), "BBU": ("PAB",)}
_UNPLAYED = {"FW": Outcome.FORFEIT_WIN, "FPB": Outcome.FULL_BYE, "HPB": Outcome.HALF_BYE}
_299 = {"W": "1W", "D": "=D", "L": "0L"} | {code: code for code in "FHZ+-"}

ALL = 0  # in place of a round or a player
Prices = dict[tuple[str, int, int], int]  # by outcome, round and player


def read_scoring(records: Records) -> tuple[Scoring | None, Prices]:
    """The scoring, if the file states one, and the unplayed results that it values otherwise."""
    lines = records.all("162", "XXS", *_BB)
    if not lines:
        return None, {}
    usual = Scoring()
    values = dict.fromkeys(_WIN, usual.win) | dict.fromkeys(_DRAW, usual.draw)
    values |= dict.fromkeys((*_LOSS, "FL", "ZPB"), 0)
    for line in lines:
        values |= _values(line)
    if any(values["W" + result] != values["B" + result] for result in "WDL"):
        raise lines[-1].fault(_("Scoring that differs between White and Black is not supported."))
    if not 0 <= values["WL"] <= values["WD"] <= values["WW"] > 0 or min(values.values()) < 0:
        raise lines[-1].fault(_("Points must fall from a win to a draw to a loss, and cannot be negative."))
    # The bye follows the value of a win, except in JaVaFo's record.
    bye = values.get("PAB", usual.pairing_bye if lines[-1].code == "XXS" else values["WW"])
    scoring = Scoring(values["WW"], values["WD"], values["WL"], values["FL"], values["ZPB"], bye)
    table = scoring.table()
    return scoring, {(o, ALL, ALL): values[key] for key, o in _UNPLAYED.items() if values[key] != table[o]}


def _values(line: Line) -> dict[str, int]:
    if line.code in _BB:
        return dict.fromkeys(_BB[line.code], line.points(line.value))
    keys = _XXS if line.code == "XXS" else _162
    # The symbol touches a value of four digits, as in W10.0.
    spaced = "".join(f"{c} " if c.isalpha() and keys is _162 else c for c in line.value.upper()[:200])
    words = spaced.replace("=", " ").split()
    values: dict[str, int] = {}
    for key, points in zip(words[::2], [*words[1::2], ""], strict=False):
        if key not in keys:
            raise line.fault(_("“%(text)s” is not a kind of result.", text=key[:20]))
        values |= dict.fromkeys(keys[key], line.points(points))
    return values


def read_adjustments(roster: Roster, scoring: Scoring, prices: Prices) -> dict[int, dict[int, int]]:
    """Each player's penalties and bonuses by round. A result with an unusual value becomes one too."""
    adjustments: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    prices = dict(prices)
    for line in roster.records.all("299"):
        kind, points = line.columns(5, 5).upper(), line.points(line.columns(13, 18))
        round_number, players = line.round(line.columns(20, 22)), roster.listed(line, line.columns(23))
        if kind in _299:
            prices |= {(code, round_number, p): points for code in _299[kind] for p in players or [ALL]}
        elif kind:
            raise line.fault(_("“%(text)s” is not a kind of result.", text=kind))
        elif not players:
            raise line.fault(_("The penalty or bonus names no player."))
        else:
            if not round_number:
                roster.records.assume(_("A penalty or bonus without a round was given in the latest round."))
            for player in players:
                adjustments[player][round_number or max(roster.paired, 1)] += points

    table = scoring.table()
    for number, row in enumerate(roster.rows if prices else (), 1):
        for round_number, (_opponent, _colour, outcome) in enumerate(row.games[: roster.paired], 1):
            keys = ((outcome, r, p) for p in (number, ALL) for r in (round_number, ALL))
            price = next((prices[key] for key in keys if key in prices), table[outcome])
            if price != table[outcome]:
                adjustments[number][round_number] += price - table[outcome]
                roster.records.assume(_("Results with unusual values were kept as penalties and bonuses."))
    return {number: dict(by_round) for number, by_round in adjustments.items()}
