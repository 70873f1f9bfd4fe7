"""Static files, compressed and named by their content so that a phone fetches each one once."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files import locks
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

UNUSED = ["htmx-4*", "htmax*", "ext"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = ()  # no file names another

    def create_compressor(self, **options: Any) -> Any:
        """Brotli would add seconds to the first start, and browsers take it only over HTTPS."""
        return super().create_compressor(use_brotli=False, **options)


def collect() -> None:
    """Copy them into the data folder, if any has changed."""
    found = (
        Path(place.path(name)) for finder in finders.get_finders() for name, place in finder.list(UNUSED)
    )
    state = "".join(sorted(f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}\n" for path in found))
    with (settings.DATA_DIR / "static.list").open("a+", encoding="utf-8") as record:
        locks.lock(record, locks.LOCK_EX)
        record.seek(0)
        if record.read() != state or not Path(settings.STATIC_ROOT).is_dir():
            record.truncate(0)
            call_command("collectstatic", ignore=UNUSED, clear=True, interactive=False, verbosity=0)
            record.write(state)
