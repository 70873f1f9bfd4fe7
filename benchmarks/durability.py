"""Try to lose a result, over real HTTP with the shipped server. Any loss ends it with an error.

    python -m benchmarks.durability kills [--times 50]
    python -m benchmarks.durability crowd [--seconds 20] [--servers 1]
    python -m benchmarks.durability disk FOLDER

`scripts/with-postgres python -m benchmarks.durability crowd --servers 2` puts two servers on one PostgreSQL.
`disk` fills FOLDER's file system to the last byte, so give it a small one of its own:
    sudo mount -t tmpfs -o size=16m none FOLDER
"""

import argparse
import json
import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from secrets import token_hex

from benchmarks.site import Server, Site

PLAYERS = 24  # few, so that much of the time goes on pairing
ROUNDS = 15
CODES = ["10", "==", "01", "+-", "-+", "=0", "0=", "WL", "DD", "LW"]


class Desk:
    """An arbiter at the results desk, who knows only what the site says."""

    def __init__(self, session, tournament):
        self.session, self.url, self.round = session, tournament.manage_url, 1

    def look(self):
        """The latest published round's results by match, and the revision."""
        while self._results(self.round + 1):
            self.round += 1
        while not (state := self._results(self.round)) and self.round > 1:
            self.round -= 1
        return (state["results"], state["revision"]) if state else ({}, 0)

    def _results(self, number):
        reply = self.session.get(f"{self.url}rounds/{number}/results/", htmx=True)
        assert reply.status < 500, reply
        state = json.loads(reply.body) if reply.status == 200 else {}
        return state if state.get("results") else None

    def enter(self, match, seen, new):
        data = {"entry": f"{match}:{seen}:{new}", "key": token_hex(8), "confirmed": 1}
        return self.session.post(f"{self.url}rounds/{self.round}/results/", data, htmx=True)

    def press(self, path):
        reply = self.session.post(self.url + path, {"confirmed": 1})
        assert reply.status < 500, reply

    def move_on(self, published):
        """Pair and publish the next round, which the site refuses unless this one is over."""
        self.press(f"rounds/{self.round + published}/pair/")
        self.press(f"rounds/{self.round + published}/publish/")


def new_event():
    from tests import build

    return build.tournament(PLAYERS, swiss_rounds=ROUNDS)


def stored_results(tournament):
    from tournaments import snapshot

    rounds = snapshot.read(tournament, staff=True).rounds
    return {str(board.id): board.result for state in rounds for board in state.boards}


def audit(tournament):
    """No round is half-made, and the log, replayed in order, explains every seat exactly."""
    from django.db import connection

    from tournaments import snapshot
    from tournaments.models import Seat

    tournament.refresh_from_db()
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    for number, state in enumerate(snapshot.read(tournament, staff=True).rounds, 1):
        assert (state.number, len(state.boards)) == (number, PLAYERS // 2), f"round {number} is half-made"
    log = list(tournament.log.order_by("revision"))
    assert [entry.revision for entry in log] == list(range(1, tournament.revision + 1))
    outcomes = {}
    for entry in log:
        for table, seat, before, after in [] if entry.undone else entry.edits:
            if table == "seat":
                assert outcomes.get(seat) == (before or {}).get("outcome"), f"“{entry}” overwrote a change"
                outcomes[seat] = (after or {}).get("outcome")
    stored = Seat.objects.filter(round__tournament=tournament).values_list("id", "outcome")
    assert dict(stored) == {seat: outcome for seat, outcome in outcomes.items() if outcome}
    return log


def kills(options):
    with Site() as site:
        from django.db import connection

        dice, saved, unanswered = Random(1), {}, 0
        events, sessions = [new_event()], [site.session(logged_in=True) for _ in range(4)]

        def work(index):
            """Enter a share of each round's results until the server dies. Says if it died on a write."""
            desk, writing = Desk(sessions[index], events[-1]), False
            with suppress(OSError, HTTPException):
                while True:
                    writing = False
                    results, _revision = desk.look()
                    writing = True
                    for match, seen in results.items():
                        new = CODES[int(match) * 7 % 5]
                        if seen == "??" and int(match) % 4 == index:
                            reply = desk.enter(match, seen, new)
                            assert reply.status in (200, 409), reply
                            if reply.status != 200:
                                break
                            saved[match] = new
                    desk.move_on(bool(results))
            return writing

        stored = {}
        for _kill in range(options.times):
            if events[-1].rounds.count() > 8:
                events.append(new_event())
            connection.close()  # so that the restarted server is the first to open what was left
            with ThreadPoolExecutor(4) as pool:
                count, workers = len(saved), [pool.submit(work, index) for index in range(4)]
                while len(saved) == count and not any(worker.done() for worker in workers):
                    time.sleep(0.01)
                time.sleep(dice.uniform(0, 0.5))
                site.kill()
                unanswered += sum(worker.result() for worker in workers)
            site.start()
            audit(events[-1])
            stored |= stored_results(events[-1])
            assert saved.items() <= stored.items(), "a result that was shown as saved is gone"
        rounds = sum(event.rounds.count() for event in events)
        print(f"{connection.vendor}: {options.times} kills cut off {unanswered} posts.")
        print(f"All {len(saved)} acknowledged results are there, and all {rounds} rounds are whole.")


def crowd(options):
    with Site() as site, ExitStack() as stack:
        from django.contrib.auth.models import User
        from django.db import connection

        from tests import build

        servers = [site, *(stack.enter_context(Server(site.data)) for _ in range(options.servers - 1))]
        event = new_event()
        build.publish(event)
        users = [User.objects.create(username=f"client{n}", is_superuser=True) for n in range(20)]
        desks = [
            Desk(site.session(user=user, port=servers[n % len(servers)].port), event)
            for n, user in enumerate(users)
        ]
        deadline = time.monotonic() + options.seconds

        def work(n):
            """Five clients share each board. Each has two results of its own, so none repeats another's."""
            desk, dice, saved, refused = desks[n], Random(n), Counter(), 0
            while time.monotonic() < deadline:
                results, revision = desk.look()
                mine = [match for match in results if int(match) % 4 == n // 5]
                if (roll := dice.random()) < 0.08:
                    desk.press(f"log/{max(revision - dice.randrange(3), 5)}/undo/")
                elif roll < 0.3 or not mine:
                    desk.move_on(bool(results))
                else:
                    match = dice.choice([m for m in mine if results[m] == "??"] or mine)
                    new = next(code for code in CODES[n % 5 :: 5] if code != results[match])
                    reply = desk.enter(match, results[match], new)
                    assert reply.status in (200, 409), reply
                    saved[users[n].username, match] += reply.status == 200
                    refused += reply.status == 409
            return saved, refused

        with ThreadPoolExecutor(20) as pool:
            saved, refused = zip(*pool.map(work, range(20)), strict=True)
        saved, log = sum(saved, Counter()), audit(event)

        entered = [
            (entry, subject.removeprefix("match:"))
            for entry in log
            for subject in entry.relies_on
            if entry.kind == "result" and subject.startswith("match:")
        ]
        logged = Counter((entry.who, match) for entry, match in entered)
        undone = Counter(match for entry, match in entered if entry.undone)
        assert logged, "no result was entered"
        assert not logged - saved, "a result was stored without being acknowledged"
        for (who, match), count in (saved - logged).items():
            # Only an undo that got there first with the same result leaves nothing to write.
            assert count <= undone[match], f"{who}'s result for match {match} was acknowledged but lost"
        if len(servers) > 1:
            _agree(site, servers, event)
        kinds = Counter(entry.kind for entry in log)
        print(
            f"{connection.vendor}, {len(servers)} server(s), 20 clients for {options.seconds} s: "
            f"{kinds['result']} results, {kinds['pair']} pairings, {kinds['undo']} undos, "
            f"{sum(refused)} results refused openly. None lost."
        )
    assert not any("Traceback" in server.output or "locked" in server.output for server in servers)


def _agree(site, servers, event):
    """What is entered on one server is on every other's public pages at once."""
    path, pages = f"{event.get_absolute_url()}rounds/1.json", []
    for turn in range(10):
        desk = Desk(site.session(logged_in=True, port=servers[turn % len(servers)].port), event)
        match, seen = next(iter(stored_results(event).items()))
        assert desk.enter(match, seen, "01" if seen == "10" else "10").status == 200
        [page] = {site.session(port=server.port).get(path).body for server in servers}
        assert page not in pages[-1:], "a server shows a stale page"
        pages.append(page)


def disk(options):
    assert shutil.disk_usage(options.folder).total < 2**30, "this file system is too large to be a spare one"
    with Site(inside=options.folder) as site:
        from tests import build

        event, waiting = new_event(), new_event()
        build.publish(event)
        desk, saved = Desk(site.session(logged_in=True), event), {}
        pair = f"{waiting.manage_url}rounds/1/pair/"
        filler = Path(site.data) / "filler"
        with suppress(OSError), filler.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(4096))

        results = desk.look()[0]
        for turn in range(10_000):  # SQLite's journal has some room of its own
            match = list(results)[turn % len(results)]
            new = "01" if results[match] == "10" else "10"
            if (reply := desk.enter(match, results[match], new)).status != 200:
                break
            saved[match] = results[match] = new
        print(f"Result {turn + 1} on the full disk: {reply.status} {reply.text}")
        for refusal in (reply, desk.session.post(pair)):
            assert refusal.status == 507, refusal
            assert "disk is full" in refusal.text
        for path in ("rounds/1/", "manage/files/backup.json"):
            assert desk.session.get(event.get_absolute_url() + path).status == 200
        assert desk.look()[0] == results

        filler.unlink()
        assert desk.enter(match, results[match], new).status == 200
        desk.session.post(pair)
        site.kill()
        site.start()
        audit(event)
        audit(waiting)
        assert (stored_results(event), waiting.rounds.count()) == (results | {match: new}, 1)
        print("Pairing was refused too. Pages and the backup download worked. With space again, all went on.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    trials = parser.add_subparsers(required=True, dest="trial")
    trials.add_parser("kills").add_argument("--times", type=int, default=50)
    together = trials.add_parser("crowd")
    together.add_argument("--seconds", type=int, default=20)
    together.add_argument("--servers", type=int, default=1)
    trials.add_parser("disk").add_argument("folder")
    options = parser.parse_args()
    {"kills": kills, "crowd": crowd, "disk": disk}[options.trial](options)


if __name__ == "__main__":
    main()
