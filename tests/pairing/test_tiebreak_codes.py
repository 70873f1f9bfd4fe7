import pytest

from pairing.event import System
from pairing.message import Refusal
from pairing.standings import CATALOGUE, parse_tiebreak, parse_tiebreaks


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("BH-C1", "BH/C1"),
        (" bh/c1 ", "BH/C1"),
        ("BH C1", "BH/C1"),
        ("BH/P/M2", "BH/M2/P"),
        ("SB-C1P", "SB/C1/P"),
        ("GE", "REP"),
        ("KS-L-1", "KS/L-1"),
        ("ks/l+2", "KS/L+2"),
        ("ARO/U1400/C1", "ARO/C1/U1400"),
    ],
)
def test_every_spelling_becomes_the_standard_one(written, standard):
    assert parse_tiebreaks([written], System.DUTCH) == (standard,)


def test_a_typed_list_may_start_with_points_and_have_gaps():
    assert parse_tiebreaks("PTS, bh;; de,SB, DE,", System.DUTCH) == ("BH", "DE", "SB", "DE")


@pytest.mark.parametrize(
    ("codes", "reason"),
    [
        ("BUCH", "not a tie-break. The codes are DE, WIN"),
        ("WIN/C1", "WIN takes no modifier"),
        ("SB/M1", "such as /C1, /C2, /P"),
        ("BH/C9", "BH takes modifiers such as"),
        ("KS/L1", "such as /L\\+1"),
        ("BH/C1/M1", "two modifiers"),
        ("BH-C1,BH/C1", "listed twice"),
    ],
)
def test_a_bad_list_is_refused_with_the_reason(codes, reason):
    with pytest.raises(Refusal, match=reason):
        parse_tiebreaks(codes, System.DUTCH)


@pytest.mark.parametrize("code", ["BH", "BH/C1", "AOB", "FB"])
def test_buchholz_is_forbidden_in_a_round_robin(code):
    with pytest.raises(Refusal, match="must not be used in a round robin"):
        parse_tiebreaks(["DE", code], System.ROUND_ROBIN)


def test_every_modifier_on_offer_is_accepted():
    for kind in CATALOGUE.values():
        for code in (f"{kind.code}/{usual}" for modifier in kind.modifiers for usual in modifier.usual):
            assert parse_tiebreak(code).code == code


def test_a_name_spells_out_its_modifiers():
    assert str(parse_tiebreak("BH/C1/P").name) == "Buchholz, cut 1, forfeits as played"
