"""Finished documents: the latest copy of each, up to a total size."""

from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

Version = tuple[float, int]  # a tournament's time of change and revision; a later one is greater


class Copy(NamedTuple):
    version: Version
    content: bytes
    fingerprint: bytes  # of its proof
    is_pdf: bool  # else it is the HTML, for the browser to print


class Shelf:
    def __init__(self, capacity: int) -> None:
        # A copy larger than the shelf has it all to itself, as someone is waiting for it.
        self._copies = LRUCache[Hashable, Copy](capacity, lambda copy: min(len(copy.content), capacity))
        self._lock = Lock()

    def get(self, key: Hashable) -> Copy | None:
        with self._lock:
            return self._copies.get(key)

    def put(self, key: Hashable, copy: Copy) -> None:
        """The least recently wanted copies make room."""
        with self._lock:
            self._copies[key] = copy
