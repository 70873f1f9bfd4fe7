"""Compare pairings with other engines on random tournaments, in both directions.

python -m benchmarks.differential [--engine PATH] [--gacrux PYTHON] [--rounds N] [--players N] [--seed N]

The peer checks tournaments from our generator, and we check tournaments from the peer's. Each difference is
shrunk to a small report file.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, count
from pathlib import Path
from random import Random

from benchmarks.engine_peers import Peer, add_peer_options, chosen_peers, recorded, report_text, same
from pairing.event import Bar, Draw, Event, Game, Outcome, Scoring
from pairing.swiss import NoLegalPairing, acceleration, pair_round
from pairing.swiss.breaches import breaches
from pairing.swiss.criteria import CRITERIA, Candidate
from pairing.swiss.generator import Recipe, enter, play
from pairing.swiss.history import PlayerState, in_rank_order, player_states

SIZES = {(2, 8): 8, (9, 20): 42, (21, 40): 35, (41, 80): 12, (81, 150): 2.5, (151, 300): 0.5}  # with weights
SCORINGS = (
    *[Scoring()] * 12,
    Scoring(30, 10, pairing_bye=30),
    Scoring(30, 10, pairing_bye=10),
    Scoring(20, 10, pairing_bye=20),
    Scoring(30, 20, 10, pairing_bye=30),
    Scoring(30, 20, 10, 10, 10, 20),
    Scoring(pairing_bye=5),
    Scoring(pairing_bye=0),
    Scoring(10, 4),
)


def random_recipe(random: Random, peer: Peer, largest: int) -> Recipe:
    sizes = {span: weight for span, weight in SIZES.items() if span[1] <= largest}
    players = random.randint(*random.choices(list(sizes), list(sizes.values()))[0])
    scoring = random.choice([scoring for scoring in SCORINGS if peer.follows(scoring)])
    return Recipe(
        players,
        min(players, random.choice((random.randint(1, 20), random.randint(5, 13)))),
        draw_percentage=random.choice((0, 10, 30, 30, 30, 60, 100)),
        white_win_percentage=random.choice((None, None, None, None, 0, 50, 85, 100)),
        unrated_percentage=random.choice((0, 0, 30, 100)),
        forfeit_rate=random.choice((0, 4, 12, 40)),
        retired_rate=random.choice((0, 5, 20)),
        half_point_bye_rate=random.choice((0, 2, 10)),
        late_entry_rate=random.choice((0, 4, 15)),
        scoring=scoring,
        baku=scoring.win == 2 * scoring.draw and not scoring.loss and random.random() < 0.15,
        barred_pairs=random.choice((0, 0, 0, 2, players)),
    )


def random_entry(recipe: Recipe, random: Random) -> Event:
    """Adds what a recipe cannot say: simple acceleration, full-point byes and barred clubs."""
    event = enter(recipe, random)
    players, size = list(event.players), recipe.players
    if not recipe.baku and random.random() < 0.1:
        virtual = acceleration.simple(size, random.randint(1, 2), recipe.scoring)
        players = [p._replace(virtual_points=points) for p, points in zip(players, virtual, strict=True)]
    if random.random() < 0.1:
        for index in random.sample(range(size), size // 5):
            absences = {**players[index].absences, random.randint(1, recipe.rounds): Outcome.FULL_BYE}
            players[index] = players[index]._replace(absences=absences)
    clubs = tuple(
        Bar(frozenset(random.sample(range(1, size + 1), max(2, size // 3))), 1, random.randint(1, 20))
        for _club in range(random.choice((0, 0, 0, 0, 0, 1, 2)))
    )
    return event._replace(players=tuple(players), bars=event.bars + clubs)


def our_draw(event: Event) -> Draw | None:
    try:
        return pair_round(event)
    except NoLegalPairing:
        return None


def can_be_paired(event: Event) -> bool:
    """Engines disagree on what to print for a round without players."""
    return sum(event.paired + 1 not in player.absences for player in event.players) >= 2


def differs(event: Event, peer: Peer) -> bool:
    if not can_be_paired(event):
        return False
    ours, theirs = our_draw(event), peer.pair(event)
    accelerated = any(player.virtual_points[event.paired :] for player in event.players)
    # Under acceleration bbpPairings orders boards by real scores, where C.04.7 has pairing scores.
    return ours != theirs if peer.compares_board_order and not accelerated else not same(ours, theirs)


def checked_by_peer(recipe: Recipe, random: Random, peer: Peer, tally: Counter[str]) -> Iterator[Event]:
    """The positions in dispute, of a tournament that we pair. A dead end has to be one for the peer too."""
    event = random_entry(recipe, random)
    while event.paired < event.rounds and can_be_paired(event):
        if not (draw := our_draw(event)):
            tally["dead ends"] += 1
            if differs(event, peer):
                yield event
            break
        event = play(event, draw, recipe, random)
    if event.paired:
        tally["rounds that we paired"] += event.paired
        yield from map(event.before, peer.disputed_rounds(event))
        if peer.compares_board_order:
            tally["board orders"] += 1
            if differs(sample := event.before(random.randint(1, event.paired)), peer):
                yield sample


def checked_by_us(recipe: Recipe, random: Random, peer: Peer, tally: Counter[str]) -> Iterator[Event]:
    """The positions in dispute, of a tournament that the peer generates."""
    recipe = recipe._replace(rounds=min(recipe.rounds, recipe.players // 2))
    if event := peer.generate(recipe, random.randrange(10**5)):
        for number in range(1, event.paired + 1):
            if can_be_paired(position := event.before(number)):
                tally["rounds that the peer paired"] += 1
                if not same(our_draw(position), recorded(event, number)):
                    yield position


def shrink(event: Event, still_fails: Callable[[Event], bool]) -> Event:
    """Take away bars, and ever smaller runs of players, for as long as the failure stays."""
    for bar in event.bars:
        if still_fails(smaller := event._replace(bars=tuple(b for b in event.bars if b is not bar))):
            event = smaller
    run = len(event.players) // 2
    while run:
        for start in reversed(range(1, len(event.players) + 1, run if run > 2 else 1)):
            if still_fails(smaller := without(event, range(start, start + run))):
                event = smaller
        run = run // 2 if run > 4 else run - 1
    return event


def without(event: Event, gone: range) -> Event:
    """Their opponents get byes of the same worth instead."""
    kept = [player for player in event.players if player.number not in gone]
    number = {player.number: new for new, player in enumerate(kept, 1)}
    worth = event.scoring.table()
    byes = {event.scoring.win: Outcome.FULL_BYE, event.scoring.draw: Outcome.HALF_BYE}

    def changed(game: Game) -> Game:
        if game.opponent in gone:
            return Game(0, None, byes.get(worth[game.outcome], Outcome.ZERO_BYE))
        return game._replace(opponent=number.get(game.opponent, 0))

    return event._replace(
        players=tuple(p._replace(number=number[p.number], games=tuple(map(changed, p.games))) for p in kept),
        bars=tuple(
            bar._replace(players=frozenset(number[n] for n in bar.players if n in number))
            for bar in event.bars
        ),
    )


def explanation(event: Event, peer: Peer) -> str | None:
    """Why the peer is the one at fault, where that can be shown."""
    ours, theirs = our_draw(event), peer.pair(event)
    if ours and breaches(event, ours):
        return None
    if theirs and (broken := breaches(event, theirs)):
        return f"the peer breaks an absolute rule ({broken[0].rule})"
    if ours and not theirs:
        return "the peer misses a legal pairing"
    if ours and theirs and takes_later_exchange(event, ours, theirs):
        return "the peer takes a later exchange (art. 4.3, rule 4)"
    return None


def takes_later_exchange(event: Event, ours: Draw, theirs: Draw) -> bool:
    """Whether the first bracket that differs is level on everything before the last rule for exchanges.

    bbpPairings picks a player to move up to S1, but then lets them float past the next score group.
    """
    states = in_rank_order(player_states(event))
    scores = sorted({state.score for state in states}, reverse=True)

    def bracket(draw: Draw, score: int, next_score: int) -> Candidate:
        opponent = {one: other for pair in draw.pairs for one, other in (pair, pair[::-1])}
        pairs = [(p, q) for p, q in combinations(states, 2) if opponent.get(p.number) == q.number]

        def floating_from(level: int) -> list[PlayerState]:
            done = {player for pair in pairs if pair[1].score >= level for player in pair}
            return [player for player in states if player.score >= level and player not in done]

        inside = [pair for pair in pairs if pair[1].score == score]
        takes_bye = draw.bye in {player.number for player in states if player.score >= score}
        return Candidate(score, inside, floating_from(score), floating_from(next_score), takes_bye)

    def order(candidate: Candidate) -> tuple[object, list[int]]:
        moved_down = [pair for pair in candidate.pairs if pair[0].score > candidate.score]
        remainder = [p for p in states if p.score == candidate.score and p not in dict(moved_down).values()]
        tops = [remainder.index(pair[0]) for pair in candidate.pairs if pair not in moved_down]
        stay, come_up = [n for n in tops if n < len(tops)], [n for n in tops if n >= len(tops)]
        quality = [criterion.measure(event, candidate) for criterion in CRITERIA]
        return (quality, moved_down, stay, len(come_up), sum(come_up)), come_up

    for score, next_score in zip(scores, [*scores[1:], scores[-1]], strict=True):
        one, other = bracket(ours, score, next_score), bracket(theirs, score, next_score)
        if one.pairs != other.pairs:
            (level, earlier), (their_level, later) = order(one), order(other)
            return level == their_level and earlier < later
    return False


def compare(peer: Peer, rounds: int, largest: int, first_seed: int, folder: Path) -> Counter[str]:
    tally = Counter({"rounds that we paired": 0, "rounds that the peer paired": 0, "unexplained": 0})
    for seed in count(first_seed):
        if tally["rounds that we paired"] + tally["rounds that the peer paired"] >= rounds:
            break
        random = Random(seed)
        recipe = random_recipe(random, peer, largest)
        tally["tournaments"] += 1
        tally["tournaments of over 80 players"] += recipe.players > 80
        direction = checked_by_peer if seed % 4 else checked_by_us
        for position in {event.paired: event for event in direction(recipe, random, peer, tally)}.values():
            verdict = explanation(position, peer) or "unexplained"
            tally[verdict] += 1
            path = folder / f"{peer.name}-{seed}-{position.paired + 1}.trf"
            small = shrink(position, lambda event: differs(event, peer))
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(report_text(small).encode())
            print(f"{path}: {verdict}, {len(small.players)} players of {recipe.players}", flush=True)
        if tally["tournaments"] % 500 == 0:
            print(f"{peer.name}, seed {seed}: {dict(tally)}", file=sys.stderr, flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_peer_options(parser)
    parser.add_argument("--rounds", type=int, default=1000, help="how many to compare with each peer")
    parser.add_argument("--players", type=int, default=300, choices=[s[1] for s in SIZES], help="at most")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**9), help="of the first tournament")
    parser.add_argument("--keep", type=Path, default=Path("differences"), help="the folder for differences")
    parser.add_argument("--remember", type=Path, metavar="FOLDER", help="keep and reuse the peers' answers")
    arguments = parser.parse_args()
    if arguments.remember:
        arguments.remember.mkdir(parents=True, exist_ok=True)
    if not (peers := chosen_peers(arguments, arguments.remember)):
        parser.error("give --engine or --gacrux")
    unexplained = 0
    for peer in peers:
        tally = compare(peer, arguments.rounds, arguments.players, arguments.seed, arguments.keep)
        print(f"{peer.name}, from seed {arguments.seed} (target: nothing unexplained)")
        for label, number in tally.items():
            print(f"{number:9,}  {label}")
        unexplained += tally["unexplained"]
    return 1 if unexplained else 0


if __name__ == "__main__":
    sys.exit(main())
