"""How long PDFs take over HTTP, and what a crowd downloading them does to result entry.

python -m benchmarks.paper [--sizes 24 300 1000 2000] [--crowd 100] [--seconds 12]
"""

import argparse
import io
import itertools
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from pypdf import PdfReader

from benchmarks.site import Site

ROUNDS = 9
SHEETS = {
    "pairings": f"rounds/{ROUNDS}.pdf",
    "by name": f"rounds/{ROUNDS}/names.pdf",
    "pack": f"rounds/{ROUNDS}/pack.pdf",
    "standings": "standings.pdf",
    "crosstable": "crosstable.pdf",
    "entrants": "players.pdf",
}
TARGETS = {("pairings", 300): "1 s", ("crosstable", 1000): "5 s"}
CROWD_SIZE = 300  # players in the event that the crowd downloads


class Event:
    """A Swiss in its last round, whose results an arbiter enters and corrects."""

    def __init__(self, site, players):
        from tests import build

        made = self.made = build.tournament(players, played=ROUNDS - 1, swiss_rounds=ROUNDS)
        build.publish(made)
        self.url, self.arbiter = made.get_absolute_url(), site.session(logged_in=True)
        self.results = {board.id: board.result for board in build.boards(made, ROUNDS)}
        self.matches = itertools.cycle(self.results)

    def rename(self):
        """A change that shows on every sheet, so that no earlier copy can stand in."""
        from django.db.models import F

        type(self.made).objects.filter(id=self.made.id).update(
            name=time.time_ns(), revision=F("revision") + 1
        )

    def enter_result(self):
        """Gives the seconds that it took."""
        match = next(self.matches)
        seen = self.results[match]
        new = self.results[match] = "01" if seen == "10" else "10"
        entry, start = {"entry": f"{match}:{seen}:{new}", "key": time.time_ns()}, time.perf_counter()
        reply = self.arbiter.post(f"{self.url}manage/rounds/{ROUNDS}/results/", entry, htmx=True)
        assert reply.status == 200, reply
        return time.perf_counter() - start


def download(session, path):
    """As a browser does, coming back when told to. Gives the PDF, the seconds taken and the retries."""
    start, retries = time.perf_counter(), 0
    while (reply := session.get(path)).status == 429:
        delay, path = reply.headers["Refresh"].split("; url=")
        time.sleep(int(delay))
        retries += 1
    assert reply.body.startswith(b"%PDF"), (path, reply.status)
    return reply.body, time.perf_counter() - start, retries


def settle(site):
    """Wait until the server has stopped tidying up, so that one figure does not pay for another."""
    before = 0.0
    while (now := site.cpu()) - before > 0.005:
        before = now
        time.sleep(0.1)
    return now


def sheets(site, event, players):
    visitor = site.session()
    for name, path in SHEETS.items():
        event.rename()
        before = settle(site)
        pdf, wall, _ = download(visitor, event.url + path)
        cpu = site.cpu() - before
        again = min(download(visitor, event.url + path)[1] for _ in range(3))
        pages, target = len(PdfReader(io.BytesIO(pdf)).pages), TARGETS.get((name, players), "")
        figures = f"{pages:>5} {len(pdf) / 1000:>6.0f} {wall:>7.2f} {cpu:>6.2f} {again * 1000:>10.1f}"
        print(f"{players:>7} {name:<11}{figures}  {target}", flush=True)


def crowd(site, event, size, seconds):
    """Each visitor takes a PDF every two seconds, while five results a second make every copy stale."""
    quiet = [event.enter_result() for _ in range(30)]
    end, paths = time.perf_counter() + seconds, list(SHEETS.values())

    def visit(number):
        session, waits = site.session(), []
        time.sleep(2 * number / size)
        while time.perf_counter() < end:
            waits.append(download(session, event.url + paths[number % len(paths)])[1:])
            time.sleep(2)
        return waits

    def print_pack():
        session = site.session(logged_in=True)
        time.sleep(seconds / 2)
        return download(session, f"{event.url}manage/print/{SHEETS['pack']}")[1]

    busy = []
    with ThreadPoolExecutor(size + 1) as pool:
        pack, visitors = pool.submit(print_pack), [pool.submit(visit, number) for number in range(size)]
        while time.perf_counter() < end:
            busy.append(event.enter_result())
            time.sleep(0.2)
    waits, retries = zip(*(wait for visitor in visitors for wait in visitor.result()), strict=True)

    print(f"\n{size} visitors downloading for {seconds} s, {CROWD_SIZE} players")
    for label, times in (("alone", quiet), ("in the crowd", busy)):
        median, p95 = statistics.median(times) * 1000, statistics.quantiles(times, n=20)[-1] * 1000
        print(f"  result entry {label}: median {median:.0f} ms, p95 {p95:.0f} ms (target 100 ms)")
    print(f"  the arbiter's pack in the crowd: {pack.result():.2f} s")
    print(
        f"  {len(waits)} PDFs delivered, {sum(map(bool, retries))} after the waiting page: "
        f"median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[24, 300, 1000, 2000])
    parser.add_argument("--crowd", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=12)
    parser.add_argument("--port", type=int)
    arguments = parser.parse_args()
    with Site(port=arguments.port) as site:
        print(f"The first download after a change, in round {ROUNDS} of {ROUNDS}")
        print("players sheet      pages     kB  wall s  CPU s  cached ms  target")
        for players in arguments.sizes:
            sheets(site, Event(site, players), players)
        if arguments.crowd:
            crowd(site, Event(site, CROWD_SIZE), arguments.crowd, arguments.seconds)


if __name__ == "__main__":
    main()
