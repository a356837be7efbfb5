"""The totals in brief, for a loading screen."""

from scorekeeper.games.wording.scores import progress
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Translator
from scorekeeper.ui.host import LastTotals
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.theme import LIGHT


def last_totals(t: Translator, scored: ScoredGame) -> LastTotals:
    """Each side's name, total and colour, and the way to the next hand."""
    sides = zip(scored.game.sides, scored.standings.totals, scored.cars, strict=False)
    game = scored.game
    number = len(game.hands) + 1
    if scored.standings.end_reached:
        main_button = None
    elif game.rules.counts_races:
        main_button = (t("Start race {n}", n=number), game_route(game.id, "live"))
    else:
        main_button = (t("Score hand {n}", n=number), game_route(game.id, "pad"))
    return LastTotals(
        caption=progress(t, game.rules, len(game.hands)),
        main_button=main_button,
        sides=[(side.name, t.number(total), LIGHT.sides[car.color]) for side, total, car in sides],
    )
