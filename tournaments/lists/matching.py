"""Which rows of a list are new, which are entrants already, and which need someone to say."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from pairing.message import Message, Refusal, _
from pairing.names import clean, likeness, words
from pairing.order import fold
from tournaments.lists import cells
from tournaments.lists.cells import Details
from tournaments.lists.reading import Row

MAX_NAMESAKES = 100  # rows with one name; each is compared with all the others
NEW, LEAVE_OUT = "new", "skip"  # an answer is one of these, an entrant's id, or "ask" to overrule a guess


class Verdict(StrEnum):
    QUESTION = "question"
    NEW = "new"
    CHANGED = "changed"
    KNOWN = "known"
    SKIPPED = "skipped"


class Answer(NamedTuple):
    choice: str = ""
    name: str = ""  # in place of the one in the list


@dataclass
class Step:
    """What importing one row would do."""

    row: Row
    details: Details
    answer: Answer
    verdict: Verdict = Verdict.NEW
    note: Message | None = None
    asked: bool = False  # the row is, or was, a question
    candidates: dict[int, Details] = field(default_factory=dict)  # entrants whom it may stand for
    entrant: int | None = None
    changes: dict[str, tuple[object, object]] = field(default_factory=dict)  # old and new, by field
    by_name: bool = False  # matched to the entrant without a FIDE ID

    def ask(self, note: Message) -> None:
        self.verdict, self.note, self.asked = Verdict.QUESTION, note, True
        self.entrant, self.changes = None, {}

    def skip(self, note: Message | None) -> None:
        self.verdict, self.note = Verdict.SKIPPED, note

    def match(self, entrant: int, known: Details) -> None:
        self.entrant, self.changes = entrant, differences(known, self.details)
        self.verdict = Verdict.CHANGED if self.changes else Verdict.KNOWN


def differences(old: Details, new: Details) -> dict[str, tuple[object, object]]:
    """An empty cell erases nothing, and a year does not replace a whole date."""
    found = {name: (a, b) for name, a, b in zip(Details._fields, old, new, strict=True) if b and a != b}
    if old.birth.startswith(new.birth):
        found.pop("birth", None)
    return found


def told_apart(a: Details, b: Details) -> bool:
    """Whether two who share a name are certainly two people."""
    if a.fide_id and b.fide_id:
        return a.fide_id != b.fide_id
    return not (a.birth.startswith(b.birth) or b.birth.startswith(a.birth))


def _at_odds(a: Details, b: Details) -> bool:
    """Whether anything but the rating suggests two people."""
    pairs = ((a.club, b.club), (a.federation, b.federation), (a.sex, b.sex), (a.contact, b.contact))
    swapped = "," in a.name and "," in b.name and words(a.name) != words(b.name)
    return swapped or told_apart(a, b) or any(x and y and fold(x) != fold(y) for x, y in pairs)


def _agree(a: Details, b: Details) -> bool:
    """Whether anything besides the name suggests one person."""
    pairs = ((a.rating, b.rating), (a.birth, b.birth), (a.contact, b.contact), (a.club, b.club))
    return any(x and x == y for x, y in pairs)


def plan(rows: Sequence[Row], entrants: Mapping[int, Details], answers: Mapping[int, Answer]) -> list[Step]:
    """`entrants` goes by id and `answers` by line."""
    steps = [_step(row, answers.get(row.line, Answer())) for row in rows]
    free = dict(entrants)  # those whom no row has claimed
    _match_by_id([step for step in steps if step.verdict is Verdict.NEW], free)

    namesakes: dict[str, dict[int, Details]] = defaultdict(dict)
    for id, known in entrants.items():
        namesakes[likeness(known.name)][id] = known
    groups: dict[str, list[Step]] = defaultdict(list)
    for step in steps:
        if step.verdict is not Verdict.SKIPPED:
            groups[likeness(step.details.name)].append(step)
    # A list that mostly repeats the entrants is a new version of theirs, so an equal name is the same person.
    repeated = sum(len(group) for key, group in groups.items() if key in namesakes)
    again = repeated > max(1, min(len(entrants), len(rows)) / 2)

    for key, group in groups.items():
        if len(group) > MAX_NAMESAKES:
            raise Refusal(
                _(
                    "%(count)s rows have the name “%(name)s”. Is the right column taken for the names?",
                    count=len(group),
                    name=group[0].details.name,
                )
            )
        _match_by_name(group, namesakes.get(key, {}), free, again)
    _apply_answers(steps, free)
    return steps


def _step(row: Row, answer: Answer) -> Step:
    step = Step(row, row.details, answer)
    if row.skipped and not (row.may_be_entrant and answer.choice):
        step.skip(row.skipped)
    elif answer.choice == LEAVE_OUT:
        step.asked = True
        step.skip(None)
    elif answer.name:
        step.asked = True
        try:
            step.details = row.details._replace(name=cells.name(clean(answer.name)))
        except Refusal as refusal:
            step.ask(refusal.message)
    return step


def _akin(a: Details, b: Details) -> bool:
    """Whether two names under one FIDE ID can be spellings of one name. Siblings' are not."""
    first, second = set(words(a.name)), set(words(b.name))
    return first <= second or second <= first


def _match_by_id(steps: Iterable[Step], free: dict[int, Details]) -> None:
    holders = {known.fide_id: id for id, known in free.items()}
    later: dict[str, Step] = {}
    for step in reversed([step for step in steps if step.details.fide_id]):
        last = later.setdefault(step.details.fide_id, step)
        if last is not step:
            if _akin(step.details, last.details):  # someone signed up twice, and the later entry stands
                step.skip(_("Line %(line)s has the same person, and is used instead.", line=last.row.line))
            else:
                step.ask(_("Line %(line)s has the same FIDE ID under another name.", line=last.row.line))
                step.details = step.details._replace(fide_id="")
        elif (id := holders.get(step.details.fide_id)) is not None:
            if _akin(step.details, free[id]):
                step.match(id, free.pop(id))
            else:
                step.candidates = {id: free[id]}
                step.ask(_("%(name)s has this FIDE ID already.", name=free[id].name))


def _match_by_name(
    group: list[Step], namesakes: dict[int, Details], free: dict[int, Details], again: bool
) -> None:
    for position, step in enumerate(group):
        if step.verdict is not Verdict.NEW:
            continue
        details = step.details
        possible = {id: known for id, known in namesakes.items() if not told_apart(details, known)}
        twin = next((s for s in group[:position] if not told_apart(details, s.details)), None)
        step.candidates = {id: known for id, known in possible.items() if id in free}
        likely = [id for id, known in step.candidates.items() if not _at_odds(details, known)]
        if len(likely) > 1 or len(group) > 1:
            exact = [id for id in likely if not differences(free[id], details)]
            sole = len(likely) == 1 and not _rivals(group, step, free[likely[0]])
            likely = likely if sole else exact
        if (
            likely
            and not step.asked
            and not step.answer.choice
            and (again or _agree(details, free[likely[0]]))
        ):
            step.by_name = True
            step.match(likely[0], free.pop(likely[0]))
        elif step.candidates or (possible and not twin):
            step.ask(_("Someone of this name is entered already. If this is another, add an initial."))
        elif twin:
            step.ask(
                _("Line %(line)s has the same name. If these are two, add an initial.", line=twin.row.line)
            )
        elif namesakes or position:
            step.note = _("Shares a name, but has another FIDE ID or birth date.")

    # An entrant whom a new version of the list seems to have dropped may only have had a detail corrected.
    left = {id: known for id, known in namesakes.items() if id in free}
    for step in group:
        if left and again and step.verdict is Verdict.NEW and step.note:
            step.ask(step.note)
        if step.verdict is Verdict.QUESTION:
            step.candidates = dict(islice((step.candidates | left).items(), MAX_NAMESAKES))


def _rivals(group: list[Step], step: Step, known: Details) -> bool:
    """Whether another row could stand for this entrant too."""
    return any(s is not step and s.entrant is None and not _at_odds(s.details, known) for s in group)


def _apply_answers(steps: list[Step], free: dict[int, Details]) -> None:
    for step in steps:
        if step.verdict is not Verdict.QUESTION:
            continue
        choice = step.answer.choice
        chosen = next((id for id in step.candidates if str(id) == choice), None)
        if choice != NEW and chosen not in free:
            continue
        if any(
            known.fide_id == step.details.fide_id for id, known in step.candidates.items() if id != chosen
        ):
            step.details = step.details._replace(fide_id="")  # it stays with its holder
        if chosen is None:
            step.verdict = Verdict.NEW
        else:
            step.match(chosen, free.pop(chosen))
