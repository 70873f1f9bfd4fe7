"""A link that staff pass on to someone else's phone."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.safestring import SafeString

from tournaments import address, qr


class Handout(NamedTuple):
    url: str
    qr: SafeString
    reaches_others: bool


def handout(request: HttpRequest, path: str) -> Handout:
    url = address.absolute(path, request)
    return Handout(url, qr.svg(url), address.is_shared())
