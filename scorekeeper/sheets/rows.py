"""Which rows a sheet has, and the figures that a game puts in them."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings
from scorekeeper.games.wording.rules import line_name
from scorekeeper.locale import Translator
from scorekeeper.scoring.rules import LineKind, Rules

RowKey = LineKind | Literal["carried", "total", "running"]
Figures = dict[RowKey, int]  # one side's column in one hand

_EARNED_SEVERAL_TIMES = ("safety", "coup_fourre")


class Row(NamedTuple):
    key: RowKey
    label: str
    value: str = ""

    @property
    def is_sum(self) -> bool:
        return self.key in ("total", "running")

    @property
    def is_line(self) -> bool:
        return not self.is_sum and self.key != "carried"


def sheet_rows(
    t: Translator, rules: Rules, race: int | None, used: Collection[RowKey] = ()
) -> list[Row]:
    """The rows that the rules price. `used` brings in those that only some games need."""

    def line(kind: LineKind, value: str = "") -> Row:
        return Row(kind, line_name(t, kind), value)

    occasional: tuple[LineKind, ...] = ("adjustment", "entered")
    extras = [line(kind) for kind in occasional if kind in used]
    if rules.counts_races:
        return [
            Row("carried", t("Races won before")),
            line("distance", "km"),
            *extras,
            line("race_won", "1"),
            Row("running", t("Races won so far")),
        ]
    bonuses = [
        line(bonus, t("{value} each", value=rules.value(bonus)))
        if bonus in _EARNED_SEVERAL_TIMES
        else line(bonus, t.number(rules.value(bonus)))
        for bonus in rules.priced(race)
    ]
    return [
        Row("carried", t("Carried over")),
        line("distance", t("1 per km")),
        *bonuses,
        *extras,
        Row("total", t("Hand total")),
        Row("running", t("Total to carry")),
    ]


def game_figures(game: Game, table: Standings) -> list[list[Figures]]:
    """By hand, then by side. An absent side has only its carry-overs."""
    return [
        [_figures(game, table, hand, side) for side in range(len(game.sides))]
        for hand in range(len(game.hands))
    ]


def _figures(game: Game, table: Standings, index: int, side: int) -> Figures:
    hand, score = game.hands[index], table.hands[index][side]
    figures: Figures = {
        "carried": table.running[index][side],
        "running": table.running[index + 1][side],
    }
    if not hand.played_by(side):
        return figures
    # Shown even where they score nothing: 0 km is a shut-out, and distance decides a race.
    if hand.points is None:
        figures["distance"] = hand.present[side].km or 0
    elif isinstance(entered := hand.points[side], int):
        figures["entered"] = entered
    for line in score.lines:
        figures[line.kind] = line.points
    figures["total"] = score.total
    return figures
