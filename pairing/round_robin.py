"""All-play-all by the Berger tables (C.05 Annex 1)."""

from collections import Counter

from pairing.event import Draw, Event, Pair
from pairing.message import Message, Refusal, _
from pairing.names import spoken


def round_count(players: int, cycles: int) -> int:
    """How many rounds it takes for everyone to meet `cycles` times. An odd field needs a free round each."""
    return (players - 1 + players % 2) * cycles if players > 1 else 0


def cycle_count(players: int, rounds: int) -> int:
    """How often everyone meets in a round robin of that many rounds."""
    return max(1, rounds // max(1, round_count(players, 1)))


def berger_round(players: int, round_number: int, cycles: int = 1) -> Draw:
    """One round's pairs in board order. In an odd field, `bye` is who has the free round."""
    if not 1 <= round_number <= round_count(players, cycles):
        raise Refusal(
            _(
                "A round robin of %(players)s players has %(rounds)s rounds, so there is no round %(round)s.",
                players=players,
                rounds=round_count(players, cycles),
                round=round_number,
            )
        )
    length = round_count(players, 1)
    cycle, row = divmod(round_number - 1, length)
    if cycle < cycles - 1 and row >= length - 2 >= 0:
        # The annex swaps the last two rounds before a new cycle, or two players would have
        # one colour three times running where the cycles join.
        row = 2 * length - 3 - row
    draw = _table_row(players, row)
    if cycle % 2:
        return draw._replace(pairs=tuple(Pair(black, white) for white, black in draw.pairs))
    return draw


def _table_row(players: int, row: int) -> Draw:
    """The highest number of an even field stays put while the others turn round a wheel."""
    wheel = round_count(players, 1)
    boards = (wheel + 1) // 2
    top = row * boards % wheel
    pairs = tuple(Pair((top + step) % wheel + 1, (top - step) % wheel + 1) for step in range(1, boards))
    if players % 2:
        return Draw(pairs, bye=top + 1)
    return Draw((Pair(players, top + 1) if row % 2 else Pair(top + 1, players), *pairs))


def next_round(event: Event) -> Draw:
    if due := rounds_to_come(event):
        return due[0]
    raise Refusal(
        _(
            "The games so far do not follow the Berger table, so it cannot give round %(round)s. "
            "Pair that round by hand, from the event's own schedule.",
            round=event.paired + 1,
        )
    )


def rounds_to_come(event: Event) -> list[Draw]:
    """The rest of the table, even if rounds were taken out of turn. Nothing once the games have left it."""
    size, cycles = len(event.players), cycle_count(len(event.players), event.rounds)
    due = [berger_round(size, number, cycles) for number in range(1, round_count(size, cycles) + 1)]
    met: Counter[frozenset[int]] = Counter()
    for index in range(event.paired):
        games = {frozenset((p.number, other)) for p in event.players if (other := p.games[index].opponent)}
        met.update(games)
        # A game or two moved by hand leaves it the same round of the table.
        row = next((row for row in due if 2 * len(games - _games(row)) < max(1, len(games))), None)
        if row is None:
            return []
        due.remove(row)
    return [] if due and any(met[game] >= cycles for game in _games(due[0])) else due


def _games(draw: Draw) -> set[frozenset[int]]:
    return set(map(frozenset, draw.pairs))


def why_board(event: Event, round_number: int, pair: Pair) -> Message:
    """Why two players meet in a round, with these colours."""
    players, cycles = len(event.players), cycle_count(len(event.players), event.rounds)
    in_table = round_number <= round_count(players, cycles)
    pairs = berger_round(players, round_number, cycles).pairs if in_table else ()
    words = {
        "white": spoken(event.players[pair.white - 1].name),
        "black": spoken(event.players[pair.black - 1].name),
        "one": pair.white,
        "other": pair.black,
        "round": round_number,
    }
    if pair in pairs:
        return _(
            "Everyone meets everyone, in the order of the Berger table. In round %(round)s it gives White to "
            "number %(one)s, %(white)s, against number %(other)s, %(black)s.",
            **words,
        )
    if pair[::-1] in pairs:
        return _(
            "The Berger table has numbers %(other)s and %(one)s meet in round %(round)s. It gives White to "
            "%(black)s, but the colours were recorded the other way round.",
            **words,
        )
    return _("Everyone meets everyone. This round follows a schedule other than the Berger table.")
