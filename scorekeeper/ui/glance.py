"""The totals in brief, for a loading screen."""

from scorekeeper.games.table import Sheet
from scorekeeper.locale import Translator
from scorekeeper.ui.host import Glance
from scorekeeper.ui.theme import LIGHT


def progress(t: Translator, hands: int) -> str:
    return t.plural("After {n} hand", "After {n} hands", hands) if hands else t("At the start")


def glance(t: Translator, sheet: Sheet) -> Glance:
    sides = zip(sheet.game.sides, sheet.standings.totals, LIGHT.sides, strict=False)
    return Glance(
        caption=progress(t, len(sheet.game.hands)),
        sides=[(side.name, t.number(total), color) for side, total, color in sides],
    )
