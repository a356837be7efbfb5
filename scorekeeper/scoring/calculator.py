"""Scores a hand, line by line."""

from typing import NamedTuple

from scorekeeper.scoring.bonuses import BONUS_TABLE, SideInHand
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.rules import LineKind, Rules


class Line(NamedTuple):
    """One line of a score: `times` occurrences of something worth `value`."""

    kind: LineKind
    times: int
    value: int

    @property
    def points(self) -> int:
        return self.times * self.value


class SideScore(NamedTuple):
    """The lines that are not 0, in sheet order, and their sum."""

    lines: tuple[Line, ...]
    total: int

    def by_kind(self) -> dict[LineKind, int]:
        return {line.kind: line.points for line in self.lines}


HandScore = tuple[SideScore, ...]


class Finish(NamedTuple):
    """Where a side came in a hand."""

    side: int
    place: int  # from 1; sides that are level share it
    progress: int | None  # None if its distance was left out; its total in a hand of totals


def score_hand(hand: Hand, rules: Rules, race: int) -> HandScore:
    """Each side's lines. It does not check the hand, so a half-entered one scores what it has.

    >>> from scorekeeper.scoring.presets import CLASSIC
    >>> hand = Hand(sides=[{"km": 1000, "safeties": 1}, {"km": 650}])
    >>> first, second = score_hand(hand, CLASSIC, race=1000)
    >>> first.by_kind(), second.total
    ({'distance': 1000, 'safety': 100, 'trip': 400}, 650)
    """
    if rules.counts_races:
        lines = _race_lines(hand, rules)
    elif hand.points is not None:
        lines = {side: [Line("entered", 1, total)] for side, total in _entered(hand).items()}
    else:
        lines = _point_lines(hand, rules, race)
    return tuple(_added_up(lines.get(side, [])) for side in range(hand.size))


def _point_lines(hand: Hand, rules: Rules, race: int) -> dict[int, list[Line]]:
    finishers = rules.finishers(hand, race)
    lines = {}
    for seat, facts in hand.present.items():
        side = SideInHand(hand, rules, seat, facts, finishers)
        bonuses = [
            Line(bonus, int(times), rules.value(bonus))
            for bonus, row in BONUS_TABLE.items()
            if (times := row.times_earned(side))
        ]
        distance = Line("distance", facts.km or 0, 1)
        lines[seat] = [distance, *bonuses, Line("adjustment", 1, facts.adjustment)]
    return lines


def finish_order(hand: Hand, rules: Rules) -> list[Finish]:
    """The sides that played the hand, furthest first. Those with no distance share last place."""
    reached: dict[int, int | None] = {
        side: None if facts.km is None else rules.progress(facts)
        for side, facts in hand.present.items()
    }
    reached |= _entered(hand)
    known = [progress for progress in reached.values() if progress is not None]
    finishes = (
        Finish(side, 1 + sum(progress is None or other > progress for other in known), progress)
        for side, progress in reached.items()
    )
    return sorted(finishes, key=lambda finish: finish.place)


def _race_lines(hand: Hand, rules: Rules) -> dict[int, list[Line]]:
    return {
        side: [Line("race_won", 1, 1)]
        for side, place, progress in finish_order(hand, rules)
        if place == 1 and (progress or 0) > 0
    }


def _entered(hand: Hand) -> dict[int, int]:
    return {side: total for side, total in enumerate(hand.points or ()) if isinstance(total, int)}


def _added_up(lines: list[Line]) -> SideScore:
    kept = tuple(line for line in lines if line.points)
    return SideScore(kept, sum(line.points for line in kept))
