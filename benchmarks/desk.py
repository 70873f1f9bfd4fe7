"""The arbiter's two waits, over HTTP: the Pair button, and saving a result.

python -m benchmarks.desk
"""

import argparse
import time
from statistics import median

from benchmarks.site import Site

ROUNDS = 9


def timed(site, action):
    """Milliseconds on the clock, and of the server's CPU."""
    cpu, clock = site.cpu(), time.perf_counter()
    action()
    clock = time.perf_counter() - clock
    return 1000 * clock, 1000 * (site.cpu() - cpu)


def measure(site, players):
    from tests import build

    arbiter, tournament = site.session(logged_in=True), build.tournament(players, swiss_rounds=ROUNDS)
    pairing, publishing, saving = [], [], []

    def button(url):
        """The post, and the page that it leads to."""
        page = arbiter.get(arbiter.post(url).headers["Location"])
        assert ('id="pad"' if url.endswith("publish/") else "Draft") in page.text, page.text

    def save(url, board):
        assert arbiter.post(url, {"entry": f"{board.id}:??:=="}, htmx=True).status == 200

    for number in range(1, ROUNDS + 1):
        url = f"{tournament.manage_url}rounds/{number}/"
        pairing.append(timed(site, lambda url=url: button(url + "pair/"))[0])
        publishing.append(timed(site, lambda url=url: button(url + "publish/"))[0])
        for board in build.boards(tournament, number)[:8]:
            saving.append(timed(site, lambda url=url, board=board: save(url + "results/", board)))
        build.play(tournament, number)
    clock, cpu = map(median, zip(*saving, strict=True))
    return median(pairing), max(pairing), max(publishing), clock, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", type=int, default=[50, 300, 2000])
    sizes = parser.parse_args().players
    print("Targets: Pair under 1,000 ms at 2,000 players; a result in 20 ms at 300.\n")
    print("| Players | Pair, median | Pair, slowest | Publish, slowest | A result | Its server CPU |")
    print("|--:|--:|--:|--:|--:|--:|")
    with Site() as site:
        measure(site, 30)  # the first request for each page compiles its templates
        for players in sizes:
            cells = (f"{ms:.0f} ms" if ms >= 20 else f"{ms:.1f} ms" for ms in measure(site, players))
            print(f"| {players:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
