"""A bracket: the wiring with its byes taken out, so that every match in it needs playing."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from pairing.elimination.slots import Seating, Slots, Variant, seat, size_for
from pairing.elimination.wiring import Feed, Role, Rules, Side, round_key, wire
from pairing.message import Message, _

Source = int | Feed  # a number is a seed


class Match(NamedTuple):
    key: str
    number: int  # as called out and printed
    side: Side
    round: int
    between: tuple[Source, Source]


class Round(NamedTuple):
    key: str  # "W1", "L4"
    side: Side
    name: Message
    matches: tuple[Match, ...]  # top to bottom


class Bracket(NamedTuple):
    slots: Slots
    rules: Rules
    latecomers: int  # this many of the last seeds joined after the start
    matches: Mapping[str, Match]  # by key, each after those that it depends on
    rounds: tuple[Round, ...]  # in the same order
    onward: Mapping[Feed, Match]  # where a winner or a loser plays next

    @property
    def entrants(self) -> int:
        return len(self.slots) - self.slots.count(None)

    @property
    def decider(self) -> Match:
        """The last match, whose winner is the champion."""
        return self.rounds[-1].matches[0]

    @property
    def third_place(self) -> Match | None:
        return None if self.rules.double else self.matches.get(f"{round_key(Side.LOSERS, 1)}.1")

    def after(self, match: Match, role: Role) -> Match | None:
        return self.onward.get(Feed(role, match.key))


def build(
    entrants: int,
    double: bool = False,
    variant: Variant = Variant.BASE,
    seating: Seating = Seating.SEED,
    *,
    reset: bool = True,
    third_place: bool = False,
) -> Bracket:
    """Raises Refusal unless there are 2 to 1,024 entrants."""
    return from_slots(seat(entrants, variant, seating), Rules(double, reset, third_place))


def from_slots(slots: Slots, rules: Rules, latecomers: int = 0) -> Bracket:
    matches = _matches(slots, rules, latecomers)
    onward = {source: match for match in matches for source in match.between if isinstance(source, Feed)}
    by_key = {match.key: match for match in matches}
    bracket = Bracket(slots, rules, latecomers, by_key, _rounds(matches, rules), onward)
    check(bracket)
    return bracket


def _matches(slots: Slots, rules: Rules, latecomers: int) -> list[Match]:
    on_time = len(slots) - slots.count(None) - latecomers
    # What comes out of each position and node, and with which seed's arrival it stopped being a bye.
    filled: dict[int | Feed, tuple[Source, int]] = {
        position: (seed, max(seed, on_time)) for position, seed in enumerate(slots) if seed
    }
    played = []
    for node in wire(len(slots), rules):
        winner, loser = Feed(Role.WINNER, node.key), Feed(Role.LOSER, node.key)
        match [filled[inlet] for inlet in node.between if inlet in filled]:
            case [unopposed]:
                filled[winner] = unopposed
            case [(upper, upper_since), (lower, lower_since)]:
                since = max(upper_since, lower_since)
                filled[winner], filled[loser] = (winner, min(upper_since, lower_since)), (loser, since)
                played.append((since, node, (upper, lower)))
    # A latecomer's matches take the next free numbers, so that the sheets on the wall stay right.
    numbers = {node.key: n for n, (_since, node, _pair) in enumerate(sorted(played, key=lambda p: p[0]), 1)}
    return [Match(node.key, numbers[node.key], node.side, node.round, pair) for _since, node, pair in played]


def _rounds(matches: list[Match], rules: Rules) -> tuple[Round, ...]:
    groups = [tuple(group) for _key, group in groupby(matches, lambda match: (match.side, match.round))]
    total = Counter(group[0].side for group in groups)
    seen: Counter[Side] = Counter()
    rounds = []
    for group in groups:
        side = group[0].side
        seen[side] += 1
        name = _round_name(side, seen[side], total[side] - seen[side], rules.double)
        rounds.append(Round(round_key(side, group[0].round), side, name, group))
    return tuple(rounds)


def _round_name(side: Side, number: int, to_come: int, double: bool) -> Message:
    match side, double:
        case Side.WINNERS, False:
            last = [_("Final"), _("Semi-finals"), _("Quarter-finals")]
            return last[to_come] if to_come < len(last) else _("Round %(number)s", number=number)
        case Side.WINNERS, True:
            return _("Winners’ round %(number)s", number=number) if to_come else _("Winners’ final")
        case Side.LOSERS, False:
            return _("Third place")
        case Side.LOSERS, True:
            return _("Losers’ round %(number)s", number=number) if to_come else _("Losers’ final")
        case Side.FINAL, _:
            return _("Grand final")
    return _("Reset, if needed")


class BrokenBracket(Exception):
    """An invariant does not hold. This is a bug, and never the organiser's mistake."""


def check(bracket: Bracket) -> None:
    """Raise BrokenBracket, naming the invariant, unless all of them hold."""
    entrants, matches, rules = bracket.entrants, bracket.matches.values(), bracket.rules
    seeds = list(range(1, entrants + 1))
    sources = [source for match in matches for source in match.between]
    feeds = [source for source in sources if isinstance(source, Feed)]
    order = {key: index for index, key in enumerate(bracket.matches)}
    expected = 2 * entrants - 2 + rules.reset if rules.double else entrants - 1 + bool(bracket.third_place)
    invariants = {
        "entrants and byes make the size": len(bracket.slots) == size_for(entrants),
        "each entrant has one slot": sorted(filter(None, bracket.slots)) == seeds,
        "each entrant starts in one match": sorted(s for s in sources if isinstance(s, int)) == seeds,
        "nobody goes on to two matches": len(feeds) == len(set(feeds)),
        "each winner goes on, until a place is decided": all(
            bracket.after(match, Role.WINNER) or match in (bracket.decider, bracket.third_place)
            for match in matches
        ),
        "each match follows those that it depends on": all(
            order.get(source.key, len(order)) < order[match.key]
            for match in matches
            for source in match.between
            if isinstance(source, Feed)
        ),
        "the winners' side has log2(size) rounds": (
            1 << sum(round.side is Side.WINNERS for round in bracket.rounds) == len(bracket.slots)
        ),
        "the number of matches fits the format": len(matches) == expected,
    }
    if broken := [invariant for invariant, holds in invariants.items() if not holds]:
        raise BrokenBracket("; ".join(broken))


def describe(bracket: Bracket, source: Source) -> Message:
    """What to print where nobody stands yet: "Loser of 12"."""
    if isinstance(source, int):
        return _("Seed %(seed)s", seed=source)
    number = bracket.matches[source.key].number
    if source.role is Role.WINNER:
        return _("Winner of %(match)s", match=number)
    return _("Loser of %(match)s", match=number)


def as_json(bracket: Bracket) -> dict[str, object]:
    def source(origin: Source) -> dict[str, int | str]:
        if isinstance(origin, int):
            return {"seed": origin}
        return {origin.role.value: str(bracket.matches[origin.key].number)}

    return {
        "slots": list(bracket.slots),
        "matches": [
            {
                "id": str(match.number),
                "side": match.side.value,
                "round": match.round,
                "between": [source(origin) for origin in match.between],
            }
            for match in bracket.matches.values()
        ],
    }
