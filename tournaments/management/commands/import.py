from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from pairing.message import Refusal
from tournaments.actions.change import Actor
from tournaments.actions.imports import import_file
from tournaments.exchange.upload import read_upload
from tournaments.models import Tournament


class Command(BaseCommand):
    help = "Loads a report file (TRF) or a JSON backup as an unlisted tournament, and prints its path last."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--encoding", help="such as cp1250, if the names come out wrong")

    def handle(self, *, file: str, encoding: str | None, **options: Any) -> None:
        try:
            with open(file, "rb") as source:
                upload = read_upload(source, file, encoding)
            tournament = import_file(upload, Tournament.Visibility.UNLISTED, by=Actor())
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        for assumption in upload.assumptions:
            self.stdout.write(f"Note: {assumption}")
        self.stdout.write(tournament.get_absolute_url())
