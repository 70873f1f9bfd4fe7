"""Every page of the site, found from the URL configuration, in each state that looks different."""

import re
from datetime import timedelta
from itertools import product

from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from tests import build, build_brackets
from tournaments import snapshot
from tournaments.actions.change import Actor
from tournaments.actions.deletion import delete
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round
from tournaments.actions.tournaments import finish
from tournaments.backups import automatic
from tournaments.models import Invitation, Role
from tournaments.results import Result

# Pages that only a fault or a crowd brings up.
TROUBLE = [
    "400.html",
    "403.html",
    "403_csrf.html",
    "500.html",
    "accounts/locked.html",
    "hosting/trouble.html",
    "no_download.html",
    "print/busy.html",
    "print/failed.html",
    "print/unknown_paper.html",
]


def tour():
    """Yield each page as its path, its HTML and the names of its templates."""
    for response in _responses():
        if response.get("Content-Type", "").startswith("text/html") and "<html" in response.text:
            yield response.request["PATH_INFO"], response.text, {each.name for each in response.templates}
    for name in TROUBLE:
        yield f"/{name}", render_to_string(name, {"text": "The disk is full."}), {name}


def _responses():
    owner, staff, visitor = build.user("owner", is_superuser=True), Client(), Client()
    staff.force_login(owner)
    yield from (staff.get(path) for path in ("/", "/manage/"))

    fields = {"owner": owner, "visibility": "listed"}
    playing = build.tournament(7, played=1, schedule=["", "2027-03-06 14:30"], **fields)
    build.publish(playing)
    record_result(playing, build.boards(playing, 2)[0].id, Result.BLACK_FORFEITS, by=Actor())
    drafted = build.tournament(6, played=1, **fields)
    pair_round(drafted, 2, by=Actor())
    tied = build.tournament(6, played=1, tiebreaks=["WIN"], **fields)
    finished = build.tournament(4, played=1, format="round_robin", **fields)
    finish(finished, by=Actor())
    deleted = build.tournament(2, **fields)
    delete(deleted, by=Actor())
    bracket = build_brackets.bracket(6, double=True, played=4, **fields)
    undrawn = build_brackets.bracket(5, start=False, **fields)
    empty = build.tournament(0, owner=owner, visibility="private")

    routes = [str(each.pattern) for each in get_resolver().url_patterns]
    tournaments = (playing, drafted, tied, finished, bracket, undrawn, empty, deleted)
    paths = (path for each in tournaments for route in routes for path in _filled_in(route, each))
    for path in dict.fromkeys(paths):
        if path.endswith("/"):
            yield staff.get(path)

    invitation = Invitation.objects.create(role=Role.OWNER, expires_at=timezone.now() + timedelta(days=1))
    forgetful = build.user("forgetful")
    reset = f"/reset/{urlsafe_base64_encode(str(forgetful.pk).encode())}"
    yield visitor.get("/login/")
    yield visitor.post("/login/", {"username": "owner", "password": "wrong"})
    yield visitor.get(invitation.get_absolute_url())
    yield visitor.get(f"{reset}/{default_token_generator.make_token(forgetful)}/", follow=True)

    desk, state = playing.manage_url, snapshot.read(playing).latest
    swap = {
        "move": "swap",
        "who": [state.boards[1].white.id, state.boards[2].black.id],
        "layout": state.layout,
    }
    report = SimpleUploadedFile("report.trf", staff.get(f"{desk}files/report.trf").content)
    yield staff.post("/manage/new/", {})
    yield staff.post("/manage/import/", {"file": report})
    yield staff.post(f"{desk}entrants/import/", {"text": "Name,Rating\nAnna Berg,1500\nPia Young,high"})
    yield staff.post(f"{desk}rounds/2/hand/", swap)
    yield staff.post(f"{desk}log/2/undo/")
    yield staff.post(f"{bracket.manage_url}bracket/unstart/")
    decided = f"{bracket.manage_url}bracket/matches/W1.2/"
    seen = re.search(r'name="seen" value="(.+?)"', staff.get(decided).text)[1]
    yield staff.post(decided, {"result": "lower", "seen": seen})


def _filled_in(route, tournament):
    """The route's paths for whatever this tournament has."""
    values = {
        "slug": [tournament.slug],
        "number": [2, 1],
        "key": ["W1.2", "W2.1"],
        "name": [backup.path.stem for backup in automatic.saved(tournament)[:1]],
    }
    entrants = tournament.entrants.values_list("id", flat=True)[:1]
    names = re.findall(r"<(?:\w+:)?(\w+)>", route)
    for chosen in product(*(values.get(name, entrants if name.endswith("id") else [1]) for name in names)):
        yield "/" + re.sub(r"<.+?>", "{}", route).format(*chosen)
