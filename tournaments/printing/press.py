"""The server's end of a worker process."""

import pickle
import subprocess
import sys
from contextlib import suppress
from threading import Timer

from django.conf import settings

TIME_LIMIT = 180  # seconds for one document
LARGE = 200_000  # characters of HTML, after which a fresh worker gives the memory back


class PressFailed(Exception):
    """The worker died or ran out of time. Its own traceback, if any, is in the server's output."""


class Press:
    """Renders one document at a time. It is for one thread."""

    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            static = settings.STATIC_ROOT or settings.STATICFILES_DIRS[0]
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tournaments.printing.worker", str(self.niceness), str(static)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=settings.PACKAGE.parent,
            )
        return self.process

    def stop(self) -> None:
        if self.process is not None:
            with suppress(BrokenPipeError), self.process:
                self.process.kill()
            self.process = None

    def __call__(self, html: str) -> bytes | None:
        """The PDF, or None where Pango is not installed."""
        process = self.start()
        assert process.stdin is not None
        assert process.stdout is not None
        watchdog = Timer(TIME_LIMIT, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump(html, process.stdin)
            process.stdin.flush()
            pdf: bytes | None = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise PressFailed from error
        finally:
            watchdog.cancel()
        if pdf and len(html) > LARGE:
            self.stop()
            self.start()
        return pdf
