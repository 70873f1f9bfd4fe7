"""Importing entrants and using their list, through the pages: python -m benchmarks.entrants [ENTRANTS]"""

import html
import re
import statistics
import sys
import time

from benchmarks.site import Site

REPEATS = 3


def table(count, shift=0):
    from tests import build

    yield ["Surname", "First name", "Rating", "Federation", "FIDE ID", "Club", "Born"]
    for n, entrant in enumerate(build.entrants(count)):
        born = f"{1960 + n % 55}-03-{1 + n % 28:02}"
        yield [*entrant.name.split(", "), entrant.rating + shift, "GER", 4600000 + n, f"Köln {n % 90}", born]


def as_text(rows):
    return "\r\n".join(";".join(map(str, row)) for row in rows).encode()


def import_list(arbiter, page, data):
    """Upload, preview, confirm and see the list."""
    preview = arbiter.upload(page + "import/", "list", data).text
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', preview)
    posted = {name: html.unescape(value) for name, value in hidden if name != "csrfmiddlewaretoken"}
    assert arbiter.post(page + "import/", posted | {"import": ""}).status == 302
    assert arbiter.get(page).status == 200


def main(count):
    with Site() as site:
        from tests import build, workbooks

        arbiter, times = site.session(logged_in=True), {}

        def timed(label, job, *arguments, **options):
            cpu, start = site.cpu(), time.perf_counter()
            result = job(*arguments, **options)
            times.setdefault(label, []).append((time.perf_counter() - start, site.cpu() - cpu))
            return result

        files = {"CSV": as_text(table(count)), "XLSX": workbooks.xlsx(List=list(table(count)))}
        for _ in range(REPEATS):
            for kind, data in files.items():
                event = build.tournament(0)
                page = f"{event.manage_url}entrants/"
                timed(f"Import {kind} (target: 2,000 ms at 2,000)", import_list, arbiter, page, data)
                assert event.entrants.count() == count
            timed("Import again, every rating changed", import_list, arbiter, page, as_text(table(count, 7)))
            assert (event.entrants.count(), event.entrants.latest("rating").rating) == (count, 2607)
            entrant = f"{page}{event.entrants.first().pk}/"
            replies = [
                timed("Check one in", arbiter.post, entrant + "check-in/", htmx=True),
                timed("The list, after a change", arbiter.get, page),
                timed("Search", arbiter.get, page + "?q=muller+zoe", htmx=True),
                timed("Open the editor", arbiter.get, entrant, htmx=True),
                timed("Barred pairs", arbiter.get, page + "bars/"),
            ]
            assert {reply.status for reply in replies} == {200}

    print(f"{f'{count:,} entrants, median of {REPEATS}':44}{'wall ms':>9}{'server CPU ms':>15}")
    for label, runs in times.items():
        wall, cpu = (1000 * statistics.median(each) for each in zip(*runs, strict=True))
        print(f"{label:44}{wall:9.0f}{cpu:15.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
