import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from pairing.message import Refusal
from pairing.trf.audit import problems
from tournaments.exchange.outgoing import EXPORTS, report_of
from tournaments.models import Tournament


class Command(BaseCommand):
    help = "Writes a tournament to standard output, as UTF-8."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the SLUG of /t/SLUG/, or that whole path")
        parser.add_argument(
            "--format",
            type=str.lower,
            choices=EXPORTS,
            default="trf",
            help="a report file (the default), a backup, the standings as CSV or the pairings as CSV",
        )

    def handle(self, *, slug: str, format: str, **options: Any) -> None:
        tournament = Tournament.objects.filter(slug=slug.strip("/").rpartition("/")[2]).first()
        if tournament is None:
            raise CommandError(f"There is no tournament at “{slug}”.")
        try:
            text = EXPORTS[format].write(tournament)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        for problem in problems(report_of(tournament)) if format == "trf" else ():
            self.stderr.write(f"For rating: {problem}", style_func=str)
        # As bytes, so that neither the console's code page nor Windows' line ends alter the file.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
