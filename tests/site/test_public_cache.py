"""The cache in front of the public pages is never stale and never shows what is private."""

import gzip
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests import build, build_brackets
from tournaments.actions.change import Actor
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round, unpair_round
from tournaments.actions.tournaments import change_settings, finish
from tournaments.models import Tournament
from tournaments.results import Result
from tournaments.views.public import responses

pytestmark = pytest.mark.django_db

PAGES = ["/", "/rounds/", "/rounds/1/", "/players/", "/screen/", "/screen/?show=standings"]
DOCUMENTS = [".json", "/rounds.json", "/rounds/1.json", "/players.json", "/screen.json"]


def paths(tournament, endings=PAGES + DOCUMENTS):
    return [f"/t/{tournament.slug}{ending}" for ending in endings]


def poll_url(response):
    return unescape(re.search(r'hx-get="([^"]+)"', response.text)[1])


@pytest.fixture
def tournament(arbiter):
    made = build.tournament(9, owner=arbiter)
    build.publish(made)
    return made


def test_an_unchanged_poll_is_empty_and_a_changed_one_brings_the_page(client, tournament):
    polls = [poll_url(client.get(path)) for path in paths(tournament, PAGES)]
    assert {client.get(poll).status_code for poll in polls} == {204}

    record_result(tournament, build.boards(tournament, 1)[0].id, Result.DRAW, by=Actor())
    fresh = [client.get(poll) for poll in polls]
    assert {response.status_code for response in fresh} == {200}
    assert {client.get(poll_url(response)).status_code for response in fresh} == {204}
    assert "½–½" in fresh[1].text
    assert "show=standings" in poll_url(fresh[-1])


def test_a_cached_page_and_a_poll_take_one_query(client, tournament, django_assert_num_queries):
    everything = paths(tournament)
    for path in everything:
        client.get(path)
    for path in [*everything, poll_url(client.get(everything[0]))]:
        with django_assert_num_queries(1):
            client.get(path)


def test_a_first_render_takes_as_many_queries_for_any_field(client):
    def counts(players, played):
        tournament = build.tournament(players, played=played)
        number = build.publish(tournament)
        for path in paths(tournament):
            change_settings(tournament, {"city": path}, by=Actor())
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path.replace("rounds/1", f"rounds/{number}")).status_code == 200
            yield len(queries)

    assert list(counts(7, played=1)) == list(counts(61, played=3))


def test_the_front_page_takes_as_many_queries_for_any_number_of_events(client):
    def count():
        for played in (0, 1):
            build.tournament(4, played=played, visibility="listed")
            build_brackets.bracket(4, start=bool(played), visibility="listed")
        finish(build.tournament(4, played=1, visibility="listed"), by=Actor())
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        return len(queries)

    few = count()
    assert count() == few
    listing = client.get("/tournaments.json").json()
    for state in ("running", "coming"):
        assert sorted(each["format"] for each in listing[state]) == ["single", "single", "swiss", "swiss"]


def test_making_it_private_closes_every_cached_page_and_poll(client, tournament):
    seen = {path: client.get(path) for path in paths(tournament)}
    change_settings(tournament, {"visibility": "private"}, by=Actor())
    for path, earlier in seen.items():
        assert client.get(path, headers={"If-None-Match": earlier["ETag"]}).status_code == 404
    assert client.get(poll_url(seen[tournament.get_absolute_url()])).status_code == 404


@pytest.mark.parametrize("column", [{"visibility": "private"}, {"deleted_at": timezone.now()}])
def test_privacy_and_deletion_hold_even_without_a_new_revision(client, tournament, column):
    assert {client.get(path).status_code for path in paths(tournament)} == {200}
    Tournament.objects.update(**column)
    assert {client.get(path).status_code for path in paths(tournament)} == {404}


def test_what_staff_have_seen_of_a_private_event_is_not_served_to_others(arbiter_client, tournament):
    change_settings(tournament, {"visibility": "private"}, by=Actor())
    poll = poll_url(arbiter_client.get(tournament.get_absolute_url()))
    stranger = Client()
    stranger.force_login(build.user("stranger"))
    for path in [*paths(tournament), poll]:
        response = arbiter_client.get(path)
        assert response.status_code in (200, 204)
        assert response["Cache-Control"] == "private, no-store"
        assert Client().get(path).status_code == stranger.get(path).status_code == 404


def test_a_proxy_may_share_a_public_page_even_if_staff_asked_for_it(arbiter_client, tournament):
    poll = poll_url(arbiter_client.get(tournament.get_absolute_url()))
    for path in [*paths(tournament), poll, "/", "/tournaments.json"]:
        response = arbiter_client.get(path)
        assert response["Cache-Control"] == "public, max-age=0, s-maxage=2"
        assert "Cookie" not in response.get("Vary", "")
        assert not response.cookies


def test_only_a_listed_event_is_for_search_engines(client, tournament):
    for path in paths(tournament):
        response = client.get(path)
        assert "noindex" in response["X-Robots-Tag"]
        assert response["Referrer-Policy"] == "same-origin"
    change_settings(tournament, {"visibility": "listed"}, by=Actor())
    response = client.get(tournament.get_absolute_url())
    assert "X-Robots-Tag" not in response
    assert "noindex" not in response.text


def test_a_draft_changes_nothing_that_the_public_can_read(arbiter_client, tournament):
    def everything():
        texts = (
            arbiter_client.get(path).text for path in paths(tournament, [*PAGES, *DOCUMENTS, "/rounds/2/"])
        )
        return [re.sub(r'rev=[\d.]+|"revision":\d+', "", text) for text in texts]

    build.play(tournament, 1)
    before = everything()
    pair_round(tournament, 2, by=Actor())
    assert everything() == before
    assert arbiter_client.get(f"/t/{tournament.slug}/rounds/2.json").status_code == 404


def test_an_unpaired_round_leaves_its_page(client, tournament):
    path = f"{tournament.get_absolute_url()}rounds/1/"
    assert "Berg, Anna" in client.get(path).text
    unpair_round(tournament, 1, by=Actor())
    assert "Berg, Anna" not in client.get(path).text


def test_shortening_names_reaches_every_cached_page(client, tournament):
    assert all("Berg" in client.get(path).text for path in paths(tournament))
    change_settings(tournament, {"short_names": True}, by=Actor())
    for path in paths(tournament):
        text = client.get(path).text
        assert "Berg" not in text
        assert "Anna B." in text


def test_a_restored_database_that_repeats_a_revision_is_not_mistaken_for_the_old_one(client, tournament):
    path = f"{tournament.get_absolute_url()}players/"
    poll = poll_url(client.get(path))
    tournament.entrants.filter(name="Berg, Anna").update(name="Quist, Anna")
    Tournament.objects.update(changed_at=timezone.now())
    assert "Quist" in client.get(poll).text


def test_pages_are_compressed_for_those_who_accept_it_and_not_sent_twice(client, tournament):
    path = tournament.get_absolute_url()
    plain, packed = client.get(path), client.get(path, headers={"Accept-Encoding": "gzip, br"})
    assert packed["Content-Encoding"] == "gzip"
    assert packed["Vary"] == "Accept-Encoding"
    assert gzip.decompress(packed.content) == plain.content
    assert client.get(path, headers={"If-None-Match": packed["ETag"]}).status_code == 304
    build.play(tournament, 1)
    assert client.get(path, headers={"If-None-Match": packed["ETag"]}).status_code == 200


def test_a_crowd_that_asks_at_once_causes_one_render(rf):
    renders, together = [], threading.Barrier(8)

    def render():
        renders.append(1)
        time.sleep(0.05)
        return "page"

    def ask(_):
        together.wait()
        return responses.shared(rf.get("/crowd/"), together, responses.HTML, render).content

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(8))) == {b"page"}
    assert len(renders) == 1


def test_the_cache_forgets_old_pages_to_stay_within_its_memory(rf):
    renders, page = [], "x" * (responses.MEMORY // 4)
    for key in (0, 1, 2, 3, 3, 0):
        responses.shared(rf.get("/large/"), key, responses.HTML, lambda key=key: renders.append(key) or page)
    assert renders == [0, 1, 2, 3, 0]
