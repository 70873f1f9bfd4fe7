"""The shipped server on a throw-away data folder, for benchmarks over real HTTP on loopback.

    with Site() as site:              # from here on, Django and tests.build can be imported
        from tests import build
        tournament = build.tournament(300, played=4)
        arbiter = site.session(logged_in=True)
        before = site.cpu()
        reply = arbiter.get(tournament.manage_url)
        print(reply.status, site.cpu() - before)

Run a benchmark from the project's folder as `python -m benchmarks.NAME`. With DATABASE_URL it uses that
database, so give it an empty one.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from email.message import Message
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import psutil

ROOT = Path(__file__).resolve().parent.parent
CSRF = "x" * 32


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Reply(NamedTuple):
    status: int
    headers: Message
    body: bytes  # as sent, so compressed if the request allowed that

    @property
    def text(self):
        return self.body.decode()


class Session:
    """One browser on one kept-alive connection. It follows no redirects."""

    def __init__(self, port, cookies=""):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.cookies = cookies

    def get(self, path, headers=None, *, htmx=False):
        return self.request("GET", path, None, headers or {}, htmx)

    def post(self, path, data=None, headers=None, *, htmx=False):
        form = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
        return self.request("POST", path, urlencode(data or {}, doseq=True), form | (headers or {}), htmx)

    def upload(self, path, name, data, *, htmx=False):
        part = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=cut", "X-CSRFToken": CSRF}
        return self.request("POST", path, part.encode() + data + b"\r\n--cut--\r\n", headers, htmx)

    def request(self, method, path, body, headers, htmx=False):
        headers = headers | ({"Cookie": self.cookies} if self.cookies else {})
        try:
            self.connection.request(method, path, body, headers | ({"HX-Request": "true"} if htmx else {}))
            response = self.connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        except (OSError, HTTPException):
            self.connection.close()  # the next request connects again
            raise


class Server:
    """A `roundwise serve` process. What it prints is in `output` once it has stopped."""

    def __init__(self, data, *arguments, port=None, env=None, program=(sys.executable, ROOT / "manage.py")):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*program, "serve", *arguments, "--data", data, "--port", str(self.port)]
        self.env = os.environ | (env or {})
        self.output = ""

    def start(self):
        self.log = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self.process = psutil.Popen(self.command, env=self.env, stdout=self.log, stderr=subprocess.STDOUT)
        while self.process.poll() is None:
            with suppress(OSError, HTTPException):
                if os.fstat(self.log.fileno()).st_size and Session(self.port).get("/healthz").status == 200:
                    return self
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def processes(self):
        return [self.process, *self.process.children(recursive=True)]

    def cpu(self):
        """Seconds of CPU used so far by the server and all that it has started."""
        total = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess, OSError):
                times = process.cpu_times()
                total += times.children_user + times.children_system
                if sys.platform == "linux":  # a process's own clock counts nanoseconds, and psutil only ticks
                    total += time.clock_gettime(~process.pid << 3 | 2)
                else:
                    total += times.user + times.system
        return total

    def kill(self):
        """As `kill -9`, on every process at once."""
        for process in reversed(self.processes()):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.stop()

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
        self.process.wait()
        if not self.log.closed:
            with self.log:
                self.log.seek(0)
                self.output += self.log.read()

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()


class Site(Server):
    """A server whose database this process shares. There can be one in a process."""

    def __init__(self, *arguments, port=None, env=None, inside=None):
        self.data = tempfile.mkdtemp(prefix="roundwise-", dir=inside)
        super().__init__(self.data, *arguments, port=port, env=env)

    def __enter__(self):
        import django

        self.start()
        os.environ.update(ROUNDWISE_DATA=self.data, DJANGO_SETTINGS_MODULE="tournaments.site.settings")
        django.setup()
        return self

    def __exit__(self, *exception):
        self.stop()
        if "Traceback" in self.output:
            print(self.output, file=sys.stderr)
        shutil.rmtree(self.data)

    def session(self, logged_in=False, *, user=None, port=None):
        """A visitor; with `logged_in`, the site's owner, who is staff everywhere; or a given user."""
        from django.conf import settings
        from django.contrib.auth.models import User
        from django.test import Client

        if not (logged_in or user):
            return Session(port or self.port)
        client, name = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(user or User.objects.get_or_create(username="owner", is_superuser=True)[0])
        return Session(port or self.port, f"{name}={client.cookies[name].value}; csrftoken={CSRF}")
