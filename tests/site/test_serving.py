"""The `roundwise` command and its server, as processes."""

import json
import lzma
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
from django.db import connection

from benchmarks.site import ROOT, Server, Session

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="these make a database of their own")


def roundwise(data, *arguments, **env):
    command = [sys.executable, ROOT / "manage.py", "--data", data, *arguments]
    env = os.environ | {"DJANGO_ALLOW_ASYNC_UNSAFE": ""} | env
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")


def unpack(fixture, data):
    (data / "roundwise.sqlite3").write_bytes(lzma.decompress((fixture / "roundwise.sqlite3.xz").read_bytes()))


@sqlite_only
def test_the_first_start_needs_nothing_and_says_what_to_do_next(tmp_path):
    data = tmp_path / "new" / "folder"
    with Server(data) as server:
        visitor = Session(server.port)
        stylesheet = re.search(r'href="(/static/css/[^"]+)"', visitor.get("/").text)[1]
        headers = visitor.get(stylesheet, {"Accept-Encoding": "gzip"}).headers
        assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == ("gzip", True)

        second = roundwise(data, "serve", "--port", str(server.port))
        assert (second.returncode, f"Port {server.port} is taken" in second.stderr) == (1, True)

        workers = server.process.children()
        server.process.kill()
        assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(workers, timeout=3)[1])
    assert f"running at {server.url}/" in server.output
    assert f"{server.url}/welcome/" in server.output
    assert {path.stat().st_mode & 0o077 for path in (data, *data.iterdir())} == {0}


@sqlite_only
@pytest.mark.parametrize("fixture", sorted(ROOT.glob("tests/fixtures/0*")), ids=lambda path: path.name)
def test_databases_from_every_release_still_open_and_are_copied_before_a_migration(tmp_path, fixture):
    unpack(fixture, tmp_path)
    with closing(sqlite3.connect(tmp_path / "roundwise.sqlite3")) as database:
        # So that even the latest release's has a migration to run.
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
    with Server(tmp_path) as server:
        for slug, places in json.loads((fixture / "places.json").read_bytes()).items():
            page = Session(server.port).get(f"/t/{slug}/standings/").text
            positions = [page.index(place.split(" ", 1)[1]) for place in places]
            assert positions == sorted(positions)
    [copy] = tmp_path.glob("before-migration-*.sqlite3")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*) FROM tournaments_tournament").fetchone() == (4,)
        assert not database.execute("SELECT * FROM django_migrations WHERE app = 'sessions'").fetchall()


@sqlite_only
def test_a_database_from_a_newer_release_is_left_alone(tmp_path):
    unpack(ROOT / "tests/fixtures/0001_initial", tmp_path)
    with closing(sqlite3.connect(tmp_path / "roundwise.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'tournaments', '9999_later', '2099-01-01')"
        )
    assert "newer Roundwise" in roundwise(tmp_path, "export", "sample-swiss", "--format", "json").stderr


@sqlite_only
def test_one_setting_makes_it_fit_to_deploy(tmp_path):
    check = ["check", "--deploy", "--fail-level", "WARNING"]
    assert roundwise(tmp_path, *check, ROUNDWISE_URL="https://pairings.example.org").returncode == 0
    refused = roundwise(tmp_path, *check, ROUNDWISE_URL="pairings.example.org")
    assert refused.stderr.startswith("roundwise: ROUNDWISE_URL must be like")


@pytest.mark.parametrize("trial", ["kills --times 2", "crowd --seconds 2 --servers 2"])
def test_no_result_is_lost(transactional_db, trial):
    env = dict(os.environ)
    if connection.vendor == "postgresql":
        env["DATABASE_URL"] = (
            urlsplit(env["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"]).geturl()
        )
    subprocess.run(
        [sys.executable, "-m", "benchmarks.durability", *trial.split()], cwd=ROOT, env=env, check=True
    )
