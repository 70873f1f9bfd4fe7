"""Pairing, publishing and unpairing rounds."""

from collections.abc import Iterator, Sequence
from itertools import count

from django.utils import timezone

from pairing.event import Colour, Draw, Event, Outcome, Pair
from pairing.message import Message, Refusal, _
from pairing.swiss.breaches import breaches, pair_with_breaches
from tournaments.actions.change import Actor, Change, changing
from tournaments.formats import format_of
from tournaments.formats.rounds import RoundByRound, Updates, needs_results
from tournaments.models import Match, Round, Seat, Tournament
from tournaments.snapshot import Person, Snapshot
from tournaments.snapshot.rounds import layout_of


def rounds_format(tournament: Tournament) -> RoundByRound:
    format = format_of(tournament)
    if not isinstance(format, RoundByRound):
        raise Refusal(_("This format is not paired round by round."))
    return format


def pair_round(tournament: Tournament, number: int, *, by: Actor) -> None:
    """Pair a round by the rules, as a private draft. Raises NoLegalPairing at a dead end."""
    with changing(tournament, by=by) as change:
        snapshot = _ready_to_pair(change, number)
        _seat(change, snapshot, rounds_format(tournament).draw(snapshot.event))
        change.log("pair", _("Paired round %(round)s.", round=number), relies_on=_basis(tournament))


def pair_draft_again(tournament: Tournament, number: int, *, by: Actor) -> None:
    """Replace a draft with what the rules give now."""
    with changing(tournament, by=by) as change:
        round = _draft(tournament, number)
        change.back_up()
        change.delete([round])
        snapshot = _ready_to_pair(change, number)
        _seat(change, snapshot, rounds_format(tournament).draw(snapshot.event))
        change.log("pair", _("Paired round %(round)s again.", round=number), relies_on=_basis(tournament))


def pair_round_with_breaches(tournament: Tournament, number: int, *, by: Actor) -> None:
    """A way out of a dead end: break as few rules as possible, and log each one."""
    with changing(tournament, by=by) as change:
        snapshot = _ready_to_pair(change, number)
        if not rounds_format(tournament).pairs_freely:
            raise Refusal(_("A round robin follows its table."))
        draw = pair_with_breaches(snapshot.event)
        _seat(change, snapshot, draw)
        broken = " ".join(str(breach.message) for breach in breaches(snapshot.event, draw))
        message = _("Paired round %(round)s, allowing breaches. %(broken)s", round=number, broken=broken)
        change.log("pair", message, relies_on=_basis(tournament))


def start_round_by_hand(tournament: Tournament, number: int, *, by: Actor) -> None:
    """Open a draft with nobody seated."""
    with changing(tournament, by=by) as change:
        _seat(change, _ready_to_pair(change, number), Draw(()))
        message = _("Opened round %(round)s for pairing by hand.", round=number)
        change.log("pair", message, relies_on=_basis(tournament))


def publish_round(tournament: Tournament, number: int, *, by: Actor, layout: str | None = None) -> None:
    with changing(tournament, by=by) as change:
        round = _draft(tournament, number, layout)
        if not round.matches.exists():
            raise Refusal(_("Nobody is seated in round %(round)s yet.", round=number))
        change.update(round, published_at=timezone.now())
        _update_entrants(change, rounds_format(tournament).on_publishing(change.snapshot()))
        change.log("publish", _("Published round %(round)s.", round=number), relies_on=["match", "round"])


def unpair_round(tournament: Tournament, number: int, *, by: Actor, layout: str | None = None) -> None:
    """Remove the latest round. Undo brings it back, with its results."""
    with changing(tournament, by=by) as change:
        round = _stored(tournament, number, layout)
        if tournament.rounds.filter(number__gt=number).exists():
            raise Refusal(_("Only the latest round can be unpaired."))
        change.back_up()
        _keep_no_shows_out(change, round)
        message = _("Unpaired round %(round)s.", round=number)
        if _drop_adjustments(change, number):
            message = _("Unpaired round %(round)s, with its penalties and bonuses.", round=number)
        change.delete([round])
        change.log("unpair", message, relies_on=["round"])


def _keep_no_shows_out(change: Change, round: Round) -> None:
    """Whoever an arbiter withdrew after a forfeit is not seated when that round is paired again.

    A withdrawal that an import worked out does not count: that round is to come out as it was played.
    """
    logged = change.tournament.log.filter(kind="withdraw", undone=False).values_list("edits", flat=True)
    withdrawn = {id for edits in logged for table, id, _before, _after in edits if table == "entrant"}
    absent = round.seats.filter(outcome=Outcome.FORFEIT_LOSS).values("entrant_id")
    gone = change.tournament.entrants.filter(pk__in=absent, withdrawn_from=round.number + 1)
    change.update_each((each, {"withdrawn_from": round.number}) for each in gone if each.pk in withdrawn)


def _drop_adjustments(change: Change, number: int) -> bool:
    """Says whether the round had any."""
    before = len(change.edits)
    change.update_each(
        (entrant, {"adjustments": [each for each in entrant.adjustments if each[0] != number]})
        for entrant in change.tournament.entrants.only("adjustments", "tournament")
    )
    return len(change.edits) > before


def _stored(tournament: Tournament, number: int, layout: str | None = None) -> Round:
    """`layout` is that of the round which the actor saw, where it matters."""
    round = tournament.rounds.filter(number=number).first()
    if round is None:
        raise Refusal(_("Round %(round)s is not paired.", round=number))
    if layout and layout != layout_of(list(round.matches.values_list("id", flat=True))):
        raise Refusal(_("Someone else has changed round %(round)s. Look at it again.", round=number))
    return round


def _draft(tournament: Tournament, number: int, layout: str | None = None) -> Round:
    round = _stored(tournament, number, layout)
    if round.published_at:
        raise Refusal(_("Round %(round)s has already been published.", round=number))
    return round


def _basis(tournament: Tournament) -> list[str]:
    """What a pairing is worked out from."""
    format = rounds_format(tournament)
    settings = [f"tournament.{name}" for name in ("format", "swiss_rounds", *format.settings)]
    return ["round", "absence", "entrant.number", *settings, *(["seat"] if format.pairs_freely else [])]


def obstacle(snapshot: Snapshot, number: int) -> Message | None:
    """Why this round cannot be paired yet, if there is a reason."""
    format = rounds_format(snapshot.tournament)
    if number <= len(snapshot.rounds):
        return _("Round %(round)s has already been paired.", round=number)
    if number > len(snapshot.rounds) + 1:
        return _("Round %(round)s has to be paired first.", round=len(snapshot.rounds) + 1)
    if len(snapshot.expected) < 2 and (format.pairs_freely or not snapshot.rounds):
        if snapshot.tournament.only_present:
            return _("At least two entrants have to be checked in.")
        return _("A round needs at least two entrants.")
    if number > snapshot.round_count:
        return _("All %(rounds)s rounds have been paired.", rounds=snapshot.round_count)
    if snapshot.latest and snapshot.latest.is_draft:
        return _("Publish round %(round)s first.", round=snapshot.latest.number)
    for state in snapshot.rounds if format.pairs_freely else ():
        if not state.is_decided and state.missing:
            return needs_results(state, state.missing)
    return None


def _ready_to_pair(change: Change, number: int) -> Snapshot:
    change.back_up()
    snapshot = change.snapshot()
    if reason := obstacle(snapshot, number):
        raise Refusal(reason)
    if updates := rounds_format(change.tournament).prepare(snapshot):
        _update_entrants(change, updates)
        snapshot = change.snapshot()
    return snapshot


def _update_entrants(change: Change, updates: Updates) -> None:
    if updates:
        entrants = change.tournament.entrants.all()
        change.update_each((entrant, updates[entrant.pk]) for entrant in entrants if entrant.pk in updates)


def _seat(change: Change, snapshot: Snapshot, draw: Draw) -> None:
    number = len(snapshot.rounds) + 1
    [round] = change.create([Round(tournament=change.tournament, number=number)])
    pairs = [(snapshot.by_number(white), snapshot.by_number(black)) for white, black in draw.pairs]
    matches = change.create([Match(round_id=round.pk, board=board) for board in _boards(pairs)])
    seats = [
        Seat(match_id=match.pk, round_id=round.pk, entrant_id=person.id, colour=colour, outcome=outcome)
        for match, people, pair in zip(matches, pairs, draw.pairs, strict=True)
        for person, colour, outcome in zip(people, Colour, _outcomes(snapshot.event, pair), strict=True)
    ]
    if draw.bye and rounds_format(change.tournament).bye_scores:
        [match] = change.create([Match(round=round)])
        entrant_id = snapshot.by_number(draw.bye).id
        seats.append(Seat(match=match, round=round, entrant_id=entrant_id, outcome=Outcome.PAIRING_BYE))
    change.create(seats)


def _outcomes(event: Event, pair: Pair) -> tuple[Outcome, Outcome]:
    """A fixed table pairs the absent too, and they forfeit."""
    white, black = (event.paired + 1 in event.players[number - 1].absences for number in pair)
    if not (white or black):
        return Outcome.PENDING, Outcome.PENDING
    return (
        Outcome.FORFEIT_LOSS if white else Outcome.FORFEIT_WIN,
        Outcome.FORFEIT_LOSS if black else Outcome.FORFEIT_WIN,
    )


def _boards(pairs: Sequence[tuple[Person, Person]]) -> Iterator[int]:
    """Number the boards in order, around fixed tables. Of two fixed tables the lower number is used."""
    fixed: dict[int, int] = {}  # table by position in the draw
    for position, pair in enumerate(pairs):
        wanted = {person.fixed_table for person in pair if person.fixed_table}
        if wanted and (free := wanted - set(fixed.values())):
            fixed[position] = min(free)
    taken = set(fixed.values())
    others = (board for board in count(1) if board not in taken)
    for position in range(len(pairs)):
        yield fixed.get(position) or next(others)
