"""All-play-all by the Berger tables (C.05 Annex 1)."""

from pairing.event import Draw, Pair
from pairing.message import Refusal, _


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
