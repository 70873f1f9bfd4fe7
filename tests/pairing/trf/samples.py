"""Report files for tests, and ways of spoiling them."""

from random import Random

from hypothesis import strategies as st

from pairing import trf
from pairing.event import Scoring
from pairing.swiss.generator import Recipe, generate


def row(number, points, *cells, name=None, rating="2000", start="     "):
    """A player line. A cell is written as in the file: "2 w 1", "0000 - H"."""
    name = f"Player {number}" if name is None else name
    fixed = f"001 {number:4} {start:5}{name:33} {rating:>4} NOR {1000 + number:11} 2000/01/31"
    return f"{fixed} {points:>4} {number:4}" + "".join(f"{cell:>10}" for cell in cells)


def file(*lines, header=("012 Example Open", "142 3", "152 W", "192 FIDE_DUTCH")):
    return "\n".join([*header, *lines]) + "\n"


# Lines 5 to 9 of a file with the usual header. Round 2 is 2-1 and 5-4, with the bye for 3.
FIVE = (
    row(1, "1.0", "3 w 1", name="Berg, Anna", start="wWFM"),
    row(2, "0.5", "4 b =", name="Müller, Jürgen"),
    row(3, "0.0", "1 b 0", name="Sørensen, Bjørn"),
    row(4, "0.5", "2 w =", name="Muñoz, José"),
    row(5, "1.0", "0000 - U"),
)

DEAD_END = file(row(1, "1.0", "2 w 1"), row(2, "0.0", "1 b 0"), header=("142 2", "152 W", "192 FIDE_DUTCH"))


def eventful(seed, players=13, rounds=5, **settings):
    """A finished event with byes, forfeits, latecomers, withdrawals and barred pairs."""
    rates = {"forfeit_rate": 8, "retired_rate": 8, "half_point_bye_rate": 4, "late_entry_rate": 8}
    recipe = Recipe(
        players, rounds, unrated_percentage=20, barred_pairs=2, tiebreaks=("BH/C1", "SB"), **rates
    )
    event = generate(recipe._replace(**settings), Random(seed))
    return event._replace(bars=tuple(bar._replace(last_round=rounds) for bar in event.bars))


_SOUND = [
    file(*FIVE, "XXZ 3", "XXP 1 2", "XXA    1  1.0  0.5", "XXS W=1 D=0.5", "XXC rank", "042 24.09.2010"),
    file(*FIVE, "299          -0.5  001    2", "240 H 002    4", "202 BH/C1,SB", "222 40/5400+30:1800+30"),
    file(*FIVE, "132" + " " * 88 + "26/09/01  26/09/02", header=("192 FIDE_DUTCH_BAKU", "XXR 4")),
    file(*FIVE, header=("092 Round robin", "052 May 29, 2020", "BBW  3.0")),
    trf.write(trf.Report(eventful(1, 8, 3, baku=True, scoring=Scoring(20, 10, 0, 0, 0, 10)))),
]
_SCRAPS = [
    *"0123456789 wb+-=UHFZ?.,/\n\r\t\0é²٣½\u2028\ud800",
    "",
    "99",
    "9999",
    "0000",
    "001 ",
    "    ",
    "%s",
]


@st.composite
def mangled(draw):
    """A sound file after a few slips: text overwritten, put in or cut out, and lines lost or doubled."""
    text = draw(st.sampled_from(_SOUND))
    dice = Random(draw(st.integers(0, 2**32)))
    for _slip in range(dice.randint(1, 3)):
        lines = text.split("\n")
        at = dice.randrange(len(lines))
        line, scrap = lines[at], dice.choice(_SCRAPS)
        column = dice.randint(0, len(line))
        lines[at : at + 1] = dice.choice(
            [
                *[[line[:column] + scrap + line[column + len(scrap) :]]] * 5,
                [line[:column] + scrap + line[column:]],
                [line[:column]],
                [line, line],
                [""],
            ]
        )
        text = "\n".join(lines)
    return text
