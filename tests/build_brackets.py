"""Making and playing bracket events for tests and benchmarks, through the same actions as the site."""

from pairing.elimination.result import Result
from tests import build
from tests.pairing.elimination.playing import favourite
from tournaments.actions import bracket_results, bracket_setup
from tournaments.actions.change import Actor
from tournaments.brackets.play import read_play


def bracket(players=8, *, double=False, played=0, plan=None, start=True, **fields):
    """A started bracket with its first `played` matches won by the favourites, or all of them for None."""
    made = build.tournament(players, format="double" if double else "single", **fields)
    bracket_setup.change_plan(made, plan or {}, by=Actor())
    if start:
        bracket_setup.start(made, by=Actor())
        play(made, played)
    return made


def state(tournament):
    return read_play(tournament).state


def match(tournament, number):
    """The match with this number, as it stands."""
    return next(m for m in state(tournament).meetings.values() if m.match.number == number)


def play(tournament, count=None, decide=favourite):
    """Play so many matches, or all, in order."""
    while count != 0 and (ready := state(tournament).ready):
        bracket_results.record_winner(tournament, ready[0].match.key, decide(ready[0]), by=Actor())
        count = count and count - 1


def win(tournament, number, seed, **options):
    """Let this seed win the match with this number."""
    meeting = match(tournament, number)
    result = Result(meeting.between.index(seed))
    bracket_results.record_winner(tournament, meeting.match.key, result, by=Actor(), **options)
