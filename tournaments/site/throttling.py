"""Whom django-axes counts a failed log-in against."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest

from tournaments.accounts import throttled_as


def client_address(request: HttpRequest) -> str:
    """The address that our own proxy saw, where there is one. Entries before its own may be forged."""
    peer = ip_address(request.META.get("REMOTE_ADDR") or "127.0.0.1")
    if peer.is_loopback or (settings.HTTPS and peer.is_private):
        try:
            return str(ip_address(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()))
        except ValueError:
            pass
    return str(peer)


def account_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    return throttled_as((credentials or {}).get("username") or request.POST.get("username", ""))
