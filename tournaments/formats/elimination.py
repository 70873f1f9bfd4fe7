"""Single and double elimination."""

from collections.abc import Sequence

from django.utils.translation import gettext

from pairing.elimination.state import Status
from pairing.message import Message, _
from tournaments.brackets.play import read_play
from tournaments.brackets.scene import Card, Line, Scene, scene_of
from tournaments.formats.base import Cost, Format, Meeting, Place, Whereabouts
from tournaments.models import Tournament
from tournaments.snapshot import Snapshot


class Elimination(Format):
    has_rounds = False
    pages = ("bracket", "standings", "players")
    desk = "bracket/"

    def has_started(self, tournament: Tournament) -> bool:
        return tournament.seeds.exists()

    def refuses_latecomers(self, tournament: Tournament) -> Message | None:
        if self.has_started(tournament):
            return _(
                "The bracket has started. Give a latecomer a bye under Matches, “Latecomers and leavers”."
            )
        return None

    def unfinished(self, snapshot: Snapshot) -> Message | None:
        if (scene := scene_of(snapshot)) is None:
            return _("The bracket has not started yet.")
        if ready := scene.state.ready:
            return _("Match %(match)s still needs a result.", match=ready[0].match.number)
        return None

    def places(self, snapshot: Snapshot) -> Sequence[Place]:
        """Whoever is still in shares the range of the places that are still open."""
        if (scene := scene_of(snapshot)) is None:
            return []
        still_open = [place for place in scene.places if len(place.seeds) <= place.last - place.first]
        playing = [
            Place(person, still_open[0].first, still_open[-1].last)
            for seed, person in enumerate(scene.people, 1)
            if seed not in scene.place_of
        ]
        out = [Place(scene.people[seed - 1], p.first, p.last) for p in scene.places for seed in p.seeds]
        return sorted(playing + out, key=lambda place: place.first)

    def whereabouts(self, snapshot: Snapshot) -> dict[int, Whereabouts]:
        scene = scene_of(snapshot)
        return whereabouts(scene) if scene else {}

    def stranded(self, tournament: Tournament) -> set[str]:
        play = read_play(tournament)
        decided = tournament.bouts.exclude(winner="").values_list("id", "key")
        return {f"bout:{id}" for id, key in decided if not (play and key in play.bouts)}

    def matches(self, snapshot: Snapshot, entrant_id: int) -> Sequence[Meeting]:
        scene = scene_of(snapshot)
        if scene is None or (seed := scene.seed_of(entrant_id)) is None:
            return ()
        found = []
        for card in scene.cards(list(scene.state.path(seed))):
            own, other = card.lines if card.lines[0].seed == seed else card.lines[::-1]
            found.append(Meeting(card.label, other.person, other.text, _outcome(card, own, other)))
        return found


def _outcome(card: Card, own: Line, other: Line) -> str:
    result = card.meeting.result
    if result is None:
        return ""
    if result.winner is None:
        return gettext("Neither came")
    if result.walkover:
        return gettext("Won by walkover") if own.won else gettext("Lost by walkover")
    word = gettext("Won") if own.won else gettext("Lost")
    return f"{word} {own.mark}–{other.mark}" if result.score else word


def whereabouts(scene: Scene) -> dict[int, Whereabouts]:
    latest = {
        seed: meeting
        for meeting in scene.state.meetings.values()
        if meeting.status is not Status.UNNEEDED
        for seed in meeting.between
        if isinstance(seed, int)
    }
    found = {}
    champion, finished, uncalled = gettext("Champion"), gettext("Place %(place)s"), gettext("Not called yet")
    for seed, card in zip(latest, scene.cards(list(latest.values())), strict=True):
        where = Whereabouts(card.label)
        place = scene.place_of.get(seed)
        if seed == scene.state.champion:
            where = where._replace(note=champion)
        elif place or seed in scene.state.departed:
            notes = (scene.departure(seed), finished % {"place": place.label} if place else "")
            where = where._replace(note=" · ".join(filter(None, notes)))
        else:
            opponent = next(line for line in card.lines if line.seed != seed)
            note = uncalled if card.status == Status.READY and scene.play.plan.tables else ""
            where = where._replace(table=card.table, opponent=opponent.text, note=note)
        found[scene.people[seed - 1].id] = where
    return found


def _depth(entrants: int) -> int:
    return max(entrants - 1, 0).bit_length()


class SingleElimination(Elimination):
    key = Tournament.Format.SINGLE

    def cost(self, entrants: int, tournament: Tournament) -> Cost:
        return Cost(_depth(entrants), max(entrants - 1, 0))


class DoubleElimination(Elimination):
    key = Tournament.Format.DOUBLE

    def cost(self, entrants: int, tournament: Tournament) -> Cost:
        """Without the reset. The two sides play at the same time, and the losers' side takes longer."""
        return Cost(2 * _depth(entrants), 2 * max(entrants - 1, 0))


FORMATS: tuple[Format, ...] = (SingleElimination(), DoubleElimination())
