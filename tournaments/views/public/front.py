"""The front page: the listed tournaments."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, Max, OuterRef, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from tournaments.models import Round, Tournament
from tournaments.models.bracket import Seed
from tournaments.views.public import programs
from tournaments.views.public.live import as_json
from tournaments.views.public.responses import HTML, JSON, shared

FINISHED_A_PAGE = 50


def _listed() -> QuerySet[Tournament]:
    return Tournament.objects.filter(visibility=Tournament.Visibility.LISTED)


def _version(request: HttpRequest) -> tuple[object, ...]:
    """It differs whenever a listed tournament changes, joins the list or leaves it."""
    totals = _listed().aggregate(Count("id"), Sum("id"), Sum("revision"), Max("changed_at"))
    return request.GET.get("page", "")[:9], *totals.values()


def _groups(request: HttpRequest) -> dict[str, Any]:
    published = Round.objects.filter(tournament=OuterRef("pk")).exclude(published_at=None)
    seeded = Seed.objects.filter(tournament=OuterRef("pk"))
    unfinished = _listed().filter(finished=False).annotate(started=Exists(published) | Exists(seeded))
    running: list[Tournament] = []
    coming: list[Tournament] = []
    for each in unfinished.order_by(F("start_date").asc(nulls_last=True), "name"):
        (running if each.started else coming).append(each)
    finished = _listed().filter(finished=True).order_by(F("start_date").desc(nulls_last=True), "-id")
    page = Paginator(finished, FINISHED_A_PAGE).get_page(request.GET.get("page", "")[:9])
    return {"running": running, "coming": coming, "finished": page}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return shared(
        request, _version(request), HTML, lambda: render_to_string("public/front.html", _groups(request))
    )


@require_safe
def data(request: HttpRequest) -> HttpResponse:
    def render() -> str:
        groups = _groups(request)
        listing = {state: [programs.heading(each) for each in group] for state, group in groups.items()}
        return as_json({**listing, "pages": groups["finished"].paginator.num_pages})

    return shared(request, _version(request), JSON, render)
