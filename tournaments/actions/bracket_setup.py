"""Seeding a bracket, choosing its shape and starting it."""

from collections.abc import Sequence

from pairing.elimination.seeding import draw_lots
from pairing.elimination.wiring import Side
from pairing.message import Refusal, _
from pairing.order import strength
from tournaments.actions.change import Actor, Change, changing
from tournaments.brackets.play import plan_of, read_play
from tournaments.brackets.scene import draft_of
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.models.bracket import Seed
from tournaments.snapshot import Person


def _ensure_unstarted(tournament: Tournament) -> None:
    if format_of(tournament).has_rounds:
        raise Refusal(_("This tournament has no bracket."))
    if tournament.seeds.exists():
        raise Refusal(_("The bracket has already started, so its seeding and shape are fixed."))


def number_entrants(change: Change, ids: Sequence[int]) -> None:
    """Number these entrants from 1, and all others after them."""
    entrants = {entrant.pk: entrant for entrant in change.tournament.entrants.order_by("id")}
    ordered = [entrants.pop(id) for id in ids] + list(entrants.values())
    change.update_each((entrant, {"number": number}) for number, entrant in enumerate(ordered, 1))


def _by_rating(change: Change) -> list[Person]:
    return sorted(change.snapshot().expected, key=lambda p: (strength(p.rating, p.title, p.name), p.id))


def seed_by_rating(tournament: Tournament, *, by: Actor) -> None:
    with changing(tournament, by=by) as change:
        _ensure_unstarted(tournament)
        # Without numbers the order follows the ratings, also as they are corrected.
        change.update_each((entrant, {"number": None}) for entrant in tournament.entrants.all())
        if change.edits:
            change.log("seeding", _("Seeded by rating."))


def seed_by_lot(tournament: Tournament, lot: int, protected: int = 0, *, by: Actor) -> None:
    """The same field and lot number always give the same order."""
    with changing(tournament, by=by) as change:
        _ensure_unstarted(tournament)
        number_entrants(change, [person.id for person in draw_lots(_by_rating(change), lot, protected)])
        if protected:
            said = _(
                "Seeded the best %(count)s by rating, and the rest by lot %(lot)s.", count=protected, lot=lot
            )
        else:
            said = _("Seeded by lot %(lot)s.", lot=lot)
        change.log("seeding", said)


def seed_by_hand(tournament: Tournament, ids: Sequence[int], *, by: Actor, seen: str | None = None) -> None:
    """`seen` is the `order_of` the field that the actor began with."""
    with changing(tournament, by=by) as change:
        _ensure_unstarted(tournament)
        field = change.snapshot().expected
        if sorted(ids) != sorted(person.id for person in field) or seen not in (None, order_of(field)):
            raise Refusal(_("The entrants or their order have changed meanwhile. Check the list again."))
        if list(ids) != [person.id for person in field]:
            number_entrants(change, ids)
            change.log("seeding", _("Seeded by hand."))


def order_of(field: Sequence[Person]) -> str:
    return ",".join(str(person.id) for person in field)


def change_plan(tournament: Tournament, values: dict[str, object], *, by: Actor) -> None:
    """Set columns of the `Plan`. All but the shape can change during play."""
    with changing(tournament, by=by) as change:
        plan = plan_of(tournament)
        changed = {name: value for name, value in values.items() if getattr(plan, name) != value}
        if not changed:
            return
        if changed.keys() & {"variant", "seating"}:
            _ensure_unstarted(tournament)
        before = read_play(tournament)
        if not plan.pk:
            change.create([plan])
        change.update(plan, **changed)
        if before and (after := read_play(tournament)):
            for key in before.bouts.keys() - after.bouts.keys():
                match = before.state.bracket.matches[key]
                if match.side is Side.RESET:
                    raise Refusal(_("The reset has already begun. Take back its result or its call first."))
                raise Refusal(
                    _("Match %(match)s has begun. Take back its result or call first.", match=match.number)
                )
        change.log("bracket", _("Changed the bracket’s options."))


def start(tournament: Tournament, *, by: Actor, seen: str | None = None) -> None:
    """Fix the seeding and show the bracket to the public."""
    with changing(tournament, by=by) as change:
        _ensure_unstarted(tournament)
        draft = draft_of(change.snapshot())
        if seen not in (None, order_of(draft.people)):
            raise Refusal(_("The entrants or their order have changed meanwhile. Check the list again."))
        number_entrants(change, [person.id for person in draft.people])
        change.create(
            [
                Seed(
                    tournament=tournament,
                    entrant_id=draft.people[seed - 1].id,
                    number=seed,
                    position=position,
                )
                for position, seed in enumerate(draft.bracket.slots)
                if seed
            ]
        )
        change.log(
            "start",
            _("Started the bracket with %(count)s entrants.", count=len(draft.people)),
            relies_on=["tournament.format", "plan.variant", "plan.seating", "entrant.number"],
        )


def unstart(tournament: Tournament, *, by: Actor) -> None:
    """Go back to the seeding, and drop every result."""
    with changing(tournament, by=by) as change:
        if not tournament.seeds.exists():
            raise Refusal(_("The bracket has not started yet."))
        change.back_up()
        change.delete(tournament.seeds.all())
        change.log("start", _("Took the bracket back to its seeding."), relies_on=["seed", "bout"])
