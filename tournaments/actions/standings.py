"""Choosing the tie-breaks, and settling the ties that they leave."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom

from pairing.message import Refusal, _
from pairing.standings import parse_tiebreaks
from pairing.standings.codes import MAX_TIEBREAKS
from tournaments import ranking
from tournaments.actions.change import Actor, Change, changing
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.snapshot import Snapshot
from tournaments.standings.ties import Tie, ties, too_early


def checked_tiebreaks(snapshot: Snapshot, codes: str | Sequence[str]) -> tuple[str, ...]:
    """The list in its standard spelling, if this tournament may use it."""
    if not format_of(snapshot.tournament).has_rounds:
        raise Refusal(_("An elimination has no tie-breaks: the bracket decides the places."))
    standard = parse_tiebreaks(codes, snapshot.system)
    if len(standard) > MAX_TIEBREAKS:
        raise Refusal(_("A list holds at most %(limit)s tie-breaks.", limit=MAX_TIEBREAKS))
    return standard


def set_tiebreaks(tournament: Tournament, codes: Sequence[str], *, by: Actor) -> None:
    with changing(tournament, by=by) as change:
        before, after = tournament.tiebreaks, list(checked_tiebreaks(change.snapshot(), codes))
        if after != before:
            change.update(tournament, tiebreaks=after)
            message = _(
                "Changed the tie-breaks from %(before)s to %(after)s.",
                before=", ".join(before) or _("none"),
                after=", ".join(after) or _("none"),
            )
            change.log("tiebreaks", message, relies_on=["tournament.format"])


def record_playoff(tournament: Tournament, order: Mapping[int, int], *, by_lot: bool, by: Actor) -> None:
    """Order one tie, by entrant id and lowest first. Equal numbers go on sharing a place."""
    with changing(tournament, by=by, even_finished=True) as change:
        snapshot = change.snapshot()
        if len(set(order.values())) < 2:
            raise Refusal(_("That leaves everyone level. Give at least one of them a better place."))
        _settle(change, snapshot, _tie_of(snapshot, order), order, by_lot)


def draw_lots(tournament: Tournament, ids: Collection[int], *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        snapshot = change.snapshot()
        tie = _tie_of(snapshot, ids)
        if tie.is_settled:
            raise Refusal(_("This tie has been settled already. Clear that before drawing lots."))
        drawn = SystemRandom().sample(sorted(tie.ids), len(tie.ids))
        _settle(change, snapshot, tie, {id: place for place, id in enumerate(drawn)}, by_lot=True)


def clear_playoff(tournament: Tournament, ids: Collection[int], *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        tie = _tie_of(change.snapshot(), ids)
        if tie.is_settled:
            change.update_each((each, {"playoff": None}) for each in tournament.entrants.filter(pk__in=ids))
            change.log(
                "playoff", _("Places %(first)s to %(last)s are shared again.", first=tie.first, last=tie.last)
            )


def _tie_of(snapshot: Snapshot, ids: Collection[int]) -> Tie:
    if reason := too_early(snapshot):
        raise Refusal(reason)
    wanted = set(ids)
    tie = next((tie for tie in ties(snapshot) if tie.ids == wanted), None)
    if tie is None:
        raise Refusal(_("The standings have changed, and this is no longer the group that is level."))
    return tie


def _settle(change: Change, snapshot: Snapshot, tie: Tie, order: Mapping[int, int], by_lot: bool) -> None:
    recorded = filter(None, map(ranking.playoff_of, snapshot.entrants))
    key = 1 + max((playoff.tie for playoff in recorded), default=0)
    numbers = sorted(order.values())
    places = {id: tie.first + bisect_left(numbers, number) for id, number in order.items()}
    rounds = ranking.rounds_counted(snapshot)
    change.update_each(
        (entrant, {"playoff": list(ranking.Playoff(rounds, key, places[entrant.pk], int(by_lot)))})
        for entrant in change.tournament.entrants.filter(pk__in=places)
    )
    result = "; ".join(
        f"{places[id]}. {snapshot.by_id[id].name}" for id in sorted(places, key=places.__getitem__)
    )
    if by_lot:
        change.log("playoff", _("Placed by lot: %(result)s.", result=result))
    else:
        change.log("playoff", _("Placed by a play-off: %(result)s.", result=result))
