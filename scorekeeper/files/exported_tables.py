"""Reads back our own CSV and workbook: each hand's totals, and the head starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache

from scorekeeper.files.dates import Dates, not_a_date, number_as_date
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Choices, Found, GameMaker, Question
from scorekeeper.files.hands_table import NOT_TAKEN_AS_TEXT, headings, rules_named
from scorekeeper.files.reader import checked_under
from scorekeeper.files.spreadsheet.cells import BLANK, Cell, Grid
from scorekeeper.games.archive import MAX_GAMES, too_many_games
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, MAX_TITLE, Game
from scorekeeper.games.standings import top_sides
from scorekeeper.locale import LANGUAGES, Phrase, Translator, translator
from scorekeeper.scoring.facts import is_race
from scorekeeper.scoring.presets import preset_rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, MAX_SIDES, MIN_SIDES

_NEEDED = {"game", "hand", "side", "players", "total"}


@dataclass
class _Rows:
    """The rows of one game."""

    first: int  # its index in the grid
    names: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # By hand, then by side. With no hand, they are a result or head starts.
    totals: dict[int | None, dict[int, int | None]] = field(default_factory=dict)
    winners: set[int] = field(default_factory=set)
    counts_races: bool = False


def read_export(grids: Sequence[Grid], t: Translator, choices: Choices) -> Found | None:
    """The games of our own CSV or workbook, with each hand's totals. None for any other table."""
    keys = {
        heading.casefold(): key
        for language in LANGUAGES
        for workbook in (False, True)
        for key, heading in headings(translator(language), workbook=workbook).items()
    }
    for grid in grids:
        for top, row in enumerate(grid.rows[:10]):
            columns = {keys.get(cell.text.casefold(), ""): index for index, cell in enumerate(row)}
            if columns.keys() >= _NEEDED:
                return _ExportReader(grid, columns, choices).read(top, t)
    return None


class _ExportReader:
    def __init__(self, grid: Grid, columns: dict[str, int], choices: Choices) -> None:
        self._grid = grid
        self._columns = columns
        self._choices = choices
        self._maker = GameMaker(choices.rules)
        self._rules_named = cache(rules_named)

    def read(self, top: int, t: Translator) -> Found:
        games: dict[str, _Rows] = {}
        for row in range(top + 1, len(self._grid.rows)):
            game_id = self._text(row, "game")[:100]
            # A total or a note that somebody added below has no side.
            if game_id and self._cell(row, "side").number and self._text(row, "players"):
                self._add(games.setdefault(game_id, _Rows(row)), row)
        if len(games) > MAX_GAMES:
            raise too_many_games()
        written = (self._cell(rows.first, "date").date for rows in games.values())
        dates = Dates(filter(None, written), self._choices.dates)
        found = self._maker.found([self._game(*game, dates) for game in games.items()])
        readings = tuple(
            checked_under(t, game, self._choices.rules) for game in found.contents.archive().games
        )
        return found._replace(contents=found.contents._replace(readings=readings))

    def _cell(self, row: int, key: str) -> Cell:
        return self._grid.rows[row][self._columns[key]] if key in self._columns else BLANK

    def _text(self, row: int, key: str) -> str:
        text = self._cell(row, key).text
        is_escaped = text.startswith("'") and not self._grid.name
        return text[1:].strip() if is_escaped and NOT_TAKEN_AS_TEXT.match(text[1:]) else text

    def _number(self, row: int, key: str, least: int, most: int) -> int | None:
        cell = self._cell(row, key)
        if cell.blank:
            return None
        if isinstance(cell.number, int) and least <= cell.number <= most:
            return cell.number
        phrase = Phrase(
            "“{text}” is not a whole number from {least} to {most}.",
            text=excerpt(cell.text),
            least=least,
            most=most,
        )
        raise self._grid.at(row, self._columns[key], Failure("bad_value", phrase))

    def _add(self, game: _Rows, row: int) -> None:
        side = (self._number(row, "side", 1, MAX_SIDES) or 1) - 1
        hand = self._number(row, "hand", 1, MAX_HANDS)
        total = self._number(row, "total" if hand else "running", -MAX_POINTS, MAX_POINTS)
        if side not in game.names:
            name = self._text(row, "players")
            players = tuple(filter(None, map(str.strip, name.split(" & "))))
            if not 0 < len(players) <= MAX_PLAYERS:
                players = (name,)
            game.names[side] = tuple(player[:MAX_NAME] for player in players)
        totals = game.totals.setdefault(hand, {})
        if side in totals:
            phrase = Phrase("This row repeats a player and a hand of its game. Remove one.")
            raise self._grid.at(row, None, Failure("layout", phrase))
        totals[side] = None if self._cell(row, "played").number == 0 else total
        game.counts_races |= bool(self._cell(row, "race_won").number)
        if self._cell(row, "won").number:
            game.winners.add(side)

    def _game(self, game_id: str, rows: _Rows, dates: Dates) -> Game:
        seats = sorted(rows.names)
        starts = rows.totals.pop(None, {}) if any(rows.totals) else {}
        if len(seats) < MIN_SIDES or min(map(len, rows.totals.values())) < len(seats):
            phrase = Phrase("The game that starts here lacks the rows of some of its players.")
            raise self._grid.at(rows.first, None, Failure("layout", phrase))
        unnamed = preset_rules("dujardin-race" if rows.counts_races else "classic")
        if self._choices.rules and not starts:
            unnamed = self._choices.rules
        fields: dict[str, object] = {
            "rules": self._rules_named(self._text(rows.first, "rules")) or unnamed,
            "title": self._text(rows.first, "title")[:MAX_TITLE],
        }
        if isinstance(race := self._cell(rows.first, "race").number, int) and is_race(race):
            fields["race"] = race
        names = [rows.names[side] for side in seats]
        numbers = sorted(filter(None, rows.totals))
        hands = [tuple(rows.totals[number][side] for side in seats) for number in numbers]
        if hands:
            fields["ended"] = bool(rows.winners) or "won" not in self._columns
        else:
            result = tuple(rows.totals[None][side] for side in seats)
            winners = tuple(at for at, side in enumerate(seats) if side in rows.winners)
            is_stated = "won" in self._columns and winners != top_sides(result)
            fields |= {"result": result, "winners": winners if is_stated else None}
        game = self._maker.game(game_id, names, self._date(rows.first, dates), hands, **fields)
        sides = tuple(
            side.model_copy(update={"start": starts.get(seat) or 0})
            for seat, side in zip(seats, game.sides, strict=True)
        )
        return game.model_copy(update={"sides": sides})

    def _date(self, row: int, dates: Dates) -> datetime | None:
        cell = self._cell(row, "date")
        if cell.blank:
            return None
        written = cell.date or (cell.number and number_as_date(cell.number))
        try:
            if not written:
                raise not_a_date(cell.text)
            return dates.read(written, cell.text)
        except Question:
            raise
        except Failure as failure:
            raise self._grid.at(row, self._columns["date"], failure) from None
