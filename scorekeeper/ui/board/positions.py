"""Where each side stands, in the words and figures that the board shows."""

from collections.abc import Iterable

from scorekeeper.games.standings import top_sides
from scorekeeper.games.wording.rules import amount
from scorekeeper.games.wording.scores import names, ordinal, verdict
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Translator
from scorekeeper.scoring.calculator import finish_order
from scorekeeper.ui.widgets.stones import UNRANKED, Position


def positions(t: Translator, scored: ScoredGame, hands: int) -> list[Position]:
    """By seat, after that many hands. Where races are counted, the finish of the last of them."""
    game, totals = scored.game, scored.standings.running[hands]
    if game.rules.counts_races:
        return _race_finish(t, scored, hands)
    finish = _finish_line(scored)
    return [
        Position(
            side,
            game.sides[side].name,
            t.number(total),
            place=1 + sum(other > total for other in totals) if hands else UNRANKED,
            status=_status(t, scored, hands, side),
            travelled=total / finish,
        )
        for side, total in enumerate(totals)
    ]


def final_order(t: Translator, scored: ScoredGame) -> list[Position]:
    """An ended game, winners first. A single race shows its distances."""
    game, standings = scored.game, scored.standings
    if is_single_race(scored):
        found = _race_finish(t, scored, 1)
    else:
        found = []
        for side, total in enumerate(standings.totals):
            figure = amount(t, game.rules, total) if game.rules.counts_races else t.number(total)
            ranked = side in standings.winners or (standings.winners and total is not None)
            place = standings.places[side] if ranked else UNRANKED
            found.append(Position(side, game.sides[side].name, figure, place))

    def with_status(position: Position) -> Position:
        won = position.side in standings.winners
        return position._replace(status=t("Winner") if won else ordinal(t, position.place))

    return by_place(map(with_status, found))


def is_single_race(scored: ScoredGame) -> bool:
    """Whether one race tells the whole game."""
    game = scored.game
    head_start = any(side.start for side in game.sides)
    return game.rules.counts_races and len(game.hands) == 1 and not head_start


def is_evening_of_races(scored: ScoredGame) -> bool:
    """Whether each race is a game in itself, so that there is no set end."""
    rules = scored.game.rules
    return rules.counts_races and rules.target == 1 and not rules.hand_limit


def by_place(found: Iterable[Position]) -> list[Position]:
    """The first place first, and the unranked last."""
    return sorted(found, key=lambda position: (position.place == UNRANKED, position.place))


def headline(t: Translator, scored: ScoredGame, hands: int) -> str:
    """Who leads after that many hands and by how much, or who won the last race."""
    game, totals = scored.game, scored.standings.running[hands]
    if not hands:
        return ""
    if game.rules.counts_races:
        winners = scored.standings.best_in_hand(hands - 1)
        return t("Race {n}: {verdict}", n=hands, verdict=verdict(t, game, winners))
    leaders = [game.sides[side] for side in top_sides(totals)]
    if len(leaders) == len(game.sides):
        return t("All level")
    if len(leaders) > 1:
        return t("Level in the lead: {names}", names=names(t, leaders))
    first, second = sorted(totals, reverse=True)[:2]
    return t.plural(
        "{names} leads by {gap}",
        "{names} lead by {gap}",
        2 if leaders[0].is_team else 1,
        names=names(t, leaders),
        gap=first - second,
    )


def _status(t: Translator, scored: ScoredGame, hands: int, side: int) -> str:
    """The gap to the leader, or what is left to the target. Two sides' gap is in the headline."""
    game, totals = scored.game, scored.standings.running[hands]
    total, best = totals[side], max(totals)
    if hands == len(game.hands) and game.sides[side].left:
        return t("Has left")
    if not hands and total:
        return t("Head start")
    if hands and total < best and len(totals) > 2:
        return t("{n} behind", n=best - total)
    if game.rules.hand_limit:
        return t("In the lead") if hands and total == best else ""
    if total < game.rules.target:
        return t("{n} to go", n=game.rules.target - total)
    return t("Target reached")


def _race_finish(t: Translator, scored: ScoredGame, number: int) -> list[Position]:
    """The finish of that race, or the starting line for number 0."""
    game = scored.game
    if not number:
        return [Position(index, side.name, "0") for index, side in enumerate(game.sides)]
    found = [
        Position(index, side.name, t.number(None), status=t("Did not race"))
        for index, side in enumerate(game.sides)
    ]
    hand = game.hands[number - 1]
    order = finish_order(hand, game.rules)
    furthest = order[0].progress or 0
    goal = hand.goal(game.race) if hand.sides else max(furthest, 1)
    for side, place, progress in order:
        if progress is None or not furthest:
            place = UNRANKED
        name, travelled = game.sides[side].name, (progress or 0) / goal
        found[side] = Position(side, name, t.number(progress), place, ordinal(t, place), travelled)
    return found


def _finish_line(scored: ScoredGame) -> int:
    """The total that stands for the end of the road."""
    rules, standings = scored.game.rules, scored.standings
    if not rules.hand_limit:
        return rules.target
    # With a fixed number of hands, the leader arrives with the last of them.
    played = min(max(len(standings.hands), 1), rules.hand_limit)
    return max(max(standings.totals_or_zero) * rules.hand_limit // played, 1)
