"""Run the documented service file's command behind the documented nginx example, on loopback.

python -m benchmarks.proxy        (needs nginx and openssl)
"""

import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from http.client import HTTPSConnection
from pathlib import Path

from benchmarks.site import CSRF, ROOT, Session, Site, free_port

EXAMPLES = ROOT / "docs" / "hosting"
failures = []


def expect(promise, holds):
    print(f"{'ok  ' if holds else 'FAIL'}  {promise}")
    if not holds:
        failures.append(promise)


@contextmanager
def nginx(folder, https, http, upstream):
    """The example with only its name, ports and paths changed."""
    certificate = (
        f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout {folder}/privkey.pem"
    )
    subprocess.run([*certificate.split(), "-out", folder / "fullchain.pem"], check=True, capture_output=True)
    example = (EXAMPLES / "nginx.conf").read_text()
    for documented, local in {
        "/etc/letsencrypt/live/pairings.example.org": str(folder),
        "/var/lib/nginx/roundwise": f"{folder}/cache",
        "https://pairings.example.org": f"https://localhost:{https}",
        "pairings.example.org": "localhost",
        "listen 80": f"listen 127.0.0.1:{http}",
        "listen 443": f"listen 127.0.0.1:{https}",
        "127.0.0.1:8000;": f"127.0.0.1:{upstream};",
    }.items():
        example = example.replace(documented, local)
    spools = "".join(
        f"{k}_temp_path {folder}/{k};" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {spools}\n{example} }}"
    )
    folder.chmod(0o755)  # its workers do not run as root
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while not (folder / "pid").exists() and process.poll() is None:
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def check(site, folder, https, http):
    from tests import build

    origin, trust = f"https://localhost:{https}", ssl.create_default_context(cafile=folder / "fullchain.pem")

    def browser(cookies=f"csrftoken={CSRF}", address="127.0.0.1"):
        session = Session(https, cookies)
        session.connection = HTTPSConnection("localhost", https, context=trust, source_address=(address, 0))
        return session

    def log_in(password, address, **headers):
        data = {"username": "arbiter", "password": password}
        return browser(address=address).post("/login/", data, {"Origin": origin, **headers})

    owner = build.user("arbiter")
    event = build.tournament(20, played=1, owner=owner)
    private = build.tournament(4, owner=owner, visibility="private").get_absolute_url()
    home, visitor = event.get_absolute_url(), browser("")

    expect("plain HTTP goes to HTTPS", Session(http).get(home).headers["Location"] == origin + home)
    expect("HSTS is sent", "max-age" in visitor.get(home).headers.get("Strict-Transport-Security", ""))
    expect("another host name is refused", visitor.get("/login/", {"Host": "other.example"}).status == 400)
    cookies = log_in(build.PASSWORD, "127.0.0.1").headers.get_all("Set-Cookie", [])
    expect("log-in works, with secure cookies", len(cookies) == 2 and all("Secure" in c for c in cookies))
    arbiter = browser("; ".join(cookie.split(";")[0] for cookie in cookies))
    expect("links for phones use the public URL", origin + home in arbiter.get(f"{home}manage/share/").text)

    statuses = [log_in("wrong", "127.0.0.2", **{"X-Forwarded-For": f"10.0.0.{n}"}).status for n in range(9)]
    expect("guessing is stopped, whatever address is claimed", (statuses[0], statuses[-1]) == (200, 429))
    expect("the arbiter, elsewhere, still gets in", log_in(build.PASSWORD, "127.0.0.1").status == 302)

    seen = arbiter.get(private).status, visitor.get(private).status
    expect("a private page is not cached for others", seen == (200, 404))
    page = visitor.get(f"{home}standings/").text
    poll = re.search(r'"(/t/[^"]+\?rev=[^"]+)"', page)[1]
    for name, path in (("pages", f"{home}standings/"), ("unchanged polls", poll)):
        answers = Counter(visitor.get(path).headers["X-Cache"] for _ in range(500))
        expect(f"nginx answers {answers['HIT']} of 500 {name} itself", answers["HIT"] > 450)
    build.publish(event)
    time.sleep(3.1)
    expect("a change is through within 3 s", visitor.get(poll).status == 200)
    expect("JSON comes through", json.loads(visitor.get(f"{home}rounds/2.json").body))

    deploy = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"],
        env=site.env | {"ROUNDWISE_DATA": site.data},
        capture_output=True,
        text=True,
    )
    expect(f"check --deploy: {(deploy.stdout + deploy.stderr).strip()}", deploy.returncode == 0)


def main():
    service = (EXAMPLES / "roundwise.service").read_text()
    https, http = free_port(), free_port()
    env = dict(re.findall(r"^Environment=(\w+)=(.*)", service, re.MULTILINE))
    env["ROUNDWISE_URL"] = os.environ["ROUNDWISE_URL"] = f"https://localhost:{https}"
    # A later --port or --data overrides the service's own, and Site gives both.
    _program, _serve, *arguments = shlex.split(re.search(r"^ExecStart=(.*)", service, re.MULTILINE)[1])
    with (
        Site(*arguments, env=env) as site,
        tempfile.TemporaryDirectory() as name,
        nginx(Path(name), https, http, site.port),
    ):
        check(site, Path(name), https, http)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
