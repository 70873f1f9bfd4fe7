"""Server CPU for the first render after a change of the standings and the pages around them.

python -m benchmarks.standings_pages [PLAYERS...]
"""

import sys
from itertools import cycle
from statistics import median

from benchmarks.site import Site

PAGES = (
    "standings/",
    "standings/?round=4&rating=1-1999",
    "standings.json",
    "crosstable/",
    "crosstable.json",
    "players/{id}/",
    "rounds/9/boards/20/",
    "manage/standings/",
    "manage/rounds/9/checklist/",
)
TARGETS = {(300, "standings/"): "45 ms"}


def main():
    with Site() as site:
        from tests import build
        from tournaments.actions.change import Actor
        from tournaments.actions.results import record_result
        from tournaments.results import Result

        arbiter, results = site.session(logged_in=True), cycle([Result.DRAW, Result.WHITE_WINS])
        print(f"{'players':>7} {'page':<34} {'CPU':>9} {'sent':>8} {'target':>7}")
        for players in map(int, sys.argv[1:] or (300, 1000)):
            event = build.tournament(players, played=9, swiss_rounds=9)
            board = build.boards(event, 9)[0]
            for page in PAGES:
                times = []
                for _repeat in range(8):
                    record_result(event, board.id, next(results), by=Actor())
                    before = site.cpu()
                    url = event.get_absolute_url() + page.format(id=board.white.id)
                    reply = arbiter.get(url, {"Accept-Encoding": "gzip"})
                    times.append(site.cpu() - before)
                    assert reply.status == 200, (page, reply.status)
                figures = f"{1000 * median(times):>6.1f} ms {len(reply.body) / 1000:>5.0f} kB"
                print(f"{players:>7} {page:<34} {figures} {TARGETS.get((players, page), ''):>7}", flush=True)


if __name__ == "__main__":
    main()
