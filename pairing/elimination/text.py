"""A bracket in plain ASCII, for a terminal."""

from pairing.elimination.bracket import Bracket, describe
from pairing.elimination.geometry import draw

WIDTH = 22  # characters to a column
GAP = 5  # of which connectors take this many
LINES = 4  # to a row


def as_text(bracket: Bracket) -> str:
    drawing = draw(bracket)
    lines = [[" "] * (drawing.width * WIDTH) for _ in range(int(drawing.height * LINES) + 1)]

    def write(line: int, start: int, text: str) -> None:
        lines[line][start : start + len(text)] = text

    def middle(y: float) -> int:
        return int(y * LINES) + 1

    for column in drawing.columns:
        left = column.x * WIDTH
        write(int(column.y * LINES), left, str(column.round.name).replace("’", "'"))
        for match, y in column.boxes:
            upper, lower = (str(describe(bracket, source)) for source in match.between)
            write(middle(y) - 1, left + 1, upper)
            write(middle(y), left, f"[{match.number}]".ljust(WIDTH - GAP, "-"))
            write(middle(y) + 1, left + 1, lower)
    for link in drawing.links:
        start, bend = (link.x + 1) * WIDTH - GAP, link.to_x * WIDTH - 3
        source, target = middle(link.y), middle(link.to_y)
        for line in range(min(source, target), max(source, target)):
            write(line, bend, "|")
        corner = "-" if source == target else "+"
        write(source, start, "-" * (bend - start) + corner)
        write(target, bend, corner + "--")
    return "\n".join("".join(line).rstrip() for line in lines).rstrip() + "\n"
