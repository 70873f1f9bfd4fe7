"""Reading entrant lists, and setting them against the entrants so far. No database is involved."""

import contextlib
import random
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from pairing.message import Refusal
from pairing.names import clean
from tests import workbooks
from tournaments.lists import cells
from tournaments.lists.cells import DateOrder, Details
from tournaments.lists.headings import Column
from tournaments.lists.layout import find_layout
from tournaments.lists.matching import Answer, plan
from tournaments.lists.reading import read_rows
from tournaments.lists.sheet import MAX_BYTES, read_sheet
from tournaments.models import Entrant

PEOPLE = [("Åberg, Märta", 2105, "WFM", "SWE", "1700123", "SK Lund"), ("Okafor, Chidi", 0, "", "NGR", "", "")]
TABLE = [["Name", "Rating", "Title", "Fed", "FIDE ID", "Club"], *map(list, PEOPLE)]
CSV = """Name,Rating,Title,Fed,FIDE ID,Club
"Åberg, Märta",2105,WFM,SWE,1700123,SK Lund
"Okafor, Chidi",,,NGR,,
"""


def rows(data, order=None, **options):
    if isinstance(data, str):
        data, options = data.encode(), {"encoding": "utf-8"}
    return read_rows(find_layout(read_sheet(data, **options).lines), order).rows


def people(data, **options):
    return [row.details for row in rows(data, **options) if not row.skipped]


def names(data):
    return [person.name for person in people(data)]


SAVED_AS = {
    "csv": CSV,
    "utf-16": CSV.encode("utf-16"),
    "byte-order mark": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "German, under a title": "Stadtmeisterschaft\n\nNr.;Name;Vorname;Titel;DWZ;Elo;Land;FIDE-ID;Verein\n"
    "1;Åberg;Märta;wfm;1990-45;2.105;swe;1700123;SK Lund\n;;;\n2;Okafor;Chidi;-;;0;NGR;0;\nGesamt: 2\n",
    "French": "Prénom\tNom\tClassement\tTitre\tFédé\tCode FIDE\tClub\n"
    "Märta\tÅberg\t2105F\tMFF\tSWE\t1700123\tSK Lund\nChidi\tOkafor\tNC\t\tNGR\n",
    "Spanish": "Nombre|Apellidos|ELO FIDE|Título|Federación|ID FIDE|Club\n"
    "Märta|Åberg|2105|WFM|SWE|1700123|SK Lund\nChidi|Okafor|||NGR\n",
    "Russian": "Фамилия;Имя;Рейтинг;Звание;Федерация;Код ФИДЕ;Клуб\n"
    "Åberg;Märta;2 105;WFM;SWE;1700123;SK Lund\nOkafor;Chidi;;;NGR\n",
    "a form": "Parent's name,Player's first name,Player's surname,What is your FIDE rating?,Title,Country,"
    "Your FIDE ID (if any),School\n"
    "Eva,Märta,Åberg,2105.0,WFM,SWE,1700123,SK Lund\nAda,Chidi,Okafor,none,,NGR,n/a,\n",
    "no headings": "1\tWFM\tÅberg, Märta\t1700123\tSWE\t2105\tSK Lund\n2\t\tOkafor, Chidi\t\tNGR\n",
    "headings again, and a footer": CSV
    + "Name,Rating,Title,Fed,FIDE ID,Club\nTotal,2105\nPrinted on 3.1.2027\n",
    "xlsx": workbooks.xlsx(Empty=[], List=[["Winter Open"], *TABLE]),
    "xlsx with a cover": workbooks.xlsx(About=[["Winter Open"], ["Ask at the desk"]], List=TABLE),
    "ods": workbooks.ods(TABLE),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_list_reads_the_same_however_it_was_saved(form):
    assert [person[:6] for person in people(SAVED_AS[form])] == PEOPLE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Berg, Anna\nRaju S\nLi,Wei", ["Berg, Anna", "Raju S", "Li, Wei"]),
        ("1. Anna\n2) Ben\n- Chloe,\n", ["Anna", "Ben", "Chloe"]),
        ("Anna, Ben, Chloe, Dev", ["Anna", "Ben", "Chloe", "Dev"]),
        ("Class 4 list:\nAnna\nBen\nTotal: 2", ["Anna", "Ben"]),
        ("Name\nAnna\nBen", ["Anna", "Ben"]),
        ("Nat\nIsmail\nBorn\nNa", ["Nat", "Ismail", "Born", "Na"]),
        ("Player 101\nPlayer 102\nPlayer 103", ["Player 101", "Player 102", "Player 103"]),
        ('"Ace" Smith\nBen', ['"Ace" Smith', "Ben"]),
        ("Ben\t1200\nEva\t1100\nTom\t", ["Ben", "Eva", "Tom"]),
    ],
)
def test_typed_names_are_all_found(text, expected):
    assert names(text) == expected


def test_a_rating_typed_after_a_name_is_a_rating():
    assert people("Anna Berg 1850\nBen\nCosta, Luis (990)") == [
        Details("Anna Berg", 1850),
        Details("Ben"),
        Details("Costa, Luis", 990),
    ]


def test_a_courtesy_title_is_no_chess_title():
    assert people("Titre;Nom\nM.;Roux\nMme;Petit") == [Details("Roux"), Details("Petit")]


def test_row_numbers_are_neither_ids_nor_ratings():
    assert people("ID,Name\n1,Anna\n2,Ben") == [Details("Anna"), Details("Ben")]


def test_a_national_rating_serves_those_without_an_international_one():
    assert [p.rating for p in people("Name;EloNat;EloInt\nAnna;1500;1700\nBen;1400;0")] == [1700, 1400]


@pytest.mark.parametrize(
    ("column", "written"),
    [
        (Column.GIVEN_THEN_SURNAME, "Anna Maria van der Berg"),
        (Column.SURNAME_THEN_GIVEN, "van der Berg Anna Maria"),
    ],
)
def test_names_are_split_on_request(column, written):
    layout = find_layout(read_sheet(f"{written}\nRaju".encode()).lines)._replace(columns=[column])
    assert [row.details.name for row in read_rows(layout).rows] == ["van der Berg, Anna Maria", "Raju"]


def test_an_entrant_sorted_above_the_headings_is_offered():
    found = rows("Anna,1500\nName,Rating\nZoe,1400")
    assert [step.verdict for step in plan(found, {}, {})] == ["skipped", "new"]
    assert plan(found, {}, {1: Answer("ask")})[0].verdict == "new"


def test_a_bad_value_is_named_and_the_entrant_kept():
    [row] = rows("Name,Rating,Fed\nAnna,18x50,Germany")
    assert row.details == Details("Anna")
    assert ["18x50" in str(row.problems[0]), "Germany" in str(row.problems[1])] == [True, True]


@pytest.mark.parametrize(
    ("dates", "order", "expected"),
    [
        ("01.02.2014 2014-02-01T00:00 20140201 1-Feb-14", None, ["2014/02/01"] * 4),
        ("2014 2014/00/00", None, ["2014"] * 2),
        ("01/02/2014 25/12/2013", None, ["2014/02/01", "2013/12/25"]),
        ("01/02/2014 12/25/2013", None, ["2014/01/02", "2013/12/25"]),
        ("01/02/2014 03/03/2013", None, ["2014", "2013/03/03"]),
        ("01/02/2014", DateOrder.MONTH_FIRST, ["2014/01/02"]),
        ("31.02.2014 01/02/0000 2999", None, [""] * 3),
    ],
)
def test_day_and_month_are_never_guessed(dates, order, expected):
    text = "Name;Born\n" + "\n".join(f"Anna;{each}" for each in dates.split())
    assert [person.birth for person in people(text, order=order)] == expected


def test_a_date_cell_is_a_date():
    assert people(workbooks.ods([["Name", "Born"], ["Anna", date(2014, 2, 1)]]))[0].birth == "2014/02/01"


def test_a_sheet_and_an_encoding_can_be_chosen():
    assert people(workbooks.xlsx(A=[["Anna"]], B=[["Ben"]]), name="B") == [Details("Ben")]
    assert people("Šťastný".encode("cp1250"), encoding="cp1250") == [Details("Šťastný")]


def test_names_become_one_plain_line():
    assert clean(" Mu\u0308ller,\r\n\tJo\x00\u202e\u200b\u2028Ann\xa0") == "Müller, Jo Ann"
    assert clean("علی\u200cرضا") == "علی\u200cرضا"
    assert names('Name,Elo\n"Berg,\nAnna",1500') == ["Berg, Anna"]


FAR_APART = (
    f'<row r="1">{workbooks.xlsx_cell("A", "A1")}</row><row r="%s">{workbooks.xlsx_cell("B", "%s")}</row>'
)
REFUSED = {
    "5 MB": lambda: b"x" * (MAX_BYTES + 1),
    "9999 entrants": lambda: "\n".join(f"Player {n}x" for n in range(10_000)),
    "256 columns": lambda: "Name,Elo" + ",x" * 300,
    "20,000 rows": lambda: "Anna" + "\n" * 50_000 + "Ben",
    "unpack to at most 50 MB": lambda: workbooks.xlsx(A=" " * (51 << 20)),
    "too large": lambda: workbooks.xlsx(A=FAR_APART % (1048576, "XFD1048576")),
    "sheet is too large": lambda: workbooks.xlsx(A=FAR_APART % (30000, "B30000")),
    "The sheet is too": lambda: workbooks.ods([["Anna"] * 90], repeated=1_000_000),
    "damaged": lambda: workbooks.xlsx(A=TABLE)[:-30],
    "not a spreadsheet": lambda: workbooks.zipped({"word/document.xml": "<a/>"}),
    "not a list": lambda: "<html><table>",
    "NUL": lambda: "An\0na",
    "Line 2 has a quotation mark": lambda: 'Name,Elo\n"Anna,1500\nBen,1400\n"Cy",1300\n',
    "No column holds the names": lambda: "Elo,Fed\n1500,GER",
    "no entrants": lambda: "Name,Elo\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        rows(REFUSED[cause]())


def valid_or_refused(data):
    with contextlib.suppress(Refusal):
        for step in plan(rows(data), {1: Details(*PEOPLE[0])}, {}):
            if step.verdict != "skipped":
                Entrant(**step.details._asdict()).clean_fields(exclude=["tournament"])
                assert clean(step.details.name) == step.details.name


SCRAPS = st.sampled_from(
    [*'",;\t\n\r.-/=0 ', "\u202e", "²", "٣", "Name", "Born", "99999", "01/02/03", "x" * 120]
)


@settings(max_examples=150)
@given(
    st.sampled_from([text for text in SAVED_AS.values() if isinstance(text, str)]),
    st.lists(st.tuples(st.integers(0, 250), st.integers(0, 20), SCRAPS | st.text(max_size=3)), max_size=6),
)
def test_mangled_text_gives_entrants_or_a_refusal(text, edits):
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    valid_or_refused(text)


@pytest.mark.parametrize("seed", range(6))
def test_mangled_bytes_give_entrants_or_a_refusal(seed):
    dice = random.Random(seed)

    def mangled(data):
        data = bytearray(data)
        for _ in range(3):
            data[dice.randrange(len(data))] = dice.randrange(256)
        return bytes(data)

    members = workbooks.xlsx_members(A=TABLE)
    members["xl/worksheets/A.xml"] = mangled(members["xl/worksheets/A.xml"].encode())
    for data in (mangled(SAVED_AS["ods"]), workbooks.zipped(members), mangled(CSV.encode("cp1252"))):
        valid_or_refused(data)
    valid_or_refused(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + dice.randbytes(2000))


@given(st.sampled_from(sorted(cells.READERS)), st.text("0123456789./-, :tfeb²٣", max_size=14))
def test_any_cell_gives_a_value_or_a_refusal(field, text):
    with contextlib.suppress(Refusal):
        assert isinstance(cells.READERS[field](text), int if field == "rating" else str)


def verdicts(text, *entrants, **answers):
    answered = {int(line[1:]): answer for line, answer in answers.items()}
    return [(step.verdict, step.entrant) for step in plan(rows(text), dict(enumerate(entrants, 1)), answered)]


def test_a_new_version_of_a_list_updates_and_erases_nothing():
    known = {1: Details("Muller, Jo", 1500, club="Lund", birth="2001/02/03"), 2: Details("Ben Ito", 1400)}
    steps = plan(rows("Name;Elo;Club;Born\nMüller, Jo;1520;;2001\nBen Ito;\nCy;900"), known, {})
    assert [step.verdict for step in steps] == ["changed", "known", "new"]
    assert steps[0].changes == {"name": ("Muller, Jo", "Müller, Jo"), "rating": (1500, 1520)}


def test_namesakes_are_never_merged_without_asking():
    assert verdicts("Anna\nBen\nanna") == [("new", None), ("new", None), ("question", None)]
    assert verdicts("Anna\nBen", Details("Anna"), Details("Cy")) == [("question", None), ("new", None)]
    in_two_clubs = verdicts("Name;Club\nAnna;Oslo\nBen;", Details("Anna", club="Lund"), Details("Ben"))
    assert in_two_clubs == [("question", None), ("known", 2)]
    swapped = verdicts("Li, Wei\nBen", Details("Wei, Li"), Details("Ben"))
    assert swapped == [("question", None), ("known", 2)]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (Answer(name="Anna B."), ("new", None)),
        (Answer(name="Anna K"), ("question", None)),  # she is entered too
        (Answer(name="?"), ("question", None)),
        (Answer("new"), ("new", None)),
        (Answer("1"), ("known", 1)),
        (Answer("2"), ("question", None)),
        (Answer("skip"), ("skipped", None)),
    ],
)
def test_an_answer_settles_a_namesake(answer, expected):
    assert verdicts("Anna", Details("Anna"), Details("Anna K."), L1=answer) == [expected]


def test_namesakes_who_are_told_apart_find_their_own_entries():
    text = "Name;Born;Club;Elo\nAnna;2014;;900\nAnna;2012;;800\nBen;;Oslo;700\nBen;;Lund;600"
    known = [Details("Anna", birth="2012"), Details("Anna", birth="2014")]
    known += [Details("Ben", club="Lund"), Details("Ben", club="Oslo")]
    assert verdicts(text, *known) == [("changed", 2), ("changed", 1), ("changed", 4), ("changed", 3)]
    assert [verdict for verdict, _ in verdicts(text)] == ["new", "new", "new", "question"]


def test_a_question_offers_at_most_a_hundred_namesakes():
    [step] = plan(rows("Anna"), dict.fromkeys(range(1, 300), Details("Anna")), {})
    assert list(step.candidates) == list(range(1, 101))


def test_a_fide_id_identifies_unless_the_names_disagree():
    known = Details("Berg, Anna", fide_id="123456")
    assert verdicts("Name;FIDE ID\nBerg, Anna Maria;123456", known) == [("changed", 1)]
    assert verdicts("Name;FIDE ID\nBerg, Anna;654321", known) == [("new", None)]
    assert verdicts("Name;FIDE ID\nBerg, Ben;123456", known) == [("question", None)]
    [brother] = plan(rows("Name;FIDE ID\nBerg, Ben;123456"), {1: known}, {2: Answer("new")})
    assert brother.details == Details("Berg, Ben")
    assert verdicts("Name;FIDE ID\nAnna;123456\nAnna;123456") == [("skipped", None), ("new", None)]


def test_a_corrected_id_in_a_new_version_is_asked_about():
    known = Details("Anna", fide_id="123456"), Details("Ben")
    text = "Name;FIDE ID\nAnna;123465\nBen;"
    assert verdicts(text, *known)[0] == ("question", None)
    assert verdicts(text, *known, L2=Answer("1"))[0] == ("changed", 1)


def test_the_command_prints_the_list_and_remarks_apart(tmp_path, capsys):
    (path := tmp_path / "list.csv").write_bytes(
        "Jméno;Elo;E-mail\nŠťastný;x;a@b.example\n=A1;900;".encode("cp1250")
    )
    call_command("entrants", path, "--encoding", "cp1250")
    printed = capsys.readouterr()
    assert printed.out == "name,rating,title,federation,fide_id,club\nŠťastný,,,,,\n'=A1,900,,,,\n"
    assert "Line 2 (Šťastný): “x” is not a rating" in printed.err
    with pytest.raises(CommandError, match="not text in the encoding utf-8"):
        call_command("entrants", path, "--encoding", "utf-8")
