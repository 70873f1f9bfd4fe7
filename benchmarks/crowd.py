"""A hall full of phones that poll as the pages do, each on a connection of its own, and one arbiter."""

import asyncio
import gzip
import random
import re
import time
from functools import lru_cache
from html import unescape
from urllib.parse import urlencode

from benchmarks.site import CSRF

INTERVAL = 5  # seconds between polls, as in templates/public/polling.html
TIMEOUT = 15  # after which a page gives up on a poll


@lru_cache(maxsize=64)
def poll_url(packed):
    return unescape(re.search(r'hx-get="([^"]+)"', gzip.decompress(packed).decode())[1])


def revision_in(url):
    return int(re.search(r"rev=(\d+)", url)[1])


class Connection:
    """The least HTTP that will do, so that the load takes little of the server's machine."""

    def __init__(self, port, cookies=""):
        self.port, self.streams = port, None
        self.headers = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
        if cookies:
            self.headers += f"Cookie: {cookies}\r\nX-CSRFToken: {CSRF}\r\n"

    async def send(self, path, form=None, htmx=True):
        body = urlencode(form or {})
        head = f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{self.headers}"
        head += "HX-Request: true\r\n" if htmx else ""
        if form is not None:
            head += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        async with asyncio.timeout(TIMEOUT):
            self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.streams
            writer.write(f"{head}\r\n{body}".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", answer)
            return int(answer[9:12]), await reader.readexactly(int(length[1])) if length else b""

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Crowd:
    def __init__(self, port):
        self.port = port
        self.requests = self.received = 0
        self.errors = []
        self.changes = {}  # when each revision was asked for
        self.seen = []  # for each phone, the times at which it got a page, with that page's revision
        self.entry_times = []

    async def phone(self, path, delay):
        connection, seen = Connection(self.port), []
        self.seen.append(seen)
        due = time.perf_counter() + delay
        try:
            while True:
                await asyncio.sleep(due - time.perf_counter())
                due = time.perf_counter() + INTERVAL
                self.requests += 1
                try:
                    status, body = await connection.send(path)
                except (OSError, EOFError) as error:
                    self.errors.append(repr(error))
                    connection.close()
                    continue
                self.received += len(body)
                if status == 200:
                    path = poll_url(body)
                    seen.append((time.perf_counter(), revision_in(path)))
                elif status != 204:
                    self.errors.append(status)
        finally:
            connection.close()

    async def arbiter(self, cookies, desk, revision, match_ids):
        """Publish the round, and then enter a result each second."""
        connection = Connection(self.port, cookies)
        self.changes[revision + 1] = time.perf_counter()
        status, _ = await connection.send(f"{desk}publish/", {}, htmx=False)
        assert status == 302, status
        for later, match_id in enumerate(match_ids, 2):
            await asyncio.sleep(1)
            began = self.changes[revision + later] = time.perf_counter()
            status, _ = await connection.send(f"{desk}results/", {"entry": f"{match_id}:??:10", "key": later})
            self.entry_times.append(time.perf_counter() - began)
            if status != 200:
                self.errors.append(f"result entry: {status}")
        connection.close()

    async def run(self, paths, *arbiter):
        dice = random.Random(1)
        phones = [asyncio.create_task(self.phone(path, dice.random() * INTERVAL)) for path in paths]
        await asyncio.sleep(INTERVAL + 1)  # everyone has the page open
        await self.arbiter(*arbiter)
        await asyncio.sleep(2 * INTERVAL)
        for phone in phones:
            if phone.done():
                phone.result()
            phone.cancel()
        await asyncio.gather(*phones, return_exceptions=True)

    def longest_wait(self):
        """From the arbiter's click until the last phone has that change."""
        return max(
            next((at for at, got in seen if got >= revision), float("inf")) - asked
            for seen in self.seen
            for revision, asked in self.changes.items()
        )
