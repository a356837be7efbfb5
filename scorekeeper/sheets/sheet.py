"""What a score sheet says: its sides, its rows, and the figures that a game puts in them."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from scorekeeper.games.cars import Car
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings
from scorekeeper.games.wording.rules import hand_name, line_name
from scorekeeper.locale import Translator
from scorekeeper.scoring.rules import LINE_KINDS, LineKind, Rules
from scorekeeper.sheets.pdf import Form
from scorekeeper.sheets.pen import Box

RowKey = (
    LineKind | Literal["safety_km", "coup_fourre_km", "progress", "carried", "total", "running"]
)
Figures = dict[RowKey, int]  # one side's column in one hand

PROGRESS_PARTS: tuple[RowKey, ...] = ("distance", "safety_km", "coup_fourre_km")


class Row(NamedTuple):
    key: RowKey
    label: str
    value: str = ""  # what the line is worth, shown beside its label

    @property
    def is_sum(self) -> bool:
        return self.key in ("progress", "total", "running")

    @property
    def is_line(self) -> bool:
        return self.key in LINE_KINDS or self.key in PROGRESS_PARTS


class Sheet(NamedTuple):
    """A blank sheet is one with no game, and a fillable one is one with a form."""

    t: Translator
    area: Box  # the page within its margins
    rules: Rules
    race: int | None
    names: Sequence[str]  # one for each side, empty where it is to be written in
    cars: Sequence[Car]
    title: str
    saved: Sequence[HouseRules]
    rows: Sequence[Row]
    form: Form | None
    field_prefix: str = ""  # keeps apart the fields of several games
    game: Game | None = None
    figures: Sequence[Sequence[Figures]] = ()

    def side_name(self, side: int) -> str:
        t = self.t
        return self.names[side] or t("Player {n}", n=side + 1)

    def hand_name(self, hand: int) -> str:
        return hand_name(self.t, self.rules, hand + 1)


def sheet_rows(
    t: Translator, rules: Rules, race: int | None, used: Collection[RowKey], *, fillable: bool
) -> list[Row]:
    """The rows that the rules price. `used` brings in those that only some games need."""

    def line(kind: LineKind, value: str = "") -> Row:
        return Row(kind, line_name(t, kind), value)

    def each(value: int) -> str:
        return t("{value} each", value=value)

    occasional: tuple[LineKind, ...] = ("adjustment", "entered")
    extras = [line(kind) for kind in occasional if kind in used]
    if rules.counts_races:
        # A form needs the tally so far to add to. On paper it would only hide the distances.
        rows = [Row("carried", t("Races won before"))] if fillable else []
        rows.append(line("distance", t.unit))
        if rules.safety_km:
            rows.append(Row("safety_km", line_name(t, "safety"), each(rules.safety_km)))
        if rules.coup_fourre_km:
            more = t("{value} more", value=rules.coup_fourre_km)
            rows.append(Row("coup_fourre_km", line_name(t, "coup_fourre"), more))
        if rules.safety_km or rules.coup_fourre_km:
            rows.append(Row("progress", t("Distance in all")))
        return [*rows, *extras, line("race_won"), Row("running", t("Races won so far"))]
    bonuses = []
    for bonus in rules.priced(race):
        value = rules.value(bonus)
        is_counted = bonus in ("safety", "coup_fourre")
        bonuses.append(line(bonus, each(value) if is_counted else t.number(value)))
    return [
        Row("carried", t("Carried over")),
        line("distance", t("1 per mile") if t.miles else t("1 per km")),
        *bonuses,
        *extras,
        Row("total", t("Hand total")),
        Row("running", t("Total")),
    ]


def game_figures(game: Game, standings: Standings) -> list[list[Figures]]:
    """By hand, then by side. An absent side has only "carried" and "running"."""
    return [
        [_figures(game, standings, hand, side) for side in range(len(game.sides))]
        for hand in range(len(game.hands))
    ]


def _figures(game: Game, standings: Standings, index: int, side: int) -> Figures:
    rules = game.rules
    hand = game.hands[index]
    score = standings.hands[index][side]
    figures: Figures = {
        "carried": standings.running[index][side],
        "running": standings.running[index + 1][side],
    }
    if not hand.played_by(side):
        return figures
    if hand.points is not None:
        if isinstance(entered := hand.points[side], int):
            figures["entered"] = entered
    elif (facts := hand.present[side]).km is not None:
        # Shown even where it scores nothing: 0 km is a shut-out, and distance decides a race.
        figures["distance"] = facts.km
        figures["progress"] = rules.progress(facts)
        if moved := facts.safeties * rules.safety_km:
            figures["safety_km"] = moved
        if moved := facts.coups_fourres * rules.coup_fourre_km:
            figures["coup_fourre_km"] = moved
    for line in score.lines:
        figures[line.kind] = line.points
    figures["total"] = score.total
    return figures
