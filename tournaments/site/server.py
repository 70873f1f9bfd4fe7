"""Running the site on Granian: a supervising process and one worker."""

import gc
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from tournaments.printing import lanes

THREADS = 16  # about half can be waiting for PDFs
CONNECTIONS = 16_384


def run(host: str, port: int) -> None:
    """Serve until interrupted."""
    _allow_connections()
    Granian(
        "tournaments.site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=THREADS,
        blocking_threads_idle_timeout=600,
        backlog=4096,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    ).serve(target_loader=_load, wrap_loader=False)


def _allow_connections() -> None:
    """Each phone holds one open, and many systems stop at 256 or 1,024 files unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS if hard == resource.RLIM_INFINITY else min(CONNECTIONS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _load() -> Callable[..., Any]:
    """Runs in the worker."""
    Thread(target=_end_with_supervisor, daemon=True).start()
    application: Callable[..., Any] = import_module("tournaments.site.wsgi").application
    import_module("tournaments.site.urls")  # so that the first visitor does not wait for it
    lanes.warm_up()
    # A request gives up the interpreter at each query, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.001)
    # A snapshot is many small tuples, and the collector would walk all of Django again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    return application


def _end_with_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
