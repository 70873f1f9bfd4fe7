"""Saying who blocks a round that has no legal pairing (C.04.3 art. 1.9.3)."""

from pairing.event import Event
from pairing.message import Message, Refusal, _
from pairing.swiss.field import BYE, Field
from pairing.swiss.matching.largest import Forest, search
from pairing.swiss.matching.sets import Graph, Mates, members

_NAMED = 8  # a longer list of names helps nobody
_TRIED = 20  # how many obstacles are compared, in search of one that is short to tell


class NoLegalPairing(Refusal):
    """No pairing of the round keeps the absolute rules. `blockers` are the players short of opponents."""

    def __init__(self, message: Message, blockers: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.blockers = blockers


def no_legal_pairing(field: Field, graph: Graph, mate: Mates, unpaired: int) -> NoLegalPairing:
    """The refusal, from a largest matching that leaves `unpaired` over."""
    trees = [search(graph, mate, field.seats ^ unpaired, root, 0) for root in members(unpaired)[:_TRIED]]
    tree = min(
        (tree for tree in trees if isinstance(tree, Forest)),
        key=lambda tree: (tree.outer >> BYE & 1 and tree.outer != 1 << BYE, tree.outer.bit_count()),
    )
    if tree.outer == 1 << BYE:
        blockers = field.everyone
        obstacle = _(
            "The number of players is odd, and each has already had a bye or a win without playing: "
            "%(names)s.",
            names=_names(field, blockers),
        )
    else:
        blockers = tree.outer & field.everyone
        obstacle = _("%(shortage)s %(causes)s", shortage=_shortage(field, tree), causes=_causes(field, tree))
    message = _("Round %(round)s has no legal pairing. %(why)s", round=field.round, why=obstacle)
    return NoLegalPairing(message, tuple(sorted(field.numbers(blockers))))


def _shortage(field: Field, tree: Forest) -> Message:
    names = _names(field, tree.outer)
    if tree.outer.bit_count() == 1:
        return _("%(name)s has no possible opponent.", name=names)
    if not tree.inner:
        return _("%(names)s can meet only each other, which leaves one of them over.", names=names)
    if tree.inner == 1 << BYE:
        return _("%(names)s cannot all be paired, even if one of them has the bye.", names=names)
    others = _names(field, tree.inner)
    if tree.inner >> BYE & 1:
        others = _("%(others)s, or have the bye", others=others)
    return _(
        "There are too few opponents for %(names)s: outside that group they can meet only %(others)s.",
        names=names,
        others=others,
    )


def _causes(field: Field, tree: Forest) -> Message:
    """Which rules keep the blockers from the rest of the field, and from each other."""
    blockers = members(tree.outer & field.everyone)
    closed = {seat: field.everyone & ~(tree.inner | 1 << seat) for seat in blockers}
    causes = []
    for obstacle, cause in (
        (field.met(), _("games already played")),
        (field.barred(), _("barred pairs")),
        (field.clashing(), _("the need for the same colour")),
    ):
        if any(obstacle.get(seat, 0) & closed[seat] for seat in blockers):
            causes.append(cause)
            closed = {seat: others & ~obstacle.get(seat, 0) for seat, others in closed.items()}
    if (field.seats & ~tree.inner) >> BYE & 1 and tree.outer & field.everyone & ~field.may_have_bye:
        causes.append(_("an earlier bye or win without playing"))
    return _("Everything else is ruled out by %(causes)s.", causes=_listed(list(causes)))


def name(event: Event, number: int) -> Message | str:
    return event.players[number - 1].name or _("player %(number)s", number=number)


def _names(field: Field, seats: int) -> Message | str:
    numbers = sorted(field.numbers(seats))
    names = [name(field.event, number) for number in numbers]
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [_("%(count)s others", count=len(names) - _NAMED)]
    return _listed(names)


def _listed(items: list[Message | str]) -> Message | str:
    """Semicolons part the items if a name is written "Surname, First name"."""
    comma = ";" if any("," in item for item in items if isinstance(item, str)) else ","
    listed = items[0]
    for item in items[1:-1]:
        listed = _("%(items)s%(comma)s %(item)s", items=listed, comma=comma, item=item)
    return _("%(items)s and %(item)s", items=listed, item=items[-1]) if items[1:] else listed
