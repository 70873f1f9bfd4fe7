"""The list of entrants: adding, searching and checking in."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from pairing.message import Refusal
from pairing.names import words
from pairing.order import alphabetical, fold
from tournaments import snapshot
from tournaments.accounts import may_create
from tournaments.actions import availability
from tournaments.actions.change import AlreadyDone
from tournaments.actions.entrants import Namesake, add_entrant
from tournaments.actions.tournaments import change_settings
from tournaments.formats import format_of
from tournaments.forms.entrants import ArrivalForm, EntrantForm
from tournaments.models import Absence, Entrant, Tournament
from tournaments.navigation import desk_url
from tournaments.results import SYMBOLS
from tournaments.snapshot import Person
from tournaments.snapshot.people import read_people
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import back, done, is_htmx, is_up_to_date

PAGE_SIZE = 200

_FILTERS: dict[str, Callable[[Person], bool]] = {
    "": lambda person: True,
    "here": lambda person: person.present and person.withdrawn_from is None,
    "away": lambda person: not person.present and person.withdrawn_from is None,
    "withdrawn": lambda person: person.withdrawn_from is not None,
}


class Row(NamedTuple):
    person: Person  # with number 0 if a round robin began without them
    byes: list[tuple[int, str]]  # round and points


def roster_url(tournament: Tournament) -> str:
    return f"{tournament.manage_url}entrants/"


def situation(tournament: Tournament) -> dict[str, Any]:
    """What every entrants' page needs to know about the tournament."""
    format = format_of(tournament)
    closed, started = format.refuses_latecomers(tournament), format.has_started(tournament)
    return {
        "tournament": tournament,
        "tab": "entrants",
        "url": roster_url(tournament),
        "desk": desk_url(tournament),
        "has_rounds": format.has_rounds,
        "pairs_freely": format.pairs_freely,
        "started": started,
        "closed": closed,
        "latest": tournament.rounds.order_by("number").last(),
        "checking_in": not (closed or tournament.finished) and (tournament.only_present or not started),
    }


def render_row(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    people = [person for person in _people(tournament) if person.id == entrant_id]
    return render(request, "entrants/rows.html", situation(tournament) | {"rows": _rows(people)})


def _people(tournament: Tournament) -> list[Person]:
    state = snapshot.load(tournament, staff=True)
    if len(state.entrants) == tournament.entrants.count():
        return state.entrants
    everyone = read_people(tournament, staff=True, numbered_only=False)
    return state.entrants + [person._replace(number=0) for person in everyone if person.id not in state.by_id]


def _rows(people: Sequence[Person]) -> list[Row]:
    byes = defaultdict(list)
    absences = Absence.objects.filter(entrant_id__in=[person.id for person in people]).order_by(
        "round_number"
    )
    for id, number, outcome in absences.values_list("entrant_id", "round_number", "outcome"):
        byes[id].append((number, SYMBOLS[outcome]))
    return [Row(person, byes[person.id]) for person in people]


def _found(people: list[Person], query: str) -> list[Person]:
    """Those whose name, club or FIDE ID holds every word, whatever the case and accents."""
    wanted = words(query[:100])

    def matches(person: Person) -> bool:
        text = fold(f"{person.name} {person.club} {person.fide_id}").replace("'", "")
        return all(word in text for word in wanted)

    return list(filter(matches, people)) if wanted else people


def _listing(request: StaffRequest, tournament: Tournament) -> dict[str, Any]:
    people = _people(tournament)
    query, show, order = (request.GET.get(name, "") for name in ("q", "show", "order"))
    show = show if show in _FILTERS else ""
    found = _found(list(filter(_FILTERS[show], people)), query)
    if order == "name":
        found = sorted(found, key=lambda person: alphabetical(person.name))
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    counts = {name or "all": sum(map(test, people)) for name, test in _FILTERS.items()}
    listing = {"query": query, "show": show, "order": order, "counts": counts, "page": page}
    return situation(tournament) | listing | {"rows": _rows(page)}


@staff_view()
def entrants(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if is_htmx(request) and request.method == "GET":
        if is_up_to_date(request, tournament):
            return HttpResponse(status=204)
        return render(request, "entrants/roster.html", _listing(request, tournament))

    posted = request.POST if request.method == "POST" else None
    form = EntrantForm(posted, tables=format_of(tournament).has_rounds)
    # Once check-in has begun, whoever is typed in is standing at the desk.
    arrival = ArrivalForm(posted, initial={"present": tournament.entrants.filter(present=True).exists()})
    if form.is_valid():
        entrant, namesake = Entrant(**form.values()), form.cleaned_data["namesake"]
        with explained_on(form):
            add_entrant(tournament, entrant, arrival.arrival(), by=request.actor, namesake=namesake)
            done(request)
            return redirect(f"{roster_url(tournament)}?adding")
    context = {
        "form": form,
        "arrival": arrival,
        "adding": "adding" in request.GET or form.is_bound,
        "more": any(field.errors for field in form.details()[2:]),
        "may_copy": may_create(request.user),
    }
    return render(request, "entrants/list.html", _listing(request, tournament) | context)


@contextmanager
def explained_on(form: EntrantForm) -> Iterator[None]:
    """Show a refusal on the form, so that what was typed is not lost."""
    try:
        yield
    except AlreadyDone:
        raise
    except Namesake as refusal:
        form.shares_name = True
        form.add_error("name", refusal.message.render(gettext))
    except Refusal as refusal:
        form.add_error(None, refusal.message.render(gettext))


@staff_view()
@require_POST
def check_in(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    availability.check_in(tournament, entrant_id, request.POST.get("present") != "0", by=request.actor)
    if is_htmx(request):
        return render_row(request, tournament, entrant_id)
    return back(request, roster_url(tournament))


@staff_view()
@require_POST
def attendance(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if "everyone" in request.POST:
        availability.check_in_everyone(tournament, request.POST["everyone"] == "1", by=request.actor)
    elif "only_present" in request.POST:
        change_settings(tournament, {"only_present": request.POST["only_present"] == "1"}, by=request.actor)
    done(request)
    return back(request, roster_url(tournament))
