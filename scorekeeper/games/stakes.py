"""What is at stake in a hand under way: the game's totals, if it ended in this way or that.

Each figure is the calculator's. Nobody else moves, and a side with no distance is at 0.
"""

import math
from typing import Literal, NamedTuple

from scorekeeper.games.entry import BIG_CARD, HandEntry
from scorekeeper.games.standings import Standings, reaches_end, top_sides
from scorekeeper.scoring.calculator import score_hand
from scorekeeper.scoring.facts import KM_STEP, Hand, SideFacts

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


class Stakes:
    """`before` is the standings of the game without the hand."""

    def __init__(self, before: Standings, entry: HandEntry) -> None:
        self._before = before
        self._entry = entry
        self._goal = entry.goal
        self._hand = entry.hand()
        if self._hand.sides:
            sides = [_with_km(facts, facts.km or 0) for facts in self._hand.sides]
            self._hand = self._hand.changed(sides=tuple(sides))

    def totals_now(self) -> tuple[int, ...]:
        """The game's totals if the hand ended here. Until it can be scored, those before it."""
        if self._entry.is_blank or self._entry.caller_unknown:
            return self._before.totals_or_zero
        return self._after(self._hand).totals

    def if_finished(self, side: int) -> Outcome:
        """If that side reached the goal. With no 200 so far, it is taken to play none."""
        sides = list(self._hand.sides or ())
        km = sides[side].km or 0
        left = max(self._goal - self._entry.progress(side), 0)
        sides[side] = _with_km(sides[side], km + math.ceil(left / KM_STEP) * KM_STEP)
        claims = self._entry.claims(side)
        if km == 0:
            claims["safe_trip"] = True
        return self._after(self._hand.changed(sides=tuple(sides), **claims))

    def finishing_wins(self) -> dict[int, Win]:
        """The sides that would be the game's only winner by reaching the goal, and how."""
        entry = self._entry
        if entry.as_totals or entry.caller_unknown or entry.finisher is not None:
            return {}
        wins: dict[int, Win] = {}
        for side in entry.playing:
            outcome = self.if_finished(side)
            if outcome.winners != (side,):
                continue
            if outcome.hand.safe_trip and BIG_CARD in entry.playable(side):
                outcome = self._after(outcome.hand.changed(safe_trip=False))
            wins[side] = "anyhow" if outcome.winners == (side,) else "with_no_200"
        return wins

    def choice_at_700(self, side: int) -> Choice:
        """The choice of the side that may call the extension."""
        extended = Stakes(self._before, self._entry.with_caller(side))
        others = [other for other in self._entry.playing if other != side]
        return Choice(
            stop=self.if_finished(side),
            make_it=extended.if_finished(side),
            opponents={other: extended.if_finished(other) for other in others},
        )

    def _after(self, hand: Hand) -> Outcome:
        rules = self._entry.rules
        scores = score_hand(hand, rules, self._entry.race)
        earlier = self._before.totals_or_zero
        totals = tuple(earlier[side] + score.total for side, score in enumerate(scores))
        ends = reaches_end(rules, totals, len(self._before.hands) + 1)
        return Outcome(hand, totals, top_sides(totals) if ends else ())


def _with_km(facts: SideFacts, km: int) -> SideFacts:
    return facts if facts.absent or facts.km == km else facts.changed(km=km)
