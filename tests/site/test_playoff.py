"""Play-offs from one or several groups, and the links between stages."""

import pytest
from django.test import Client

from pairing.elimination.slots import meeting_round
from pairing.message import _
from tests import build
from tournaments import snapshot
from tournaments.actions.change import Actor, changing
from tournaments.actions.tournaments import change_settings, finish
from tournaments.models import Role, Staff, Tournament
from tournaments.models.bracket import StageLink


def group(owner, letter, rounds=3, **fields):
    """A round robin of four, in which A1 beats everyone, A2 everyone else, and so on."""
    made = build.tournament(4, owner=owner, name=f"Group {letter}", format="round_robin", **fields)
    for rank, entrant in enumerate(made.entrants.order_by("id"), 1):
        made.entrants.filter(pk=entrant.pk).update(name=f"{letter}{rank}")
    for _round in range(rounds):
        number = build.publish(made)
        with changing(made, by=Actor()) as change:
            for match in made.rounds.get(number=number).matches.all():
                seats = match.seats.order_by("entrant_id")
                change.update_each((seat, {"outcome": o}) for seat, o in zip(seats, "10", strict=True))
            change.log("result", _("Played."))
    return made


def send(client, groups, count=2, **data):
    data = {"groups": [g.slug for g in groups], "count": count, "format": "single", "name": "Finals", **data}
    return client.post(f"{groups[0].manage_url}playoff/", data)


def playoff():
    return Tournament.objects.filter(name="Finals").first()


def links(client, tournament):
    return client.get(f"/t/{tournament.slug}/stages/").text


def test_group_mates_meet_as_late_as_possible(arbiter, arbiter_client):
    groups = [group(arbiter, letter) for letter in "ABCD"]
    finish(groups[0], by=Actor())
    assert send(arbiter_client, groups, format="double").url == f"{playoff().manage_url}bracket/"
    seeds = {seed.entrant.name: seed for seed in playoff().seeds.all()}
    assert [seeds[f"{letter}1"].number for letter in "ABCD"] == [1, 2, 3, 4]
    assert {meeting_round(seeds[f"{g}1"].position, seeds[f"{g}2"].position) for g in "ABCD"} == {3}
    assert playoff().format == "double"


def test_one_group_is_seeded_by_its_standings_without_those_who_have_withdrawn(arbiter, arbiter_client):
    made = group(arbiter, "A")
    made.entrants.filter(name="A2").update(withdrawn_from=4)
    send(arbiter_client, [made], 3)
    assert [person.name for person in snapshot.read(playoff()).entrants] == ["A1", "A3", "A4"]


@pytest.mark.parametrize(
    ("rounds", "count", "reason"),
    [(0, 2, "has been completed yet"), (3, 5, "has only 4 entrants"), (3, 1, "not 1"), (1, 3, "are level")],
)
def test_what_cannot_be_sent_is_refused(arbiter, arbiter_client, rounds, count, reason):
    assert reason in send(arbiter_client, [group(arbiter, "A", rounds)], count, confirmed="1").text
    assert (playoff(), StageLink.objects.count()) == (None, 0)


def test_an_unfinished_group_is_sent_only_after_asking(arbiter, arbiter_client):
    made = group(arbiter, "A", rounds=1)
    assert "Only 1 of 3 rounds" in send(arbiter_client, [made]).text
    assert playoff() is None
    send(arbiter_client, [made], confirmed="1")
    assert playoff().seeds.count() == 2


def test_only_groups_that_the_user_runs_can_be_chosen(arbiter, arbiter_client):
    own, other = group(arbiter, "A"), group(build.user("other"), "B", visibility="listed")
    Staff.objects.create(tournament=other, user=arbiter, role=Role.HELPER)
    assert "Group B" not in arbiter_client.get(f"{own.manage_url}playoff/").text
    send(arbiter_client, [own, other])
    assert playoff() is None


def test_the_playoff_is_as_private_as_its_groups_and_has_their_common_staff(arbiter, arbiter_client):
    groups = [
        group(arbiter, "A", visibility="listed"),
        group(arbiter, "B", visibility="private", short_names=True),
    ]
    both, one = build.user("both"), build.user("one")
    for made, user, role in (
        (groups[0], both, Role.ARBITER),
        (groups[1], both, Role.HELPER),
        (groups[0], one, Role.OWNER),
    ):
        Staff.objects.create(tournament=made, user=user, role=role)
    send(arbiter_client, groups)
    assert (playoff().visibility, playoff().short_names) == ("private", True)
    assert dict(playoff().staff.values_list("user", "role")) == {arbiter.pk: Role.OWNER, both.pk: Role.HELPER}


def test_the_public_sees_links_to_listed_stages_only(arbiter, arbiter_client):
    listed, unlisted, visitor = group(arbiter, "A", visibility="listed"), group(arbiter, "B"), Client()
    send(arbiter_client, [listed, unlisted])
    made = playoff()
    assert made.slug in links(arbiter_client, listed)
    assert made.slug not in links(visitor, listed) + visitor.get(listed.get_absolute_url()).text
    assert (listed.slug in links(visitor, made), unlisted.slug in links(visitor, made)) == (True, False)
    for visibility, is_shown in (("listed", True), ("private", False)):
        change_settings(made, {"visibility": visibility}, by=Actor())
        assert ("Finals" in links(visitor, listed)) == is_shown


def test_a_link_from_one_side_only_is_not_shown(arbiter, client):
    real, claimant = (build.tournament(2, visibility="listed") for _each in range(2))
    StageLink.objects.create(tournament=claimant, other_slug=real.slug, other_is_later=False)
    assert (links(client, real) + links(client, claimant)).strip() == ""
