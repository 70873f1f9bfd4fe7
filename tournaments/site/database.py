"""Bringing the database up to date before anything uses it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.backups import copies
from tournaments.site import environment

_LOCK = int.from_bytes(b"rndwise")


def migrate() -> None:
    """Make the database or apply what is new, copying SQLite first."""
    environment.ensure(settings.DATA_DIR)
    with _alone():
        executor = MigrationExecutor(connection)
        known, applied = executor.loader.graph, executor.loader.applied_migrations
        if any(key[0] == "tournaments" and key not in known.nodes for key in applied):
            raise ImproperlyConfigured("This database was made by a newer Roundwise. Upgrade to open it.")
        if executor.migration_plan(known.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                copies.save()
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together take turns."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
            yield
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])
    else:
        with (settings.DATA_DIR / "migration.lock").open("a") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
