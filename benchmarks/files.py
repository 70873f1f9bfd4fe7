"""Time report files: reading and writing them, and importing and exporting through the real server.

python -m benchmarks.files [PLAYERS...]
"""

import sys
import time
from random import Random

from benchmarks.site import Site
from pairing import trf
from pairing.swiss.generator import Recipe, generate

ROUNDS = 9
DOWNLOADS = ("", "report.trf", "standings.csv", "pairings.csv", "backup.json")


def upload(session, text, htmx):
    return session.upload("/manage/import/", "open.trf", text.encode(), htmx=htmx)


def timed(clock, action, *arguments):
    start = clock()
    result = action(*arguments)
    assert getattr(result, "status", 200) < 400, result.status
    return result, 1000 * (clock() - start)


def measure(site, session, players):
    recipe = Recipe(players, ROUNDS, forfeit_rate=30, half_point_bye_rate=20, tiebreaks=("BH/C1", "BH", "SB"))
    text, writing = timed(time.process_time, trf.write, trf.Report(generate(recipe, Random(players))))
    times = [timed(time.process_time, trf.read, text)[1], writing]
    times.append(timed(site.cpu, upload, session, text, True)[1])
    reply, importing = timed(site.cpu, upload, session, text, False)
    files = reply.headers["Location"] + "files/"
    return [*times, importing, *(timed(site.cpu, session.get, files + name)[1] for name in DOWNLOADS)]


def main():
    print(f"CPU milliseconds for {ROUNDS} rounds")
    headings = ("players", "read", "write", "preview", "import", "files page", *DOWNLOADS[1:])
    print("".join(f"{heading:>14}" for heading in headings))
    with Site() as site:
        session = site.session(logged_in=True)
        measure(site, session, 30)  # loads the templates
        for players in map(int, sys.argv[1:] or (50, 300, 2000)):
            print("".join(f"{value:14,.0f}" for value in (players, *measure(site, session, players))))


if __name__ == "__main__":
    main()
