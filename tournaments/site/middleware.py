"""What every request passes first and every response last."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext

from tournaments.disk import is_full
from tournaments.views.answers import plain_text

# Bootstrap draws its ticks and arrows with data: images.
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class Gate:
    """Turns away unknown hosts and oversized requests, explains a full disk, and sets the content policy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = _turned_away(request) or self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not is_full(exception):
            return None
        text = gettext(
            "The server’s disk is full or failing, so that was not saved. "
            "Everything saved before is safe. Free some space and try again."
        )
        return _trouble(request, text, 507)


def _turned_away(request: HttpRequest) -> HttpResponse | None:
    try:
        request.get_host()
    except DisallowedHost:
        text = gettext("Roundwise does not answer to this address. Its host can allow it with ROUNDWISE_URL.")
        return plain_text(text, 400)
    length = request.META.get("CONTENT_LENGTH", "")
    if str(length).isdecimal() and int(length) > settings.MAX_UPLOAD_BYTES:
        text = gettext("That is too large to upload. The limit is %(limit)s MB.")
        return _trouble(request, text % {"limit": settings.MAX_UPLOAD_BYTES >> 20}, 413)
    return None


def _trouble(request: HttpRequest, text: str, status: int) -> HttpResponse:
    if "HX-Request" in request.headers:
        return plain_text(text, status)
    return HttpResponse(render_to_string("hosting/trouble.html", {"text": text}), status=status)
