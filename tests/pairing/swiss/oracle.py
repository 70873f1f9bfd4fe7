"""C.04.3 by brute force: every candidate is generated in the Handbook's order and judged.

It shares nothing with the engine but the values that describe an event. It suits about a dozen players.
"""

from functools import cache
from itertools import combinations, permutations

from pairing.event import Colour, Draw, Pair, System

NONE, MILD, STRONG, ABSOLUTE = range(4)


def was_played(game):
    return game.outcome in "1=0WDL"


class Entrant:
    def __init__(self, event, player, position):
        worth, done = event.scoring.table(), event.paired
        played = [game for game in player.games if was_played(game)]
        self.number, self.position = player.number, position
        self.score = pairing_score(event, player, done)
        self.rank = -self.score, self.number
        self.met = {game.opponent for game in played}
        self.colours = "".join(game.colour for game in played)
        self.difference = self.colours.count("w") - self.colours.count("b")
        self.wants, self.strength = self.preference()
        self.floats = [float_in(event, player, index) for index in (done - 1, done - 2)]
        self.unplayed = done - len(played)
        self.may_have_bye = not any(
            game.outcome == "U" or worth[game.outcome] >= event.scoring.win
            for game in player.games
            if not was_played(game)
        )
        last_round = event.system is System.DUTCH and done + 1 == event.rounds
        self.topscorer = last_round and self.score > done * event.scoring.win / 2

    def preference(self):
        for applies, colour, strength in (
            (self.difference > 1, "b", ABSOLUTE),
            (self.difference < -1, "w", ABSOLUTE),
            (self.colours.endswith("ww"), "b", ABSOLUTE),
            (self.colours.endswith("bb"), "w", ABSOLUTE),
            (self.difference == 1, "b", STRONG),
            (self.difference == -1, "w", STRONG),
            (self.colours.endswith("w"), "b", MILD),
            (self.colours.endswith("b"), "w", MILD),
        ):
            if applies:
                return Colour(colour), strength
        return None, NONE


def pairing_score(event, player, done):
    worth = event.scoring.table()
    return sum(worth[game.outcome] for game in player.games[:done]) + sum(player.virtual_points[done:][:1])


def float_in(event, player, index):
    if index < 0:
        return None
    game = player.games[index]
    if not was_played(game):
        scored = event.scoring.table()[game.outcome] > event.scoring.loss
        return "down" if scored or game.outcome == "U" else None
    lead = pairing_score(event, player, index) - pairing_score(event, event.players[game.opponent - 1], index)
    return "down" if lead > 0 else "up" if lead < 0 else None


def colour_of_higher(event, higher, lower):
    if higher.wants is not lower.wants:
        return higher.wants or lower.wants.other
    if higher.wants is None:
        if event.system is System.CLUB:
            return Colour.WHITE
        return event.initial_colour if higher.position % 2 else event.initial_colour.other
    claims = [(p.strength, abs(p.difference) if p.strength == ABSOLUTE else 0) for p in (higher, lower)]
    if claims[0] != claims[1]:
        return higher.wants if claims[0] > claims[1] else higher.wants.other
    for mine, theirs in zip(higher.colours[::-1], lower.colours[::-1], strict=False):
        if mine != theirs:
            return Colour(theirs)
    return higher.wants


def exchanges(players, size):
    """Art. 4.3: each S1 and S2 in turn."""
    upper, lower = range(size), range(size, len(players))
    swaps = [
        (down, up)
        for count in range(size + 1)
        for down in combinations(upper, count)
        for up in combinations(lower, count)
    ]
    swaps.sort(key=lambda s: (len(s[0]), sum(s[1]) - sum(s[0]), [-i for i in reversed(s[0])], s[1]))
    for down, up in swaps:
        s1 = set(upper) - set(down) | set(up)
        yield [p for i, p in enumerate(players) if i in s1], [p for i, p in enumerate(players) if i not in s1]


def descending(values):
    return sorted(values, reverse=True)


class Oracle:
    def __init__(self, event):
        self.event = event
        self.bye_scores = cache(self.bye_scores)
        self.field, position = [], 0
        for player in event.players:
            present = event.paired + 1 not in player.absences
            position += present or any(game.opponent or game.outcome == "U" for game in player.games)
            if present:
                self.field.append(Entrant(event, player, position))
        self.field.sort(key=lambda player: player.rank)
        self.lowest_bye = min(self.bye_scores(tuple(self.field)), default=None)

    def may_meet(self, one, other):
        """C1 and C3."""
        clash = one.wants is other.wants and one.strength == other.strength == ABSOLUTE
        barred = any(
            {one.number, other.number} <= bar.players
            for bar in self.event.bars
            if bar.first_round <= self.event.paired + 1 <= bar.last_round
        )
        return not (other.number in one.met or barred or (clash and not (one.topscorer or other.topscorer)))

    def bye_scores(self, players):
        """The score of the bye in each way of pairing all these players; -1 stands for no bye."""
        if not players:
            return {-1}
        first, *others = players
        scores = set()
        if len(players) % 2 and first.may_have_bye and self.bye_scores(tuple(others)):
            scores.add(first.score)
        for other in others:
            if self.may_meet(first, other):
                scores |= self.bye_scores(tuple(p for p in others if p is not other))
        return scores

    def transpositions(self, s1, s2):
        for chosen in permutations(s2, len(s1)):
            pairs = list(zip(s1, chosen, strict=True))
            if all(one.rank < other.rank and self.may_meet(one, other) for one, other in pairs):
                yield pairs, [player for player in s2 if player not in chosen]

    def candidates(self, moved_down, residents, below):
        """In order, all those with the most pairs that keep C1 to C5."""
        for size in reversed(range((len(moved_down) + len(residents)) // 2 + 1)):
            found = [
                (first + rest, floaters)
                for count in range(min(size, len(moved_down)) + 1)
                for s1 in combinations(moved_down, count)
                for first, remainder in self.transpositions(s1, residents)
                if 2 * (size - count) <= len(remainder)
                for halves in exchanges(remainder, size - count)
                for rest, over in self.transpositions(*halves)
                for floaters in [[player for player in moved_down if player not in s1] + over]
                if self.lowest_bye in self.bye_scores(tuple(floaters + below))
            ]
            if found:
                return found
        return []

    def next_bracket(self, floaters, below):
        """C8."""
        if not below:
            return 0, []
        residents = [player for player in below if player.score == below[0].score]
        found = self.candidates(list(floaters), residents, below[len(residents) :])
        return min((len(over), descending(p.score for p in over)) for _pairs, over in found)

    def quality(self, pairs, floaters, score, look_ahead):
        given = [
            seat
            for higher, lower in pairs
            for colour in [colour_of_higher(self.event, higher, lower)]
            for seat in ((higher, colour, lower), (lower, colour.other, higher))
        ]
        near_top = [(p, colour) for p, colour, opponent in given if p.topscorer or opponent.topscorer]
        denied = [p for p, colour, _opponent in given if p.wants not in (None, colour)]
        takes_bye = len(floaters) == 1 and score <= self.lowest_bye
        values = [
            descending(p.score for p in floaters),
            look_ahead(tuple(floaters)),
            floaters[0].unplayed if takes_bye else 0,
            sum(
                abs(p.difference + (1 if colour == "w" else -1)) > 2 for p, colour in near_top if p in denied
            ),
            sum(p.colours.endswith(2 * colour) for p, colour in near_top if p in denied),
            len(denied),
            sum(p.strength == STRONG for p in denied),
        ]
        down = [[p for p in floaters if p.floats[ago] == "down"] for ago in (0, 1)]
        up = [
            [h.score - score for h, p in pairs if h.score > score and p.floats[ago] == "up"] for ago in (0, 1)
        ]
        for ago in (0, 1):
            values += [sum(p.score == score for p in down[ago]), len(up[ago])]
        for ago in (0, 1):
            values += [descending(p.score for p in down[ago] if p.score > score), descending(up[ago])]
        return values

    def draw(self):
        if self.lowest_bye is None:
            return None
        below, bye = self.field, None
        if self.event.system is System.CLUB and len(below) % 2:
            bye = next(
                player
                for player in reversed(below)
                if player.may_have_bye and self.bye_scores(tuple(p for p in below if p is not player))
            )
            below, self.lowest_bye = [player for player in below if player is not bye], -1
        boards, floaters = [], []
        while below:
            residents = [player for player in below if player.score == below[0].score]
            below = below[len(residents) :]
            pairs, floaters = self.best(floaters, residents, below)
            boards += pairs
        boards.sort(key=lambda pair: (-pair[0].score, -pair[0].score - pair[1].score, pair[0].number))
        seated = [pair if colour_of_higher(self.event, *pair) == "w" else pair[::-1] for pair in boards]
        bye = floaters[0] if floaters else bye
        return Draw(tuple(Pair(white.number, black.number) for white, black in seated), bye and bye.number)

    def best(self, moved_down, residents, below):
        look_ahead = cache(lambda floaters: self.next_bracket(floaters, below))
        found = self.candidates(moved_down, residents, below)
        return min(found, key=lambda candidate: self.quality(*candidate, residents[0].score, look_ahead))
