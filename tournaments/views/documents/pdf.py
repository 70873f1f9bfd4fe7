"""Making a view that prints: who may have the document, on what paper, and what to answer meanwhile."""

import logging
from collections.abc import Callable
from functools import wraps
from hashlib import blake2b
from typing import Any

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from tournaments import address, qr, snapshot
from tournaments.models import Role, Tournament
from tournaments.printing import lanes
from tournaments.printing.paper import PAPERS
from tournaments.printing.press import PressFailed
from tournaments.printing.shelf import Copy, Version
from tournaments.templatetags.printing import css_string
from tournaments.views.access import StaffRequest, View, role_of, staff_view
from tournaments.views.public.live import Builder, visible
from tournaments.views.public.responses import with_privacy

RETRY_SECONDS = 2
TICKET_SECONDS = 10  # short, so that reloading a PDF's address a moment later gives the current one
# Print templates place things with inline styles, and run no script.
_PRINT_VIEW_POLICY = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self'; frame-ancestors 'none'"
)


def public_pdf(template: str, *, options: tuple[str, ...] = ()) -> Callable[[Builder], View]:
    """Make a view of `build(snapshot, **arguments)`, which gives the template's context.

    As with `public_page`, it gets its URL's arguments and the query parameters named in `options` that are
    set. Naming "paper" there passes the key of `PAPERS` in use, whether or not it was asked for.
    """

    def decorate(build: Builder) -> View:
        @require_safe
        @wraps(build)
        def view(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            tournament = visible(request, slug)
            return _document(request, tournament, template, build, arguments, options, staff=False)

        return view

    return decorate


def staff_pdf(
    template: str, *, options: tuple[str, ...] = (), least: Role = Role.HELPER
) -> Callable[[Builder], View]:
    """As `public_pdf`, for staff only and on their snapshot, which has drafts and full names.

    A URL's `number` is a round's. While that round is a draft, its sheets are for arbiters only.
    """

    def decorate(build: Builder) -> View:
        @require_safe
        @staff_view(least)
        @wraps(build)
        def view(request: StaffRequest, tournament: Tournament, **arguments: Any) -> HttpResponse:
            if "number" in arguments and not request.role.runs_event:
                state = snapshot.load(tournament, staff=True).round(arguments["number"])
                if state is None or state.is_draft:
                    raise Http404
            return _document(request, tournament, template, build, arguments, options, staff=True)

        return view

    return decorate


def _document(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    build: Builder,
    arguments: dict[str, Any],
    options: tuple[str, ...],
    *,
    staff: bool,
) -> HttpResponse:
    paper = request.GET.get("paper", "").lower() or tournament.paper
    if paper not in PAPERS:
        return _page(request, tournament, "print/unknown_paper.html", status=400)
    query = {name: request.GET[name] for name in options if request.GET.get(name)}
    if "paper" in options:
        query["paper"] = paper
    link = address.absolute(tournament.get_absolute_url(), request)

    def compose() -> lanes.Proof:
        with timezone.override(tournament.zone):
            made = gettext("Made %(when)s") % {"when": date_format(timezone.localtime(), "j M Y, H:i:s T")}
            context = {
                "tournament": tournament,
                "made": made,
                "paper": PAPERS[paper],
                "address": link,
                "qr": qr.svg(link),
            }
            context |= build(snapshot.load(tournament, staff=staff), **arguments, **query)
            html = render_to_string(template, context)
        return lanes.Proof(html, blake2b(html.replace(css_string(made), "", 1).encode()).digest())

    key = (request.path, tuple(query.items()), paper, link, get_language())
    version = (tournament.changed_at.timestamp(), tournament.revision)
    order = lanes.Order(key, version, compose, _since(request))
    copy = order.ready_on(lanes.SHELF)
    if copy is None:
        try:
            copy = (lanes.STAFF if staff or role_of(request, tournament) else lanes.PUBLIC).get(order)
        except PressFailed:
            logging.getLogger(__name__).exception("The PDF worker stopped while making %s", template)
            return _page(request, tournament, "print/failed.html", status=500)
    if copy is None:
        return _come_back(request, tournament, order.since or version)
    response = _deliver(request, tournament, copy)
    return response if staff else with_privacy(response, tournament)


def _since(request: HttpRequest) -> Version | None:
    if "ticket" not in request.GET:
        return None
    try:
        changed, revision = signing.loads(request.GET["ticket"], salt=request.path, max_age=TICKET_SECONDS)
    except signing.BadSignature:
        return None
    return changed, revision


def _come_back(request: HttpRequest, tournament: Tournament, since: Version) -> HttpResponse:
    query = request.GET.copy()
    query["ticket"] = signing.dumps(since, salt=request.path)
    again = f"{request.path}?{query.urlencode()}"
    # Not a success, so that a download tool never saves this page under a PDF's name.
    response = _page(request, tournament, "print/busy.html", status=429, again=again)
    response["Refresh"] = f"{RETRY_SECONDS}; url={again}"
    response["Retry-After"] = RETRY_SECONDS
    return response


def _page(
    request: HttpRequest, tournament: Tournament, template: str, *, status: int, **context: str
) -> HttpResponse:
    html = render_to_string(template, {"tournament": tournament, "path": request.path, **context})
    return HttpResponse(html, status=status, headers={"Cache-Control": "no-store"})


def _deliver(request: HttpRequest, tournament: Tournament, copy: Copy) -> HttpResponse:
    if not copy.is_pdf:
        return HttpResponse(copy.content, headers={"Content-Security-Policy": _PRINT_VIEW_POLICY})
    sheet = request.path.removeprefix(tournament.get_absolute_url()).removesuffix(".pdf")
    sheet = (
        sheet.removeprefix("manage/").removeprefix("print/").replace("rounds/", "round ").replace("/", " ")
    )
    name = slugify(f"{tournament.name[:50]} {sheet}", allow_unicode=True)
    headers = {"Content-Disposition": content_disposition_header(False, f"{name}.pdf")}
    return HttpResponse(copy.content, content_type="application/pdf", headers=headers)
