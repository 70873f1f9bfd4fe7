"""The entrants' pages: adding, importing, editing, checking in and copying."""

import json
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import build, build_brackets, workbooks
from tournaments import snapshot
from tournaments.actions.change import Actor
from tournaments.actions.conditions import bar
from tournaments.actions.undo import undo
from tournaments.models import Bar, Tournament
from tournaments.snapshot.people import short_names

HTMX = {"HX-Request": "true"}


class Fields(HTMLParser):
    """What a browser would send from a page with one form."""

    def __init__(self, response):
        super().__init__()
        self.values = {}
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "input" and (found.get("type") != "checkbox" or "checked" in found):
            self.values[found["name"]] = found.get("value", "")
        elif tag == "select":
            self.select = found["name"]
        elif tag == "option" and ("selected" in found or self.select not in self.values):
            self.values[self.select] = found["value"]


@pytest.fixture
def event(arbiter):
    return build.tournament(0, owner=arbiter)


def url(tournament, path=""):
    return f"{tournament.manage_url}entrants/{path}"


def listed(tournament, *fields):
    return list(tournament.entrants.order_by("id").values_list(*fields or ["name"], flat=len(fields) < 2))


def upload(client, tournament, data):
    file = SimpleUploadedFile("list", data.encode() if isinstance(data, str) else data)
    return client.post(url(tournament, "import/"), {"file": file}, follow=True)


def answer(client, tournament, preview, button="import", **changes):
    posted = Fields(preview).values | {name.replace("_", "-"): value for name, value in changes.items()}
    return client.post(url(tournament, "import/"), posted | {button: ""}, follow=True)


@pytest.mark.parametrize(
    ("format", "step"),
    [
        ("swiss", "Pair round 1"),
        ("round_robin", "Pair round 1"),
        ("single", "Draw the"),
        ("double", "Draw the"),
    ],
)
def test_pasted_names_are_added_at_once_and_lead_to_the_desk(arbiter, arbiter_client, format, step):
    event = build.tournament(0, owner=arbiter, format=format)
    assert step not in arbiter_client.get(url(event)).text
    page = arbiter_client.post(url(event, "import/"), {"text": "Zoé\r\n\r\n<b>Ben</b>"}, follow=True)
    assert listed(event) == ["Zoé", "<b>Ben</b>"]
    assert step in page.text
    assert "<b>Ben" not in page.text


def test_typing_takes_what_a_list_takes(arbiter_client, event):
    typed = {"name": " Berg ,Anna\u202e", "rating": "unrated", "federation": "swe", "birth": "31.3.2014"}
    arbiter_client.post(url(event), typed)
    assert listed(event, "name", "rating", "federation", "birth") == [("Berg, Anna", 0, "SWE", "2014/03/31")]
    page = arbiter_client.post(url(event), {"name": "Ben", "birth": "01/02/2014"})
    assert "Write the year first" in page.text
    assert 'value="Ben"' in page.text


def test_a_typed_namesake_is_asked_for_an_initial(arbiter_client, event):
    arbiter_client.post(url(event), {"name": "Zoé", "fide_id": "123456"})
    assert "add an initial" in arbiter_client.post(url(event), {"name": "zoe"}).text
    assert "has this FIDE ID" in arbiter_client.post(url(event), {"name": "Ben", "fide_id": "123456"}).text
    arbiter_client.post(url(event), {"name": "Zoé", "namesake": "on"})
    assert listed(event) == ["Zoé", "Zoé"]


def test_a_pasted_namesake_is_asked_for_an_initial(arbiter_client, event):
    preview = arbiter_client.post(url(event, "import/"), {"text": "Anna\nBen\nAnna"})
    again = answer(arbiter_client, event, preview)
    assert "some rows need an answer" in again.text
    assert listed(event) == []
    answer(arbiter_client, event, again, name_3="Anna K.")
    assert listed(event) == ["Anna", "Ben", "Anna K."]


def test_the_answers_to_a_question_on_every_row_of_a_full_list_are_taken(arbiter_client, event):
    preview = upload(arbiter_client, event, "Name;Elo\nAnna;1500")
    answers = {f"{field}_{line}": "" for field in ("was", "name", "choice") for line in range(3, 10_001)}
    answer(arbiter_client, event, preview, **answers)
    assert listed(event) == ["Anna"]


def test_a_file_is_previewed_then_imported_once_then_updated(arbiter_client, event):
    preview = upload(arbiter_client, event, "Name;Elo\nAnna;1500\nBen;14x0")
    assert "“14x0” is not a rating" in preview.text
    assert listed(event) == []
    answer(arbiter_client, event, preview)
    assert "already been done" in answer(arbiter_client, event, preview).text

    preview = upload(arbiter_client, event, "Name;Elo\nAnna;1520\nBen;\nCy;900")
    assert "<del>1500</del> <ins>1520</ins>" in preview.text
    answer(arbiter_client, event, preview)
    assert listed(event, "name", "rating") == [("Anna", 1520), ("Ben", 0), ("Cy", 900)]
    undo(event, event.log.latest("revision").revision, by=Actor())
    assert listed(event, "name", "rating") == [("Anna", 1500), ("Ben", 0)]


def test_a_changed_column_is_shown_before_it_is_saved(arbiter_client, event):
    preview = upload(arbiter_client, event, "Name;Level\nAnna Berg;1500")
    preview = answer(arbiter_client, event, preview, column_0="given_then_surname", column_1="rating")
    assert listed(event) == []
    answer(arbiter_client, event, preview)
    assert listed(event, "name", "rating") == [("Berg, Anna", 1500)]


def test_another_encoding_can_be_picked_even_after_a_wrong_one(arbiter_client, event):
    preview = upload(arbiter_client, event, "Name\nŠťastný".encode("cp1250"))
    assert "Read as " in preview.text
    preview = answer(arbiter_client, event, preview, "check", encoding="utf-8")
    assert "not text in the encoding" in preview.text
    answer(arbiter_client, event, answer(arbiter_client, event, preview, "check", encoding="cp1250"))
    assert listed(event) == ["Šťastný"]


def test_another_sheet_can_be_picked(arbiter_client, event):
    preview = upload(arbiter_client, event, workbooks.xlsx(A=[["Anna", 1500]], B=[[900, "Ben"]]))
    answer(arbiter_client, event, answer(arbiter_client, event, preview, "check", sheet="B"))
    assert listed(event, "name", "rating") == [("Ben", 900)]


def test_a_preview_that_others_have_overtaken_is_shown_again(arbiter_client, event):
    preview = upload(arbiter_client, event, "Name;Elo\nAnna;1500\nBen;1400")
    arbiter_client.post(url(event), {"name": "Anna", "rating": "1500"})
    assert "have changed since" in answer(arbiter_client, event, preview).text
    assert listed(event) == ["Anna"]


def test_an_unreadable_list_says_why_and_pasted_text_is_kept(arbiter_client, event):
    assert "not a list of entrants" in upload(arbiter_client, event, "<html><table>").text
    assert "is empty" in upload(arbiter_client, event, b"").text
    page = arbiter_client.post(url(event, "import/"), {"text": 'Name,Elo\n"Anna,1\nBen,2'})
    assert "quotation mark" in page.text
    assert "Ben,2</textarea>" in page.text


def test_a_closed_field_takes_updates_but_no_newcomers(arbiter, arbiter_client):
    event = build.tournament(4, played=1, owner=arbiter, format="round_robin")
    assert "field is fixed" in arbiter_client.post(url(event), {"name": "Late"}).text
    preview = upload(arbiter_client, event, "Name;Elo\nBerg, Anna;2000\nCosta, Luis;\nLate;900")
    answer(arbiter_client, event, preview)
    assert listed(event, "rating") == [2000, 2590, 2580, 2570]


def test_a_started_bracket_points_to_its_own_desk(arbiter, arbiter_client):
    event = build_brackets.bracket(4, owner=arbiter)
    first = event.entrants.first().pk
    assert f"{event.manage_url}bracket/entrants/" in arbiter_client.get(url(event)).text
    assert "bracket has started" in arbiter_client.post(url(event, f"{first}/withdraw/"), headers=HTMX).text
    assert "not removed" in arbiter_client.post(url(event, f"{first}/remove/"), headers=HTMX).text


def test_two_editors_keep_each_others_changes_and_see_a_clash(arbiter, arbiter_client):
    event = build.tournament(2, owner=arbiter)
    editor = url(event, f"{event.entrants.earliest('id').pk}/")
    first, second, third = (Fields(arbiter_client.get(editor, headers=HTMX)).values for _ in range(3))
    arbiter_client.post(editor, first | {"rating": "1800"}, headers=HTMX)
    arbiter_client.post(editor, second | {"club": "Lund"}, headers=HTMX)
    clash = arbiter_client.post(editor, third | {"rating": "1900"}, headers=HTMX)
    assert "rating “1800”" in clash.text
    assert listed(event, "rating", "club")[0] == (1800, "Lund")
    arbiter_client.post(editor, Fields(clash).values, headers=HTMX)
    assert listed(event, "rating", "club")[0] == (1900, "Lund")


def test_a_fixed_table_holds_from_the_next_pairing(arbiter, arbiter_client):
    event = build.tournament(6, owner=arbiter)
    editor = url(event, f"{event.entrants.earliest('id').pk}/")
    arbiter_client.post(editor, Fields(arbiter_client.get(editor, headers=HTMX)).values | {"fixed_table": 9})
    board = build.boards(event, build.publish(event))[-1]
    assert (board.number, board.white.name) == (9, "Berg, Anna")


def test_renaming_onto_a_namesake_changes_nothing(arbiter, arbiter_client):
    event = build.tournament(2, owner=arbiter)
    editor = url(event, f"{event.entrants.earliest('id').pk}/")
    posted = Fields(arbiter_client.get(editor, headers=HTMX)).values | {"name": "Luis Costa"}
    assert "add an initial" in arbiter_client.post(editor, posted).text
    assert listed(event) == ["Berg, Anna", "Costa, Luis"]


def test_another_tournaments_entrant_is_out_of_reach(arbiter_client, event):
    other = build.tournament(2)
    id = other.entrants.first().pk
    assert arbiter_client.get(url(event, f"{id}/")).status_code == 404
    for action in ("check-in", "withdraw", "return", "remove", "bye", "points"):
        posted = {"round": 1, "outcome": "H", "points": 0}
        assert arbiter_client.post(url(event, f"{id}/{action}/"), posted, headers=HTMX).status_code == 409


def test_search_ignores_accents_and_order_and_an_unchanged_poll_is_empty(arbiter, arbiter_client):
    event = build.tournament(8, owner=arbiter)
    found = arbiter_client.get(url(event), {"q": "zoe GUL"}, headers=HTMX)
    assert [row.person.name for row in found.context["rows"]] == ["Gül, Zoé"]
    assert arbiter_client.get(url(event), {"rev": event.revision}, headers=HTMX).status_code == 204


def test_a_long_list_costs_no_more_queries(arbiter, arbiter_client, django_assert_max_num_queries):
    event = build.tournament(450, owner=arbiter)
    with django_assert_max_num_queries(18):
        page = arbiter_client.get(url(event), {"page": 3})
    assert [row.person.number for row in page.context["rows"]] == list(range(401, 451))


def test_only_those_checked_in_are_paired(arbiter, arbiter_client):
    event = build.tournament(6, owner=arbiter)
    arbiter_client.post(url(event, "attendance/"), {"only_present": "1"})
    here = listed(event, "id")[1:4]
    for id in here + here:  # a second desk checks the same people in
        arbiter_client.post(url(event, f"{id}/check-in/"), {"present": "1"}, headers=HTMX)
    assert Fields(arbiter_client.get(url(event))).values.keys() >= {"present", "name"}
    arbiter_client.post(url(event), {"name": "Walk-in", "present": "on"})
    boards = build.boards(event, build.publish(event))
    seated = {person.id for board in boards for person in (board.white, board.black)}
    assert seated == {*here, event.entrants.get(name="Walk-in").pk}


def test_a_copy_has_the_settings_and_entrants_and_nothing_played(arbiter, arbiter_client):
    event = build.tournament(6, played=2, owner=arbiter, swiss_rounds=4, preset="club", short_names=True)
    ids = listed(event, "id")
    bar(event, ids[:2], 1, 3, by=Actor())
    event.entrants.update(present=True, club="Lund")
    event.entrants.filter(pk=ids[-1]).update(withdrawn_from=3)
    arbiter_client.post(f"{event.manage_url}copy/", {"name": "Next week", "whom": "remaining"})
    copy = Tournament.objects.get(name="Next week")
    assert (copy.swiss_rounds, copy.preset, copy.short_names, copy.is_private) == (4, "club", True, True)
    assert listed(copy, "name", "club", "present") == [(name, "Lund", False) for name in listed(event)[:5]]
    assert not copy.rounds.exists()
    assert Bar.objects.filter(entrant__tournament=copy, last_round=3).count() == 2
    assert copy.staff.get().user == arbiter


def test_a_copy_keeps_a_brackets_plan(arbiter, arbiter_client):
    event = build_brackets.bracket(4, owner=arbiter, plan={"variant": "b"})
    arbiter_client.post(f"{event.manage_url}copy/", {"name": "Again", "whom": "nobody"})
    copy = Tournament.objects.get(name="Again")
    assert (copy.plans.get().variant, copy.seeds.count(), copy.entrants.count()) == ("b", 0, 0)


@pytest.mark.parametrize(
    ("full", "short"),
    [
        (["Berg, Anna", "Ben Ito", "Cy"], ["Anna B.", "Ben I.", "Cy"]),
        (["Berg, Anna", "Anna Bohm", "Anna Kay"], ["Anna Be.", "Anna Bo.", "Anna K."]),
        (["Berger, Anna", "Bergman, Anna"], ["Anna B. (1)", "Anna B. (2)"]),
        (["Li, Wei", "Lu, Wei"], ["Wei L. (1)", "Wei L. (2)"]),
        (["Zoe", "Zoé"], ["Zoe (1)", "Zoé (2)"]),
    ],
)
def test_shortened_names_differ_without_giving_the_surname_away(full, short):
    assert short_names(dict(enumerate(full))) == dict(enumerate(short))


def test_private_details_stay_out_of_the_public_snapshot_and_the_log(arbiter, arbiter_client):
    event = build.tournament(2, owner=arbiter, short_names=True)
    editor = url(event, f"{event.entrants.earliest('id').pk}/")
    private = {
        "birth": f"{event.created_at.year - 9}-03-31",
        "contact": "eva@example.org",
        "fide_id": "123456",
    }
    arbiter_client.post(editor, Fields(arbiter_client.get(editor, headers=HTMX)).values | private)
    assert listed(event, "contact")[0] == "eva@example.org"
    public = json.dumps(snapshot.read(event).entrants)
    assert not any(secret in public for secret in ("03/31", "eva@", "123456", "Berg"))
    assert str(event.log.latest("revision")).endswith("birth date; contact.")
