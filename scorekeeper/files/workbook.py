"""The games as an XLSX workbook: a sheet of games, one of hands, and the league table."""

import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from xlsxwriter import Workbook

from scorekeeper.files.findings import printable
from scorekeeper.files.hands_table import first_versions, fixed_name, hand_rows, headings, row_count
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.record_book import PlayerRecord
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import rules_name
from scorekeeper.locale import Phrase, Translator, calendar_day, translator
from scorekeeper.scoring.rules import LINE_KINDS
from scorekeeper.scoring.values import MIN_SIDES

Value = str | int | float | date | None  # a float is a share, shown as a percentage

_MOST_ROWS = 1_048_575  # of an XLSX sheet, under its headings
_WIDEST = 45
_HEADING_WRAPS_AT = 14
# The game's id, which only an import needs, goes last.
_HAND_COLUMNS = (
    *("date", "title", "hand", "players", "total", "running", *LINE_KINDS),
    *("played", "won", "note", "rules", "race", "side", "game"),
)
_LEAGUE_HEADINGS = (
    Phrase("column|Rank"),
    Phrase("column|Player"),
    Phrase("column|Games"),
    Phrase("column|Wins"),
    Phrase("column|Share won"),
    Phrase("column|Most wins in a row"),
    Phrase("column|Hands with points"),
    Phrase("column|Best hand"),
    Phrase("column|Average hand"),
    Phrase("column|Races"),
    Phrase("column|Races won"),
    Phrase("column|Coups Fourrés"),
)


def games_workbook(
    games: Iterable[Game],
    league: Sequence[PlayerRecord] | None,
    t: Translator,
    saved: Sequence[HouseRules] = (),
    progress: Progress | None = None,
) -> bytes:
    """The oldest game comes first. With no `league`, that sheet is left out."""
    played = sorted(first_versions(games), key=lambda game: game.started_at)
    if sum(map(row_count, played)) > _MOST_ROWS:
        phrase = Phrase("These are too many hands for a workbook. Export a CSV file instead.")
        raise Failure("limit", phrase)
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"title": "Mille Bornes", "comments": "Scorekeeper"})
        writer = _SheetWriter(book, t)
        seats = _most_sides(played)
        results = (_game_row(t, game, seats, saved) for game in played)
        writer.add(Phrase("sheet|Games"), _games_headings(t, seats), results)
        names = headings(t, workbook=True)
        hands = (
            [_hand_cell(row, key) for key in _HAND_COLUMNS]
            for game in counted(played, progress)
            for row in hand_rows(game, t, saved)
        )
        writer.add(Phrase("sheet|Hands"), [names[key] for key in _HAND_COLUMNS], hands)
        if league is not None:
            titles = [fixed_name(t, heading) for heading in _LEAGUE_HEADINGS]
            writer.add(Phrase("sheet|League table"), titles, map(_league_row, league), frozen=2)
    return output.getvalue()


def cell_count(games: Sequence[Game], league: Sequence[PlayerRecord] | None) -> int:
    """How many cells an import would count in the workbook of these games."""
    games_columns = len(_games_headings(translator("en"), _most_sides(games)))
    cells = (1 + len(games)) * games_columns + (1 + sum(map(row_count, games))) * len(_HAND_COLUMNS)
    if league is not None:
        cells += (1 + len(league)) * len(_LEAGUE_HEADINGS)
    return cells


def _most_sides(games: Sequence[Game]) -> int:
    return max((len(game.sides) for game in games), default=MIN_SIDES)


def _hand_cell(row: Mapping[str, Value], key: str) -> Value:
    """A line that scored nothing is left blank, but not the 0 km of a shut-out."""
    is_driven = key == "distance" and row.get("played") and not row.get("entered")
    if key in LINE_KINDS and not is_driven:
        return row.get(key) or None
    return row.get(key)


def _games_headings(t: Translator, seats: int) -> list[str]:
    names = headings(t, workbook=True)
    titles = [names["date"], names["title"], fixed_name(t, Phrase("column|Won by"))]
    for seat in range(1, seats + 1):
        titles.append(fixed_name(t, Phrase("column|Player {n}", n=seat)))
        titles.append(fixed_name(t, Phrase("column|Score {n}", n=seat)))
    hands = fixed_name(t, Phrase("column|Hands"))
    return [*titles, hands, names["rules"], names["race"], names["game"]]


def _game_row(t: Translator, game: Game, seats: int, saved: Sequence[HouseRules]) -> list[Value]:
    table = standings(game)
    winners = ", ".join(game.sides[side].name for side in table.winners)
    scores: list[Value] = []
    for side, total in zip(game.sides, table.totals, strict=True):
        scores += [side.name, total]
    scores += [None, None] * (seats - len(game.sides))
    return [
        calendar_day(game.started_at),
        game.title,
        winners if game.ended else t("under way"),
        *scores,
        len(game.hands) if game.result is None else None,
        rules_name(t, game.rules, saved, game.race),
        game.race,
        game.id,
    ]


def _league_row(player: PlayerRecord) -> Sequence[Value]:
    return (
        player.place or None,
        player.name,
        player.games,
        player.wins,
        player.wins / player.games if player.games else None,
        player.longest_streak,
        player.hands,
        player.best_hand,
        player.average_hand,
        player.races,
        player.races_won,
        player.coups_fourres,
    )


class _SheetWriter:
    def __init__(self, book: Any, t: Translator) -> None:
        self._book = book
        self._t = t
        self._heading = book.add_format(
            {
                "bold": True,
                "font_color": "#ffffff",
                "bg_color": "#c62828",
                "text_wrap": True,
                "valign": "vcenter",
                "align": "center",
            }
        )
        self._date = book.add_format({"num_format": t.locale.workbook_date, "align": "center"})
        self._whole = book.add_format({"num_format": "#,##0", "align": "right", "indent": 1})
        self._share = book.add_format({"num_format": "0%", "align": "right", "indent": 1})
        # As text, a name such as =1+1 stays one even after somebody edits its cell.
        self._text = book.add_format({"num_format": "@", "align": "left", "indent": 1})

    def add(
        self, name: Phrase, titles: Sequence[str], rows: Iterable[Sequence[Value]], frozen: int = 1
    ) -> None:
        """`frozen` is how many columns stay in view, with the headings."""
        sheet = self._book.add_worksheet(fixed_name(self._t, name))
        # A long heading takes two lines. Each leaves room for its filter's arrow.
        widths = [
            3 + (len(title) if len(title) <= _HEADING_WRAPS_AT else len(title) // 2 + 4)
            for title in titles
        ]
        for column, title in enumerate(titles):
            sheet.write_string(0, column, title, self._heading)
        number = 0
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if value not in (None, ""):
                    widths[column] = max(widths[column], self._write(sheet, number, column, value))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, min(width + 1.5, _WIDEST))
        sheet.set_row(0, 32)
        sheet.freeze_panes(1, frozen)
        sheet.autofilter(0, 0, number, len(titles) - 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)

    def _write(self, sheet: Any, row: int, column: int, value: Value) -> int:
        """Returns the room that the value takes, in characters."""
        if isinstance(value, str):
            text = printable(value)
            # XlsxWriter would take this one form of text for markup.
            if text.startswith("<r>") and text.endswith("</r>"):
                text += " "
            sheet.write_string(row, column, text, self._text)
            return len(text) + len(text) // 8 + 1
        if isinstance(value, date):
            sheet.write_datetime(row, column, value, self._date)
            return 12
        if isinstance(value, float):
            sheet.write_number(row, column, value, self._share)
            return 6
        sheet.write_number(row, column, value, self._whole)
        return len(f"{value:,}") + 2
