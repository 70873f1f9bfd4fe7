"""The drawn bracket for screens.

A large bracket has thousands of lines, so they are joined here and not in a template. The content security
policy allows no style attribute, so empty SVG elements, whose height is an attribute, space the matches.
"""

from collections import defaultdict
from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from pairing.elimination.bracket import Bracket
from pairing.elimination.geometry import HEADING, Column, Drawing, Link, draw
from tournaments.brackets.scene import Card, Line, Scene
from tournaments.snapshot import Person

# In ems, as in bracket.css.
COLUMN = 15
BOX = 13
ROW = 5
MIDDLE = 3  # from the top of a row to the rule between its two lines


def tree(scene: Scene, match_url: str = "") -> SafeString:
    """With `match_url`, each match links to that address followed by its key."""
    drawing = draw(scene.bracket)
    cards = {card.match.key: card for card in scene.cards()}
    words = _Words()
    lanes: dict[int, list[Column]] = defaultdict(list)
    for column in drawing.columns:
        lanes[column.x].append(column)
    parts = ['<div class="tree">', _connectors(drawing, cards)]
    for x in range(drawing.width):
        parts.append('<div class="lane">')
        filled = 0.0
        for column in lanes[x]:
            title = escape(scene.title(column.round))
            parts.append(
                f'{_gap(column.y - filled)}<div class="leg" id="{column.round.key}"><h3>{title}</h3>'
            )
            filled = column.y + HEADING
            for match, y in column.boxes:
                parts += _gap(y - filled), _bout(cards[match.key], match_url, words)
                filled = y + 1
            parts.append("</div>")
        parts.append("</div>")
    return mark_safe("".join(parts) + "</div>")


def thumbnail(bracket: Bracket) -> SafeString:
    """The winners' side in outline, with a line for each entrant that starts in their first round."""
    rounds = len(bracket.slots).bit_length() - 1
    seeds = [seed for seed in bracket.slots if seed]
    step = max(min(12, 200 / len(seeds)), 0.2)
    column = 150 / (rounds + 1)
    ends: dict[object, tuple[float, float]] = {}
    lines, labels = [], []
    for match in bracket.matches.values():
        if match.side == "winners":
            x = 16 + column * match.round
            for source in match.between:
                if isinstance(source, int):
                    ends[source] = x - column, (seeds.index(source) + 0.5) * step
                    if step > 8:
                        labels.append(
                            f'<text x="{x - column - 3:.1f}" y="{ends[source][1] + 3:.1f}">{source}</text>'
                        )
            (x1, y1), (x2, y2) = (ends[s if isinstance(s, int) else s.key] for s in match.between)
            lines.append(f"M{x1:.1f} {y1:.1f}H{x:.1f}V{y2:.1f}H{x2:.1f}")
            last = ends[match.key] = x, (y1 + y2) / 2
    lines.append(f"M{last[0]:.1f} {last[1]:.1f}h{column:.1f}")
    return mark_safe(
        f'<svg class="thumbnail" viewBox="0 0 168 {step * len(seeds):.1f}" aria-hidden="true">'
        f'<path d="{"".join(lines)}"/>{"".join(labels)}</svg>'
    )


class _Words:
    def __init__(self) -> None:
        self.match = escape(gettext("Match %(match)s"))
        self.table = escape(gettext("Table %(table)s"))
        self.loser_to = escape(gettext("loser to %(match)s"))
        self.unneeded = escape(gettext("not needed"))
        self.won = f'<span class="visually-hidden">{escape(gettext("won"))}</span>'


def _gap(rows: float) -> str:
    return f'<svg class="gap" height="{rows * ROW:g}em" aria-hidden="true"></svg>' if rows else ""


def _bout(card: Card, match_url: str, words: _Words) -> str:
    match, status = card.match, card.status
    caption = f"<b>{words.match % {'match': match.number}}</b>"
    if card.table:
        caption += f"<mark>{words.table % {'table': card.table}}</mark>"
    elif status == "unneeded":
        caption += words.unneeded
    elif card.loser_to and match.side == "winners":
        caption += words.loser_to % {"match": card.loser_to.number}
    inside = f"<small>{caption}</small>{_line(card.lines[0], words)}{_line(card.lines[1], words)}"
    attributes = f'class="bout {status}" id="match-{match.number}"'
    if match_url and status in ("ready", "called", "decided"):
        return f'<a {attributes} href="{escape(match_url)}{match.key}/">{inside}</a>'
    return f"<div {attributes}>{inside}</div>"


def _line(line: Line, words: _Words) -> str:
    text = escape(line.text)
    if line.person is None:
        return f'<p class="awaited">{text}</p>'
    won = ' class="won"' if line.won else ""
    mark = f"<b>{escape(line.mark)}</b>" if line.mark else ""
    title = f' title="{text}"' if len(line.text) > 17 else ""
    return (
        f'<p data-who="{line.person.id}"{won}><i>{line.seed}</i><bdi{title}>{text}</bdi>'
        f"{words.won if line.won and line.mark != '✓' else ''}{mark}</p>"
    )


def _connectors(drawing: Drawing, cards: dict[str, Card]) -> str:
    """One path for each entrant who has won a match, so that it can be highlighted, and one for the rest."""
    paths: dict[int, list[str]] = defaultdict(list)
    for link in drawing.links:
        winner = next((line.person for line in cards[link.source.key].lines if line.won), None)
        paths[winner.id if winner else 0].append(_connector(link))
    width, height = drawing.width * COLUMN - (COLUMN - BOX), drawing.height * ROW
    drawn = "".join(f'<path data-who="{who}" d="{"".join(steps)}"/>' for who, steps in sorted(paths.items()))
    return (
        f'<svg class="wires" width="{width}em" height="{height:g}em" viewBox="0 0 {width} {height:g}" '
        f'aria-hidden="true">{drawn}</svg>'
    )


def _connector(link: Link) -> str:
    end = link.to_x * COLUMN
    start = f"M{link.x * COLUMN + BOX} {link.y * ROW + MIDDLE:g}"
    return f"{start}H{end - (COLUMN - BOX) / 2:g}V{link.to_y * ROW + MIDDLE:g}H{end}"


def options(people: Iterable[tuple[Person, str]]) -> SafeString:
    """The entrants to follow, each with the line that says what is next for them."""
    return mark_safe(
        "".join(
            f'<option value="{person.id}" data-next="{escape(told)}">{escape(person.name)}</option>'
            for person, told in people
        )
    )
