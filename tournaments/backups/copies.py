"""Copies of the whole SQLite database, made before a migration."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

KEPT = 3


def saved() -> list[Path]:
    """Oldest first."""
    return sorted(settings.DATA_DIR.glob("before-migration-*.sqlite3"))


def save() -> None:
    unfinished = settings.DATA_DIR / "before-migration.part"
    unfinished.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            connection.connection.backup(copy)
        unfinished.replace(settings.DATA_DIR / f"before-migration-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    finally:
        unfinished.unlink(missing_ok=True)
    for old in saved()[:-KEPT]:
        old.unlink()


def erase(slug: str) -> None:
    """Take a tournament out of each copy. The models may not fit a copy, so SQLite finds the rows."""
    for path in saved():
        with closing(sqlite3.connect(path)) as copy, copy:
            copy.execute("PRAGMA secure_delete=ON")
            copy.execute("DELETE FROM tournaments_tournament WHERE slug = ?", [slug])
            while orphans := copy.execute("PRAGMA foreign_key_check").fetchall():
                for table, row, *_ in orphans:
                    copy.execute(f'DELETE FROM "{table}" WHERE rowid = ?', [row])
