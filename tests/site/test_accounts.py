from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from tests import build
from tournaments.accounts import first_owner_path, may_create
from tournaments.models import Invitation, Role

pytestmark = pytest.mark.django_db


def register(path, name):
    data = {"username": name, "password1": build.PASSWORD, "password2": build.PASSWORD}
    return Client().post(path, data, follow=True)


def logs_in(name, password):
    return Client().post("/login/", {"username": name, "password": password}).status_code == 302


def invitation(client, tournament, role):
    client.post(f"{tournament.manage_url}staff/", {"role": role, "lasts": 24})
    return tournament.invitations.latest("id")


def test_the_owners_link_works_once():
    path = first_owner_path()
    assert register("/welcome/" + "0" * 32 + "/", "guesser").status_code == 404
    assert "New tournament" in register(path, "owner").text
    assert register(path, "second").status_code == 404
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("owner", True)]
    assert first_owner_path() is None


def test_sign_up_is_closed_unless_the_host_opens_it(settings):
    assert register("/signup/", "stranger").status_code == 404
    settings.OPEN_SIGNUP = True
    register("/signup/", "stranger")
    assert may_create(User.objects.get())


def test_the_username_may_be_typed_in_any_case(arbiter):
    assert logs_in("Arbiter", build.PASSWORD)
    assert not logs_in("arbiter", "wrong")


@pytest.mark.parametrize("spell", [str, lambda name: name.title(), lambda name: f" {name}"])
def test_guessing_a_password_is_throttled(arbiter, spell):
    for attempt in range(8):
        logs_in(spell("arbiter") if attempt % 2 else "arbiter", "wrong")
    page = Client().post("/login/", {"username": "arbiter", "password": build.PASSWORD})
    assert (page.status_code, "Too many tries" in page.text) == (429, True)


def test_helpers_share_one_link_and_gain_nothing_else(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    link = invitation(arbiter_client, tournament, Role.HELPER).get_absolute_url()
    assert [register(link, name).status_code for name in ("kim", "noor")] == [200, 200]
    helpers = [member.user for member in tournament.staff.filter(role=Role.HELPER)]
    assert [may_create(user) for user in helpers] == [False, False]


def test_an_arbiters_link_works_for_one_person(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    link = invitation(arbiter_client, tournament, Role.ARBITER).get_absolute_url()
    arbiter_client.post(link)  # the owner trying it out keeps their role, and does not use it up
    assert [register(link, name).status_code for name in ("kim", "noor")] == [200, 404]
    assert dict(tournament.staff.values_list("user__username", "role")) == {"arbiter": 3, "kim": 2}


def test_a_link_that_has_expired_or_been_revoked_makes_no_account(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    expired, revoked = (invitation(arbiter_client, tournament, Role.HELPER) for _link in range(2))
    Invitation.objects.filter(id=expired.id).update(expires_at=timezone.now() - timedelta(seconds=1))
    arbiter_client.post(f"{tournament.manage_url}staff/", {"revoke": revoked.id})
    assert [register(each.get_absolute_url(), "kim").status_code for each in (expired, revoked)] == [404, 404]
    assert User.objects.count() == 1


def test_a_removed_helper_cannot_come_back_by_the_same_link(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    link = invitation(arbiter_client, tournament, Role.HELPER).get_absolute_url()
    helper = register(link, "kim").client
    member = tournament.staff.get(role=Role.HELPER)
    arbiter_client.post(f"{tournament.manage_url}staff/", {"member": member.id, "role": 1, "remove": ""})
    assert helper.post(link).status_code == 404
    assert helper.get(tournament.manage_url).status_code == 403


def test_the_last_owner_cannot_step_down(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    data = {"member": tournament.staff.get().id, "role": Role.HELPER}
    assert "needs an owner" in arbiter_client.post(f"{tournament.manage_url}staff/", data, follow=True).text


def test_a_password_can_be_changed(arbiter, arbiter_client):
    new = "staple and horse"
    arbiter_client.post(
        "/account/", {"old_password": build.PASSWORD, "new_password1": new, "new_password2": new}
    )
    assert logs_in("arbiter", new)


def test_the_sites_owner_resets_a_password_by_a_link_that_works_once(db, client):
    arbiter = build.user("Arbiter")
    for _attempt in range(8):
        logs_in("Arbiter", "forgotten")
    client.force_login(build.user("owner", is_superuser=True))
    link = client.post("/manage/people/", {"reset": arbiter.id}).context["reset"].url
    forgetful, new = Client(), "staple and horse"
    forgetful.post(forgetful.get(link).url, {"new_password1": new, "new_password2": new})
    assert logs_in("arbiter", new)
    assert "no longer works" in Client().get(link, follow=True).text


def test_the_sites_owner_invites_an_organiser(client):
    client.force_login(build.user("owner", is_superuser=True))
    client.post("/manage/people/", {"invite": ""})
    register(Invitation.objects.get().get_absolute_url(), "kim")
    kim = User.objects.get(username="kim")
    assert (may_create(kim), kim.is_superuser, Invitation.objects.count()) == (True, False, 0)
