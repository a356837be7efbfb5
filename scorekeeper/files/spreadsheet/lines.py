"""Reads a table by its columns' roles, into lines that have one figure for each side."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import time
from typing import get_args

from scorekeeper.files.dates import NO_SUCH_DAY, date_in_title, number_as_date, written_date
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Role
from scorekeeper.files.spreadsheet.cells import BLANK, JOINED_LEFT, Cell
from scorekeeper.files.spreadsheet.columns import Column, Columns
from scorekeeper.files.spreadsheet.headings import heading, label_kind, name_key, numbered, words
from scorekeeper.files.spreadsheet.tables import HEADINGS, Row, When, hand_columns
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import MAX_POINTS

# How a row for one player says whether they won.
_WON = {"1", "x", "yes", "oui", "true", "vrai", "w", "win", "won", "gagné", "✓", "*"}
_WON_OR_LOST = _WON | {"0", "no", "non", "false", "faux", "l", "loss", "lost", "perdu"}
_REMATCH = {"revanche", "la revanche", "belle", "la belle", "rematch", "new game"}
_MERGED = Phrase("One score is merged under two names. Write the team in one cell: Léa & Hugo.")
_PART_OF_A_HAND = Phrase("This row is only a part of a hand. Keep one for each hand’s total.")
_NO_NAME = Phrase("A score has no name. Add it.")


@dataclass(slots=True)
class Line:
    """A hand, the totals so far, a whole game, or a total to check."""

    row: int
    #: By name, with None for a cell that is no score. Whoever is absent is left out.
    figures: dict[str, int | None] = field(default_factory=dict)
    cells: dict[str, tuple[int, int]] = field(default_factory=dict)  # each figure's row and column
    hand: int | None = None
    game: tuple[object, ...] = ()
    when: When | None = None
    clock: time | None = None
    winners: tuple[str, ...] = ()
    title: str = ""
    label: str = ""
    is_total: bool = False
    adds_up: bool = False  # it is a total, and the sum of the rows above or below
    has_key: bool = False  # a date or a number of its own
    dated_above: bool = False  # its own date was blank
    dated_by_game: bool = False  # by a title or a player's row, which is no part of an id
    after_gap: bool = False
    after_names: bool = False

    @property
    def day(self) -> object:
        """Equal for two lines of the same date."""
        return self.when and self.when.written[:3]

    @property
    def points(self) -> Counter[str]:
        """The figures that are known and not 0."""
        return Counter({name: figure for name, figure in self.figures.items() if figure})

    @property
    def may_be_total(self) -> bool:
        """Whether it has figures, and no date or hand number of its own."""
        return self.hand is None and (self.dated_above or not self.when) and bool(self.points)

    @property
    def top(self) -> int:
        """The largest figure."""
        return max((abs(figure or 0) for figure in self.figures.values()), default=0)

    @property
    def is_played(self) -> bool:
        """False for a total, and for the zeros that a template or a formula leaves."""
        return not self.is_total and any(figure != 0 for figure in self.figures.values())


class Series:
    """The lines of one table. Raises Failure for a figure with no name, or a name with no figure.

    `players`, if given, are the keys of the only names to keep.
    """

    def __init__(self, columns: Columns, players: Collection[str] | None) -> None:
        self.columns = columns
        self.table = columns.table
        self.when = self.table.title_date()
        self.left_out: list[int] = []  # rows
        self.other_games = 0
        self._players = players
        self._scores, self._names = columns.having("player", "points"), columns.having("name")
        self._roles = {role: columns.having(role) for role in get_args(Role)}
        counters = [column for column in columns.having("-") if column.counts]
        self._keys = columns.having("date", "game", "hand") + counters
        # A note may say "total" too: after the scores, only a column with no heading is a label.
        before, after = columns.all[: self._scores[0].index], columns.all[self._scores[-1].index :]
        beside = before or [column for column in after[1:2] if not column.text]
        self._labels = [column for column in self._keys + beside if column.role != "name"]
        self.spellings: dict[str, str] = {}  # of the names in cells, by their keys
        #: The column of each side, where the headings are their names.
        self.sides = {} if self._names else self._sides()
        lines = list(self._scored_rows())
        if columns.has_hands_across:
            lines = list(self._across(lines))
        else:
            for line in lines:
                for name, column in self.sides.items():
                    self._put(line, name, line.row, column)
                for names, points in zip(self._names, self._scores, strict=False):
                    self._put_named(line, line.row, names.index, points.index)
        self.lines = [line for line in lines if line.figures]
        if len(self._scores) == 1 and not columns.has_hands_across:
            self._join_players()

    def _scored_rows(self) -> Iterator[Line]:
        """A line for each row with figures. A blank date or game is that of the row above."""
        year = self.table.title_year()
        above = Line(HEADINGS)
        for index, row in enumerate(self.table.rows):
            line = replace(above, row=index, figures={}, cells={})
            keys = _cells(row, self._keys)
            line.has_key = any(key.date or key.is_figure or numbered(key.text) for key in keys)
            figures = [cell for cell in _cells(row, self._scores) if cell.is_figure]
            is_unknown_sum = not line.has_key and all("SUM(" in cell.text for cell in figures)
            lacks_score = len(self._scores) == 1 and line.has_key and row[self._names[0].index].text
            if (is_unknown_sum or not figures) and not lacks_score:
                above = self._section(row, line)
            elif self._is_play_or_total(row, line):
                if not line.is_total:
                    self._describe(row, line, year)
                above = Line(index, game=line.game, when=line.when)
                yield line

    def _section(self, row: Row, line: Line) -> Line:
        """A row with no figures may give the date or the number of the game below it."""
        texts = {name_key(cell.text) for cell in _cells(row, self._scores)}
        has_names = len(texts.intersection(map(name_key, self.sides))) > 1
        line.after_gap = True
        line.after_names |= has_names or name_key(row[0].text).strip(" :!") in _REMATCH
        said = _cells(row, self._scores + self._names + self._roles["winner"])
        if line.has_key and not has_names and any(cell.is_text for cell in said):
            self.left_out.append(line.row)
        for column, cell in enumerate(row[: self._scores[-1].index + 1]):
            if not cell.text.startswith("#") and (written := cell.date or date_in_title(cell.text)):
                line.when = When(written, cell.text, line.row, column)
            if numbered(cell.text, None if self.columns.all[column].role == "game" else "game"):
                line.game = (cell.text,)
        return line

    def _is_play_or_total(self, row: Row, line: Line) -> bool:
        labelled = [column for column in self._labels if row[column.index].is_text]
        line.label = " ".join(cell.text for cell in _cells(row, labelled))
        kinds = {label_kind(cell.text) for cell in _cells(row, labelled)}
        is_numbered = any(numbered(cell.text) for cell in _cells(row, self._roles["hand"]))
        line.is_total = "total" in kinds and (not is_numbered or labelled[0].role == "date")
        # Under a heading such as Place, any word may stand.
        is_free = not self._keys and all(column.heading.role == "other" for column in labelled)
        if not (line.has_key or line.is_total or is_free):
            if heading(line.label).role == "line":
                raise self.table.refusal(line.row, None, _PART_OF_A_HAND)
            if "statistic" in kinds:
                return False
        played = _cells(row, self.columns.game_names)
        is_another_game = any(cell.is_text and "bornes" not in words(cell.text) for cell in played)
        self.other_games += is_another_game
        return not is_another_game

    def _describe(self, row: Row, line: Line, year: int | None) -> None:
        for column in self._roles["date"]:
            cell = row[column.index]
            if column.holds_years and len(self._roles["date"]) > 1:
                year = int(cell.number or 0) or year
            elif cell.blank:
                line.dated_above = True
            else:
                written = cell.date or number_as_date(cell.number or 0) or date_in_title(cell.text)
                # A text that is no date is refused later, unless it turns out to label a sum.
                when = When(written or NO_SUCH_DAY, cell.text, line.row, column.index)
                line.when = None if cell.text.startswith("?") else when
                line.dated_above = written is None
        line.dated_above = line.when is not None and (line.dated_above or not self._roles["date"])
        if line.when and line.when.written.year is None:
            line.when = line.when._replace(written=line.when.written._replace(year=year))
        line.clock = line.when.written.clock if line.when else None
        for column in self._roles["-"]:
            if column.heading.role == "date" and not line.clock:  # the time has its own column
                moment = written_date(f"2000-01-01 {row[column.index].text}")
                line.clock = moment.clock if moment else None
        games = [column for column in self._roles["game"] if column not in self.columns.game_names]
        if not all(cell.blank for cell in _cells(row, games)):
            line.game = tuple(cell.text.casefold() for cell in _cells(row, games))
        for cell in _cells(row, self._roles["hand"][:1]):
            line.hand = label[1] if (label := numbered(cell.text)) else None
        line.title = " ".join(cell.text for cell in _cells(row, self._roles["title"][:1]))
        for cell in _cells(row, self._roles["winner"]):
            if len(self._names) == 1 and cell.text.lower() in _WON_OR_LOST:
                cell = row[self._names[0].index] if cell.text.lower() in _WON else BLANK
            line.winners += () if cell.blank else (cell.text,)

    def _sides(self) -> dict[str, int]:
        sides: dict[str, Column] = {}
        for column in self._scores:
            name = column.name
            if not name:
                raise self.table.refusal(0, column.index, _NO_NAME)
            if sides and JOINED_LEFT in column.cells:
                if column.filled:
                    raise self.table.refusal(HEADINGS, column.index, _MERGED)
                partner, column = sides.popitem()
                name = f"{partner} & {name}"
            same = (known for known in sides if known.casefold() == name.casefold())
            first = sides.setdefault(next(same, name), column)
            # A name may head a second column only for the running totals of the first.
            if first is not column and sum(first.numbers) not in column.numbers[-1:]:
                phrase = Phrase("“{name}” heads two columns. Rename one.", name=excerpt(name))
                raise self.table.refusal(HEADINGS, column.index, phrase)
        return {name: column.index for name, column in sides.items()}

    def _put(self, line: Line, name: str, row: int, column: int) -> None:
        cell = self.table.rows[row][column]
        # A total that a formula has not worked out yet is no check, and no error.
        if cell.blank or (line.is_total and cell.number is None and cell.text.startswith("=")):
            return
        line.cells[name], line.figures[name] = (row, column), None
        if isinstance(cell.number, int) and (line.is_total or abs(cell.number) <= MAX_POINTS):
            line.figures[name] = cell.number

    def _put_named(self, line: Line, row: int, names: int, points: int) -> None:
        name, cell = self.table.rows[row][names].text, self.table.rows[row][points]
        said = heading(name)
        is_summary = not said.name and (said.role == "total" or said.is_nobody)
        is_wanted = name_key(name) in self._players if self._players else not is_summary
        if not is_wanted or (cell.blank and not name):
            return
        name = self.spellings.setdefault(name_key(name), name)  # as it was first spelt
        if not name or cell == JOINED_LEFT:
            raise self.table.refusal(row, points, _MERGED if name else _NO_NAME)
        if name in line.figures or not (cell.text or self.columns.has_hands_across):
            phrase = Phrase("{name} needs one score on this row.", name=excerpt(name))
            raise self.table.refusal(row, points, phrase)
        self._put(line, name, row, points)

    def _across(self, rows: list[Line]) -> Iterator[Line]:
        """With a row for each player, a line for each column of each game, then for its total."""
        headings, names = self.table.headings, self._names[0].index
        hands = [column.index for column in self._scores]
        if sorted(in_order := hand_columns(headings)) == hands:
            spare = {column.heading[:2]: column.index for column in self._roles["-"]}
            totals = [spare[role, ""] for role in ("total", "score") if (role, "") in spare]
            hands = in_order + totals[:1]
        games: list[dict[str, Line]] = []
        for above, row in zip([None, *rows], rows, strict=False):
            name = name_key(self.table.rows[row.row][names].text)
            if above is None or name in games[-1] or (above.game, above.day) != (row.game, row.day):
                games.append({})
            if name and not row.is_total:
                games[-1][name] = row
        for index, seats in enumerate(filter(None, games)):
            first = next(iter(seats.values()))
            when = first.when or self.when
            for number, column in enumerate(hands, 1):
                line = Line(first.row, game=(index,), when=when, title=first.title, has_key=True)
                line.is_total = number > len(self._scores)
                line.dated_by_game = not headings[column].date
                if written := headings[column].date:
                    line.when = When(written, headings[column].text, HEADINGS, column)
                if written or numbered(headings[column].text, "game"):
                    line.game = (index, number)
                elif headings[column].text and not line.is_total:
                    line.hand = number
                for seat in seats.values():
                    self._put_named(line, seat.row, names, column)
                yield line

    def _join_players(self) -> None:
        """With a row for each player, those of the same game, or date, and hand go together."""
        # A time of day tells two games apart, unless a row has its own.
        times = Counter(line.when and line.when.written for line in self.lines)
        by_time = 1 not in times.values()
        games: dict[object, list[Line]] = {}
        open_lines: dict[object, Line] = {}
        for row in self.lines:
            (name,) = row.figures
            game = (row.game, row.when.written if row.when and by_time else row.day)
            line = open_lines.get((game, row.hand, row.is_total))
            if line and line.figures.keys() == {name}:
                phrase = Phrase("{name} has two rows for one hand.", name=excerpt(name))
                raise self.table.refusal(row.row, None, phrase)
            if line is None or name in line.figures or (row.after_gap and not row.has_key):
                open_lines[game, row.hand, row.is_total] = row
                games.setdefault(game, []).append(row)
            else:
                line.figures |= row.figures
                line.cells |= row.cells
                line.winners += row.winners
        self.lines = [line for lines in games.values() for line in lines]


def _cells(row: Row, columns: Iterable[Column]) -> list[Cell]:
    return [row[column.index] for column in columns]
