"""What backups cost as the field grows, with a log entry for every result as in a real event.

python -m benchmarks.backups [PLAYERS ...]
"""

import sys
import time

from benchmarks.site import Site

PLAYED = 8


def timed(action):
    started = time.process_time()
    value = action()
    return value, (time.process_time() - started) * 1000


def played_event(players):
    from tests import build
    from tournaments.actions.change import Actor
    from tournaments.actions.results import record_result
    from tournaments.models import LogEntry
    from tournaments.results import Result

    event = build.tournament(players, played=PLAYED - 1, swiss_rounds=PLAYED + 1)
    record_result(event, build.boards(event, build.publish(event))[0].id, Result.DRAW, by=Actor())
    entry = event.log.values().latest("revision")
    revisions = range(event.revision + 1, event.revision + PLAYED * players // 2)
    LogEntry.objects.bulk_create(LogEntry(**entry | {"id": None, "revision": n}) for n in revisions)
    event.revision = revisions[-1]
    event.save()
    build.play(event, PLAYED)
    return event


def measure(site, players):
    from tournaments.actions.backups import restore
    from tournaments.actions.change import Actor
    from tournaments.backups import dump

    event = played_event(players)
    text, dumping = timed(lambda: dump(event))
    _copy, restoring = timed(lambda: restore(text, by=Actor()))
    arbiter, before = site.session(logged_in=True), site.cpu()
    arbiter.post(f"{event.manage_url}rounds/{PLAYED + 1}/pair/")
    pairing = (site.cpu() - before) * 1000
    assert event.rounds.count() == PLAYED + 1
    print(f"{players:7} {len(text.encode()) / 1000:9.0f} {dumping:9.0f} {restoring:10.0f} {pairing:12.0f}")


if __name__ == "__main__":
    with Site() as site:
        print(
            f"CPU time after {PLAYED} rounds. Target: Pair, with its backup, under 1,000 ms at 2,000 players."
        )
        print("players   size kB backup ms restore ms Pair button ms")
        for players in map(int, sys.argv[1:] or (50, 300, 2000)):
            measure(site, players)
