"""A game in a few lines, to copy or share."""

from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import amount, ending, rules_name
from scorekeeper.games.wording.scores import verdict
from scorekeeper.locale import Translator


def summary(t: Translator, game: Game) -> str:
    """Plain lines with no columns, since a messaging app would not keep them aligned."""
    standing = standings(game)
    totals = standing.totals
    ranking = [
        t(
            "{rank}. {name}: {amount}",
            rank=1 + sum(other > totals[side] for other in totals),
            name=game.sides[side].name,
            amount=amount(t, game.rules, totals[side]),
        )
        for side in sorted(range(len(totals)), key=lambda side: -totals[side])
    ]
    return "\n".join(
        [
            f"Mille Bornes · {t.date(game.started_at)}",
            state(t, game, standing.winners),
            *ranking,
            f"{rules_name(t, game.rules)} · {ending(t, game.rules)}",
        ]
    )


def state(t: Translator, game: Game, winners: tuple[int, ...]) -> str:
    """'Léa wins after 4 hands', or how far a game in progress has got."""
    count = len(game.hands)
    if winners:
        who = verdict(t, game, winners)
        return t.plural("{verdict} after {n} hand", "{verdict} after {n} hands", count, verdict=who)
    return t.plural("In progress, {n} hand played", "In progress, {n} hands played", count)
