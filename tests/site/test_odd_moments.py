"""Changes that are harmless alone, made at moments when they meet something else."""

from io import BytesIO

import pytest

from pairing import trf
from pairing.elimination.result import UPPER
from pairing.elimination.result import Result as Win
from pairing.event import Outcome
from pairing.message import Refusal
from tests import build
from tournaments import backups, ranking, snapshot
from tournaments.actions import bracket_field
from tournaments.actions.availability import set_bye, withdraw
from tournaments.actions.backups import restore
from tournaments.actions.bracket_results import record_winner
from tournaments.actions.bracket_setup import start
from tournaments.actions.change import Actor
from tournaments.actions.conditions import adjust_points, bar
from tournaments.actions.entrants import add_entrants, edit_entrant, remove_entrant
from tournaments.actions.imports import import_file
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round, unpair_round
from tournaments.actions.standings import draw_lots, set_tiebreaks
from tournaments.actions.tournaments import change_settings, finish
from tournaments.actions.undo import DependedOn, undo
from tournaments.brackets.play import read_play
from tournaments.exchange.outgoing import report_of
from tournaments.exchange.upload import read_upload
from tournaments.forms.settings import SettingsForm
from tournaments.forms.tournament import NewTournamentForm
from tournaments.models import Entrant
from tournaments.results import Result
from tournaments.standings.ties import ties

pytestmark = pytest.mark.django_db


def now(tournament):
    return snapshot.read(tournament, staff=True)


@pytest.mark.parametrize("values", [{"format": "single"}, {"swiss_rounds": 1}])
def test_an_unpaired_round_does_not_come_back_under_settings_that_it_does_not_fit(values):
    tournament = build.tournament(6, played=2 if "swiss_rounds" in values else 1)
    unpair_round(tournament, tournament.rounds.count(), by=Actor())
    unpaired = tournament.revision
    change_settings(tournament, values, by=Actor())
    with pytest.raises(DependedOn, match="Changed settings"):
        undo(tournament, unpaired, by=Actor())
    undo(tournament, unpaired + 1, by=Actor())
    undo(tournament, unpaired, by=Actor())
    assert now(tournament).latest.is_decided


def test_an_unpaired_round_robin_does_not_come_back_to_another_field():
    tournament = build.tournament(5, played=1, format="round_robin")
    [(free, _outcome)] = now(tournament).latest.unpaired
    unpair_round(tournament, 1, by=Actor())
    unpaired = tournament.revision
    remove_entrant(tournament, free.id, by=Actor())
    with pytest.raises(DependedOn, match="Removed"):
        undo(tournament, unpaired, by=Actor())


def test_a_finished_event_keeps_its_tie_breaks_but_a_lot_can_be_undone():
    tournament = build.tournament(8, played=1)
    set_tiebreaks(tournament, ["WIN"], by=Actor())
    finish(tournament, by=Actor())
    with pytest.raises(Refusal, match="finished"):
        undo(tournament, tournament.revision - 1, by=Actor())
    draw_lots(tournament, ties(now(tournament))[0].ids, by=Actor())
    undo(tournament, tournament.revision, by=Actor())
    assert not ties(now(tournament))[0].is_settled


def test_what_only_a_swiss_has_goes_with_the_format():
    tournament = build.tournament(5, played=1, acceleration="baku")
    unpair_round(tournament, 1, by=Actor())
    first, second = (person.id for person in now(tournament).entrants[:2])
    set_bye(tournament, first, 1, Outcome.FULL_BYE, by=Actor())
    bar(tournament, [first, second], 1, 5, by=Actor())
    before = now(tournament).event
    change_settings(tournament, {"format": "round_robin"}, by=Actor())
    event = now(tournament).event
    assert not event.bars
    assert not any(player.absences or player.virtual_points for player in event.players)
    assert "byes" in str(tournament.log.latest("revision"))
    undo(tournament, tournament.revision, by=Actor())
    assert now(tournament).event == before


def test_a_withdrawal_for_a_later_round_forfeits_nothing_in_a_bracket():
    tournament = build.tournament(5)
    withdraw(tournament, now(tournament).entrants[0].id, 3, by=Actor())
    change_settings(tournament, {"format": "single"}, by=Actor())
    assert [person.withdrawn_from for person in now(tournament).expected] == [None] * 5


def test_the_report_has_the_acceleration_that_the_next_round_will_use():
    tournament = build.tournament(8, acceleration="baku")

    def accelerated():
        return [player.number for player in report_of(tournament).event.players if player.virtual_points]

    assert accelerated() == [1, 2, 3, 4]
    build.play(tournament, build.publish(tournament))
    add_entrants(tournament, [Entrant(name="Late, Lea", rating=2700)], by=Actor())
    assert accelerated() == [1, 2, 3, 4, 5]
    assert "250 " in trf.write(report_of(tournament))


def rate(tournament, person, rating):
    edit_entrant(tournament, person.id, {"rating": rating}, by=Actor(), seen={"rating": person.rating})
    return now(tournament).by_id[person.id].number


def test_a_corrected_rating_moves_a_number_until_round_four_stands():
    tournament = build.tournament(12, played=4)
    last = now(tournament).entrants[-1]
    assert rate(tournament, last, 2700) == 12
    unpair_round(tournament, 4, by=Actor())
    assert rate(tournament, now(tournament).by_id[last.id], 2710) == 1
    pair_round(tournament, 4, by=Actor())


def settings_form(tournament, **changes):
    blank = SettingsForm(None, tournament, 5)
    data = {field.name: field.value() for field in blank if field.value() is not None}
    return SettingsForm(data | {f"initial-{k}": v for k, v in data.items()} | changes, tournament, 5)


@pytest.mark.parametrize(
    "typed", [{"start_date": "0027-01-04"}, {"start_2": "0027-01-04T10:00"}, {"name": "\u200b\x07"}]
)
def test_settings_that_no_backup_could_hold_are_refused(typed):
    assert list(settings_form(build.tournament(2), **typed).errors) == list(typed)


def test_a_tournaments_details_are_plain_lines():
    tournament = build.tournament(2)
    form = settings_form(tournament, city="Oslo\u202e\n001", deputy_arbiters="A\x1b\r\n\r\n B ")
    assert form.is_valid()
    change_settings(tournament, form.changes(), by=Actor())
    restored = restore(backups.dump(tournament), by=Actor())
    assert (tournament.city, tournament.deputy_arbiters) == ("Oslo 001", "A\nB")
    assert restored.city == tournament.city
    assert "name" in NewTournamentForm({"name": "\u200b", "format": "swiss"}).errors


def test_a_no_show_who_was_withdrawn_stays_out_when_the_round_is_paired_again():
    tournament = build.tournament(6)
    board = build.boards(tournament, build.publish(tournament))[0]
    record_result(tournament, board.id, Result.BLACK_FORFEITS, by=Actor())
    withdraw(tournament, board.black.id, by=Actor())
    before = now(tournament).event
    unpair_round(tournament, 1, by=Actor())
    pair_round(tournament, 1, by=Actor())
    assert board.black.id not in tournament.rounds.values_list("seats__entrant", flat=True)
    for revision in (tournament.revision, tournament.revision - 1):
        undo(tournament, revision, by=Actor())
    assert now(tournament).event == before


def test_a_penalty_goes_with_its_round():
    tournament = build.tournament(4, played=1)
    build.publish(tournament)
    published, person = tournament.revision, now(tournament).entrants[0]
    adjust_points(tournament, person.id, 2, -10, by=Actor())
    with pytest.raises(DependedOn, match="penalty"):
        undo(tournament, published, by=Actor())
    adjust_points(tournament, person.id, 1, 5, by=Actor())
    unpair_round(tournament, 2, by=Actor())
    assert now(tournament).by_id[person.id].adjustments == [[1, 5]]
    assert "penalties" in str(tournament.log.latest("revision"))


def test_a_round_robins_leaver_has_still_left_after_export_and_import():
    tournament = build.tournament(6, played=1, format="round_robin")
    withdraw(tournament, now(tournament).entrants[0].id, by=Actor())
    file = BytesIO(trf.write(report_of(tournament)).encode())
    imported = import_file(read_upload(file, "event.trf", None), "unlisted", by=Actor())
    assert ranking.table(now(imported)).annulled == {1}
    assert ranking.table(now(imported)).rows == ranking.table(now(tournament)).rows


def test_a_round_robin_off_the_table_is_paired_by_hand_to_its_end(arbiter, arbiter_client):
    tournament = build.tournament(4, owner=arbiter, format="round_robin", numbering="rating", cycles=2)
    ids = [person.id for person in now(tournament).entrants]
    for number in (1, 2, 3, 4):
        here = f"{tournament.manage_url}rounds/{number}/"
        arbiter_client.post(f"{here}pair/", {"way": "hand"})
        for who in (ids[:2], ids[2:]):
            move = {"move": "seat", "who": who, "layout": now(tournament).latest.layout}
            arbiter_client.post(f"{here}hand/", move | {"confirmed": "1"})
        assert len(build.boards(tournament, number)) == 2
        assert [arbiter_client.get(here + page).status_code for page in ("", "hand/")] == [200, 200]
        arbiter_client.post(f"{here}publish/")
    page = arbiter_client.post(f"{tournament.manage_url}rounds/5/pair/", follow=True).text
    assert "do not follow the Berger table" in page
    assert 'value="hand"' in arbiter_client.get(f"{tournament.manage_url}rounds/5/").text


def test_a_round_robins_lot_is_as_private_as_its_draft():
    tournament = build.tournament(12, format="round_robin")
    before = snapshot.read(tournament).entrants
    pair_round(tournament, 1, by=Actor())
    assert snapshot.read(tournament).entrants == before


def test_an_imported_round_robin_of_four_cycles_can_still_be_renamed():
    tournament = build.tournament(4, played=1, format="round_robin", cycles=4, points={"win": 200})
    assert settings_form(tournament, name="Quad").errors == {}


def test_an_undo_never_voids_a_result_that_stands_in_a_bracket():
    tournament = build.tournament(4, format="single")
    start(tournament, by=Actor())
    top = now(tournament).entrants[0].id
    record_winner(tournament, "W1.1", Win(UPPER), by=Actor())
    record_winner(tournament, "W1.2", Win(UPPER), by=Actor())
    record_winner(tournament, "W1.1", None, by=Actor())
    bracket_field.withdraw(tournament, top, by=Actor())
    record_winner(tournament, "W2.1", Win(UPPER), by=Actor())
    with pytest.raises(DependedOn, match="Match 3"):
        undo(tournament, tournament.revision - 2, by=Actor())
    assert read_play(tournament).state.finished
