"""Where each side stands, in the words and figures that the board shows."""

from typing import NamedTuple

from scorekeeper.games.highlights import lead
from scorekeeper.games.standings import top_sides
from scorekeeper.games.wording.rules import amount
from scorekeeper.games.wording.scores import names, ordinal, verdict
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Translator
from scorekeeper.scoring.calculator import finish_order


class Position(NamedTuple):
    side: int
    name: str
    figure: str
    place: int  # from 1, or 0 while there is nothing to rank
    status: str
    travelled: float  # 1 is the finish line

    @property
    def spoken(self) -> str:
        return ". ".join(filter(None, [f"{self.name}: {self.figure}", self.status]))


def positions(t: Translator, scored: ScoredGame, hands: int, *, gaps: bool) -> list[Position]:
    """By seat, after that many hands. Where races are counted, the finish of the last of them.

    The status is the gap to the leader if `gaps`, and otherwise what is left to the target.
    """
    game, totals = scored.game, scored.standings.running[hands]
    if game.rules.counts_races:
        return _last_race(t, scored, hands)
    best, finish = max(totals), _finish_line(scored)

    def status(side: int, total: int) -> str:
        if hands == len(game.hands) and game.sides[side].left:
            return t("Has left")
        if gaps and total < best:
            return t("{n} behind", n=best - total)
        if game.rules.hand_limit:
            return t("In the lead") if hands and total == best else ""
        return t("{n} to go", n=finish - total) if total < finish else t("Target reached")

    return [
        Position(
            side,
            game.sides[side].name,
            t.number(total),
            1 + sum(other > total for other in totals) if hands else 0,
            status(side, total),
            total / finish,
        )
        for side, total in enumerate(totals)
    ]


def final_order(t: Translator, scored: ScoredGame) -> list[Position]:
    """An ended game, winners first. A single race shows its distances."""
    game, standings = scored.game, scored.standings
    if game.rules.counts_races and len(game.hands) == 1:
        found = _last_race(t, scored, 1)
    else:
        found = [
            Position(
                side,
                game.sides[side].name,
                amount(t, game.rules, total) if game.rules.counts_races else t.number(total),
                place if standings.winners and (total is not None or place == 1) else 0,
                "",
                0,
            )
            for side, (total, place) in enumerate(
                zip(standings.totals, standings.places, strict=True)
            )
        ]
    found = [
        one._replace(status=t("Winner") if one.place == 1 else ordinal(t, one.place))
        for one in found
    ]
    return by_place(found)


def by_place(found: list[Position]) -> list[Position]:
    return sorted(found, key=lambda one: one.place or len(found) + 1)


def headline(t: Translator, scored: ScoredGame, hands: int) -> str:
    """Who leads after that many hands and by how much, or who won the last race."""
    game, totals = scored.game, scored.standings.running[hands]
    if not hands:
        return ""
    if game.rules.counts_races:
        won = [side for side, score in enumerate(scored.standings.hands[hands - 1]) if score.total]
        return t("Race {n}: {verdict}", n=hands, verdict=verdict(t, game, won))
    leaders = top_sides(totals)
    sides = [game.sides[side] for side in leaders]
    if len(sides) == len(game.sides):
        return t("All level")
    if len(sides) > 1:
        return t("Level in the lead: {names}", names=names(t, sides))
    return t.plural(
        "{names} leads by {gap}",
        "{names} lead by {gap}",
        2 if sides[0].is_team else 1,
        names=names(t, sides),
        gap=lead(totals, leaders[0]),
    )


def _last_race(t: Translator, scored: ScoredGame, hands: int) -> list[Position]:
    game = scored.game
    found = [
        Position(side, one.name, "–" if hands else "0", 0, t("Did not race") if hands else "", 0)
        for side, one in enumerate(game.sides)
    ]
    if hands:
        hand = game.hands[hands - 1]
        order = finish_order(hand, game.rules)
        goal = hand.goal(game.race) if hand.sides else max(order[0].progress or 0, 1)
        for side, place, progress in order:
            place = place if progress is not None and order[0].progress else 0
            name, travelled = game.sides[side].name, (progress or 0) / goal
            found[side] = Position(
                side, name, t.number(progress), place, ordinal(t, place), travelled
            )
    return found


def _finish_line(scored: ScoredGame) -> int:
    """The total that stands for the end of the road."""
    rules, standings = scored.game.rules, scored.standings
    if not rules.hand_limit:
        return rules.target
    # With a fixed number of hands, the leader arrives with the last of them.
    played = min(max(len(standings.hands), 1), rules.hand_limit)
    return max(max(standings.totals_or_zero) * rules.hand_limit // played, 1)
