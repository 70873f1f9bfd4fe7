"""The print queue. Staff and the public each have a lane and a worker, so staff never wait for a crowd."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Semaphore, Thread
from time import monotonic
from typing import NamedTuple

from tournaments.printing.press import Press
from tournaments.printing.shelf import Copy, Shelf, Version


class Proof(NamedTuple):
    html: str
    fingerprint: bytes  # the same for any proof that differs only in when it was made


class Order(NamedTuple):
    key: Hashable  # everything but the version that decides what is printed
    version: Version
    compose: Callable[[], Proof]  # called in the ordering thread, and only if need be
    # The version when someone who was told to come back first asked. Any copy since will do for them:
    # while results pour in, the current one might never be ready.
    since: Version | None = None

    def ready_on(self, shelf: Shelf) -> Copy | None:
        copy = shelf.get(self.key)
        if copy and (copy.version == self.version or (self.since and copy.version >= self.since)):
            return copy
        return None


class Lane:
    """It holds `length` documents, and lets `seats` requests wait for up to `patience` seconds."""

    def __init__(
        self, press: Callable[[str], bytes | None], shelf: Shelf, *, length: int, seats: int, patience: float
    ) -> None:
        self.press = press
        self.shelf = shelf
        self.length = length
        self.patience = patience
        self._seats = Semaphore(seats)
        self._jobs: dict[Hashable, Future[None]] = {}
        self._inbox: SimpleQueue[tuple[Order, Proof]] = SimpleQueue()
        self._lock = Lock()
        self._composing = Lock()  # it is the one costly step inside the server, so orders take turns
        self._thread: Thread | None = None

    def get(self, order: Order) -> Copy | None:
        """The document, or None for "come back shortly"."""
        deadline = monotonic() + self.patience
        seated = self._seats.acquire(blocking=False)
        try:
            # A job under way may be for an older version; ours then follows it.
            while not (copy := order.ready_on(self.shelf)):
                job = self._job_for(order, seated)
                if not (job and seated):
                    break
                job.result(deadline - monotonic())
                order = order._replace(since=order.since or order.version)
            return copy
        except TimeoutError:
            return None
        finally:
            if seated:
                self._seats.release()

    def _job_for(self, order: Order, seated: bool) -> Future[None] | None:
        """Join the document's job, or start one if there is room."""
        with self._lock:
            if job := self._jobs.get(order.key):
                return job
            job = Future()
            if order.ready_on(self.shelf):
                job.set_result(None)
                return job
            if len(self._jobs) >= self.length or (self._composing.locked() and not seated):
                return None
            self._jobs[order.key] = job
            if self._thread is None:
                self._thread = Thread(target=self._run, name="print lane", daemon=True)
                self._thread.start()
        try:
            with self._composing:
                proof = order.compose()
        except BaseException:
            self._finish(order).set_result(None)  # whoever joined tries for themselves
            raise
        if (old := self.shelf.get(order.key)) and old.fingerprint == proof.fingerprint:
            # Most changes leave most sheets as they were: a result is not on the list by name.
            self.shelf.put(order.key, old._replace(version=order.version))
            self._finish(order).set_result(None)
        else:
            self._inbox.put((order, proof))
        return job

    def _finish(self, order: Order) -> Future[None]:
        with self._lock:
            return self._jobs.pop(order.key)

    def _run(self) -> None:
        while True:
            order, (html, fingerprint) = self._inbox.get()
            try:
                pdf = self.press(html)
            except Exception as error:
                self._finish(order).set_exception(error)
            else:
                self.shelf.put(
                    order.key, Copy(order.version, pdf or html.encode(), fingerprint, pdf is not None)
                )
                self._finish(order).set_result(None)


SHELF = Shelf(capacity=32 * 2**20)
_STAFF_PRESS, _PUBLIC_PRESS = Press(niceness=1), Press(niceness=5)
STAFF = Lane(_STAFF_PRESS, SHELF, length=8, seats=2, patience=30)
PUBLIC = Lane(_PUBLIC_PRESS, SHELF, length=8, seats=3, patience=20)


def warm_up() -> None:
    """Start both workers before the first request, so that nobody waits for WeasyPrint to load."""
    for press in (_STAFF_PRESS, _PUBLIC_PRESS):
        with suppress(OSError):
            press.start()
