"""Answers that are made once and sent to many, with headers that say who may keep them."""

import gzip
from collections.abc import Callable, Hashable
from hashlib import blake2b
from threading import Condition, Lock
from typing import NamedTuple, TypeVar

from cachetools import LRUCache, cached
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import get_language

from tournaments.models import Tournament

HTML = "text/html; charset=utf-8"
JSON = "application/json"
MEMORY = 32 * 2**20  # for all bodies together, in each server process

# A browser always asks again. A proxy may answer for two seconds, which absorbs any crowd.
SHARED = "public, max-age=0, s-maxage=2"
PRIVATE = "private, no-store"

# Pages take turns to render. They then share one snapshot, and an arbiter's request has one rival for the
# interpreter instead of many. A page stops waiting for a slow one after this many seconds.
PATIENCE = 0.25
_turn = Lock()

Response = TypeVar("Response", bound=HttpResponseBase)


class Body(NamedTuple):
    plain: bytes
    packed: bytes
    etag: str

    @property
    def size(self) -> int:
        return len(self.plain) + len(self.packed) + 2000  # the key and the objects take room too


@cached(LRUCache(MEMORY, lambda body: body.size), key=lambda key, render: key, condition=Condition())
def _body(key: Hashable, render: Callable[[], str]) -> Body:
    """Of a crowd that asks for one key at once, the first renders and the rest wait for it."""
    has_turn = _turn.acquire(timeout=PATIENCE)
    try:
        plain = render().encode()
    finally:
        if has_turn:
            _turn.release()
    packed = gzip.compress(plain, compresslevel=6, mtime=0)
    return Body(plain, packed, f'W/"{blake2b(packed, digest_size=12).hexdigest()}"')


def shared(request: HttpRequest, key: Hashable, content_type: str, render: Callable[[], str]) -> HttpResponse:
    """Answer with what `render` gives. Along with the path and language, `key` must determine it."""
    body = _body((request.path, get_language(), key), render)
    headers = {"ETag": body.etag, "Vary": "Accept-Encoding", "Cache-Control": SHARED}
    if body.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HttpResponse(status=304, content_type=content_type, headers=headers)
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(body.packed, content_type, headers={**headers, "Content-Encoding": "gzip"})
    return HttpResponse(body.plain, content_type, headers=headers)


def with_privacy(response: Response, tournament: Tournament) -> Response:
    """Nobody may keep a private tournament's pages, and only a listed one is for search engines."""
    response["Cache-Control"] = PRIVATE if tournament.is_private else SHARED
    if tournament.visibility != Tournament.Visibility.LISTED:
        response["X-Robots-Tag"] = "noindex, nofollow"
    return response
