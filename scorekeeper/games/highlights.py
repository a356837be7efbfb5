"""What stood out in one game."""

from itertools import pairwise
from typing import Literal, NamedTuple

from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings, top_sides

Kind = Literal["margin", "comeback", "best_hand", "most_coups", "lead_changes"]


class Highlight(NamedTuple):
    """`value` is in the game's own unit, points or races, unless it counts coups or changes."""

    kind: Kind
    value: int
    sides: tuple[int, ...] = ()
    hand: int | None = None  # the index of the best hand, or of the winner's lowest point


def highlights(game: Game, standings: Standings) -> list[Highlight]:
    """Those that are above 0. A margin and a comeback take one winner, and no head start."""
    found = []
    if len(standings.winners) == 1 and not game.has_head_starts:
        (winner,) = standings.winners
        found.append(Highlight("margin", lead(standings.totals, winner), (winner,)))
        behind = [-lead(totals, winner) for totals in standings.running[1:]]
        if behind:
            found.append(Highlight("comeback", max(behind), (winner,), behind.index(max(behind))))
    if game.hands and not game.rules.counts_races:
        tops = [max(score.total for score in hand) for hand in standings.hands]
        index = tops.index(max(tops))
        scorers = top_sides([score.total for score in standings.hands[index]])
        found.append(Highlight("best_hand", max(tops), scorers, index))
    coups = [
        sum(hand.sides[side].coups_fourres for hand in game.hands if hand.sides)
        for side in range(len(game.sides))
    ]
    found.append(Highlight("most_coups", max(coups), top_sides(coups)))
    leaders = [top for top in map(top_sides, standings.running[1:]) if len(top) == 1]
    changes = sum(before != after for before, after in pairwise(leaders))
    found.append(Highlight("lead_changes", changes))
    return [highlight for highlight in found if highlight.value > 0]


def lead(totals: tuple[int | None, ...], side: int) -> int:
    """How far the side is ahead of the best of the others; 0 if a total is not known."""
    known = [total for total in totals if total is not None]
    if len(known) < len(totals):
        return 0
    return known.pop(side) - max(known)
