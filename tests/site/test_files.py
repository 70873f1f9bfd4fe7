import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import given, settings

from pairing import trf
from pairing.event import Outcome, Scoring, System
from pairing.message import Refusal
from tests import build, build_brackets
from tests.pairing.crosstables import changed, crosstable, round_robin
from tests.pairing.trf.samples import FIVE, eventful, file, mangled, row
from tournaments import ranking, snapshot
from tournaments.actions.change import Actor
from tournaments.actions.imports import import_file
from tournaments.actions.rounds import pair_round, unpair_round
from tournaments.actions.tournaments import finish, reopen
from tournaments.exchange.outgoing import EXPORTS
from tournaments.exchange.upload import read_upload
from tournaments.models import Entrant, Tournament

pytestmark = pytest.mark.django_db


def imported(source):
    text = source if isinstance(source, str) else trf.write(trf.Report(source))
    upload = read_upload(io.BytesIO(text.encode(errors="replace")), "open.trf", "utf-8")
    return import_file(upload, "unlisted", by=Actor())


def exported(tournament):
    return trf.read(EXPORTS["trf"].write(tournament), strict=True)


def upload(client, data, htmx=False, **fields):
    posted = {"file": SimpleUploadedFile("open.trf", data), **fields}
    return client.post("/manage/import/", posted, headers={"HX-Request": "true"} if htmx else {})


def table(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    "settings", [{"baku": True}, {"system": System.CLUB}, {"scoring": Scoring(30, 20, 10, 0, 10, 20)}]
)
@pytest.mark.parametrize("next_round", [1, 4, 6])
def test_an_event_comes_back_the_same(settings, next_round):
    event = eventful(3, **settings).before(next_round)
    tournament = imported(event)
    assert tournament.finished == (next_round == 6)
    assert exported(tournament).event == event


@pytest.mark.parametrize("seed", range(3))
def test_rounds_paired_again_are_the_rounds_that_were_played(seed):
    event = eventful(seed, 21, baku=True)
    ratings_since_changed = event._replace(players=tuple(p._replace(rating=p.number) for p in event.players))
    tournament = imported(ratings_since_changed)
    reopen(tournament, by=Actor())
    for number in range(5, 0, -1):
        played = snapshot.read(tournament).latest.draw
        unpair_round(tournament, number, by=Actor())
        pair_round(tournament, number, by=Actor())
        assert snapshot.read(tournament, staff=True).latest.draw == played
        unpair_round(tournament, number, by=Actor())


def test_open_games_are_missing_in_the_last_round_and_adjourned_before_it():
    event = changed(crosstable("2w? 3b?", "1b? 4w1", "4w1 1w?", "3b0 2b0"), 2, adjustments={1: -5})
    tournament = imported(event)
    first, second = snapshot.read(tournament).rounds
    assert (first.boards[0].adjourned, len(second.missing), tournament.finished) == (True, 1, False)
    assert exported(tournament).event.players == event.players


@pytest.mark.parametrize("free_round", "ZU")
def test_a_round_robin_carries_on_by_its_table(free_round):
    tournament = imported(round_robin(free_round, "3w1", "2b0", rounds=6))
    assert (tournament.format, tournament.cycles) == ("round_robin", 2)
    for _round in range(5):
        build.play(tournament, build.publish(tournament))
    games = exported(tournament).event.players[0].games
    assert sorted(game.opponent for game in games) == [0, 0, 2, 2, 3, 3]
    assert {game.outcome for game in games if not game.opponent} == {Outcome.ZERO_BYE}


def test_whoever_left_a_round_robin_early_stays_out_of_its_standings():
    event = round_robin("4w1 2w1 3b1", "3w1 1b0 4b+", "2b0 4w+ 1w0", "1b0 3b- 2w-")
    assert ranking.table(snapshot.read(imported(event))).annulled == {4}


def test_the_header_survives_and_an_unknown_tiebreak_is_declared():
    header = ["022 Oslo", "032 nor", "042 31.01.2027", "122 Rapid", "222 900+10", "202 AGE,BH-C1"]
    tournament = imported(file(*FIVE, *header))
    assert (tournament.federation, tournament.time_control) == ("NOR", "Rapid (15+10)")
    assert tournament.tiebreaks == ["BH/C1"]
    assert "“AGE” is not a tie-break" in str(tournament.log.latest("revision"))
    details = exported(tournament).details
    assert (details.city, str(details.start), details.time_code) == ("Oslo", "2027-01-31", "900+10")


def test_a_flood_of_assumptions_is_cut_short():
    text = file(*(row(number, "9.0") for number in range(1, 301)))
    notes = [str(note) for note in read_upload(io.BytesIO(text.encode()), "open.trf").assumptions]
    assert (len(notes), notes[100]) == (201, "Notes left out here: 101.")
    assert "tie-breaks" in notes[-1]


def test_the_report_has_full_names_and_no_draft():
    tournament = build.tournament(5, played=1, short_names=True)
    pair_round(tournament, 2, by=Actor())
    event = exported(tournament).event
    assert (event.paired, event.players[0].name) == (1, "Berg, Anna")
    assert event.players[4].games[0].outcome is Outcome.PAIRING_BYE


def test_an_event_finished_early_arrives_finished():
    tournament = build.tournament(8, played=2)
    finish(tournament, by=Actor())
    assert imported(EXPORTS["trf"].write(tournament)).finished


@settings(max_examples=80)
@given(mangled())
def test_a_mangled_file_stores_nothing_or_a_tournament_that_can_be_exported_and_restored(text):
    with transaction.atomic():
        try:
            tournament = imported(text)
        except Refusal:
            assert not Tournament.objects.exists()
            return
        files = {kind: export.write(tournament) for kind, export in EXPORTS.items()}
        assert EXPORTS["trf"].write(imported(files["json"])) == files["trf"]
        transaction.set_rollback(True)


def test_choosing_a_file_previews_it_and_saves_nothing(arbiter_client):
    data = file(*FIVE).replace("Player 5", "<b>5</b>").encode("cp1252")
    page = upload(arbiter_client, data, htmx=True).text
    assert "Sørensen" in page
    assert "&lt;b&gt;5" in page
    assert "gives no tie-breaks" in page
    assert "Sřrensen" in upload(arbiter_client, data, htmx=True, encoding="cp1250").text
    assert not Tournament.objects.exists()


def test_an_import_is_private_and_its_importer_owns_it(arbiter_client, arbiter):
    response = upload(arbiter_client, file(*FIVE, "032 <b>Norway").encode())
    tournament = Tournament.objects.get(staff__user=arbiter)
    assert (response.url, tournament.is_private) == (tournament.manage_url, True)
    assert "“&lt;b&gt;Norway” is not" in arbiter_client.get(tournament.manage_url + "files/").text


def test_a_form_sent_twice_imports_once(arbiter_client):
    for _click in range(2):
        assert upload(arbiter_client, file(*FIVE).encode(), csrfmiddlewaretoken="x").status_code == 302
    assert Tournament.objects.count() == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (file(*FIVE).replace("3 w 1", "9 w 1").encode(), "Line 5"),
        (b"name,rating\n", "not a tournament report file"),
        (b'{"a": 1}', "not a Roundwise backup"),
        (b"", "empty"),
    ],
    ids=["broken", "csv", "json", "empty"],
)
def test_a_bad_upload_names_its_cause(arbiter_client, data, cause):
    assert cause in upload(arbiter_client, data).text
    assert not Tournament.objects.exists()


def test_only_organisers_import(client):
    client.force_login(build.user("helper", is_staff=False))
    assert upload(client, file(*FIVE).encode()).status_code == 403


def test_the_files_page_lists_what_a_rating_officer_would_reject(arbiter_client, arbiter):
    tournament = build.tournament(4, played=1, owner=arbiter)
    page = arbiter_client.get(tournament.manage_url + "files/").text
    assert "Only 1 of 5 rounds" in page
    assert "No FIDE ID: Berg, Anna (1)" in page


def test_spreadsheets_hold_no_formulas_and_no_draft(arbiter_client, arbiter):
    tournament = build.tournament(5, owner=arbiter, name='../"Été"\r\n<open>')
    Entrant.objects.filter(name="Berg, Anna").update(name="=1+1", club="@club")
    build.play(tournament, build.publish(tournament))
    pair_round(tournament, 2, by=Actor())

    response = arbiter_client.get(tournament.manage_url + "files/standings.csv")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A9t%C3%A9-open-standings.csv"
    assert {"name": "'=1+1", "club": "'@club"}.items() <= next(
        r for r in table(response) if r["number"] == "1"
    ).items()
    rows = table(arbiter_client.get(tournament.manage_url + "files/pairings.csv"))
    assert [(row["round"], row["board"], row["note"]) for row in rows] == [
        ("1", "1", ""),
        ("1", "2", ""),
        ("1", "", "bye"),
    ]
    assert rows[0]["white"] == "'=1+1"
    assert float(rows[0]["white_points"]) + float(rows[0]["black_points"]) == 1


def test_a_bracket_exports_its_places_and_matches_but_no_report(arbiter_client, arbiter):
    files = build_brackets.bracket(4, played=None, owner=arbiter).manage_url + "files/"
    assert [row["rank"] for row in table(arbiter_client.get(files + "standings.csv"))] == ["1", "2", "3", "3"]
    final = table(arbiter_client.get(files + "pairings.csv"))[-1]
    assert (final["first"], final["second"], final["winner"]) == ("Berg, Anna", "Costa, Luis", "Berg, Anna")
    assert "report.trf" not in arbiter_client.get(files).text
    assert arbiter_client.get(files + "report.trf").status_code == 409


@pytest.mark.parametrize("format", ["trf", "json"])
def test_the_commands_export_what_they_import(format, tmp_path, capsys):
    def command(*arguments):
        call_command(*arguments)
        return capsys.readouterr().out

    path = tmp_path / "saved"
    original = build.tournament(7, played=2, visibility="listed")
    path.write_bytes(command("export", original.slug, "--format", format).encode())
    copy = Tournament.objects.exclude(pk=original.pk)
    last_line = command("import", str(path)).splitlines()[-1]
    assert (last_line, copy.get().visibility) == (copy.get().get_absolute_url(), "unlisted")
    assert command("export", last_line) == EXPORTS["trf"].write(original)


@pytest.mark.parametrize("arguments", [("import", "missing.trf"), ("export", "missing")])
def test_the_commands_name_what_is_missing(arguments):
    with pytest.raises(CommandError, match="missing"):
        call_command(*arguments)
