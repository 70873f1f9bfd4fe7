import errno
import io
import os
import socket
import time
from threading import Thread
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import Error, connection

from pairing.message import Refusal
from tournaments import accounts, address
from tournaments.actions.deletion import erase_expired
from tournaments.demo import add_samples
from tournaments.site import environment, server


class Command(BaseCommand):
    help = "Start the site. Data lives in --data DIR, else in ROUNDWISE_DATA, else in your own data folder."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=environment.port, default=settings.PORT, metavar="N")
        parser.add_argument(
            "--lan", action="store_true", default=settings.LAN, help="let other devices on the network in"
        )
        parser.add_argument("--demo", action="store_true", help="add sample events, once")

    def handle(self, *, port: int, lan: bool, demo: bool, **options: Any) -> None:
        host = "0.0.0.0" if lan else "127.0.0.1"
        _ensure_free(host, port)
        os.environ.update(ROUNDWISE_PORT=str(port), ROUNDWISE_LAN=str(lan))  # for the worker's settings
        if demo:
            add_samples()
        welcome = _welcome(lan, port)
        connection.close()
        Thread(target=self.attend, args=(port, welcome), daemon=True).start()
        server.run(host, port)

    def attend(self, port: int, welcome: str) -> None:
        """Give the address once it answers, then tidy up every hour."""
        while not _answers(port):
            time.sleep(0.05)
        self.stdout.write(welcome)
        self.stdout.flush()
        while True:
            try:
                erase_expired()
                call_command("clearsessions")
            except (Error, OSError, Refusal) as error:
                self.stderr.write(f"Tidying up failed, and will be tried again in an hour: {error}")
            connection.close()
            time.sleep(3600)


def _ensure_free(host: str, port: int) -> None:
    """Granian would share a port with another Granian, and each would get some of the visitors."""
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken. Roundwise may be running already; if not, choose another with --port."
            ) from None
        raise CommandError(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}.") from None


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _welcome(lan: bool, port: int) -> str:
    main, *others = address.origins(lan, port)
    lines = [f"Roundwise is running at {main}/", *(f"  and at {other}/" for other in others)]
    if lan:
        drawing = io.StringIO()
        segno.make_qr(f"{main}/").terminal(drawing, compact=True, border=2)
        lines += ["", drawing.getvalue()]
        if not (others or settings.PUBLIC_URL):
            lines.append("This computer is on no network yet. Join the hall's Wi-Fi, or start a hotspot.")
    elif not settings.PUBLIC_URL:
        lines.append("Only this computer can open it. Add --lan to let phones on the same network in.")
    lines.append(f"Data is kept in {settings.DATA_DIR}. Press Ctrl+C to stop.")
    if path := accounts.first_owner_path():
        lines += ["", "Create the owner's account with this one-time link:", f"  {main}{path}"]
    return "\n".join(lines)
