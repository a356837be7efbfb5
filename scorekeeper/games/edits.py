"""The changes that a table makes to a game. Each returns a new game, or raises Failure."""

from collections.abc import Mapping, Sequence
from datetime import date

from scorekeeper.games.dates import moment_of
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import Favourite
from scorekeeper.games.game import MAX_TITLE, Dealer, Game, PlayedHand, Side, one_line
from scorekeeper.games.players import identity
from scorekeeper.locale import Phrase, calendar_day
from scorekeeper.scoring.facts import Absent, Hand, Race, SideFacts
from scorekeeper.scoring.presets import CLASSIC, default_race
from scorekeeper.scoring.problems import Problem, hand_problems
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, MAX_SIDES, MIN_SIDES
from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR


class Impossible(Failure):
    """The change would leave `game` with these problems."""

    def __init__(self, game: Game, problems: list[Problem]) -> None:
        super().__init__("impossible", Phrase("That would make a hand impossible."))
        self.game = game
        self.problems = problems


def add_hand(game: Game, hand: Hand, at: int | None = None) -> Game:
    """Adds the hand at the end, or before the hand at index `at`."""
    _refuse_past_game(game)
    if len(game.hands) >= MAX_HANDS:
        raise Failure("limit", Phrase("A game has at most {limit} hands.", limit=MAX_HANDS))
    at = len(game.hands) if at is None else at
    return _spliced(game, at, 0, PlayedHand.of(hand))


def correct_hand(game: Game, index: int, hand: Hand) -> Game:
    """Replaces a hand, and keeps what it was. The same facts give the same game."""
    was = game.hands[index].facts
    return game if hand == was else _spliced(game, index, 1, PlayedHand.of(hand, was))


def delete_hand(game: Game, index: int) -> Game:
    return game.changed(hands=game.hands[:index] + game.hands[index + 1 :])


def under_rules(game: Game, rules: Rules) -> Game:
    """Points are not races: a change between them clears the head starts, and refuses a result."""
    sides = game.sides
    if rules.counts_races != game.rules.counts_races:
        _refuse_recounting(game)
        sides = without_head_starts(sides)
    return game.model_copy(update={"rules": rules, "sides": sides})


def change_rules(game: Game, rules: Rules, race: Race | None = None) -> Game:
    """The race stays unless given. Raises Impossible if a hand played would become so."""
    changed = under_rules(game, rules).changed(race=race or game.race)
    if problems := changed.problems():
        raise Impossible(changed, problems)
    return changed


def add_side(game: Game, side: Side) -> Game:
    """Adds a side that joins late. It is absent from the hands already played."""
    if len(game.sides) >= MAX_SIDES:
        raise Failure("limit", Phrase("A game has at most {limit} sides.", limit=MAX_SIDES))
    hands = tuple(
        PlayedHand.of(_with_absent_side(hand), hand.was and _with_absent_side(hand.was))
        for hand in game.hands
    )
    result = game.result and (*game.result, None)
    return game.changed(sides=(*game.sides, side), hands=hands, result=result)


def replace_side(game: Game, index: int, side: Side) -> Game:
    """Renames a side, or has it leave or come back. Two sides must stay."""
    sides = (*game.sides[:index], side, *game.sides[index + 1 :])
    if side.left and sum(not other.left for other in sides) < MIN_SIDES:
        raise Failure("limit", Phrase("It takes two to play. End the game instead."))
    dealer = game.first_dealer
    if dealer.side == index and dealer.player >= len(side.players):
        dealer = Dealer(side=index)
    return game.changed(sides=sides, first_dealer=dealer)


def set_head_start(game: Game, index: int, start: int) -> Game:
    """Has a side begin with these points or races."""
    _refuse_past_game(game)
    _check_total(start, game.rules)
    return replace_side(game, index, game.sides[index].changed(start=start))


def without_head_starts(sides: Sequence[Side]) -> tuple[Side, ...]:
    return tuple(side.changed(start=0) for side in sides)


def rename_players(game: Game, new_names: Mapping[str, str]) -> Game:
    """Replaces each name that is a key of `new_names`. Refuses to give two players one name."""
    sides = tuple(
        side.changed(players=tuple(new_names.get(name, name) for name in side.players))
        for side in game.sides
    )
    was_called: dict[str, str] = {}
    for before, after in zip(game.sides, sides, strict=True):
        for old, new in zip(before.players, after.players, strict=True):
            if was_called.setdefault(identity(new), identity(old)) != identity(old):
                raise same_name(new)
    return game.changed(sides=sides)


def same_name(name: str) -> Failure:
    phrase = Phrase("{name} is there twice. Add an initial to tell them apart.", name=name)
    return Failure("same_name", phrase)


def set_ended(game: Game, ended: bool) -> Game:
    """Ends or reopens the game. One that has only a result cannot be reopened."""
    if not ended:
        _refuse_past_game(game)
    return game.changed(ended=ended)


def set_date(game: Game, day: date) -> Game:
    """Moves the game to that calendar day. On the day that it already has, it keeps its time."""
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        years = {"first": str(FIRST_YEAR), "last": str(LAST_YEAR)}
        raise Failure("limit", Phrase("Choose a date from {first} to {last}.", **years))
    return game if calendar_day(game.started_at) == day else game.changed(started_at=moment_of(day))


def set_title(game: Game, title: str) -> Game:
    """The title is put on one line. An empty one removes it."""
    title = one_line(title)
    if len(title) > MAX_TITLE:
        raise Failure("limit", Phrase("A title has at most {limit} characters.", limit=MAX_TITLE))
    return game.changed(title=title)


def set_result(
    game: Game,
    totals: Sequence[int | None],
    winners: Sequence[int] | None = None,
    *,
    rules: Rules | None = None,
) -> Game:
    """Gives a game with no hands its final totals. With no `winners`, the top total wins."""
    if rules and rules != game.rules:
        race = default_race(rules, [side.is_team for side in game.sides])
        game = game.changed(rules=rules, race=race)
    for total in totals:
        _check_total(total or 0, game.rules)
    sides = without_head_starts(game.sides)
    changed = game.changed(sides=sides, result=totals, winners=winners, ended=True)
    if problems := changed.problems():
        raise Impossible(changed, problems)
    return changed


def past_game(
    sides: Sequence[Side],
    totals: Sequence[int | None],
    winners: Sequence[int] | None = None,
    *,
    day: date | None = None,
    title: str = "",
    rules: Rules = CLASSIC,
) -> Game:
    """An ended game known only by its final totals, its winners, or both."""
    race = default_race(rules, [side.is_team for side in sides])
    game = set_result(Game(sides=tuple(sides), rules=rules, race=race), totals, winners)
    return set_title(set_date(game, day) if day else game, title)


def staying(sides: Sequence[Side]) -> tuple[Side, ...]:
    """Who plays again, in a rematch or a favourite: the sides that have not left."""
    return tuple(sides[index].changed(left=False) for index in _staying(sides))


def favourite_of(game: Game) -> Favourite:
    return Favourite(
        sides=without_head_starts(staying(game.sides)), rules=game.rules, race=game.race
    )


def rematch(game: Game) -> Game:
    """The same rules and sides, less those who left, with the first deal one seat to the left.

    A child keeps a head start, and a latecomer does not.
    """
    seated = list(game.sides)
    for index, side in enumerate(game.sides):
        if game.hands and not game.hands[0].played_by(index):
            seated[index] = side.changed(start=0)
    sides = staying(seated)
    dealer = game.first_dealer
    passed = sum(index <= dealer.side for index in _staying(game.sides))
    turn, next_side = divmod(dealer.player * len(sides) + passed, len(sides))
    return Game(
        rules=game.rules,
        race=game.race,
        sides=sides,
        first_dealer=Dealer(side=next_side, player=turn % len(sides[next_side].players)),
    )


def _staying(sides: Sequence[Side]) -> Sequence[int]:
    indexes = [index for index, side in enumerate(sides) if not side.left]
    return indexes if len(indexes) >= MIN_SIDES else range(len(sides))


def _refuse_past_game(game: Game) -> None:
    if game.result is not None:
        raise Failure(
            "past_game", Phrase("Only the result of this game is known: it has no hands.")
        )


def _refuse_recounting(game: Game) -> None:
    if not any(total is not None for total in game.result or ()):
        return
    why = Phrase("This result is in points. To count races instead, change the result itself.")
    if game.rules.counts_races:
        why = Phrase(
            "This result is in races won. To count points instead, change the result itself."
        )
    raise Failure("past_game", why)


def _check_total(total: int, rules: Rules) -> None:
    if rules.counts_races and not 0 <= total <= MAX_HANDS:
        raise Failure("limit", Phrase("A number of races is from 0 to {limit}.", limit=MAX_HANDS))
    if abs(total) > MAX_POINTS:
        raise Failure("limit", Phrase("A total is at most {limit}.", limit=MAX_POINTS))


def _spliced(game: Game, at: int, replaced: int, hand: PlayedHand) -> Game:
    changed = game.changed(hands=(*game.hands[:at], hand, *game.hands[at + replaced :]))
    if problems := hand_problems(hand, len(game.sides), game.rules, game.race):
        raise Impossible(changed, [problem._replace(hand=at) for problem in problems])
    return changed


def _with_absent_side(hand: Hand) -> Hand:
    if hand.points is not None:
        return hand.changed(points=(*hand.points, Absent(absent=True)))
    return hand.changed(sides=(*(hand.sides or ()), SideFacts(absent=True)))
