"""The changes that a table makes to a game. Each gives a new game, or is refused whole."""

from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Dealer, Game, PlayedHand, Side
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import Absent, Hand, Race, SideFacts
from scorekeeper.scoring.problems import Problem, hand_problems
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_SIDES, MIN_SIDES


class Impossible(Failure):
    """The change would leave `game` with these problems."""

    def __init__(self, game: Game, problems: list[Problem]) -> None:
        super().__init__("impossible", Phrase("That would make a hand impossible."))
        self.game = game
        self.problems = problems


def add_hand(game: Game, hand: Hand, at: int | None = None) -> Game:
    """At the end, or at the place of a forgotten hand."""
    if len(game.hands) >= MAX_HANDS:
        raise Failure("limit", Phrase("A game has at most {limit} hands.", limit=MAX_HANDS))
    at = len(game.hands) if at is None else at
    return _spliced(game, at, 0, PlayedHand.of(hand))


def correct_hand(game: Game, index: int, hand: Hand) -> Game:
    was = game.hands[index].facts
    return game if hand == was else _spliced(game, index, 1, PlayedHand.of(hand, was))


def delete_hand(game: Game, index: int) -> Game:
    return game.changed(hands=game.hands[:index] + game.hands[index + 1 :])


def change_rules(game: Game, rules: Rules, race: Race | None = None) -> Game:
    """The race stays as it is unless given."""
    changed = game.changed(rules=rules, race=race or game.race)
    if problems := changed.problems():
        raise Impossible(changed, problems)
    return changed


def add_side(game: Game, side: Side) -> Game:
    """A late arrival, absent from the hands already played."""
    if len(game.sides) >= MAX_SIDES:
        raise Failure("limit", Phrase("A game has at most {limit} sides.", limit=MAX_SIDES))
    hands = tuple(
        PlayedHand.of(_with_absent_side(hand), hand.was and _with_absent_side(hand.was))
        for hand in game.hands
    )
    return game.changed(sides=(*game.sides, side), hands=hands)


def replace_side(game: Game, index: int, side: Side) -> Game:
    """New names, or a side that leaves or comes back."""
    sides = (*game.sides[:index], side, *game.sides[index + 1 :])
    if side.left and sum(not other.left for other in sides) < MIN_SIDES:
        raise Failure("limit", Phrase("Two sides must stay at the table. End the game instead."))
    dealer = game.first_dealer
    if dealer.side == index and dealer.player >= len(side.players):
        dealer = Dealer(side=index)
    return game.changed(sides=sides, first_dealer=dealer)


def rematch(game: Game) -> Game:
    """The same table and rules, with the first deal one seat to the left."""
    staying = [index for index, side in enumerate(game.sides) if not side.left]
    if len(staying) < MIN_SIDES:
        staying = list(range(len(game.sides)))
    sides, dealer = [game.sides[index] for index in staying], game.first_dealer
    passed = sum(index <= dealer.side for index in staying)
    turn, side = divmod(dealer.player * len(sides) + passed, len(sides))
    return Game(
        rules=game.rules,
        race=game.race,
        sides=tuple(side.changed(left=False) for side in sides),
        first_dealer=Dealer(side=side, player=turn % len(sides[side].players)),
    )


def _spliced(game: Game, at: int, replaced: int, hand: PlayedHand) -> Game:
    changed = game.changed(hands=(*game.hands[:at], hand, *game.hands[at + replaced :]))
    if problems := hand_problems(hand, len(game.sides), game.race):
        raise Impossible(changed, [problem._replace(hand=at) for problem in problems])
    return changed


def _with_absent_side(hand: Hand) -> Hand:
    if hand.points is not None:
        return hand.changed(points=(*hand.points, Absent(absent=True)))
    return hand.changed(sides=(*(hand.sides or ()), SideFacts(absent=True)))
