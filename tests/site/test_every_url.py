"""Every route, tried by every kind of person. A new route fails here until it is given an expectation."""

import html
import re
from contextlib import contextmanager
from html.parser import HTMLParser

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from tests import build, build_brackets
from tournaments.actions.bracket_setup import start
from tournaments.actions.change import Actor
from tournaments.actions.deletion import delete
from tournaments.actions.entrants import add_entrants
from tournaments.actions.rounds import pair_round
from tournaments.backups import automatic
from tournaments.models import Entrant, Role, Tournament
from tournaments.printing import lanes

pytestmark = pytest.mark.django_db

ROUTES = [str(route.pattern) for route in get_resolver().url_patterns]
PEOPLE = ("visitor", "outsider", "helper", "arbiter", "owner", "site owner")  # each may do more than the last


def routes(prefix, names):
    return [prefix + name.removeprefix("~") for name in names.split()]


T, M, N = "t/<slug:slug>", "t/<slug:slug>/manage/", "rounds/<int:number>"
SHEETS = f"{N}.pdf {N}/names.pdf {N}/slips.pdf {N}/pack.pdf players.pdf poster.pdf"
SHEETS += " standings.pdf crosstable.pdf bracket.pdf"
PAGES = f"rounds {N} {N}/boards/<int:board> players players/<int:id> screen standings crosstable bracket"

# Open to anyone unless the tournament is private, and then to its staff.
PUBLIC = [
    *routes(T, "/ .json /stages/ /players/<int:id>.pdf"),
    *routes(f"{T}/", SHEETS),
    *(f"{T}/{page}{ending}" for page in PAGES.split() for ending in ("/", ".json")),
]
# Otherwise, the first in PEOPLE who may use the route.
LEAST = {
    "visitor": routes("", "~ tournaments.json healthz login/ logout/"),
    "outsider": routes("", "account/ manage/ manage/new/ manage/import/ manage/deleted/"),
    "helper": [
        *routes(M, f"~ rounds/ {N}/ {N}/results/ {N}/boards/<int:board>/"),
        *routes(f"{M}bracket/", "~ drawing/ matches/<str:key>/"),
        *routes(f"{M}print/", f"{SHEETS} check-in.pdf"),
    ],
    "arbiter": [
        *routes(M, "settings/ share/ log/ log/<int:revision>/undo/ finish/ reopen/ copy/ playoff/"),
        *routes(M, "standings/ standings/ties/<int:first>/ tiebreaks/"),
        *routes(f"{M}print/", "settings.pdf certificates.pdf"),
        *routes(f"{M}{N}/", "pair/ publish/ unpair/ hand/ no-shows/ checklist/"),
        *routes(f"{M}entrants/", "~ attendance/ import/ bars/ bars/<int:group>/lift/"),
        *routes(f"{M}entrants/<int:entrant_id>/", "~ check-in/ bye/ withdraw/ return/ points/ remove/"),
        *routes(f"{M}files/", "~ report.trf backup.json standings.csv pairings.csv"),
        *routes(f"{M}backups/", "~ <slug:name>.json <slug:name>/"),
        *routes(f"{M}bracket/", "seeding/ options/ unstart/ call/ matches/<str:key>/call/"),
        *routes(f"{M}bracket/entrants/", "~ admit/ replace/"),
        *routes(f"{M}bracket/entrants/<int:id>/", "withdraw/ disqualify/ return/"),
    ],
    "owner": routes(M, "staff/ delete/") + routes("manage/deleted/<slug:slug>/", "restore/ erase/"),
    "site owner": ["manage/people/"],
}
# These need a secret or a setting, so without one they are for nobody.
CLOSED = ["welcome/<slug:token>/", "join/<slug:token>/", "reset/<uidb64>/<token>/", "signup/"]
EXPECTED = {route: least for least, listed in LEAST.items() for route in listed}
EXPECTED |= dict.fromkeys(PUBLIC, "public") | dict.fromkeys(CLOSED, "nobody")

MARKUP = "<zz>'\"&lt;</script></style>"


@pytest.fixture(autouse=True)
def sheets_as_html(monkeypatch):
    """What would be printed can be searched, and takes no time to lay out."""
    for lane in (lanes.STAFF, lanes.PUBLIC):
        monkeypatch.setattr(lane, "press", str.encode)


@pytest.fixture
def users():
    made = {
        name: build.user(name.replace(" ", "_"), is_superuser=name == "site owner") for name in PEOPLE[1:]
    }
    build.tournament(2, owner=made["outsider"], name="Another event")
    return made


def client_of(user, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
    return client


def events(users, visibility, title="Secret Open", **entrant):
    """A Swiss with round 1 played and round 2 in draft, a bracket under way, and a deleted event."""
    fields = {"owner": users["owner"], "visibility": visibility, "name": title, "city": title}
    swiss, bracket = build.tournament(5, **fields), build.tournament(5, format="double", **fields)
    for tournament in (swiss, bracket):
        add_entrants(tournament, [Entrant(**{"name": "Quill, Ada", "rating": 2800, **entrant})], by=Actor())
    build.play(swiss, build.publish(swiss))
    pair_round(swiss, 2, by=Actor())
    start(bracket, by=Actor())
    build_brackets.play(bracket, 3)
    deleted = build.tournament(2, **fields)
    for tournament in (swiss, bracket, deleted):
        tournament.staff.create(user=users["helper"], role=Role.HELPER)
        tournament.staff.create(user=users["arbiter"], role=Role.ARBITER)
    delete(deleted, by=Actor())
    return swiss, bracket, deleted


def path_of(route, tournament, number=1):
    values = {"slug": tournament.slug, "number": number, "key": "W2.1", "revision": tournament.revision}
    if "id>" in route:
        values["id"] = values["entrant_id"] = tournament.entrants.latest("rating").id
    if "name>" in route:
        values["name"] = next((each.path.stem for each in automatic.saved(tournament)), "none")
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values.get(found[1], 1)), route)


def suited(route, swiss, bracket, deleted):
    return deleted if "deleted/" in route else bracket if "bracket" in route else swiss


def revisions():
    return list(Tournament.with_deleted.order_by("id").values_list("revision", "deleted_at"))


def text_of(response):
    return b"".join(response).decode()


def is_refusal(response):
    to_log_in = response.get("Location", "").startswith("/login/")
    return to_log_in or response.status_code in (401, 403, 404) or "no longer works" in text_of(response)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_every_route_has_an_expectation():
    assert sorted(ROUTES) == sorted(EXPECTED)


@pytest.mark.parametrize("visibility", ["private", "unlisted"])
def test_each_person_reaches_what_they_should_and_no_more(users, visibility):
    made, wrong = events(users, visibility), []
    before = revisions()
    for rank, person in enumerate(PEOPLE):
        client = client_of(users.get(person))
        for route in sorted(ROUTES, key=lambda route: route == "logout/"):
            least = EXPECTED[route]
            if least == "public":
                least = "helper" if visibility == "private" else "visitor"
            path = path_of(route, suited(route, *made))
            if least != "nobody" and rank >= PEOPLE.index(least):
                with undone():
                    response = client.get(path)
                    if revisions() != before:
                        wrong.append(f"GET {path} changes something")
                    if response.status_code == 405:
                        response = client.post(path)
                if is_refusal(response):
                    wrong.append(f"{person} is refused {path}")
                continue
            htmx = {"HX-Request": "true"}
            tries = client.get(path), client.post(path), client.get(path, {"rev": 1}, headers=htmx)
            for response in tries:
                if not (is_refusal(response) or response.status_code == 405):
                    wrong.append(f"{person} gets {response.status_code} from {path}")
                if re.search("Secret Open|Quill", text_of(response)):
                    wrong.append(f"{person} learns something from {path}")
    assert wrong == []
    assert revisions() == before


@pytest.mark.parametrize("person", ["visitor", "outsider", "helper"])
def test_a_draft_shows_to_nobody_below_an_arbiter(users, person):
    """Each answer names the same people in the same order, with the draft and without it."""
    swiss, client = events(users, "listed")[0], client_of(users.get(person))
    surnames = re.compile("|".join(["Quill", *build.SURNAMES[:5]]))

    paths = [path_of(route, swiss, number=2) for route in ROUTES if "slug>" in route]

    def seen():
        return {path: surnames.findall(text_of(client.get(path))) for path in paths}

    drafted = seen()
    client_of(users["owner"]).post(f"{swiss.manage_url}rounds/2/unpair/")
    assert swiss.rounds.count() == 1
    assert any(drafted.values())
    assert seen() == drafted


def test_private_details_reach_no_visitor_or_helper(users):
    made = events(users, "listed", birth="2013/04/17", contact="ada@example.org", fide_id="7654321")
    Tournament.objects.update(short_names=True, revision=1000)
    for person, secrets in (("visitor", "2013|example.org|Quill|7654321"), ("helper", "2013|example.org")):
        client = client_of(users.get(person))
        pages = {
            path: text_of(client.get(path)).replace("\\u2013", "")
            for tournament in made[:2]
            for path in (path_of(route, tournament) for route in ROUTES)
        }
        assert sum("Ada" in text for text in pages.values()) > 20
        assert [path for path, text in pages.items() if re.search(rf"\b({secrets})\b(?!\.\d)", text)] == []


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found += [tag, *(name for name, _value in attributes)]


def test_markup_in_names_stays_text_on_every_page_and_sheet(users):
    name = f"{MARKUP}' zz=\" zz=' <zz>"
    made = events(users, "listed", title=name, name=name, club=name)
    Tournament.objects.update(chief_arbiter=name, time_control=name, revision=1000)
    client, showing = client_of(users["site owner"]), 0
    for path in {path_of(route, tournament) for tournament in made[:2] for route in ROUTES}:
        response = client.get(path)
        text, kind = text_of(response), response.get("Content-Type", "")
        if kind.startswith(("text/html", "application/pdf")):
            assert "zz" not in Tags(text).found, path
            showing += MARKUP in html.unescape(text)
        assert "<" not in response.get("Content-Disposition", ""), path
        if kind.startswith("text/html"):
            assert "default-src" in response["Content-Security-Policy"], path
            assert "unsafe" not in response["Content-Security-Policy"], path
    assert showing > 50


def test_no_post_works_without_its_csrf_token(users):
    made, client = events(users, "listed"), client_of(users["site owner"], enforce_csrf_checks=True)
    answers = {route: client.post(path_of(route, suited(route, *made))).status_code for route in ROUTES}
    assert {route: status for route, status in answers.items() if status not in (403, 405)} == {}


def test_numbers_of_any_size_in_an_address_are_no_fault(users):
    made, client = events(users, "listed"), client_of(users["owner"], raise_request_exception=False)
    faults = []
    for route in (route for route in ROUTES if "<int:" in route):
        for number in ("0", "9" * 30):
            path = path_of(re.sub(r"<int:\w+>", number, route), suited(route, *made))
            faults += [path for send in (client.get, client.post) if send(path).status_code >= 500]
    assert faults == []
