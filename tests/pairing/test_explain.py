"""The reasons for a pairing, checked against the players' own games."""

from collections import Counter
from random import Random

import pytest

from pairing.event import PLAYED, Colour, Draw, Event, Outcome, Pair, Player, System
from pairing.message import Message
from pairing.points import with_halves
from pairing.swiss import NoLegalPairing, pair_round
from pairing.swiss.explain import RoundExplained
from pairing.swiss.generator import Recipe, enter, play
from tests.pairing.crosstables import changed, crosstable


def explained(event, draw=None, by_hand=()):
    """The next round, as the rules pair it unless a draw is given."""
    return RoundExplained(event, event.paired + 1, draw or pair_round(event), by_hand)


def words(why):
    return " ".join(str(reason.message) for reason in why.opponent)


def fresh(count):
    return Event(tuple(Player(n, f"Player {n}") for n in range(1, count + 1)), rounds=3)


def test_round_one_is_upper_half_against_lower_half_with_colours_by_lot():
    why = explained(fresh(6)).board(Pair(5, 2))
    assert words(why) == (
        "Both are among the 6 players with a score of 0, whose upper half meets the lower half in order. "
        "Player 5 was the first of the lower half still free for Player 2."
    )
    assert "gives Black to Player 2 as number 2" in str(why.colour.message)
    assert why.by_the_rules


def test_a_name_is_written_as_it_is_spoken():
    why = explained(changed(fresh(4), 1, name="Berg, Anna")).board(Pair(1, 3))
    assert "still free for Anna Berg." in words(why)


def test_an_opponent_passed_over_for_colour_is_named():
    event = crosstable("5w1", "6b1", "7w1", "8b1", "1b0", "2w0", "3b0", "4w0", rounds=5)
    why = explained(event).board(Pair(4, 1))
    assert words(why).endswith(
        "First in line for Player 1 was Player 3, but both were due Black. Player 4 was the next who fitted."
    )
    assert why.opponent[-1].article == "2.4.7"


def test_a_lone_leader_moves_down_past_someone_already_played():
    event = crosstable("2w1 3b1", "1b0 4w1", "4w= 1w0", "3b= 2b0", rounds=3)
    why = explained(event).board(Pair(1, 4))
    assert words(why).startswith("Player 1 was alone with a score of 2, and so moved down. Nobody on a score")
    assert "was Player 3, but they had already played each other" in words(why)


def test_a_board_that_the_rules_do_not_give_is_not_put_down_to_them():
    draw = Draw((Pair(1, 2), Pair(3, 4)))
    round = explained(fresh(4), draw, by_hand=[Pair(3, 4)])
    assert words(round.board(Pair(3, 4))) == "The arbiter paired this board by hand."
    assert not explained(fresh(4), draw).board(Pair(1, 2)).by_the_rules
    assert "Player 1 would meet Player 3" in words(explained(fresh(4), draw).board(Pair(1, 2)))


def test_swapped_colours_are_said_to_be_swapped():
    why = explained(fresh(4), Draw((Pair(3, 1), Pair(4, 2)))).board(Pair(3, 1))
    assert "other way round" in str(why.colour.message)
    assert not why.by_the_rules


def test_latecomers_seated_by_hand_leave_the_other_boards_explained():
    draw = Draw((Pair(1, 3), Pair(4, 2), Pair(5, 6)))
    assert explained(fresh(6), draw, by_hand=[Pair(5, 6)]).board(Pair(1, 3)).by_the_rules


def test_a_dead_end_is_put_down_to_the_arbiter():
    why = explained(crosstable("2w1", "1b0", rounds=2), Draw((Pair(2, 1),))).board(Pair(2, 1))
    assert "the arbiter had to decide" in words(why)


def simulated_rounds(system):
    for seed in range(40):
        random = Random(seed)
        recipe = Recipe(
            random.randint(9, 45),
            random.randint(5, 8),
            forfeit_rate=15,
            half_point_bye_rate=8,
            late_entry_rate=15,
            retired_rate=15,
            baku=seed % 5 == 0,
            barred_pairs=seed % 4,
            system=system,
        )
        event = enter(recipe, random)
        event = event._replace(players=tuple(p._replace(name=str(p.number)) for p in event.players))
        for _round in range(event.rounds):
            try:
                draw = pair_round(event)
            except NoLegalPairing:
                break
            after = play(event, draw, recipe, random)
            yield event, draw, RoundExplained(after, after.paired, draw)
            event = after


def clauses(message, outer):
    """Each part of a sentence with the values in force there."""
    values = {**outer, **message.values}
    if "first" in message.values:
        values["lower"] = values["first"]
    yield message.template, values
    for value in message.values.values():
        if isinstance(value, Message):
            yield from clauses(value, values)


def colours(player):
    return [game.colour for game in player.games if game.outcome in PLAYED]


def due(player):
    had = colours(player)
    lead = had.count(Colour.WHITE) - had.count(Colour.BLACK)
    must = abs(lead) > 1 or had[-2:] == had[-1:] * 2
    if lead and (abs(lead) > 1 or not must):
        return "Black" if lead > 0 else "White", must
    return had[-1].other.name.title(), must


def score(event, player):
    virtual = player.virtual_points[event.paired : event.paired + 1]
    return with_halves(sum(event.scoring.table()[game.outcome] for game in player.games) + sum(virtual))


def claims(event, template, values):
    """Whether each thing that a clause asserts is so."""
    one, other, who = (event.players[int(values.get(key, 1)) - 1] for key in ("higher", "lower", "name"))
    colour = str(values.get("colour"))
    if template.startswith("they had already played"):
        yield "met", any(g.opponent == other.number and g.outcome in PLAYED for g in one.games)
    if template.startswith("this event keeps"):
        yield "barred", any({one.number, other.number} <= bar.players for bar in event.bars)
    if template.startswith("both were due"):
        yield "due", due(one)[0] == due(other)[0] == colour
    if template.startswith("both had to have"):
        yield "must", due(one) == due(other) == (colour, True)
    if template.startswith(("%(name)s needed", "%(name)s was due")):
        yield "colour", due(who) == (colour, "needed" in template)
    if template.startswith("Both are among"):
        yield "group", score(event, one) == score(event, other) == values["score"]
    if "moved down" in template and "%(score)s" in template:
        yield "down", score(event, who) == values["score"]
    if template.startswith("that would leave the bye"):
        unearned = Outcome.PAIRING_BYE, Outcome.FORFEIT_WIN, Outcome.FULL_BYE
        yield "bye", any(game.outcome in unearned for game in who.games)


@pytest.mark.parametrize("system", [System.DUTCH, System.CLUB])
def test_every_board_of_whole_events_has_a_true_and_short_reason(system):
    checked, lengths, vague = Counter(), [], 0
    for event, draw, round in simulated_rounds(system):
        for pair in draw.pairs:
            why = round.board(pair)
            assert why.by_the_rules
            for reason in (*why.opponent, why.colour):
                for clause in clauses(reason.message, {}):
                    for kind, holds in claims(event, *clause):
                        assert holds, str(reason.message)
                        checked[kind] += 1
            lengths.append(len(words(why).split()))
            vague += why.opponent[-1].article == "2.2–2.4" or "another exchange" in words(why)
    assert set(checked) >= {"met", "barred", "due", "must", "colour", "group", "down"}
    assert sorted(lengths)[len(lengths) // 2] < 45
    assert vague < len(lengths) / 50
