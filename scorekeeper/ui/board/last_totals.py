"""The totals in brief, for a loading screen."""

from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Translator
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui.host import LastTotals
from scorekeeper.ui.theme import LIGHT


def progress(t: Translator, rules: Rules, hands: int) -> str:
    if not hands:
        return t("At the start")
    if rules.counts_races:
        return t.plural("After {n} race", "After {n} races", hands)
    return t.plural("After {n} hand", "After {n} hands", hands)


def last_totals(t: Translator, scored: ScoredGame) -> LastTotals:
    sides = zip(scored.game.sides, scored.standings.totals, scored.cars, strict=False)
    return LastTotals(
        caption=progress(t, scored.game.rules, len(scored.game.hands)),
        sides=[(side.name, t.number(total), LIGHT.sides[car.color]) for side, total, car in sides],
    )
