"""Where a phone finds this site."""

from ipaddress import IPv4Address
from socket import AF_INET

from django.conf import settings
from django.http import HttpRequest

# Containers, virtual machines and VPNs have addresses that no phone in the hall can reach.
_VIRTUAL = ("br-", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "virtualbox", "vm", "wg")


def absolute(path: str, request: HttpRequest | None = None) -> str:
    """The URL to put in a QR code or an invitation. Only on this computer alone does the request matter."""
    if request and not is_shared():
        return request.build_absolute_uri(path)
    return origins(settings.LAN, settings.PORT)[0] + path


def is_shared() -> bool:
    """Whether other devices can reach the site."""
    return bool(settings.PUBLIC_URL or settings.LAN)


def origins(lan: bool, port: int) -> list[str]:
    """The addresses at which the site answers, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    return [f"http://{host}:{port}" for host in [*(_network_addresses() if lan else []), "127.0.0.1"]]


def _network_addresses() -> list[IPv4Address]:
    import psutil  # only --lan needs it

    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), address.is_link_local, not address.is_private, address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == AF_INET
        if not (address := IPv4Address(entry.address)).is_loopback
    ]
    return [entry[-1] for entry in sorted(found)]
