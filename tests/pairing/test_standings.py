from fractions import Fraction

import pytest

from pairing.event import Event, Scoring
from pairing.message import Refusal
from pairing.standings import CATALOGUE, standings
from pairing.standings.verdict import verdict
from tests.pairing.crosstables import ROUND_ROBIN, SWISS, changed, crosstable, round_robin

# Gacrux 1.11.65, the checker of FIDE's Technical Commission, gives the same values.
SWISS_VALUES = {
    "BH": "12 13 15 12 12.5 14.5 11 8.5",
    "BH/C1": "10.5 11.5 13 9.5 11 13 9.5 8",
    "BH/C2": "8.5 9.5 10.5 8 9.5 10.5 8 7.5",
    "BH/M1": "7 7 8.5 6 6.5 8.5 6 5.5",
    "BH/M2": "2.5 2.5 2.5 2 2.5 2.5 2 2.5",
    "BH/P": "12 13 15 14 12.5 14.5 11 8.5",
    "SB": "10.25 8.25 4.75 6 4.75 3.75 5.75 1.25",
    "SB/C1": "8.75 6.75 3.75 5.25 4 3.75 5.75 1.25",
    "FB": "12.5 13 14.5 12 12.5 14.5 11.5 8.5",
    "AOB": "13.75 12.9 12 12.25 11.75 12.13 12.75 11.83",
    "WIN": "4 2 1 1 2 1 2 0",
    "WON": "3 2 1 1 1 1 1 0",
    "BPG": "1 3 1 3 2 3 2 1",
    "BWG": "1 1 0 0 0 1 1 0",
    "REP": "5 5 4 4 5 4 5 3",
    "PS": "13.5 11 7 8 6 5 5.5 2.5",
    "PS/C1": "12.5 10 6 7.5 6 5 5.5 2",
    "ARO": "2100 2090 2125 2075 2063 2113 2063 2033",
    "ARO/C1": "2133 2125 2183 2133 2117 2167 2117 2075",
    "TPR": "2436 2239 2038 2170 1976 2026 1976 1760",
    "PTP": "2441 2249 2027 2175 1961 2012 1962 1748",
    "APRO": "2070 2129 2205 2003 2098 2157 2016 2041",
    "APPO": "2062 2123 2207 1996 2094 2153 2009 2033",
    "DE": "0 0 0 0 0 0 0 0",
}
ROUND_ROBIN_VALUES = {
    "SB": "2.75 1.75 1.75 0.75",
    "KS": "1.5 1 0.5 0.5",
    "KS/L+1": "0 0 0.5 0",
    "KS/L-2": "2.5 1.5 1.5 0.5",
    "WIN": "2 1 1 0",
    "WON": "1 1 1 0",
    "BPG": "1 0 2 2",
    "REP": "3 2 3 3",
    "ARO": "2125 2125 2183 2200",
    "DE": "0 1 2 0",
}


def values(event, code, **options):
    table = standings(event, [code], **options)
    rows = sorted(table.rows, key=lambda row: row.number)
    return " ".join(table.columns[0].decimal(row.values[0]) for row in rows)


def places(event, codes, **options):
    return [(row.rank, row.number) for row in standings(event, codes, **options).rows]


def working(event, code, number):
    return standings(event, [code]).columns[0].working(number)


@pytest.mark.parametrize("code", SWISS_VALUES)
def test_a_swiss_with_every_kind_of_unplayed_round(code):
    assert values(SWISS, code) == SWISS_VALUES[code]


@pytest.mark.parametrize("code", ROUND_ROBIN_VALUES)
def test_a_round_robin_takes_forfeits_as_games(code):
    assert values(ROUND_ROBIN, code) == ROUND_ROBIN_VALUES[code]


def test_those_still_level_share_a_place():
    assert places(SWISS, ["WIN"])[2:6] == [(3, 5), (3, 7), (5, 4), (6, 3)]


def test_a_later_tiebreak_only_splits_those_still_level():
    assert places(SWISS, ["WIN", "SB"])[2:5] == [(3, 7), (4, 5), (5, 4)]


def test_the_events_own_list_applies_unless_another_is_given():
    event = SWISS._replace(tiebreaks=("SB",))
    assert [column.code for column in standings(event).columns] == ["SB"]
    assert [column.code for column in standings(ROUND_ROBIN).columns] == ["DE", "WIN", "SB", "KS"]
    assert standings(event, ()).columns == ()


@pytest.mark.parametrize(
    ("code", "order"), [("TPN", [4, 5, 7]), ("TPN/R", [7, 5, 4]), ("RTNG", [4, 5, 7]), ("RTNG/R", [7, 5, 4])]
)
def test_pairing_number_and_rating_may_be_reversed(code, order):
    assert [number for _, number in places(SWISS, [code])[2:5]] == order


def test_a_playoff_splits_those_still_level_and_nobody_else():
    assert places(SWISS, ["WIN"], playoffs=[{4: 1, 7: 2, 5: 3}])[2:5] == [(3, 7), (4, 5), (5, 4)]


def test_a_playoff_that_leaves_out_someone_now_level_decides_nothing():
    assert places(SWISS, [], playoffs=[{7: 1, 5: 2}, {4: 1, 3: 2}])[2:5] == [(3, 4), (3, 5), (3, 7)]


def test_standings_after_an_earlier_round_know_nothing_of_later_ones():
    earlier = standings(SWISS, list(CATALOGUE), after_round=3)
    assert earlier.rows == standings(SWISS.before(4), list(CATALOGUE)).rows


@pytest.mark.parametrize("round_number", [-1, 6])
def test_there_are_no_standings_after_a_round_that_is_not_paired(round_number):
    with pytest.raises(Refusal, match="last round paired is 5"):
        standings(SWISS, after_round=round_number)


def test_before_the_first_round_everyone_shares_first_place():
    codes = [code for code in CATALOGUE if code not in ("TPN", "RTNG")]
    assert {rank for rank, _ in places(SWISS.before(1), codes)} == {1}
    assert standings(Event((), 5), codes).rows == ()


def test_one_unrated_player_puts_the_rating_tiebreaks_out_of_use():
    table = standings(changed(SWISS, 8, rating=0), ["ARO", "BH", "TPR/U1400"])
    assert [column.code for column in table.columns] == ["BH", "TPR/U1400"]
    assert [tiebreak.code for tiebreak in table.dropped] == ["ARO"]


def test_a_published_rating_for_unrated_players_keeps_them_in_use():
    assert values(changed(SWISS, 8, rating=0), "ARO/U1900") == SWISS_VALUES["ARO"]


def test_a_player_without_a_game_has_no_average_and_comes_last():
    event = crosstable("U", "3w1", "2b0")
    rows = standings(event, ["ARO"]).rows
    assert [(row.number, *row.values) for row in rows] == [(2, 2150), (1, None), (3, 2200)]


def test_standard_points_undo_a_three_point_win():
    event = SWISS._replace(scoring=Scoring(win=30, draw=10, pairing_bye=30))
    assert values(event, "STD") == "4.5 3.5 2 2.5 2.5 1.5 2.5 0.5"


def test_a_penalty_costs_the_player_and_not_the_opponents():
    event = changed(SWISS, 1, adjustments={3: -15})
    assert [(row.number, row.points) for row in standings(event).rows[:2]] == [(2, 35), (1, 30)]
    assert values(event, "BH") == SWISS_VALUES["BH"]
    assert standings(event, after_round=2).rows[0].points == 20


class TestDirectEncounter:
    def test_a_player_who_beat_all_the_others_goes_first_though_they_have_not_met(self):
        event = crosstable("2w1 3b1 Z", "1b0 F F", "F 1w0 F")
        assert places(event, ["DE"]) == [(1, 1), (2, 2), (2, 3)]

    def test_a_forfeit_counts_in_a_swiss_only_on_request(self):
        event = crosstable("2w- F", "1b+ Z")
        assert values(event, "DE") == "0 0"
        assert values(event, "DE/P") == "2 1"

    def test_it_is_applied_again_to_those_it_leaves_level(self):
        event = crosstable("2w0 3b1 4w1 Z", "1b1 4w0 3b1 Z", "4w1 1w0 2w0 F", "3b0 2b1 1b0 F")
        assert values(event, "DE") == "2 1 3 4"

    def test_two_games_against_one_rival_count_as_their_mean(self):
        event = crosstable("2w1 2b1 3w0 Z", "1b0 1w0 F 3b1", "F Z 1b1 2w0")
        assert values(event, "DE") == "0 0 0"


class TestDuringARound:
    def test_a_round_just_paired_changes_nothing_not_even_by_its_bye(self):
        event = crosstable("2w1 3b?", "1b0 U", "H 1w?", rounds=3)
        assert standings(event).rounds == 1
        assert standings(event).rows == standings(event.before(2)).rows

    def test_a_game_in_play_has_an_opponent_but_no_result(self):
        event = crosstable("3w1 2b?", "4b1 1w?", "1b0 4w1", "2w0 3b0", rounds=3)
        assert [row.points for row in standings(event).rows] == [10, 10, 10, 0]
        assert values(event, "BH") == "2 1 1 2"
        assert values(event, "SB") == "1 0 0 0"
        assert values(event, "ARO") == "2150 2100 2175 2175"

    def test_fore_buchholz_is_final_before_the_last_games_end(self):
        in_play = crosstable("3w1 2b?", "4b1 1w?", "1b0 4w1", "2w0 3b0")
        finished = crosstable("3w1 2b1", "4b1 1w0", "1b0 4w1", "2w0 3b0")
        assert values(in_play, "FB") == values(finished, "FB") == "2 2 2 2"


class TestRoundRobin:
    def test_the_free_round_adds_nothing_and_is_never_the_cut(self):
        event = round_robin("Z 2w1 3b=", "3w1 1b0 Z", "2b0 Z 1w=")
        assert values(event, "SB") == "1.25 0.5 0.75"
        assert values(event, "SB/C1") == "1 0 0.75"
        assert values(event, "KS") == "1 0 0.5"

    def test_leaving_with_under_half_played_annuls_those_games(self):
        event = round_robin("4w0 2w1 3b=", "3w1 1b0 4w+", "2b0 4b+ 1w=", "1b1 3w- 2b-")
        table = standings(event)
        assert table.annulled == {4}
        assert [(row.number, row.points) for row in table.rows] == [(1, 15), (2, 10), (3, 5), (4, 0)]

    def test_from_half_upwards_the_results_stay(self):
        event = round_robin("Z 2w1 3b+", "3w0 1b0 Z", "2b1 Z 1w-")
        table = standings(event, withdrawn={3})
        assert not table.annulled
        assert [(row.number, row.points) for row in table.rows] == [(1, 20), (3, 10), (2, 0)]

    def test_a_known_withdrawal_counts_at_once_and_a_mere_forfeit_does_not(self):
        event = round_robin("4w0 2w1", "3w1 1b0", "2b0 4b+", "1b1 3w-", rounds=3)
        assert standings(event, withdrawn={4}).annulled == {4}
        assert not standings(event).annulled


class TestWorking:
    @pytest.mark.parametrize("code", [*CATALOGUE, "BH/M1", "SB/C2", "ARO/C1", "AOB/F"])
    def test_it_arrives_at_the_value_in_the_table(self, code):
        table = standings(SWISS, [code])
        for row in table.rows:
            shown = table.columns[0].working(row.number)
            assert shown.value == row.values[0]
            assert "%(" not in str(shown.summary) + "".join(str(term.note) for term in shown.terms)

    @pytest.mark.parametrize("code", ["BH/M1", "SB/C1", "PS/C2", "KS", "WIN", "STD", "FB"])
    def test_the_terms_not_cut_add_up_to_the_value(self, code):
        for player in SWISS.players:
            shown = working(SWISS, code, player.number)
            assert sum(term.value or 0 for term in shown.terms if not term.cut) == shown.value

    def test_it_shows_that_the_forfeit_was_cut_and_not_the_weakest_opponent(self):
        terms = working(SWISS, "BH/C1", 4).terms
        assert [(term.round, term.game.opponent) for term in terms if term.cut] == [(4, 1)]
        assert "½ counts as 1½" in str(terms[0].note)

    def test_it_shows_the_cap_on_a_forfeit_win(self):
        term = working(SWISS, "BH", 1).terms[3]
        assert term.value == Fraction(5, 2)
        assert "own score of 4½ stands in, capped at the 2½" in str(term.note)

    def test_it_says_why_direct_encounter_did_not_decide(self):
        shown = working(SWISS, "DE", 4)
        assert [(term.game.opponent, term.value) for term in shown.terms] == [(5, 1)]
        assert "3 players still level have not all met" in str(shown.summary)


def test_people_see_fractions_and_programs_see_decimals():
    (column,) = standings(SWISS, ["SB"]).columns
    numbers = [Fraction(41, 4), Fraction(1, 2), Fraction(-1, 2), Fraction(10), Fraction(21, 10), None]
    assert [column.show(value) for value in numbers] == ["10¼", "½", "-½", "10", "2.1", "–"]
    assert [column.decimal(value) for value in numbers] == ["10.25", "0.5", "-0.5", "10", "2.1", "0"]


class TestVerdict:
    def said(self, codes, number, **options):
        return " ".join(map(str, verdict(standings(SWISS, codes, **options), SWISS, number)))

    def test_it_names_the_tiebreak_that_parts_a_player_from_each_neighbour(self):
        assert self.said(["WIN", "BH"], 7) == (
            "3 players have a score of 2½. Behind Player 5 on Buchholz (11 against 12½). "
            "Ahead of Player 4 on Wins (2 against 1)."
        )

    def test_a_score_of_ones_own_needs_no_tiebreak(self):
        assert "no tie-break is needed" in self.said(["BH"], 1)

    def test_it_tells_a_shared_place_from_a_playoff(self):
        assert "Shares the place with Player 7" in self.said(["WIN"], 5)
        assert "Behind Player 7 after a play-off." in self.said(["WIN"], 5, playoffs=[{7: 1, 5: 2}])
