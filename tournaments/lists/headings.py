"""What a column can hold, and the headings that it goes by."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from pairing.order import fold

HEADER_WITHIN = 50  # rows from the top


class Column(StrEnum):
    IGNORED = "ignored"
    NAME = "name"
    GIVEN_THEN_SURNAME = "given_then_surname"
    SURNAME_THEN_GIVEN = "surname_then_given"
    SURNAME = "surname"
    GIVEN = "given"
    RATING = "rating"
    OTHER_RATING = "other_rating"  # for those who have no rating in the first
    TITLE = "title"
    FEDERATION = "federation"
    FIDE_ID = "fide_id"
    CLUB = "club"
    SEX = "sex"
    BIRTH = "birth"
    CONTACT = "contact"


WHOLE_NAMES = (Column.NAME, Column.GIVEN_THEN_SURNAME, Column.SURNAME_THEN_GIVEN)
NAMES = (*WHOLE_NAMES, Column.SURNAME, Column.GIVEN)


class Heading(NamedTuple):
    column: Column
    rank: int  # of two columns for the same thing, the higher is used


CERTAIN, USUAL, VAGUE = 3, 2, 1  # a vague heading, such as "ID", is believed only if the cells bear it out

# English, German, French, Spanish, Catalan, Portuguese, Italian, Dutch, the Nordic languages, Polish, Czech,
# Slovak, Hungarian, Romanian, Croatian, Turkish, Greek, Russian and Ukrainian.
_PHRASES = {
    (Column.NAME, USUAL): """name, names, full name, player, players, participant, participants, entrant,
        entrants, competitor, student, pupil, child, name surname, surname name, first last name, first name
        last name, last name first name, surname first name, first name surname, spieler, spielername,
        teilnehmer, name vorname, vorname name, nachname vorname, vorname nachname, vor nachname, nom, joueur,
        joueurs, nom prenom, prenom nom, nom complet, nombre, nombre completo, jugador, jugadores,
        participante, nombre apellidos, apellidos nombre, nom cognoms, nome, nome completo, jogador,
        giocatore, nominativo, cognome nome, nome cognome, naam, speler, deelnemer, navn, namn, nimi, spelare,
        spiller, pelaaja, zawodnik, nazwisko imię, imię nazwisko, jméno, meno, hráč, příjmení jméno, jméno
        příjmení, név, játékos, nume, nume prenume, jucător, ime prezime, prezime ime, igrač, isim, ad soyad,
        adı soyadı, oyuncu, ονοματεπώνυμο, фио, ф и о, фамилия имя, имя фамилия, игрок, участник, піб,
        гравець""",
    (Column.NAME, VAGUE): "nickname, gamertag, username, team, team name, mannschaft, équipe, equipo",
    (Column.SURNAME, USUAL): """surname, last name, family name, last, nachname, familienname, zuname, nom
        famille, apellido, apellidos, apellido 1, apellido 2, primer apellido, segundo apellido, cognom,
        cognoms, apelido, sobrenome, cognome, achternaam, efternamn, etternavn, efternavn, sukunimi, nazwisko,
        příjmení, priezvisko, vezetéknév, prezime, soyad, soyadı, επώνυμο, фамилия, прізвище""",
    (Column.GIVEN, USUAL): """first name, first names, given name, given names, forename, first, vorname,
        prénom, primeiro nome, voornaam, förnamn, fornavn, etunimi, imię, křestní jméno, keresztnév, prenume,
        ime, ad, adı, όνομα, имя, ім'я""",
    (Column.RATING, CERTAIN): "elo int, rtg i, irtg, rtg int, fide elo, elo fide, fide rating, fide rtg",
    (Column.RATING, USUAL): """rating, ratings, rtg, elo, rat, strength, wertung, wertungszahl, twz,
        classement, ranking, punteggio, élőpont, rejting, рейтинг, эло, ело""",
    (Column.RATING, VAGUE): "fide, grade, std, standard, rapid, rapide, blitz",
    (Column.OTHER_RATING, USUAL): "elo nat, rtg n, nrtg, rtg nat, dwz, nwz, uscf, ecf, knsb, feda, ukd",
    (Column.TITLE, USUAL): "fide title, chess title, tit, fide titel",
    (Column.TITLE, VAGUE): "title, titel, titre, título, titolo, tittel, tytuł, titul, unvan, звание, титул",
    (Column.FEDERATION, USUAL): """federation, fed, fede, fide federation, föderation, federación, federação,
        federazione, federatie, federacja, federace, федерация, фед""",
    (Column.FEDERATION, VAGUE): """country, nation, nationality, nat, land, verband, pays, país, paese,
        nazione, naz, kraj, maa, ülke, страна, країна""",
    (Column.FIDE_ID, CERTAIN): """fide id, id fide, fide ident, fide no, fide nr, fide number, fide nummer,
        fide code, code fide, código fide, nr fide, n fide, no fide, fin, код фиде""",
    (Column.FIDE_ID, VAGUE): "id, id no, id number, fide",
    (Column.CLUB, CERTAIN): """club, club city, club name, chess club, klub, klubb, verein, verein ort,
        vereinsname, clube, circolo, società, vereniging, seura, oddíl, egyesület, kulüp, σύλλογος, клуб""",
    (Column.CLUB, USUAL): """school, school name, schule, école, escuela, colegio, escola, scuola, szkoła,
        škola, школа""",
    (Column.SEX, USUAL): """sex, gender, geschlecht, sexe, sexo, género, sesso, geslacht, kön, kjønn,
        sukupuoli, płeć, pohlaví, cinsiyet, φύλο, пол, стать, m f, m w""",
    (Column.BIRTH, USUAL): """birth, born, dob, d o b, yob, b day, b year, geburt, geb, geb datum, jahrgang,
        jg, né le, née le, né, födelsedatum, född, født, syntymäaika, rocznik, data ur, születési dátum""",
    (Column.CONTACT, USUAL): "contact, kontakt, contacto, tel, mobile, handy, portable, móvil, cellulare",
}
# What a longer heading, such as a question on a form, may contain. The first that fits counts.
_KEYWORDS = [
    (Heading(column, rank), re.compile(pattern))
    for column, rank, pattern in [
        (Column.CONTACT, USUAL, r"\b(e?mail|phone|tele(ph|f)on|courriel|correo|телефон|почта)"),
        (Column.BIRTH, USUAL, r"birth|geburts|naissance|nacimiento|nascita|nascimento|geboorte|urodzenia"),
        (Column.BIRTH, USUAL, r"narozeni|narodenia|dogum|рождения|народження"),
        (Column.FIDE_ID, CERTAIN, r"fide.*\b(id|number|code)\b|\b(id|numero|code)\b.*fide"),
        (Column.OTHER_RATING, USUAL, r"(?=.*\b(rating|elo)\b).*\b(na[tcz]ional|local|club|uscf|ecf)"),
        (Column.RATING, CERTAIN, r"(?=.*\b(rating|elo|classement)\b)(?!.*(rapid|blitz)).*\bfide\b"),
        (Column.RATING, VAGUE, r"\b(rating|elo|rtg)\b"),
    ]
]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def _key(words: Iterable[str]) -> str:
    """Without spaces, so that "FideID", "fide_id" and "FIDE-ID" are one."""
    return "".join(words)


_FILLER = set(_words("your the of and or s what is ihr dein des und votre du de et del y e do di i a si ve"))
_WHOSE = set(_words("player players participant child childs student pupil entrant joueur jugador spielers"))
_KNOWN: dict[str, list[Heading]] = {}
for _heading, _phrases in _PHRASES.items():
    for _phrase in _phrases.split(","):
        _KNOWN.setdefault(_key(_words(_phrase)), []).append(Heading(*_heading))


@lru_cache(maxsize=1024)
def meanings(text: str) -> list[Heading]:
    """What a heading may stand for."""
    if len(text) > 100 or "@" in text:
        return []
    whole, short = _words(text), _words(re.sub(r"\(.*?\)|\[.*?\]", "", text))
    plain = [word for word in short if word not in _FILLER]
    for words in (whole, short, plain, [word for word in plain if word not in _WHOSE]):
        if known := _KNOWN.get(_key(words)):
            return known
    return [heading for heading, pattern in _KEYWORDS if pattern.search(" ".join(whole))][:1]


def recognised(cells: list[str]) -> int:
    """How many cells of a row read as headings."""
    return sum(bool(meanings(cell.strip())) for cell in cells)


_CAPTION = re.compile(
    r"^(#|sep=|(grand |sub)?tota(l|le|al)\b|summe\b|gesamt|anzahl\b|razem\b|celkem\b|итого|всего|average\b)"
    r"|^(exported|generated|printed|created|updated|last update|source|end of)\b|^page \d"
    r"|:( |$)|https?://|www\.|©|\d\d?[./-]\d\d?[./-]\d{4}|\d{4}-\d\d-\d\d"
    r"|^\d+ (players|entrants|entries|participants|rows|spieler|teilnehmer|joueurs|jugadores)\b"
    r"|\b(tournament|championship|entrants|participants|list|turnier|teilnehmerliste|tournoi|torneo|liste)\b"
    r"|\b(open|cup)\b.*\b20\d\d\b",
    re.IGNORECASE,
)


def is_caption(text: str) -> bool:
    """Whether it reads as a title or a footer, and not as a name."""
    return bool(_CAPTION.search(text))
