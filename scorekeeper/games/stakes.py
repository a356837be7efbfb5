"""What is at stake in a hand under way: the game's totals, if it ended in this way or that.

Each figure is the calculator's. Nobody else moves, and a side with no distance is at 0.
`before` is always the standings of the game without this hand.
"""

import math
from typing import Literal, NamedTuple

from scorekeeper.games.entry import BIG_CARD, HandEntry
from scorekeeper.games.standings import Standings, reaches_end, top_sides
from scorekeeper.scoring.calculator import score_hand
from scorekeeper.scoring.facts import KM_STEP, Hand

Win = Literal["anyhow", "with_no_200"]


class Outcome(NamedTuple):
    """The game after one more hand."""

    hand: Hand
    totals: tuple[int, ...]  # by side, head starts included
    winners: tuple[int, ...]  # nobody, if the game would go on


class Choice(NamedTuple):
    """What a side at 700 chooses between."""

    stop: Outcome
    make_it: Outcome
    opponents: dict[int, Outcome]  # if that opponent reaches 1000 first


def totals_now(before: Standings, entry: HandEntry) -> tuple[int, ...]:
    """The game's totals if the hand ended here. Until it can be scored, those before it."""
    if entry.is_blank or entry.caller_unknown:
        return before.totals_or_zero
    return _outcome(before, entry, _as_it_stands(entry)).totals


def if_finished(before: Standings, entry: HandEntry, side: int) -> Outcome:
    """If that side reached the goal. With no 200 so far, it is taken to play none."""
    hand = _as_it_stands(entry)
    sides = list(hand.sides or ())
    left = max(entry.goal - entry.progress(side), 0)
    km = (sides[side].km or 0) + math.ceil(left / KM_STEP) * KM_STEP
    claims = entry.claims(side)
    if not sides[side].km:
        claims["safe_trip"] = True
    sides[side] = sides[side].changed(km=km)
    return _outcome(before, entry, hand.changed(sides=tuple(sides), **claims))


def finishing_wins(before: Standings, entry: HandEntry, side: int) -> Win | None:
    """Whether reaching the goal would make that side the game's only winner, and how."""
    if entry.as_totals or entry.caller_unknown or entry.finisher is not None:
        return None
    outcome = if_finished(before, entry, side)
    if outcome.winners != (side,):
        return None
    if BIG_CARD in entry.playable(side):
        with_a_200 = _outcome(before, entry, outcome.hand.changed(safe_trip=False))
        if with_a_200.winners != (side,):
            return "with_no_200"
    return "anyhow"


def choice_at_700(before: Standings, entry: HandEntry, side: int) -> Choice:
    """The choice of `side`, which is `entry.may_extend`."""
    extended = entry.with_caller(side)
    others = [other for other in entry.playing if other != side]
    return Choice(
        stop=if_finished(before, entry, side),
        make_it=if_finished(before, extended, side),
        opponents={other: if_finished(before, extended, other) for other in others},
    )


def _as_it_stands(entry: HandEntry) -> Hand:
    hand = entry.hand()
    if hand.sides is None:
        return hand
    sides = (facts if facts.km or facts.absent else facts.changed(km=0) for facts in hand.sides)
    return hand.changed(sides=tuple(sides))


def _outcome(before: Standings, entry: HandEntry, hand: Hand) -> Outcome:
    scores = score_hand(hand, entry.rules, entry.race)
    earlier = before.totals_or_zero
    totals = tuple(earlier[side] + score.total for side, score in enumerate(scores))
    ends = reaches_end(entry.rules, totals, len(before.hands) + 1)
    return Outcome(hand, totals, top_sides(totals) if ends else ())
