"""How long a double elimination takes over HTTP, from its first match to its last.

python -m benchmarks.brackets [--sizes 24 256 1024]
"""

import argparse
import statistics
import time
from collections import defaultdict

from benchmarks.paper import download, settle
from benchmarks.site import Site

TARGETS = {"save a result": 30, "page, uncached": 100, "PDF, uncached": 3000}  # ms, for 256 entrants
SAMPLES = 40  # results spread over the event; the others are entered untimed


def measure(site, players):
    from pairing.elimination.result import Result
    from tests import build_brackets as brackets
    from tournaments.actions.bracket_results import stamp
    from tournaments.brackets.play import read_play

    made = brackets.bracket(players, double=True)
    url, arbiter, visitor = made.get_absolute_url(), site.session(logged_in=True), site.session()
    figures = defaultdict(list)

    def timed(name, request, *arguments, **options):
        cpu, start = site.cpu(), time.perf_counter()
        reply = request(*arguments, **options)
        figures[name].append((time.perf_counter() - start, site.cpu() - cpu))
        assert reply.status == 200, (name, reply.status)

    arbiter.get(f"{url}manage/bracket/")
    while (play := read_play(made)).state.ready:
        meeting = play.state.ready[0]
        posted = {"seen": stamp(play, meeting), "result": "score", "upper": 2, "lower": 1}
        timed(
            "save a result",
            arbiter.post,
            f"{url}manage/bracket/matches/{meeting.match.key}/",
            posted,
            htmx=True,
        )
        timed("page, uncached", visitor.get, f"{url}bracket/", {"Accept-Encoding": "gzip"})
        timed("page, cached", visitor.get, f"{url}bracket/", {"Accept-Encoding": "gzip"})
        timed("JSON, uncached", visitor.get, f"{url}bracket.json")
        brackets.play(made, 2 * players // SAMPLES, lambda meeting: Result(0, (20, 10)))
    before = settle(site)
    wall = download(visitor, f"{url}bracket.pdf")[1]
    figures["PDF, uncached"].append((wall, site.cpu() - before))

    for name, samples in figures.items():
        walls, cpus = ([1000 * seconds for seconds in column] for column in zip(*samples, strict=True))
        target = TARGETS.get(name, "") if players == 256 else ""
        shown = f"{statistics.median(walls):>9.1f} {max(walls):>9.1f} {statistics.median(cpus):>9.1f}"
        print(f"{players:>8} {name:<15}{shown} {target:>7}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[24, 256])
    parser.add_argument("--port", type=int)
    arguments = parser.parse_args()
    with Site(port=arguments.port) as site:
        print("In milliseconds. Saving includes redrawing the desk; the PDF has every name and score.")
        print("entrants                   median   longest       CPU  target")
        for players in arguments.sizes:
            measure(site, players)


if __name__ == "__main__":
    main()
