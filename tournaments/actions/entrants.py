"""Adding, importing, editing and removing entrants."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from pairing.event import MAX_PLAYERS, Outcome
from pairing.message import Message, Refusal, _
from pairing.names import likeness
from tournaments.actions.availability import ensure_unseated, stored_entrant
from tournaments.actions.change import Actor, Change, changing
from tournaments.formats import format_of
from tournaments.lists.cells import Details
from tournaments.lists.matching import Answer, Step, Verdict, plan, told_apart
from tournaments.lists.reading import Row
from tournaments.models import Absence, Entrant, Tournament

PRIVATE = ("birth", "contact")


class Namesake(Refusal):
    """Someone of that name is entered, and nothing tells the two apart."""


class EditConflict(Refusal):
    """Someone else has changed the same details since the actor's form was drawn."""

    def __init__(self, current: dict[str, Any]) -> None:
        now = "; ".join(f"{_label(name)} “{value or ''}”" for name, value in current.items())
        super().__init__(
            _("Someone else has just changed this entrant: %(now)s. Save again to replace that.", now=now)
        )
        self.current = current


class Undecided(Refusal):
    """An import needs another look at its preview."""


class Arrival(NamedTuple):
    """What holds for everyone who is being added."""

    present: bool = False
    missed: Outcome = Outcome.ZERO_BYE  # for each round that has been published without them


def details_by_id(tournament: Tournament) -> dict[int, Details]:
    rows = tournament.entrants.order_by("id").values_list("id", *Details._fields)
    return {row[0]: Details._make(row[1:]) for row in rows}


def add_entrants(tournament: Tournament, entrants: Sequence[Entrant], *, by: Actor) -> None:
    """Add them as they are, whatever their names."""
    with changing(tournament, by=by) as change:
        _enter(change, entrants, Arrival())
        if entrants:
            change.log("entrant", _added(entrants))


def add_entrant(
    tournament: Tournament, entrant: Entrant, arrival: Arrival, *, by: Actor, namesake: bool = False
) -> None:
    """Add one. `namesake` says that another of the same name is known to be someone else."""
    with changing(tournament, by=by) as change:
        _ensure_distinct(tournament, entrant, by_name=not namesake, by_id=True)
        _enter(change, [entrant], arrival)
        change.log("entrant", _added([entrant]))


def plan_import(
    tournament: Tournament, rows: Sequence[Row], answers: Mapping[int, Answer]
) -> tuple[list[Step], str]:
    """What an import would do, and a stamp of the entrants that this was worked out from."""
    entrants = details_by_id(tournament)
    steps = plan(rows, entrants, answers)
    if reason := format_of(tournament).refuses_latecomers(tournament):
        for step in steps:
            if step.verdict is Verdict.NEW:
                step.skip(reason)
    return steps, sha256(repr(entrants).encode()).hexdigest()


def import_entrants(
    tournament: Tournament,
    rows: Sequence[Row],
    answers: Mapping[int, Answer],
    arrival: Arrival,
    *,
    by: Actor,
    seen: str,
) -> None:
    """Add the new and update the known. `seen` is the stamp of the plan that the actor looked at."""
    with changing(tournament, by=by) as change:
        steps, stamp = plan_import(tournament, rows, answers)
        if stamp != seen:
            raise Undecided(_("The entrants have changed since this preview. Look it over again."))
        if any(step.verdict is Verdict.QUESTION for step in steps):
            raise Undecided(_("Nothing is saved yet: some rows need an answer."))
        new = [Entrant(**step.details._asdict()) for step in steps if step.verdict is Verdict.NEW]
        changes = {step.entrant: step.changes for step in steps if step.changes}
        if changes:
            change.back_up()
        if new:
            _enter(change, new, arrival)
        if changes:
            _correct(
                change,
                (
                    (entrant, {name: value for name, (_old, value) in changes[entrant.pk].items()})
                    for entrant in tournament.entrants.all()
                    if entrant.pk in changes
                ),
            )
            message = _(
                "Imported a list: %(new)s added, %(known)s updated.", new=len(new), known=len(changes)
            )
            change.log("entrant", message)
        elif new:
            change.log("entrant", _added(new))


def edit_entrant(
    tournament: Tournament,
    entrant_id: int,
    values: Mapping[str, Any],
    *,
    by: Actor,
    seen: Mapping[str, Any],
    namesake: bool = False,
) -> None:
    """Save the values that differ from `seen`, which is what the actor's form began with."""
    with changing(tournament, by=by) as change:
        entrant = stored_entrant(tournament, entrant_id)
        changed = {
            name: value
            for name, value in values.items()
            if value not in (seen.get(name), getattr(entrant, name))
        }
        old = {name: getattr(entrant, name) for name in changed}
        if overtaken := {name: value for name, value in old.items() if value != seen.get(name)}:
            raise EditConflict(overtaken)
        if not changed:
            return
        _correct(change, [(entrant, changed)])
        renamed = likeness(old.get("name", entrant.name)) != likeness(entrant.name)
        _ensure_distinct(tournament, entrant, by_name=renamed and not namesake, by_id="fide_id" in changed)
        told = [
            _label(name) if name in PRIVATE else f"{_label(name)} {old[name] or '–'} → {value or '–'}"
            for name, value in changed.items()
        ]
        change.log("entrant", _("Changed %(name)s: %(details)s.", name=entrant.name, details="; ".join(told)))


def remove_entrant(
    tournament: Tournament, entrant_id: int, *, by: Actor, discard_draft: bool = False
) -> None:
    """Remove one who has not been paired. Anyone else is withdrawn instead, and their games stand."""
    with changing(tournament, by=by) as change:
        entrant = stored_entrant(tournament, entrant_id)
        if reason := why_not_removable(tournament, entrant):
            raise Refusal(reason)
        change.back_up()
        ensure_unseated(change, entrant, entrant.seats.all(), discard_draft)
        change.delete([entrant])
        # Rounds of a fixed table that have been taken back must not return to a smaller field.
        in_table = entrant.number and not format_of(tournament).pairs_freely
        change.log(
            "entrant", _("Removed %(name)s.", name=entrant.name), relies_on=["round"] if in_table else []
        )


def why_not_removable(tournament: Tournament, entrant: Entrant) -> Message | None:
    closed = format_of(tournament).refuses_latecomers(tournament) is not None
    in_closed_field = entrant.seeds.exists() or (closed and entrant.number and tournament.rounds.exists())
    if in_closed_field or entrant.seats.exclude(round__published_at=None).exists():
        return _("%(name)s is in the pairings, and so can be withdrawn but not removed.", name=entrant.name)
    return None


def ensure_room(tournament: Tournament, newcomers: int) -> None:
    if tournament.entrants.count() + newcomers > MAX_PLAYERS:
        raise Refusal(_("A tournament holds at most %(limit)s entrants.", limit=MAX_PLAYERS))


def _enter(change: Change, entrants: Sequence[Entrant], arrival: Arrival) -> None:
    tournament = change.tournament
    if reason := format_of(tournament).refuses_latecomers(tournament):
        raise Refusal(reason)
    ensure_room(tournament, len(entrants))
    for entrant in entrants:
        entrant.tournament_id = tournament.pk
        entrant.present |= arrival.present
    change.create(entrants)
    if arrival.missed is not Outcome.ZERO_BYE:
        missed = tournament.rounds.exclude(published_at=None).values_list("number", flat=True)
        change.create(
            [
                Absence(entrant_id=entrant.pk, round_number=number, outcome=arrival.missed.value)
                for number in missed
                for entrant in entrants
            ]
        )


def _correct(change: Change, updates: Iterable[tuple[Entrant, dict[str, Any]]]) -> None:
    """While numbers follow strength, a new rating or title slots the entrant in afresh."""
    moves = format_of(change.tournament).renumbers(change.tournament)
    change.update_each(
        (entrant, values | {"number": None} if moves and values.keys() & {"rating", "title"} else values)
        for entrant, values in updates
    )


def _added(entrants: Sequence[Entrant]) -> Message:
    if len(entrants) == 1:
        return _("Added %(name)s.", name=entrants[0].name)
    return _("Added %(count)s entrants.", count=len(entrants))


def _ensure_distinct(tournament: Tournament, entrant: Entrant, *, by_name: bool, by_id: bool) -> None:
    others = tournament.entrants.exclude(pk=entrant.pk)
    if by_id and entrant.fide_id and (holder := others.filter(fide_id=entrant.fide_id).first()):
        raise Refusal(_("%(name)s has this FIDE ID already.", name=holder.name))
    if by_name:
        key = likeness(entrant.name)
        details = Details(entrant.name, fide_id=entrant.fide_id, birth=entrant.birth)
        for name, fide_id, birth in others.values_list("name", "fide_id", "birth"):
            if likeness(name) == key and not told_apart(details, Details(name, fide_id=fide_id, birth=birth)):
                raise Namesake(
                    _("%(name)s is entered already. If this is someone else, add an initial.", name=name)
                )


def _label(name: str) -> str:
    return str(getattr(Entrant, name).field.verbose_name)
