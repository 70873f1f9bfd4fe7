"""Why this opponent.

The rules try a bracket's candidates in a fixed order and keep the first of the best (C.04.3 art. 3.8). So if
a player did not get the opponent who was first in line, giving them that opponent must break a rule or do
worse by a criterion. Making that one swap and judging it shows which.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pairing.event import Draw, Event, Pair, System
from pairing.message import Message, _
from pairing.points import with_halves
from pairing.swiss.colours import COLOURS
from pairing.swiss.criteria import CRITERIA, Candidate, Subject
from pairing.swiss.explain.words import Reason, name
from pairing.swiss.field import Field
from pairing.swiss.history import PlayerState, in_rank_order

_Pair = tuple[PlayerState, PlayerState]


class _Bracket(NamedTuple):
    """Each list is in rank order."""

    moved_down: list[PlayerState]
    residents: list[PlayerState]
    floaters: list[PlayerState]
    upper_half: frozenset[int]  # of the residents not paired with moved-down players, before any exchange
    first_in_line: dict[int, PlayerState]  # for each pair's higher-ranked player


class Brackets:
    """The engine's draw, taken apart into the brackets that it was made in."""

    def __init__(self, event: Event, draw: Draw) -> None:
        self.event = event
        self.bye = draw.bye
        self.opponents = {one: other for pair in draw.pairs for one, other in (pair, pair[::-1])}
        self.field = field = Field(event)
        self.met, self.barred, self.clashing = field.met(), field.barred(), field.clashing()
        # The club rules set the bye aside before any bracket is paired.
        aside = draw.bye if event.system is System.CLUB else None
        ranked = [player for player in in_rank_order(field.states) if player.number != aside]
        self.by_score: dict[int, _Bracket] = {}
        floaters: list[PlayerState] = []
        for score, residents in groupby(ranked, key=lambda player: player.score):
            self.by_score[score] = self._bracket(floaters, list(residents))
            floaters = self.by_score[score].floaters

    def _bracket(self, moved_down: list[PlayerState], residents: list[PlayerState]) -> _Bracket:
        inside = {player.number for player in moved_down + residents}
        floaters = [p for p in moved_down + residents if self.opponents.get(p.number) not in inside]
        first_in_line = {}
        free = {player.number: player for player in residents}

        def line_up(higher: Sequence[PlayerState]) -> None:
            for player in higher:
                first_in_line[player.number] = next(iter(free.values()))
                del free[self.opponents[player.number]]

        line_up([player for player in moved_down if self.opponents.get(player.number) in inside])
        remainder = list(free.values())
        # Residents share a score, so the lower pairing number ranks higher.
        tops = [
            p for p in remainder if (other := self.opponents.get(p.number, 0)) in free and other > p.number
        ]
        for player in tops:
            del free[player.number]
        line_up(tops)
        upper_half = frozenset(player.number for player in remainder[: len(tops)])
        return _Bracket(moved_down, residents, floaters, upper_half, first_in_line)

    def reasons(self, pair: Pair) -> tuple[Reason, ...]:
        higher, lower = _ranked(self.field.states[pair.white - 1], self.field.states[pair.black - 1])
        if higher.score == lower.score:
            return tuple(self._within_a_group(higher, lower))
        reasons = list(self._moving_down(higher))
        if any(lower.score < score < higher.score for score in self.by_score):
            reasons.append(Reason(_("Nobody on a score in between fitted."), "3.2.4"))
        return (*reasons, self._paired_up(higher, lower))

    def _within_a_group(self, higher: PlayerState, lower: PlayerState) -> Iterator[Reason]:
        bracket = self.by_score[higher.score]
        words = {
            "score": with_halves(higher.score),
            "size": len(bracket.residents),
            **self._names(higher, lower),
        }
        if len(bracket.residents) == 2:
            yield Reason(_("They are the only two players with a score of %(score)s.", **words), "1.3")
            return
        yield Reason(
            _(
                "Both are among the %(size)s players with a score of %(score)s, whose upper half "
                "meets the lower half in order.",
                **words,
            ),
            "3.3",
        )
        if (higher.number in bracket.upper_half) == (lower.number in bracket.upper_half):
            message = _(
                "These two are from the same half. The rules mix the halves when no pairing of one against "
                "the other does as well on rematches, colours and floats."
            )
            yield Reason(message, "4.3")
        elif bracket.first_in_line[higher.number] is lower:
            yield Reason(_("%(lower)s was the first of the lower half still free for %(higher)s.", **words))
        else:
            yield self._passed_over(higher, lower)

    def _moving_down(self, player: PlayerState) -> Iterator[Reason]:
        bracket = self.by_score[player.score]
        size = len(bracket.moved_down) + len(bracket.residents)
        words = {"name": name(self.event, player.number), "score": with_halves(player.score)}
        if size == 1:
            yield Reason(
                _("%(name)s was alone with a score of %(score)s, and so moved down.", **words), "1.4.1"
            )
            return
        if len(bracket.floaters) > 1:
            message = _(
                "%(name)s moved down, as those with a score of %(score)s could not all meet each other "
                "without a rule being broken there or further down.",
                **words,
            )
            yield Reason(message, "2.4.1")
            return
        message = _(
            "%(name)s moved down, as the group with a score of %(score)s had one player over.", **words
        )
        yield Reason(message, "1.4.1")
        last = bracket.residents[-1]
        if last is player:
            return
        if why := self._objection(bracket, self._opponent(last), player, last, named=False):
            message = _(
                "That usually falls to its lowest-ranked player, %(last)s, but %(why)s.",
                last=name(self.event, last.number),
                why=why.message,
            )
            yield Reason(message, why.article)

    def _paired_up(self, higher: PlayerState, lower: PlayerState) -> Reason:
        if self.by_score[lower.score].first_in_line[higher.number] is not lower:
            return self._passed_over(higher, lower)
        message = _(
            "%(lower)s was the highest-ranked player still free with a score of %(score)s.",
            score=with_halves(lower.score),
            **self._names(higher, lower),
        )
        return Reason(message, "3.3")

    def _passed_over(self, higher: PlayerState, lower: PlayerState) -> Reason:
        bracket = self.by_score[lower.score]
        first = bracket.first_in_line[higher.number]
        why = self._objection(bracket, higher, first, lower, named=True)
        if why is None and first in bracket.floaters:
            why = Reason(_("the lower score groups and the bye could not then be settled as well"), "2.2–2.4")
        if why is None:
            why = Reason(_("that would have taken another exchange between the halves"), "4.3")
        message = _(
            "First in line for %(higher)s was %(first)s, but %(why)s. %(lower)s was the next who fitted.",
            first=name(self.event, first.number),
            why=why.message,
            **self._names(higher, lower),
        )
        return Reason(message, why.article)

    def _objection(
        self, bracket: _Bracket, player: PlayerState, instead: PlayerState, opponent: PlayerState, named: bool
    ) -> Reason | None:
        """What is wrong with `instead` and `opponent` changing places, so that `player` meets the former.

        `named` says that the sentence has already named those two.
        """
        known = _ranked(player, instead) if named else None
        score = bracket.residents[0].score
        if instead in bracket.floaters:
            takes_bye = len(bracket.floaters) == 1 and instead.number == self.bye
            actual = Candidate(score, [_ranked(player, opponent)], [instead], takes_bye=takes_bye)
            swapped = actual._replace(pairs=[_ranked(player, instead)], floaters=[opponent])
        else:
            third = self._opponent(instead)
            actual = Candidate(score, [_ranked(player, opponent), _ranked(third, instead)], [])
            swapped = Candidate(score, [_ranked(player, instead), _ranked(third, opponent)], [])

        for pair in swapped.pairs:
            if obstacle := self._obstacle(*pair):
                return obstacle._replace(message=self._of_pair(pair, known, obstacle.message))
        if swapped.takes_bye and not opponent.may_have_bye:
            message = _(
                "that would leave the bye to %(name)s, who has had a bye or a win without playing",
                name=name(self.event, opponent.number),
            )
            return Reason(message, "2.1.2")
        return self._shortcoming(actual, swapped, known)

    def _obstacle(self, higher: PlayerState, lower: PlayerState) -> Reason | None:
        """The absolute rule that keeps two players apart, if any does."""
        one, other = self.field.seat[higher.number], self.field.seat[lower.number]
        if self.met[one] >> other & 1:
            return Reason(_("they had already played each other"), "2.1.1")
        if self.barred.get(one, 0) >> other & 1:
            return Reason(_("this event keeps them apart"))
        if self.clashing.get(one, 0) >> other & 1:
            return Reason(_("both had to have %(colour)s", colour=COLOURS[higher.preference.colour]), "2.1.3")
        return None

    def _shortcoming(self, actual: Candidate, swapped: Candidate, known: _Pair | None) -> Reason | None:
        """The first criterion that tells the two apart, if it speaks against the swap."""
        for criterion in CRITERIA:
            as_paired, if_swapped = (criterion.measure(self.event, c) for c in (actual, swapped))
            if if_swapped < as_paired:
                return None
            if if_swapped > as_paired:
                anyway = criterion.offenders(self.event, actual)
                offender = next(
                    (p for p, mark in criterion.offenders(self.event, swapped) if (p, mark) not in anyway)
                )
                harm = self._harm(criterion.subject, offender, swapped, known)
                if criterion.name != "C12":  # whose aim only says the harm again
                    harm = _("%(harm)s, and the rules ask that %(aim)s", harm=harm, aim=criterion.aim)
                return Reason(harm, criterion.article)
        return None

    def _harm(
        self, subject: Subject, offender: PlayerState, swapped: Candidate, known: _Pair | None
    ) -> Message:
        who = name(self.event, offender.number)
        if subject is Subject.DENIED:
            pair = next(pair for pair in swapped.pairs if offender in pair)
            clash = _("both were due %(colour)s", colour=COLOURS[offender.preference.colour])
            return self._of_pair(pair, known, clash)
        if subject is Subject.UPFLOATER:
            return _("%(name)s would have been paired up again", name=who)
        if subject is Subject.BYE:
            return _("%(name)s would have had the bye", name=who)
        return _("%(name)s would then have moved down", name=who)

    def _of_pair(self, pair: _Pair, known: _Pair | None, fact: Message) -> Message:
        if pair == known:
            return fact
        return _(
            "that would have left %(higher)s to meet %(lower)s, and %(fact)s", fact=fact, **self._names(*pair)
        )

    def _opponent(self, player: PlayerState) -> PlayerState:
        return self.field.states[self.opponents[player.number] - 1]

    def _names(self, higher: PlayerState, lower: PlayerState) -> dict[str, object]:
        return {"higher": name(self.event, higher.number), "lower": name(self.event, lower.number)}


def _ranked(one: PlayerState, other: PlayerState) -> _Pair:
    return (one, other) if one.rank < other.rank else (other, one)
