"""-p: pair the next round."""

from argparse import Namespace
from collections.abc import Sequence

from pairing.command.checklist import Checklist
from pairing.command.files import Exit, beside, load_swiss, save, show
from pairing.event import Draw
from pairing.message import Refusal, _


def pair(options: Namespace) -> Exit:
    report = load_swiss(options)
    event = report.event
    if report.obstacles:
        raise Refusal(report.obstacles[0])
    if event.paired >= event.rounds:
        raise Refusal(_("All %(rounds)s rounds have been paired already.", rounds=event.rounds))
    output = options.pairs and beside(options.file, options.pairs)

    with Checklist(options.checklist, options.file, report.numbers, headings=False) as checklist:
        lines = boards(checklist.pair(event), report.numbers)
        text = f"{len(lines)}\n" + "".join(f"{white} {black}\n" for white, black in lines)
        if output:
            save(output, text)
        else:
            show(text)
    return Exit.DONE


def boards(draw: Draw, numbers: Sequence[int]) -> list[tuple[int, int]]:
    """White and Black by the file's starting numbers. The bye comes last, against 0."""
    pairs = [(numbers[white - 1], numbers[black - 1]) for white, black in draw.pairs]
    return [*pairs, (numbers[draw.bye - 1], 0)] if draw.bye else pairs
