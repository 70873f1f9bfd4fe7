from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from pairing.message import Refusal
from tests import build, build_brackets
from tournaments.actions import deletion
from tournaments.actions.change import Actor
from tournaments.backups import automatic, copies
from tournaments.models import Role, Staff, Tournament


def row_counts():
    return {model: model._base_manager.count() for model in apps.get_app_config("tournaments").get_models()}


def test_a_deleted_tournament_is_gone_until_its_owner_restores_it(arbiter, arbiter_client):
    tournament = build.tournament(played=1, owner=arbiter, visibility="listed")
    page = f"{tournament.get_absolute_url()}standings/"
    assert arbiter_client.get(page).status_code == 200

    listing = arbiter_client.post(f"{tournament.manage_url}delete/", follow=True).text
    assert "Will be erased on" in listing
    assert arbiter_client.get(page).status_code == 404
    assert tournament.slug not in arbiter_client.get("/").text

    arbiter_client.post(f"/manage/deleted/{tournament.slug}/restore/")
    assert arbiter_client.get(page).status_code == 200


def test_only_an_owner_sees_restores_or_erases_it(arbiter, arbiter_client):
    tournament = build.tournament(owner=build.user("other"))
    Staff.objects.create(tournament=tournament, user=arbiter, role=Role.ARBITER)
    assert arbiter_client.post(f"{tournament.manage_url}delete/").status_code == 403
    deletion.delete(tournament, by=Actor())
    assert tournament.slug not in arbiter_client.get("/manage/deleted/").text
    for verb in ("restore", "erase"):
        assert arbiter_client.post(f"/manage/deleted/{tournament.slug}/{verb}/").status_code == 404


def test_erasing_takes_all_its_rows_and_backups_and_nothing_else(arbiter, arbiter_client):
    kept = build.tournament(played=1)
    before = row_counts()
    for tournament in (
        build.tournament(played=2, owner=arbiter),
        build_brackets.bracket(played=3, owner=arbiter),
    ):
        with pytest.raises(Refusal, match="Only a deleted"):
            deletion.erase(tournament)
        deletion.delete(tournament, by=Actor())
        assert automatic.saved(tournament)
        arbiter_client.post(f"/manage/deleted/{tournament.slug}/erase/")
        assert not automatic.saved(tournament)
    assert row_counts() == before
    assert automatic.saved(kept)


def test_it_is_erased_after_thirty_days(db):
    old, recent = build.tournament(), build.tournament()
    for tournament, days in ((old, 30.01), (recent, 29.99)):
        Tournament.objects.filter(pk=tournament.pk).update(deleted_at=timezone.now() - timedelta(days))
    deletion.erase_expired()
    assert list(Tournament.with_deleted.all()) == [recent]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite's files")
def test_an_erased_name_is_in_no_file_not_even_a_copy_from_before_a_migration(transactional_db, settings):
    def found(name):
        return any(name in path.read_bytes() for path in settings.DATA_DIR.rglob("*") if path.is_file())

    build.tournament(name="Staying Open")
    tournament = build.tournament()
    tournament.entrants.update(name="Unforgettable, Una")
    build.play(tournament, build.publish(tournament))
    copies.save()
    deletion.delete(tournament, by=Actor())
    assert found(b"Unforgettable")
    deletion.erase(tournament)
    assert not found(b"Unforgettable")
    assert b"Staying Open" in copies.saved()[-1].read_bytes()
