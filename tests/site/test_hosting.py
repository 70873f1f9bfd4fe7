"""The settings, the gate and the address."""

from socket import AF_INET
from types import SimpleNamespace

import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

from tests import build
from tournaments import address
from tournaments.demo import add_samples
from tournaments.disk import is_full
from tournaments.models import Tournament
from tournaments.site import environment
from tournaments.site.throttling import client_address


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ROUNDWISE_URL", "pairings.example.org"),
        ("ROUNDWISE_URL", "https://example.org/pairings/"),
        ("ROUNDWISE_URL", "https://*"),
        ("ROUNDWISE_PORT", "80000"),
        ("ROUNDWISE_OPEN_SIGNUP", "nope"),
        ("ROUNDWISE_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/roundwise"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost:port/roundwise"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost"),
    ],
)
def test_a_malformed_setting_is_named_and_a_secret_is_not_repeated(monkeypatch, tmp_path, name, value):
    def read_all():
        environment.public_url()
        environment.server_port()
        environment.flag("ROUNDWISE_OPEN_SIGNUP")
        environment.secret_key(tmp_path)
        environment.database(tmp_path)

    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        read_all()
    assert "hunter2" not in str(raised.value)


def test_the_public_url_is_written_as_a_browser_sends_it(monkeypatch):
    monkeypatch.setenv("ROUNDWISE_URL", " HTTPS://Schach.München.example:443/ ")
    assert environment.public_url() == "https://schach.xn--mnchen-3ya.example"


def test_a_phone_is_sent_to_the_public_url_else_to_the_halls_network(settings, monkeypatch, rf):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.20"}
    addresses = {name: [SimpleNamespace(family=AF_INET, address=ip)] for name, ip in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in interfaces}
    )
    request = rf.get("/", headers={"host": "localhost:8000"})

    assert address.absolute("/t/a/", request) == "http://localhost:8000/t/a/"
    settings.LAN = True
    assert address.absolute("/t/a/", request) == "http://192.168.1.20:8000/t/a/"
    settings.PUBLIC_URL = "https://pairings.example.org"
    assert address.absolute("/t/a/", request) == "https://pairings.example.org/t/a/"


@pytest.mark.parametrize(
    ("https", "peer", "forwarded", "client"),
    [
        (False, "192.168.1.7", "1.1.1.1", "192.168.1.7"),
        (True, "127.0.0.1", "9.9.9.9, 8.8.8.8", "8.8.8.8"),
        (True, "10.0.0.2", "8.8.8.8", "8.8.8.8"),
        (True, "9.9.9.9", "8.8.8.8", "9.9.9.9"),
        (True, "127.0.0.1", "unknown", "127.0.0.1"),
    ],
)
def test_only_our_own_proxy_is_believed_about_the_client(settings, rf, https, peer, forwarded, client):
    settings.HTTPS = https
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client


def test_guessing_locks_out_the_guesser_but_not_the_arbiter(client, arbiter):
    def log_in(name, password, peer):
        return client.post("/login/", {"username": name, "password": password}, REMOTE_ADDR=peer).status_code

    for name in ("arbiter", "Arbiter") * 4:
        log_in(name, "wrong", "192.168.1.7")
    assert log_in("arbiter", build.PASSWORD, "192.168.1.7") == 429
    assert log_in("arbiter", build.PASSWORD, "192.168.1.8") == 302


def test_the_gate_turns_away_strange_hosts_and_huge_uploads_and_allows_no_inline_script(client, db):
    assert "ROUNDWISE_URL" in client.get("/", headers={"host": "other.example"}).text
    huge = client.post("/manage/import/", CONTENT_LENGTH=str(33 * 2**20))
    assert (huge.status_code, "32 MB" in huge.text) == (413, True)
    policy = client.get("/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_health_follows_the_database(client, db):
    def down(*arguments):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(down):
        assert client.get("/healthz").status_code == 503


@pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite can be told that it is full")
def test_a_full_database_is_recognised_and_keeps_what_it_had(transactional_db):
    kept = build.tournament(played=1)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        with pytest.raises(OperationalError) as raised:
            build.tournament(500)
    finally:
        connection.close()
    assert is_full(raised.value)
    assert kept.rounds.get().seats.count() == 8


def test_samples_of_every_format_are_added_once(db):
    add_samples()
    add_samples()
    assert sorted(Tournament.objects.values_list("format", flat=True)) == sorted(Tournament.Format.values)
