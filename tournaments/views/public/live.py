"""What all public pages share: who may see them, polling, and JSON."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournaments import snapshot
from tournaments.views.access import View, is_htmx, visible_or_404

Builder = Callable[..., dict[str, Any]]


def _query(request: HttpRequest, options: tuple[str, ...]) -> dict[str, str]:
    return {name: request.GET[name] for name in options if request.GET.get(name)}


def public_page(template: str, *, options: tuple[str, ...] = ()) -> Callable[[Builder], View]:
    """Make a view of `build(snapshot, **arguments)`, which gives the template's context.

    The page is the same for everyone, so it sees no request. It gets its URL's arguments, and those of the
    query parameters named in `options` that are set, as text.
    """

    def decorate(build: Builder) -> View:
        @require_safe
        @wraps(build)
        def view(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            tournament = visible_or_404(request, slug)
            if is_htmx(request) and request.GET.get("rev") == str(tournament.revision):
                return HttpResponse(status=204)
            query = _query(request, options)
            poll = QueryDict(mutable=True)
            poll.update({**query, "rev": str(tournament.revision)})
            with timezone.override(tournament.zone):
                context = build(snapshot.load(tournament), **arguments, **query)
                context |= {"tournament": tournament, "poll_url": f"{request.path}?{poll.urlencode()}"}
                return HttpResponse(render_to_string(template, context))

        return view

    return decorate


def public_json(*, options: tuple[str, ...] = ()) -> Callable[[Builder], View]:
    """As `public_page`, for a builder that gives a JSON object."""

    def decorate(build: Builder) -> View:
        @require_safe
        @wraps(build)
        def view(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            tournament = visible_or_404(request, slug)
            return JsonResponse(build(snapshot.load(tournament), **arguments, **_query(request, options)))

        return view

    return decorate
