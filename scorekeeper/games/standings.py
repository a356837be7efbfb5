"""Where a game stands: totals, the end, the winners and the deal."""

from typing import NamedTuple

from scorekeeper.games.game import Dealer, Game
from scorekeeper.scoring.calculator import HandScore, score_hand


class Standings(NamedTuple):
    hands: tuple[HandScore, ...]
    running: tuple[tuple[int, ...], ...]  # the totals after 0 hands, after 1, and so on
    end_reached: bool
    leaders: tuple[int, ...]
    winners: tuple[int, ...]  # the leaders, once the table has ended the game
    needs: tuple[int, ...] | None  # None where a number of hands ends the game

    @property
    def totals(self) -> tuple[int, ...]:
        return self.running[-1]


def standings(game: Game, earlier: "tuple[Game, Standings] | None" = None) -> Standings:
    """The standings of a game that has no problems. `earlier` spares scoring its hands again."""
    rules = game.rules
    known: dict[int, HandScore] = {}
    if earlier and (earlier[0].rules, earlier[0].race) == (rules, game.race):
        known = dict(zip(map(id, earlier[0].hands), earlier[1].hands, strict=True))
    hands = tuple(known.get(id(hand)) or score_hand(hand, rules, game.race) for hand in game.hands)
    running = [(0,) * len(game.sides)]
    for scores in hands:
        running.append(
            tuple(total + score.total for total, score in zip(running[-1], scores, strict=True))
        )
    totals = running[-1]
    best = max(totals)
    leaders = tuple(side for side, total in enumerate(totals) if total == best)
    limit = rules.hand_limit
    return Standings(
        hands=hands,
        running=tuple(running),
        end_reached=len(hands) >= limit if limit else best >= rules.target,
        leaders=leaders,
        winners=leaders if game.ended else (),
        needs=None if limit else tuple(max(rules.target - total, 0) for total in totals),
    )


def next_dealer(game: Game) -> Dealer:
    """The deal passes to the left, over absent sides. Partners sit apart, so teams alternate."""
    count = len(game.sides)
    seat = game.first_dealer.player * count + game.first_dealer.side

    def first_present(seat: int, present: list[bool]) -> int:
        return next((at for at in range(seat, seat + count) if present[at % count]), seat)

    for hand in game.hands:
        seat = first_present(seat, [hand.played_by(side) for side in range(count)]) + 1
    turn, side = divmod(first_present(seat, [not side.left for side in game.sides]), count)
    return Dealer(side=side, player=turn % len(game.sides[side].players))
