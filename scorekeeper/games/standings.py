"""Where a game stands: totals, the end, the winners and the deal."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from scorekeeper.games.game import Dealer, Game
from scorekeeper.scoring.calculator import HandScore, score_hand
from scorekeeper.scoring.rules import Rules


class Standings(NamedTuple):
    """Sides are indexes from 0, and tuples of figures are in the order of the game's sides."""

    hands: tuple[HandScore, ...]
    running: tuple[tuple[int, ...], ...]  # the head starts, then the totals after each hand
    end_reached: bool
    leaders: tuple[int, ...]  # the top sides, or the winners that a past game states
    winners: tuple[int, ...]  # the leaders of an ended game; nobody if nothing was played
    needs: tuple[int, ...] | None  # None where a number of hands ends the game, or in a past game
    totals: tuple[int | None, ...]  # None only where a past game's total is forgotten

    @property
    def totals_or_zero(self) -> tuple[int, ...]:
        """The totals for sums and drawings. To print one, pass `totals` to `t.number`."""
        return tuple(total or 0 for total in self.totals)

    @property
    def places(self) -> tuple[int, ...]:
        """From 1: the leaders, then by total. Equal totals share one; forgotten ones come last."""
        ranks = [self._rank(side) for side in range(len(self.totals))]
        return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)

    def best_in_hand(self, index: int) -> tuple[int, ...]:
        """The sides that scored most in a hand, and so won a race. Nobody if none scored."""
        totals = [score.total for score in self.hands[index]]
        return top_sides(totals) if max(totals) > 0 else ()

    def _rank(self, side: int) -> float:
        total = self.totals[side]
        if side in self.leaders:
            return inf
        return -inf if total is None else total

    @property
    def order(self) -> list[int]:
        """The sides by place, and by seat where they share one."""
        return sorted(range(len(self.totals)), key=self.places.__getitem__)


def standings(game: Game, earlier: object = None) -> Standings:
    """The standings of a game that has no problems. `earlier` is ignored: programs may pass it.

    >>> sides = [{"players": ["Ana"]}, {"players": ["Ben"]}]
    >>> table = standings(Game(race=700, sides=sides, hands=[{"points": [1100, 450]}]))
    >>> table.totals, table.leaders, table.needs
    ((1100, 450), (0,), (3900, 4550))
    """
    rules = game.rules
    running = [tuple(side.start for side in game.sides)]
    if game.result is not None:
        winners = top_sides(game.result) if game.winners is None else game.winners
        return Standings((), tuple(running), True, winners, winners, None, game.result)
    hands = tuple(score_hand(hand, rules, game.race) for hand in game.hands)
    for scores in hands:
        running.append(
            tuple(total + score.total for total, score in zip(running[-1], scores, strict=True))
        )
    totals = running[-1]
    needs = None
    if not rules.hand_limit:
        needs = tuple(max(rules.target - total, 0) for total in totals)
    leaders = top_sides(totals)
    return Standings(
        hands=hands,
        running=tuple(running),
        end_reached=reaches_end(rules, totals, len(hands)),
        leaders=leaders,
        winners=leaders if game.ended and hands else (),
        needs=needs,
        totals=totals,
    )


def reaches_end(rules: Rules, totals: Sequence[int], hands_played: int) -> bool:
    """True if the game may end with these totals, after so many hands."""
    if rules.hand_limit:
        return hands_played >= rules.hand_limit
    return hands_played > 0 and max(totals) >= rules.target


def top_sides(totals: Sequence[int | None]) -> tuple[int, ...]:
    """The sides with the highest known total."""
    known = [total for total in totals if total is not None]
    return tuple(side for side, total in enumerate(totals) if known and total == max(known))


def next_dealer(game: Game) -> Dealer:
    """Who deals the next hand: the deal passes left, over absent sides, so teams alternate."""
    count = len(game.sides)
    seat = game.first_dealer.player * count + game.first_dealer.side

    def first_present(seat: int, present: list[bool]) -> int:
        return next((at for at in range(seat, seat + count) if present[at % count]), seat)

    for hand in game.hands:
        seat = first_present(seat, [hand.played_by(side) for side in range(count)]) + 1
    turn, side = divmod(first_present(seat, [not side.left for side in game.sides]), count)
    return Dealer(side=side, player=turn % len(game.sides[side].players))
