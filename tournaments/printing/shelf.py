"""Finished documents: the latest copy of each, up to a total size."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

Version = tuple[float, int]  # a tournament's time of change and revision; a later one is greater


class Copy(NamedTuple):
    version: Version
    content: bytes
    fingerprint: bytes  # of its proof
    is_pdf: bool  # else it is the HTML, for the browser to print


class Shelf:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._size = 0
        self._copies: OrderedDict[Hashable, Copy] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> Copy | None:
        with self._lock:
            if key in self._copies:
                self._copies.move_to_end(key)
            return self._copies.get(key)

    def put(self, key: Hashable, copy: Copy) -> None:
        """The least recently wanted copies make room. The new one always stays, as someone is waiting."""
        with self._lock:
            if old := self._copies.pop(key, None):
                self._size -= len(old.content)
            self._size += len(copy.content)
            while self._size > self.capacity and self._copies:
                self._size -= len(self._copies.popitem(last=False)[1].content)
            self._copies[key] = copy
