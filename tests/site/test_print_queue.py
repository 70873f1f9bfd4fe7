"""The queue, the cache and the worker behind every PDF."""

import io
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import psutil
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image
from pypdf import PdfReader

from tests import build
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.rounds import pair_round, publish_round, unpair_round
from tournaments.models import Entrant, Role, Tournament
from tournaments.printing import lanes, press, render
from tournaments.printing.lanes import Lane, Order, Proof
from tournaments.printing.shelf import Copy, Shelf
from tournaments.views.documents import pdf


class Echo:
    """A press that gives back the HTML, and can be held up."""

    def __init__(self):
        self.printed = []
        self.free = threading.Event()
        self.free.set()
        self.started = threading.Event()

    def __call__(self, html):
        self.started.set()
        assert self.free.wait(30)
        self.printed.append(html)
        return html.encode()


def lane(press, shelf=None, **limits):
    return Lane(press, shelf or Shelf(10**7), **{"length": 8, "seats": 3, "patience": 30, **limits})


def order(key, revision=1):
    return Order(key, (0.0, revision), lambda: Proof(f"{key} {revision}", bytes(revision)))


@pytest.fixture
def echo(monkeypatch):
    """The public's press. Staff have another."""
    echo = Echo()
    monkeypatch.setattr(lanes, "SHELF", Shelf(10**7))
    monkeypatch.setattr(lanes, "PUBLIC", lane(echo, lanes.SHELF))
    monkeypatch.setattr(lanes, "STAFF", lane(Echo(), lanes.SHELF))
    yield echo
    echo.free.set()


def add(tournament, name):
    add_entrants(tournament, [Entrant(name=name)], by=Actor())


def test_a_crowd_causes_one_render_and_holds_only_the_seats(echo):
    echo.free.clear()
    turned_away = threading.Semaphore(0)

    def ask(_number):
        if (copy := lanes.PUBLIC.get(order("a"))) is None:
            turned_away.release()
        return copy

    with ThreadPoolExecutor(20) as pool:
        answers = pool.map(ask, range(20))
        assert all(turned_away.acquire(timeout=30) for _ in range(17))
        echo.free.set()
    assert [copy.content for copy in answers if copy] == [b"a 1"] * 3
    assert lanes.PUBLIC.get(order("a")).content == b"a 1"
    assert echo.printed == ["a 1"]


def test_a_full_queue_takes_no_more_work(echo):
    echo.free.clear()
    short = lane(echo, length=2, patience=0)
    assert [short.get(order(key)) for key in "abcd"] == [None] * 4
    echo.free.set()
    short.patience = 30
    assert short.get(order("b")).content == b"b 1"
    assert echo.printed == ["a 1", "b 1"]


def test_whoever_asks_after_a_change_does_not_get_the_copy_under_way(echo):
    echo.free.clear()
    with ThreadPoolExecutor() as pool:
        old = pool.submit(lanes.PUBLIC.get, order("a", 1))
        assert echo.started.wait(30)
        new = pool.submit(lanes.PUBLIC.get, order("a", 2))
        echo.free.set()
    assert old.result() is not None
    assert new.result().content == b"a 2"


def test_a_failure_frees_its_place_in_the_queue():
    short = lane(mock.Mock(side_effect=[press.PressFailed, b"pdf"]), length=1, seats=1)
    with pytest.raises(ZeroDivisionError):
        short.get(order("a")._replace(compose=lambda: 1 / 0))
    with pytest.raises(press.PressFailed):
        short.get(order("a"))
    assert short.get(order("a")).content == b"pdf"


def test_the_shelf_drops_the_least_wanted_copy_to_stay_in_its_size():
    shelf, copy = Shelf(30), Copy((0.0, 1), bytes(10), b"", True)
    for key in "aaabc":
        shelf.put(key, copy)
    shelf.get("a")
    shelf.put("d", copy)
    assert [key for key in "abcd" if shelf.get(key)] == ["a", "c", "d"]


def test_a_pdf_is_made_once_a_revision_and_paper(db, client, echo):
    tournament = build.tournament(played=1)
    url = f"{tournament.get_absolute_url()}players.pdf"
    assert client.get(url).content == client.get(f"{url}?paper=a4&unknown=1").content
    assert len(echo.printed) == 1
    assert "size: Letter" in client.get(f"{url}?paper=letter").text
    add(tournament, "Late, Lou")
    assert "Late, Lou" in client.get(url).text


def test_a_result_renders_again_only_the_sheets_that_show_it(db, client, echo, monkeypatch):
    tournament = build.tournament()
    build.publish(tournament)
    boards, names = (f"{tournament.get_absolute_url()}rounds/1{end}.pdf" for end in ("", "/names"))
    before = client.get(names).content
    assert "1–0" not in client.get(boards).text

    build.play(tournament, 1)
    monkeypatch.setattr(timezone, "now", mock.Mock(return_value=timezone.now() + timedelta(minutes=5)))
    assert client.get(names).content == before
    assert "1–0" in client.get(boards).text
    assert len(echo.printed) == 3


def test_a_cached_pdf_goes_when_its_round_or_tournament_does(arbiter, arbiter_client, echo):
    tournament, visitor = build.tournament(owner=arbiter), Client()
    build.publish(tournament)
    pairings, players = (tournament.get_absolute_url() + sheet for sheet in ("rounds/1.pdf", "players.pdf"))
    full = f"{tournament.manage_url}print/players.pdf"
    assert [visitor.get(url).status_code for url in (pairings, players)] == [200, 200]
    assert "no-store" in arbiter_client.get(full)["Cache-Control"]
    assert visitor.get(full).status_code == 302

    unpair_round(tournament, 1, by=Actor())
    assert visitor.get(pairings).status_code == 404
    Tournament.objects.update(visibility="private", revision=99)
    assert "no-store" in arbiter_client.get(players)["Cache-Control"]
    assert visitor.get(players).status_code == 404


def test_a_helper_gets_a_round_only_once_it_is_published(arbiter, arbiter_client, echo):
    tournament, helper = build.tournament(owner=arbiter), Client()
    helper.force_login(tournament.staff.create(user=build.user("helper"), role=Role.HELPER).user)
    url = f"{tournament.manage_url}print/rounds/1/pack.pdf"
    pair_round(tournament, 1, by=Actor())
    assert [client.get(url).status_code for client in (arbiter_client, helper)] == [200, 404]
    publish_round(tournament, 1, by=Actor())
    assert helper.get(url).status_code == 200


def test_staff_do_not_wait_behind_the_public(arbiter, arbiter_client, echo):
    url = build.tournament(owner=arbiter).get_absolute_url() + "players.pdf"
    echo.free.clear()
    lanes.PUBLIC.patience = 0
    assert Client().get(url).status_code == 429
    assert arbiter_client.get(url).status_code == 200


def test_whoever_is_told_to_come_back_gets_a_pdf_though_results_keep_coming(db, client, echo, monkeypatch):
    tournament = build.tournament()
    url = f"{tournament.get_absolute_url()}players.pdf?paper=a3"
    echo.free.clear()
    lanes.PUBLIC.patience = 0
    busy = client.get(url)
    assert (busy.status_code, busy["Cache-Control"]) == (429, "no-store")
    again = busy["Refresh"].partition("; url=")[2]

    echo.free.set()
    lanes.PUBLIC.patience = 30
    add(tournament, "Late, Lou")
    assert "size: A3" in client.get(again).text
    assert len(echo.printed) == 1
    # A ticket that was altered or has lapsed counts for nothing.
    assert "Late, Lou" in client.get(f"{again}x").text
    add(tournament, "Later, Lea")
    monkeypatch.setattr(pdf, "TICKET_SECONDS", -1)
    assert "Later, Lea" in client.get(again).text


@pytest.mark.parametrize("sheet", ["rounds/2/pack.pdf", "players.pdf"])
def test_queries_do_not_grow_with_the_field(db, client, echo, sheet):
    counts = []
    for players in (6, 40):
        url = build.tournament(players, played=2).get_absolute_url() + sheet
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_failed_render_is_explained(db, client, echo):
    lanes.PUBLIC.press = mock.Mock(side_effect=press.PressFailed)
    response = client.get(build.tournament().get_absolute_url() + "players.pdf")
    assert response.status_code == 500
    assert "could not be made" in response.text


@pytest.fixture
def real_press():
    real = press.Press(niceness=0)
    yield real
    real.stop()


def test_without_pango_the_browser_gets_the_sheet_and_what_to_install(
    db, client, echo, real_press, tmp_path, monkeypatch
):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango-1.0-0')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    lanes.PUBLIC.press = real_press
    response = client.get(build.tournament(played=1).get_absolute_url() + "rounds/1.pdf")
    assert (response.status_code, response["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert "apt install libpango" in response.text
    assert "Berg, Anna" in response.text


def test_a_worker_that_overruns_is_replaced(real_press, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(press, "TIME_LIMIT", 0)
        with pytest.raises(press.PressFailed):
            real_press("<p>one")
    assert PdfReader(io.BytesIO(real_press("<p>two"))).pages[0].extract_text() == "two"


SERVER = """
import pickle, sys
from tournaments.printing.press import Press
from tournaments.views.documents import pdf
assert "weasyprint" not in sys.modules
worker = Press(niceness=0).start()
pickle.dump("<p>A long document" * 100_000, worker.stdin)
worker.stdin.flush()
print(worker.pid, flush=True)
input()
"""


def test_the_server_never_loads_weasyprint_and_its_worker_dies_with_it(settings):
    command = [sys.executable, "-c", f"import django; django.setup(){SERVER}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=settings.PACKAGE.parent, **pipes) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
        try:
            server.communicate(timeout=20)  # the worker shares its standard error, which closes with both
        except subprocess.TimeoutExpired:
            worker.kill()
            raise


def test_rendering_reads_the_static_folder_and_nothing_else(tmp_path):
    static = tmp_path / "static"
    static.mkdir()
    for path in (static / "ours.css", tmp_path / "outside.css"):
        path.write_text(f'p::after {{ content: " {path.stem}" }}')
    (static / "link.css").symlink_to(tmp_path / "outside.css")
    Image.new("L", (2, 2)).save(tmp_path / "outside.png")
    elsewhere = [
        (tmp_path / "outside.css").as_uri(),
        "/static/../outside.css",
        "/static/%2e%2e/outside.css",
        f"/static/{tmp_path}/outside.css",
        "/static/link.css",
        "/outside.css",
    ]
    html = "".join(f'<link rel="stylesheet" href="{url}">' for url in ["/static/ours.css?v=1", *elsewhere])
    html += f'<link rel="attachment" href="{elsewhere[0]}"><img src="{tmp_path.as_uri()}/outside.png"><p>read'

    with mock.patch("urllib.request.OpenerDirector.open") as opened, mock.patch("socket.socket") as socket:
        document = PdfReader(io.BytesIO(render.pdf(html, static)))
    assert document.pages[0].extract_text().strip() == "read ours"
    assert (len(document.attachments), len(document.pages[0].images)) == (0, 0)
    assert (opened.call_count, socket.call_count) == (0, 0)
