"""What all of a tournament's public pages share: who may see them, polling, and caching by version.

Every request asks the database for the tournament's version, and everything kept in memory is keyed on
that. So nothing is ever invalidated, and any number of server processes agree.
"""

import json
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any
from urllib.parse import urlencode

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournaments import address, snapshot
from tournaments.models import Tournament
from tournaments.views.access import View, role_of
from tournaments.views.public.responses import HTML, JSON, shared, with_privacy

Builder = Callable[..., dict[str, Any]]

# Building this query through the ORM would take longer than all the rest of an unchanged poll.
_STAMP = (
    f"SELECT revision, changed_at, visibility FROM {Tournament._meta.db_table} "
    "WHERE slug = %s AND deleted_at IS NULL"
)


def visible(request: HttpRequest, slug: str) -> Tournament:
    """The tournament as it is now, if this visitor may see it. It is shared: treat it as read-only."""
    with connection.cursor() as cursor:
        cursor.execute(_STAMP, [slug])
        stamp = cursor.fetchone()
    if stamp is None:
        raise Http404
    tournament = _row(slug, stamp)
    if tournament.is_private and role_of(request, tournament) is None:
        raise Http404
    return tournament


@lru_cache(maxsize=256)
def _row(slug: str, stamp: object) -> Tournament:
    return get_object_or_404(Tournament.objects, slug=slug)


def _token(tournament: Tournament) -> str:
    """The version as a page sends it back when it polls."""
    return f"{tournament.revision}.{tournament.changed_at.microsecond}"


def _query(request: HttpRequest, options: tuple[str, ...]) -> dict[str, str]:
    return {name: request.GET[name][:100] for name in options if request.GET.get(name)}


def as_json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":"))


def public_page(
    template: str, *, options: tuple[str, ...] = (), with_address: bool = False
) -> Callable[[Builder], View]:
    """Make a view of `build(snapshot, **arguments)`, which gives the template's context.

    The page is the same for everyone, so it sees no request. It gets its URL's arguments, and those of the
    query parameters named in `options` that are set, as text. `with_address` adds `address`, the URL at
    which a phone opens the tournament. It must depend on nothing else that changes without a new revision.
    """

    def decorate(build: Builder) -> View:
        @require_safe
        @wraps(build)
        def view(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            tournament = visible(request, slug)
            if request.GET.get("rev") == _token(tournament):
                return with_privacy(HttpResponse(status=204), tournament)
            query = _query(request, options)
            if with_address:
                arguments["address"] = address.absolute(tournament.get_absolute_url(), request)

            def render() -> str:
                poll_url = f"{request.path}?{urlencode({**query, 'rev': _token(tournament)})}"
                with timezone.override(tournament.zone):
                    context = build(snapshot.load(tournament), **arguments, **query)
                    return render_to_string(
                        template, {**context, "tournament": tournament, "poll_url": poll_url}
                    )

            key = tournament.version, arguments.get("address"), *query.items()
            return with_privacy(shared(request, key, HTML, render), tournament)

        return view

    return decorate


def public_json(*, options: tuple[str, ...] = ()) -> Callable[[Builder], View]:
    """As `public_page`, for a builder that gives a JSON object."""

    def decorate(build: Builder) -> View:
        @require_safe
        @wraps(build)
        def view(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            tournament = visible(request, slug)
            query = _query(request, options)

            def render() -> str:
                with timezone.override(tournament.zone):
                    return as_json(build(snapshot.load(tournament), **arguments, **query))

            return with_privacy(
                shared(request, (tournament.version, *query.items()), JSON, render), tournament
            )

        return view

    return decorate
