"""Time the Swiss engine beside its peers and its targets, on fresh random tournaments.

python -m benchmarks.engine [--engine PATH] [--gacrux PYTHON] [--seed N] [--events N]

All times are processor time. The peers pair only round 7 of 9, as bbpPairings needs half a minute for it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.engine_peers import Engine, Gacrux, Peer, add_peer_options, chosen_peers, report_text
from benchmarks.engine_shapes import OPEN, SHAPES, Shape, timed_rounds
from pairing.event import Event

OURS = Engine(str(Path(sys.executable).with_name("roundwise-engine")))

# A process inherits its parent's record of memory used, so the parent has to be a small one.
_METER = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    boards: frozenset[str]


def whole_process(engine: Peer, event: Event, repeats: int = 1) -> Run:
    """The median run."""
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "event.trf")
        file.write_bytes(report_text(event).encode())
        command = [sys.executable, "-S", "-c", _METER, *engine.pair_command(str(file), event.paired + 1)]
        for _repeat in range(repeats):
            *boards, used = subprocess.check_output(command, text=True).splitlines()
            seconds, megabytes = map(float, used.split())
            runs.append(Run(seconds, megabytes, frozenset(filter(None, boards))))
    return sorted(runs)[repeats // 2]


def row(measure: str, result: str, target: str = "", met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"{measure:44}{result:>30}  {target:>16}  {verdict}".rstrip(), flush=True)


def ratio(measure: str, ours: float, theirs: float, target: int) -> None:
    result = f"{theirs:.2f} s, {theirs / ours:,.1f} times ours"
    row(f"  {measure}", result, f"{target:,} times", theirs >= target * ours)


def side_by_side(peers: list[Peer], seed: int) -> None:
    for players, target in ((150, 1), (500, 20), (1000, 50)):
        positions, times = zip(*timed_rounds(Shape(OPEN._replace(rounds=9)), players, seed), strict=True)
        ours = whole_process(OURS, positions[6], repeats=9)
        theirs = {peer.name: whole_process(peer, positions[6], 3 if players < 500 else 1) for peer in peers}
        result = f"{1000 * ours.seconds:.0f} ms, {ours.megabytes:.0f} MB"
        row(f"Whole process, {players:,} players", result, "100 MB", ours.megabytes < 100)
        for name, run in theirs.items():
            if run.boards != ours.boards:
                sys.exit(f"{name} paired otherwise, so the times cannot be compared.")
            ratio(name, ours.seconds, run.seconds, target)
        if players == 1000:
            row("Median round in process, 1,000 players", f"{1000 * median(times):.1f} ms")
            if Engine.name in theirs:
                ratio(Engine.name, median(times), theirs[Engine.name].seconds, 2000)
    for name in {Engine.name, Gacrux.name} - {peer.name for peer in peers}:
        print(f"Not compared with {name}.")


def slowest_rounds(seed: int, events: int) -> None:
    print(f"Slowest round in process, of {events} events each, with 1,000 and 1,001 players by turns")
    for name, shape in SHAPES.items():
        slowest, number, round_number = max(
            (seconds, number, event.paired + 1)
            for number in range(seed, seed + events)
            for event, seconds in timed_rounds(shape, 1000 + number % 2, number)
        )
        where = f"seed {number}, round {round_number}"
        row(f"  {name}", f"{where}: {1000 * slowest:3.0f} ms", "400 ms", slowest <= 0.4)


def largest_field(seed: int) -> None:
    runs = [whole_process(OURS, event) for event, _seconds in timed_rounds(Shape(OPEN), 9999, seed)]
    seconds, megabytes = max(run.seconds for run in runs), max(run.megabytes for run in runs)
    result, met = f"{seconds:.2f} s, {megabytes:.0f} MB", seconds < 3 and megabytes < 300
    row("Whole process, 9,999 players, worst of 11", result, "3 s, 300 MB", met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_peer_options(parser)
    parser.add_argument("--seed", type=int, default=Random().randrange(10**5))
    parser.add_argument("--events", type=int, default=2, help="of each shape")
    arguments = parser.parse_args()
    row(f"Seed {arguments.seed}", "Result", "Target")
    with tempfile.TemporaryDirectory() as bytecode:
        # However they were installed, the Python programs are compiled in their first run and never again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        side_by_side(chosen_peers(arguments), arguments.seed)
        slowest_rounds(arguments.seed, arguments.events)
        largest_field(arguments.seed)


if __name__ == "__main__":
    main()
