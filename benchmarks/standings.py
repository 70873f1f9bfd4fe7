"""Time the standings in process, and as a whole command beside Gacrux.

python -m benchmarks.standings [--gacrux PYTHON] [FILE...]

Without files, it makes an event of 1,000 players and 9 rounds.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.standings_agreement import gacrux_command, read
from pairing import trf
from pairing.standings import standings
from pairing.swiss.generator import Recipe, generate

LISTS = (
    ["BH", "SB", "WIN", "DE", "PS"],
    ["BH/C1", "BH", "SB", "DE", "WIN"],
    ["DE", "BH/M2", "SB/C1", "ARO/C1/U1400", "APPO/U1400"],
)


def milliseconds(action: Callable[[], object], repeats: int) -> float:
    """The median processor time, children included, which other work on the machine disturbs least."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    times = []
    for _repeat in range(repeats):
        start = used()
        action()
        times.append(used() - start)
    return 1000 * median(times)


def whole_process(command: list[str], scratch: str) -> float:
    """With compiled modules kept between runs, as in any installation."""
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}
    run = partial(subprocess.run, command, check=True, capture_output=True, env=env)
    run()
    return milliseconds(run, 7)


def simulated(scratch: str) -> Path:
    recipe = Recipe(1000, 9, forfeit_rate=40, retired_rate=30, half_point_bye_rate=20)
    path = Path(scratch, "simulated.trf")
    path.write_text(trf.write(trf.Report(generate(recipe, Random(1)))), encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gacrux", metavar="PYTHON", help="a Python with gacrux installed")
    parser.add_argument("files", nargs="*", type=Path, help="report files of Swiss events")
    arguments = parser.parse_args()
    engine = str(Path(sys.executable).with_name("roundwise-engine"))
    print(f"{'players':>7} {'tie-breaks':<40} {'in process':>11} {'command':>9} {'Gacrux':>9} {'ratio':>6}")
    print(f"{1000:>7} {'target':<40} {'50 ms':>11} {'':>9} {'':>9} {'0.20':>6}")
    with tempfile.TemporaryDirectory() as scratch:
        for path in arguments.files or [simulated(scratch)]:
            event = read(path)
            for codes in LISTS:
                listed = ",".join(codes)
                inside = milliseconds(partial(standings, event, codes), 25)
                ours = whole_process([engine, "standings", str(path), "--tiebreaks", listed], scratch)
                line = f"{len(event.players):>7} {listed:<40} {inside:>8.1f} ms {ours:>6.0f} ms"
                if arguments.gacrux:
                    command = gacrux_command(arguments.gacrux, path, event, codes, event.paired)
                    theirs = whole_process(command, scratch)
                    line += f" {theirs:>6.0f} ms {ours / theirs:>6.2f}"
                print(line, flush=True)


if __name__ == "__main__":
    main()
