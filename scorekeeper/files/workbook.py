"""The games as an XLSX workbook: a sheet of games, one of hands, and the league table."""

import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from xlsxwriter import Workbook

from scorekeeper.files.findings import printable
from scorekeeper.files.hands_table import first_versions, hand_rows, headings
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.record_book import PlayerRecord
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import rules_name
from scorekeeper.locale import Phrase, Translator, calendar_day
from scorekeeper.scoring.rules import LINE_KINDS

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Value = str | int | float | date | None  # a float is a share, shown as a percentage

_MOST_ROWS = 1_048_575  # of an XLSX sheet, under its headings
_WIDEST = 45
_HEADING_WRAPS_AT = 14
# The game's id, which only an import needs, goes last.
_HAND_COLUMNS = (
    *("date", "title", "hand", "players", "total", "running", *LINE_KINDS),
    *("played", "won", "note", "rules", "race", "side", "game"),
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
    if sum(len(game.sides) * max(len(game.hands), 1) for game in played) > _MOST_ROWS:
        phrase = Phrase("These are too many hands for a workbook. Export a CSV file instead.")
        raise Failure("limit", phrase)
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"title": "Mille Bornes", "comments": "Scorekeeper"})
        writer = _SheetWriter(book, t)
        names = headings(t.language, workbook=True)
        writer.add(t("Games"), *_games(played, names, t, saved))
        hands = (
            [None if _is_empty_line(row, key) else row.get(key) for key in _HAND_COLUMNS]
            for game in counted(played, progress)
            for row in hand_rows(game, t, saved)
        )
        writer.add(t("Hands"), [names[key] for key in _HAND_COLUMNS], hands)
        if league is not None:
            writer.add(t("League table"), *_league(league, t), frozen=2)
    return output.getvalue()


def _is_empty_line(row: Mapping[str, Value], key: str) -> bool:
    """A line that scored nothing is left blank, but not the 0 km of a shut-out."""
    is_laid = key == "distance" and row.get("played") and not row.get("entered")
    return key in LINE_KINDS and not row.get(key) and not is_laid


def _games(
    games: Sequence[Game], names: dict[str, str], t: Translator, saved: Sequence[HouseRules]
) -> tuple[list[str], Iterable[Sequence[Value]]]:
    seats = max((len(game.sides) for game in games), default=2)
    titles = [names["date"], names["title"], t("Won by")]
    for seat in range(1, seats + 1):
        titles += [t("Player {n}", n=seat), t("Score {n}", n=seat)]
    titles += [t("Hands"), names["rules"], names["race"], names["game"]]

    def row(game: Game) -> list[Value]:
        table = standings(game)
        winners = ", ".join(game.sides[side].name for side in table.winners)
        scores: list[Value] = [None] * (2 * seats)
        for at, (side, total) in enumerate(zip(game.sides, table.totals, strict=True)):
            scores[2 * at : 2 * at + 2] = side.name, total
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

    return titles, map(row, games)


def _league(
    league: Sequence[PlayerRecord], t: Translator
) -> tuple[list[str], Iterable[Sequence[Value]]]:
    titles = [
        *(t("Rank"), t("Player"), t("Games"), t("Wins"), t("Share won"), t("Most wins in a row")),
        *(t("Hands with points"), t("Best hand"), t("Average hand"), t("Races"), t("Races won")),
        t("Coups Fourrés"),
    ]
    rows: list[Sequence[Value]] = [
        (
            *(one.place or None, one.name, one.games, one.wins),
            one.wins / one.games if one.games else None,
            *(one.longest_streak, one.hands, one.best_hand, one.average_hand),
            *(one.races, one.races_won, one.coups_fourres),
        )
        for one in league
    ]
    return titles, rows


class _SheetWriter:
    def __init__(self, book: Any, t: Translator) -> None:
        self._book = book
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
        day = "dd/mm/yyyy" if t.language == "fr" else "d mmm yyyy"
        self._date = book.add_format({"num_format": day, "align": "center"})
        self._whole = book.add_format({"num_format": "#,##0", "align": "right", "indent": 1})
        self._share = book.add_format({"num_format": "0%", "align": "right", "indent": 1})
        # As text, a name such as =1+1 stays one even after somebody edits its cell.
        self._text = book.add_format({"num_format": "@", "align": "left", "indent": 1})

    def add(
        self, name: str, titles: Sequence[str], rows: Iterable[Sequence[Value]], frozen: int = 1
    ) -> None:
        """`frozen` is how many columns stay in view, with the headings."""
        sheet = self._book.add_worksheet(name)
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
        sheet.write_number(row, column, value, self._share if type(value) is float else self._whole)
        return 6 if type(value) is float else len(f"{value:,}") + 2
