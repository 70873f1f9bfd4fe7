"""Backups of one tournament."""

from django.conf import settings
from django.core import serializers

from tournaments.models import Tournament


def save_automatically(tournament: Tournament) -> None:
    folder = settings.DATA_DIR / "backups" / tournament.slug
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{tournament.revision}.json").write_text(serializers.serialize("json", [tournament]))
