"""Events written the way a crosstable shows them."""

from pairing.event import Colour, Event, Game, Outcome, Player, System


def game(text):
    """Opponent, colour and result, as in 5w1, or a bye's letter alone."""
    if len(text) == 1:
        return Game(0, None, Outcome(text))
    return Game(int(text[:-2]), Colour(text[-2]), Outcome(text[-1]))


def crosstable(*lines, **settings):
    """Player n is rated 2300 - 50n."""
    players = tuple(
        Player(number, f"Player {number}", 2300 - 50 * number, tuple(map(game, line.split())))
        for number, line in enumerate(lines, 1)
    )
    return Event(players, **{"rounds": len(players[0].games), **settings})


def round_robin(*lines, **settings):
    return crosstable(*lines, system=System.ROUND_ROBIN, **settings)


def changed(event, number, /, **details):
    players = tuple(p._replace(**details) if p.number == number else p for p in event.players)
    return event._replace(players=players)


SWISS = crosstable(
    "5w1 3b1 2w= 4b+ 6w1",
    "6b1 4w= 1b= 3w1 7b=",
    "7w1 1w0 H 2b0 4w=",
    "8b= 2b= 5w1 1w- 3b=",
    "1b0 8w1 4b0 6w= U",
    "2w0 7b1 Z 5b= 1b0",
    "3b0 6w0 8b1 U 2w=",
    "4w= 5b0 7w0 Z Z",
)
ROUND_ROBIN = round_robin("4w1 2w+ 3b=", "3w1 1b- 4w=", "2b0 4b1 1w=", "1b0 3w0 2b=")
