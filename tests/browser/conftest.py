import shutil

import pytest
from django.conf import settings
from django.test import Client


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """The system's Chromium, kept off the network. Without one, Playwright uses its own."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-gpu",
    ]
    return {**browser_type_launch_args, "executable_path": found, "args": quiet}


@pytest.fixture
def visit(live_server, new_context):
    """`visit(path, user=None, phone=False)` opens a page on a device of its own.

    A script error or a breach of the content security policy fails the test.
    """
    errors = []

    def visit(path, user=None, phone=False, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 800}
        context = new_context(base_url=live_server.url, viewport=size, has_touch=phone, **options)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto(path)
        return page

    yield visit
    assert errors == []
