"""Sending the best of one or several groups into a play-off."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from pairing.elimination.seeding import seed_qualifiers
from pairing.elimination.slots import seat
from pairing.message import Message, Refusal, _
from tournaments import snapshot
from tournaments.actions.bracket_setup import start
from tournaments.actions.change import Actor, changing
from tournaments.actions.tournaments import create_tournament
from tournaments.formats import format_of
from tournaments.lists.cells import Details
from tournaments.models import Entrant, Role, Staff, Tournament
from tournaments.models.bracket import StageLink
from tournaments.snapshot import Person, Snapshot

_SHARED = ("city", "federation", "chief_arbiter", "deputy_arbiters", "time_control", "time_zone", "paper")


class GroupsUnfinished(Refusal):
    def __init__(self, reasons: list[Message]) -> None:
        super().__init__(reasons[0])
        self.reasons = reasons


def qualifiers(group: Snapshot, count: int) -> list[Person]:
    """The best of a group who have not withdrawn. A tie across the cut is not for the program to settle."""
    name = group.tournament.name
    if not any(state.is_decided for state in group.published):
        raise Refusal(_("No round of “%(group)s” has been completed yet.", group=name))
    places = [p for p in format_of(group.tournament).places(group) if p.person.withdrawn_from is None]
    if len(places) < count:
        raise Refusal(_("“%(group)s” has only %(count)s entrants to send.", group=name, count=len(places)))
    if len(places) > count and (level := places[count].first) == places[count - 1].first:
        raise Refusal(
            _(
                "In “%(group)s”, %(names)s are level for the last place that qualifies. "
                "Record a play-off or a lot under its Standings, or send another number.",
                group=name,
                names=" · ".join([place.person.name for place in places if place.first == level][:8]),
            )
        )
    return [place.person for place in places[:count]]


def _unfinished(group: Snapshot) -> Message | None:
    tournament = group.tournament
    if tournament.finished:
        return None
    reason = format_of(tournament).unfinished(group)
    if reason is None and len(group.rounds) < group.round_count:
        reason = _(
            "Only %(played)s of %(rounds)s rounds have been played.",
            played=len(group.rounds),
            rounds=group.round_count,
        )
    return reason and _("%(group)s: %(reason)s", group=tournament.name, reason=reason)


def create_playoff(
    groups: Sequence[Tournament], count: int, name: str, format: str, *, by: Actor, early: bool = False
) -> Tournament:
    """Start a bracket of each group's top `count`. It is no more public than the most private group.

    The caller checks that the actor runs every group. Without `early`, all their rounds must be over.
    """
    with transaction.atomic():
        locked = Tournament.objects.select_for_update().order_by("pk").in_bulk([group.pk for group in groups])
        if len(locked) < len(groups) or not all(format_of(group).has_rounds for group in locked.values()):
            raise Refusal(_("Only a Swiss or a round robin can send entrants to a play-off."))
        groups = [locked[group.pk] for group in groups]
        states = [snapshot.read(group, staff=True) for group in groups]
        sent = [[person.id for person in qualifiers(state, count)] for state in states]
        ids = seed_qualifiers(sent, seat(count * len(groups)))
        if not early and (reasons := list(filter(None, map(_unfinished, states)))):
            raise GroupsUnfinished(reasons)

        playoff = Tournament(
            name=name,
            format=format,
            visibility=min((group.visibility for group in groups), key=Tournament.Visibility.values.index),
            short_names=any(group.short_names for group in groups),
            **{column: getattr(groups[0], column) for column in _SHARED},
        )
        create_tournament(playoff, by=by)
        _share_staff(playoff, groups)
        rows = Entrant.objects.in_bulk(ids)
        with changing(playoff, by=by) as change:
            change.create(
                [
                    Entrant(
                        tournament=playoff,
                        number=seed,
                        present=True,
                        **{c: getattr(rows[id], c) for c in Details._fields},
                    )
                    for seed, id in enumerate(ids, 1)
                ]
            )
            change.create(
                [StageLink(tournament=playoff, other_slug=g.slug, other_is_later=False) for g in groups]
            )
            names = ", ".join(group.name for group in groups)
            change.log(
                "playoff",
                _("Took the top %(count)s of %(groups)s.", count=count, groups=names),
                undoable=False,
            )
        start(playoff, by=by)
        for group in groups:
            with changing(group, by=by, even_finished=True) as change:
                change.create([StageLink(tournament=group, other_slug=playoff.slug, other_is_later=True)])
                change.log("playoff", _("Sent the top %(count)s to a play-off.", count=count), undoable=False)
    return playoff


def _share_staff(playoff: Tournament, groups: Sequence[Tournament]) -> None:
    """Whoever is staff of every group joins the play-off, in the least of their roles."""
    roles: dict[int, list[Role]] = defaultdict(list)
    for post in Staff.objects.filter(tournament__in=groups).exclude(user__posts__tournament=playoff):
        roles[post.user_id].append(Role(post.role))
    Staff.objects.bulk_create(
        Staff(tournament=playoff, user_id=user, role=min(held))
        for user, held in roles.items()
        if len(held) == len(groups)
    )
