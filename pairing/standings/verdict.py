"""Why a player stands where they do: what parts them from their neighbours on the same score."""

from pairing.event import Event
from pairing.message import Message, _
from pairing.names import spoken
from pairing.points import with_halves
from pairing.standings.encounter import DirectEncounter
from pairing.standings.table import Row, Standings


def deciding_column(one: Row, other: Row) -> int | None:
    """The first tie-break that tells apart two players on one score."""
    pairs = enumerate(zip(one.values, other.values, strict=True))
    return next((index for index, (mine, theirs) in pairs if mine != theirs), None)


def verdict(table: Standings, event: Event, number: int, *, by_lot: bool = False) -> list[Message]:
    """A few short sentences. `by_lot` says how this player's tie was settled, if no tie-break split it."""
    if number in table.annulled:
        return [_("Withdrew with under half of the games played, so these games count for nobody.")]
    own = next(row for row in table.rows if row.number == number)
    level = [row for row in table.rows if row.points == own.points and row.number not in table.annulled]
    score = with_halves(own.points)
    if len(level) == 1:
        return [_("Nobody else has a score of %(score)s, so no tie-break is needed.", score=score)]

    def named(row: Row) -> str:
        return spoken(event.players[row.number - 1].name)

    said = [_("%(count)s players have a score of %(score)s.", count=len(level), score=score)]
    if above := [row for row in level if row.rank < own.rank]:
        how = _how(table, own, above[-1], by_lot)
        said.append(_("Behind %(name)s %(how)s.", name=named(above[-1]), how=how))
    sharing = [row for row in level if row.rank == own.rank and row is not own]
    if len(sharing) == 1:
        said.append(_("Shares the place with %(name)s: no tie-break parts them.", name=named(sharing[0])))
    elif sharing:
        said.append(_("Shares the place with %(count)s others: no tie-break parts them.", count=len(sharing)))
    if below := [row for row in level if row.rank > own.rank]:
        how = _how(table, own, below[0], by_lot)
        said.append(_("Ahead of %(name)s %(how)s.", name=named(below[0]), how=how))
    return said


def _how(table: Standings, own: Row, other: Row, by_lot: bool) -> Message:
    index = deciding_column(own, other)
    if index is None:
        return _("by the drawing of lots") if by_lot else _("after a play-off")
    column = table.columns[index]
    if isinstance(column, DirectEncounter):
        return _("on the games between those level (direct encounter)")
    return _(
        "on %(tiebreak)s (%(own)s against %(other)s)",
        tiebreak=column.tiebreak.name,
        own=column.show(own.values[index]),
        other=column.show(other.values[index]),
    )
