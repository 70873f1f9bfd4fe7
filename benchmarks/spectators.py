"""What the public pages cost, over HTTP on loopback with the shipped server.

python -m benchmarks.spectators [--phones 2000] [--seconds 30]
"""

import argparse
import asyncio
import gzip
import random
import re
import resource
import time
from statistics import median, quantiles
from string import ascii_lowercase

from benchmarks.crowd import Crowd, poll_url
from benchmarks.site import Site

GZIP = {"Accept-Encoding": "gzip"}
PAGES = {
    "now": "",
    "pairings": "rounds/",
    "standings": "standings/",
    "crosstable": "crosstable/",
    "players": "players/",
    "screen": "screen/",
}


def report(measure, value, unit, target=None):
    verdict = "" if target is None else f"{target:>6} {unit:<3} {'met' if value <= target else 'MISSED'}"
    print(f"{measure:<58}{value:>8.2f} {unit:<4}{verdict}", flush=True)


def cpu_ms(site, session, path, times=1, status=200):
    before = site.cpu()
    for _ in range(times):
        assert session.get(path, GZIP).status == status
    return (site.cpu() - before) * 1000 / times


def before_last_round(players, rounds=9):
    """A Swiss when it has the most to read and rank. Its names are random, so they compress badly."""
    from tests import build
    from tournaments.actions.change import Actor
    from tournaments.actions.entrants import add_entrants
    from tournaments.models import Entrant

    dice = random.Random(players)

    def word(shortest, longest):
        return "".join(dice.choices(ascii_lowercase, k=dice.randint(shortest, longest))).title()

    clubs = [f"{word(5, 10)} Chess Club" for _ in range(players // 5)]
    federations = [word(3, 3).upper() for _ in range(30)]
    entrants = [
        Entrant(
            name=f"{word(4, 10)}, {word(3, 8)}",
            rating=dice.randint(1400, 2600),
            club=dice.choice(clubs),
            federation=dice.choice(federations),
        )
        for _ in range(players)
    ]
    tournament = build.tournament(0, swiss_rounds=rounds)
    add_entrants(tournament, entrants, by=Actor())
    for _ in range(rounds - 1):
        build.play(tournament, build.publish(tournament))
    return tournament


def in_play(players, rounds=9):
    from tests import build

    tournament = before_last_round(players, rounds)
    build.publish(tournament)
    return tournament


def first_renders(site, tournament):
    """Each page is the first to be asked for after its change, so it pays for reading the rows too."""
    from tests import build
    from tournaments.actions.change import Actor
    from tournaments.actions.results import record_result
    from tournaments.results import Result

    session, boards = site.session(), iter(build.boards(tournament, 9))
    for name, path in PAGES.items():
        times = []
        for _ in range(15):
            record_result(tournament, next(boards).id, Result.DRAW, by=Actor())
            times.append(cpu_ms(site, session, tournament.get_absolute_url() + path))
        target = {"pairings": 25, "standings": 45}.get(name)
        report(f"{name}, 300 players: first render after a change", median(times), "ms", target)


def from_cache(site, tournament, players):
    session, home = site.session(), tournament.get_absolute_url()
    for name in ("pairings", "standings"):
        page = session.get(home + PAGES[name], GZIP)
        report(
            f"{name}, {players:,} players: from cache",
            cpu_ms(site, session, home + PAGES[name], 500),
            "ms",
            3,
        )
    unchanged = cpu_ms(site, session, poll_url(page.body), 2000, status=204)
    report(f"an unchanged poll, {players:,} players", unchanged, "ms", 1)


def first_visits(site, tournament):
    session = site.session()
    for name, path in PAGES.items():
        page = session.get(tournament.get_absolute_url() + path, GZIP)
        files = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page.body).decode()))
        replies = [page, *(session.get(file, GZIP) for file in files)]
        assert all(reply.status == 200 for reply in replies)
        size = sum(len(reply.body) + len(str(reply.headers)) for reply in replies)
        report(f"{name}, 500 players: first visit, headers included", size / 1000, "kB", 100)


def hall(site, tournament, phones, seconds):
    from tests import build
    from tournaments.actions.change import Actor
    from tournaments.actions.rounds import pair_round

    pair_round(tournament, 9, by=Actor())
    match_ids = [board.id for board in build.boards(tournament, 9)][:seconds]
    mix = [""] * 6 + ["rounds/"] * 2 + ["standings/"] * 2
    paths = [tournament.get_absolute_url() + mix[n % len(mix)] for n in range(phones)]
    desk = f"{tournament.manage_url}rounds/9/"
    cookies = site.session(logged_in=True).cookies

    crowd, began, before = Crowd(site.port), time.perf_counter(), site.cpu()
    asyncio.run(crowd.run(paths, cookies, desk, tournament.revision, match_ids))
    elapsed = time.perf_counter() - began
    print(f"\n{phones:,} phones, 500 players, {len(match_ids)} results, {crowd.requests:,} requests")
    report(f"errors {sorted(set(map(str, crowd.errors))) or ''}", len(crowd.errors), "", 0)
    report("result entry, median", median(crowd.entry_times) * 1000, "ms")
    report("result entry, p95", quantiles(crowd.entry_times, n=20, method="inclusive")[-1] * 1000, "ms", 100)
    report("until the last phone shows a change", crowd.longest_wait(), "s", 10)
    report("server CPU, of one core", (site.cpu() - before) / elapsed * 100, "%")
    report("sent to phones", crowd.received / elapsed / 1e6, "MB/s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=2000, help="0 leaves the crowd out")
    parser.add_argument("--seconds", type=int, default=30, help="how long results are entered for")
    parser.add_argument("--only-crowd", action="store_true")
    arguments = parser.parse_args()
    with Site() as site:
        # Raised only now, so that the server starts with the limit that it would have in use.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, arguments.phones + 1024), most))
        print(f"{'Times are server CPU, apart from those of the crowd':<58}{'measured':>8}{'target':>11}")
        large = before_last_round(500)
        if not arguments.only_crowd:
            medium = in_play(300)
            first_renders(site, medium)
            from_cache(site, medium, 300)
            from_cache(site, in_play(2000, rounds=2), 2000)
            first_visits(site, large)
        if arguments.phones:
            hall(site, large, arguments.phones, arguments.seconds)


if __name__ == "__main__":
    main()
