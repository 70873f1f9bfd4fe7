import errno
import json
import lzma
import os
import re
from pathlib import Path
from random import Random

import pytest
from django.apps import apps

from pairing.message import Refusal
from tests import build, build_brackets
from tournaments import snapshot
from tournaments.actions.backups import restore
from tournaments.actions.change import Actor
from tournaments.actions.rounds import pair_round, unpair_round
from tournaments.actions.undo import undo
from tournaments.backups import automatic, dump
from tournaments.backups.tables import TABLES, TOURNAMENT
from tournaments.backups.values import check_for
from tournaments.formats import format_of
from tournaments.models import Absence, Bar, Tournament

pytestmark = pytest.mark.django_db

FIXTURES = Path(__file__).parent.parent / "fixtures"


def swiss(**fields):
    made = build.tournament(7, played=2, points={"win": 30}, schedule=["2027-01-31 14:30"], **fields)
    first, second, third = made.entrants.all()[:3]
    Absence.objects.create(entrant=first, round_number=4, outcome="H")
    Bar.objects.bulk_create(Bar(entrant=entrant, group=1) for entrant in (first, second))
    made.entrants.filter(pk=third.pk).update(birth="2015/03/02", adjustments=[[1, -5]], club="Αετός")
    pair_round(made, 3, by=Actor())
    return made


EVENTS = {
    "swiss": swiss,
    "round robin": lambda: build.tournament(5, played=2, format="round_robin"),
    "single": lambda: build_brackets.bracket(6, played=3, plan={"third_place": True}),
    "double": lambda: build_brackets.bracket(7, double=True, played=6, plan={"variant": "b", "tables": 2}),
}
every_format = pytest.mark.parametrize("make", EVENTS.values(), ids=EVENTS)


def public_paths(tournament):
    format = format_of(tournament)
    rounds = [f"rounds/{n}/" for n in range(1, tournament.rounds.exclude(published_at=None).count() + 1)]
    cards = [f"players/{pk}/" for pk in tournament.entrants.order_by("id").values_list("id", flat=True)[:2]]
    return ["", *(f"{page}/" for page in format.pages if page != "rounds"), *rounds, *cards]


def pages(client, tournament):
    """The words of each public page. Addresses and ids are in the tags, and are the copy's own."""
    replies = [client.get(tournament.get_absolute_url() + path) for path in public_paths(tournament)]
    assert {reply.status_code for reply in replies} == {200}
    return [re.sub(r"<(time|script).*?</\1>|<[^>]*>", " ", reply.text).split() for reply in replies]


def contents(tournament):
    """A backup's rows of play, with each id replaced by its row's position."""
    tables, positions, found = json.loads(dump(tournament))["tables"], {}, {}
    for table in TABLES[:-1]:
        rows = tables[table.name]["rows"]
        positions[table.model] = {row[0]: position for position, row in enumerate(rows)}
        targets = [field.related_model for field in table.fields.values()]
        found[table.name] = [
            [
                positions[target][value] if target else value
                for target, value in zip(targets, row, strict=True)
            ][1:]
            for row in rows
        ]
    return found


@every_format
def test_a_backup_restores_to_the_same_rows_and_pages(client, make):
    original = make()
    copy = restore(dump(original), by=Actor())
    assert copy.slug != original.slug
    assert contents(copy) == contents(original)
    assert pages(client, copy) == pages(client, original)
    logs = [[str(entry) for entry in each.log.order_by("revision")] for each in (original, copy)]
    assert logs[1] == [*logs[0], "Restored from a backup."]


def test_every_table_is_backed_up_but_those_about_accounts():
    models = set(apps.get_app_config("tournaments").get_models()) - {t.model for t in (TOURNAMENT, *TABLES)}
    assert {model.__name__ for model in models} == {"Staff", "Invitation"}
    assert all(check_for(field) for table in (TOURNAMENT, *TABLES) for field in table.fields.values())


def test_a_restored_log_cannot_be_undone_so_it_never_reaches_the_original():
    original = swiss()
    before, copy = contents(original), restore(dump(original), by=Actor())
    for revision in range(1, copy.revision + 1):
        with pytest.raises(Refusal, match="cannot be undone"):
            undo(copy, revision, by=Actor())
    assert contents(original) == before


def test_only_whoever_runs_the_site_gets_the_old_address_and_a_private_event_stays_private(arbiter):
    text = dump(swiss(visibility="private")).replace('"slug":"', '"slug":"elsewhere-')
    theirs, hosts = restore(text, by=Actor(arbiter)), restore(text, by=Actor())
    assert not theirs.slug.startswith("elsewhere-")
    assert hosts.slug.startswith("elsewhere-")
    assert theirs.is_private
    assert theirs.staff.get().user == arbiter


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"roundwise_backup":1', '"roundwise_backup":2', "newer Roundwise"),
        ('"roundwise_backup":1', '"other":1', "not a Roundwise backup"),
        ('"tables":', '"tables"', "line 1, column"),
        ('"time_zone":"UTC"', '"time_zone":"../etc"', "time_zone cannot be"),
        ('"slug":"', '"slug":"../', "slug cannot be"),
        ('"undone"]', '"undone","edits"]', "right columns"),
        ("Paired round %(round)s", "%(round)999999999s", "log cannot be read"),
        ('"swiss_rounds":5', '"swiss_rounds":1', "do not fit its format"),
        ('"b","1"', '"w","1"', "neither a game nor a bye"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_stores_nothing(old, new, cause):
    text = dump(swiss())
    assert old in text
    with pytest.raises(Refusal, match=cause):
        restore(text.replace(old, new), by=Actor())
    assert Tournament.with_deleted.count() == 1


def test_a_backup_cannot_point_at_another_tournaments_rows():
    stranger, document = build.tournament().entrants.first(), json.loads(dump(swiss()))
    seats = document["tables"]["seat"]
    seats["rows"][0][seats["columns"].index("entrant")] = stranger.pk
    with pytest.raises(Refusal, match="entrant names a row that is missing"):
        restore(json.dumps(document), by=Actor())


def test_seeds_that_make_no_bracket_are_refused():
    document = json.loads(dump(build_brackets.bracket(6)))
    seeds = document["tables"]["seed"]
    seeds["rows"][0][seeds["columns"].index("position")] = 500
    with pytest.raises(Refusal, match="do not make a bracket"):
        restore(json.dumps(document), by=Actor())


ODD = [None, True, -1, 0, 1, 2, 3, 99, 32767, 2**31, 2**70, 1.5, float("nan"), [], [[]], [1], {}, {"win": -1}]
ODD += [
    "",
    "?",
    "U",
    "w",
    "\0",
    "\ud800",
    "%s",
    "x" * 2000,
    "0001-01-01",
    "9999-12-31T23:59:59-23:00",
    "double",
]


def mangle(document, dice):
    """Replace, drop or repeat one value. Values from the same column give the most plausible damage."""
    table = dice.choice([table for table in document["tables"].values() if table["rows"]])
    rows, column = table["rows"], dice.randrange(len(table["columns"]))
    match dice.randrange(8):
        case 0:
            document["tournament"][dice.choice(list(document["tournament"]))] = dice.choice(ODD)
        case 1:
            rows.pop(dice.randrange(len(rows)))
        case 2:
            rows.append([10**6, *dice.choice(rows)[1:]])
        case 3:
            table[dice.choice(list(table))] = dice.choice(ODD)
        case 4 | 5:
            dice.choice(rows)[column] = dice.choice(rows)[column]
        case _:
            dice.choice(rows)[column] = dice.choice(ODD)


@every_format
def test_a_mangled_backup_is_refused_or_gives_a_working_tournament(client, arbiter, make):
    client.force_login(arbiter)
    text, verdicts = dump(make()), set()
    for seed in range(int(os.environ.get("MANGLED_BACKUPS", 20))):
        mangle(document := json.loads(text), Random(seed))
        try:
            copy = restore(json.dumps(document), by=Actor(arbiter))
        except Refusal:
            verdicts.add("refused")
            continue
        verdicts.add("restored")
        file = "report.trf" if format_of(copy).has_rounds else "pairings.csv"
        staff = ["log/", "entrants/", "standings/", "settings/", f"files/{file}", format_of(copy).desk]
        for path in [*public_paths(copy)[:-1], *(f"manage/{path}" for path in staff)]:
            assert client.get(copy.get_absolute_url() + path, follow=True).status_code == 200, (seed, path)
    assert verdicts == {"refused", "restored"}


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.json.xz")), ids=lambda path: path.name)
def test_backups_from_every_release_still_open(path):
    tournament = restore(lzma.decompress(path.read_bytes()), by=Actor())
    places = format_of(tournament).places(snapshot.read(tournament))
    recorded = json.loads((path.parent / "places.json").read_bytes())[tournament.slug]
    assert [f"{place.first} {place.person.name}" for place in places] == recorded


def test_going_back_keeps_the_address_and_the_entrants_and_can_itself_be_taken_back(arbiter, arbiter_client):
    tournament = build.tournament(7, played=2, owner=arbiter)
    played, ids = contents(tournament), set(tournament.entrants.values_list("id", flat=True))
    unpair_round(tournament, 2, by=Actor())
    unpaired = contents(tournament)
    Tournament.objects.update(visibility="private")
    url, newest = f"{tournament.manage_url}backups/", automatic.saved(tournament)[0].path
    assert "Just before: Unpaired round 2." in arbiter_client.get(url).text
    assert b"".join(arbiter_client.get(url + newest.name).streaming_content) == newest.read_bytes()
    assert "Unpaired round 2." in arbiter_client.get(f"{url}{newest.stem}/").text

    arbiter_client.post(f"{url}{newest.stem}/")
    assert contents(tournament) == played
    assert set(tournament.entrants.values_list("id", flat=True)) == ids
    assert Tournament.objects.get(slug=tournament.slug).is_private
    assert not tournament.log.filter(undoable=True).exists()

    arbiter_client.post(f"{url}{automatic.saved(tournament)[0].path.stem}/")
    assert contents(tournament) == unpaired


@pytest.mark.parametrize(("limit", "value", "kept"), [("KEPT_AT_MOST", 4, 4), ("KEPT_BYTES", 1, 3)])
def test_automatic_backups_keep_the_newest_within_their_limits(monkeypatch, limit, value, kept):
    monkeypatch.setattr(automatic, limit, value)
    tournament = build.tournament(20, played=5)
    before_pairing = tournament.log.filter(kind="pair").order_by("-revision")[:kept]
    assert [b.revision + 1 for b in automatic.saved(tournament)] == [e.revision for e in before_pairing]


def test_a_full_disk_stops_the_pairing_with_a_clear_message(arbiter, arbiter_client, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    tournament = build.tournament(owner=arbiter)
    monkeypatch.setattr(os, "fsync", full)
    reply = arbiter_client.post(f"{tournament.manage_url}rounds/1/pair/")
    assert reply.status_code == 507
    assert "disk is full" in reply.text
    assert not tournament.rounds.exists()
    assert automatic.saved(tournament) == []
