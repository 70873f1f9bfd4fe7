"""The backups that are saved unasked. They are plain files, so they outlive the database."""

import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from tournaments.backups.writer import dump
from tournaments.models import Tournament

# For each tournament: the newest few whatever their size, and more while they fit.
KEPT_ALWAYS = 3
KEPT_AT_MOST = 40
KEPT_BYTES = 50 * 2**20

_TIME = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d{8}-\d{6})-r(\d+)\.json")


class Saved(NamedTuple):
    at: datetime  # of the last change that it holds
    revision: int
    size: int
    path: Path


def _folder(tournament: Tournament) -> Path:
    return settings.DATA_DIR / "backups" / tournament.slug


def saved(tournament: Tournament) -> list[Saved]:
    """Newest first."""
    found = (
        Saved(datetime.strptime(name[1], _TIME).replace(tzinfo=UTC), int(name[2]), path.stat().st_size, path)
        for path in _folder(tournament).glob("*.json")
        if (name := _NAME.fullmatch(path.name))
    )
    return sorted(found, reverse=True)


def save_automatically(tournament: Tournament) -> None:
    """Call it holding the tournament's lock. The file is whole and on the disk when it returns."""
    folder = _folder(tournament)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{tournament.changed_at.astimezone(UTC):{_TIME}}-r{tournament.revision}.json"
    unfinished = folder / "unfinished.part"
    try:
        with unfinished.open("wb") as file:
            file.write(dump(tournament).encode())
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)

    total = 0
    for count, backup in enumerate(saved(tournament), 1):
        total += backup.size
        if count > KEPT_ALWAYS and (count > KEPT_AT_MOST or total > KEPT_BYTES) and backup.path != path:
            backup.path.unlink()


def erase(tournament: Tournament) -> None:
    if _folder(tournament).exists():
        shutil.rmtree(_folder(tournament))
