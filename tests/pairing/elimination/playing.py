"""Ways to play a bracket out."""

from pairing.elimination.result import LOWER, UPPER, Result
from pairing.elimination.state import resolve


def favourite(meeting):
    upper, lower = meeting.between
    return Result(UPPER if upper < lower else LOWER)


def at_random(generator):
    return lambda meeting: Result(generator.choice((UPPER, LOWER)))


def play(bracket, decide=favourite, *, until=None, results=(), departed=()):
    """Play in waves of all that is ready, stopping short of the matches numbered `until` and higher."""
    state = resolve(bracket, dict(results), departed)
    while ready := [m for m in state.ready if until is None or m.match.number < until]:
        state = resolve(bracket, {**state.results, **{m.match.key: decide(m) for m in ready}}, departed)
    return state
