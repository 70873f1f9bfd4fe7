"""The process that renders: pickled HTML on standard input, pickled PDF on standard output.

It answers None where WeasyPrint cannot load. It ends as soon as its input closes, even in the middle of a
document, so it cannot outlive the server however that stops.
"""

import gc
import os
import pickle
import signal
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

_WARM_UP = '<link rel="stylesheet" href="/static/css/print.css"><h1>1</h1><table><tr><td>½</table>'


def _listen(inbox: SimpleQueue[str]) -> None:
    try:
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main(niceness: int, static: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    inbox: SimpleQueue[str] = SimpleQueue()
    Thread(target=_listen, args=(inbox,), daemon=True).start()

    # Laying out makes millions of objects that live until the end, so collecting on the way is wasted.
    gc.disable()
    try:
        from tournaments.printing.render import pdf
    except (ImportError, OSError):
        usable = False
    else:
        usable = True
        pdf(_WARM_UP, static)
    gc.freeze()
    while True:
        html = inbox.get()
        pickle.dump(pdf(html, static) if usable else None, answers)
        answers.flush()
        gc.collect()


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
