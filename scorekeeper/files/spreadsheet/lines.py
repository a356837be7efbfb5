"""Reads a table by its columns' roles, into lines that have one figure for each side."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.files.dates import date_in_title, not_a_date, number_as_date
from scorekeeper.files.findings import excerpt
from scorekeeper.files.spreadsheet.cells import BLANK, JOINED_ABOVE, JOINED_LEFT
from scorekeeper.files.spreadsheet.columns import LOST, WON, Column, Columns
from scorekeeper.files.spreadsheet.headings import heading, label_kind, name_key, numbered, words
from scorekeeper.files.spreadsheet.tables import HEADINGS, Row, Table, When, hand_columns
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import MAX_POINTS


@dataclass(slots=True)
class Line:
    """A hand, the totals so far, a whole game, or a total to check."""

    row: int
    #: By name, with None for a "?". Whoever is absent is left out.
    figures: dict[str, int | None] = field(default_factory=dict)
    cells: dict[str, tuple[int, int]] = field(default_factory=dict)  # each figure's row and column
    #: A cell that is no score. It is raised unless the line turns out not to be play.
    problem: Failure | None = None
    hand: int | None = None
    game: tuple[str, ...] = ()
    when: When | None = None
    winners: tuple[str, ...] = ()
    title: str = ""
    label: str = ""
    is_total: bool = False
    has_key: bool = False  # a date or a number of its own
    dated_above: bool = False  # its own date was blank
    after_gap: bool = False
    after_names: bool = False

    @property
    def points(self) -> Counter[str]:
        """The figures that are known and not 0."""
        return Counter({name: figure for name, figure in self.figures.items() if figure})

    @property
    def top(self) -> int:
        """The largest figure."""
        return max((abs(figure or 0) for figure in self.figures.values()), default=0)

    @property
    def is_played(self) -> bool:
        """False for the zeros that a template or a formula leaves."""
        return any(figure != 0 for figure in self.figures.values())


@dataclass
class Series:
    """Lines that follow one another, and are all read in the same way."""

    table: Table
    lines: list[Line]
    names: list[str]  # those of the headings, or none if each line has its own
    when: When | None  # from the title
    lists_games: bool = False


@dataclass
class LeftOut:
    """What was seen in a file and is not in its games."""

    rows: list[Phrase] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    other_games: int = 0


class LineReader:
    """`players`, if given, are the keys of the only names to keep."""

    def __init__(self, columns: Columns, players: Collection[str] | None, left_out: LeftOut):
        self._columns = columns
        self._table = columns.table
        self._players = players
        self._left_out = left_out
        self._scores = columns.having("player", "points")
        self._names = columns.having("name")
        self._game_names = columns.game_names()
        self._games = [column for column in columns.having("game") if column != self._game_names]
        # Where there are two columns of dates, the second gives the year.
        self._dates = sorted(columns.having("date"), key=lambda column: not column.holds_dates)
        counters = [column for column in columns.having("-") if column.counts]
        self._keys = columns.having("date", "game", "hand") + counters
        self._hands = columns.having("hand")
        self._winners = columns.having("winner")
        self._titles = columns.having("title")
        first, last = self._scores[0].index, self._scores[-1].index
        # A note may say "total" too: after the scores, only a column with no heading counts.
        after = [column for column in columns.all[last + 1 : last + 2] if not column.text]
        self._labels = [
            column
            for column in (*self._keys, *(columns.all[:first] or after))
            if column.role != "name"
        ]
        self._spellings: dict[str, str] = {}

    def read(self) -> list[Series]:
        """Raises Failure, with the place, for a figure with no name or a name with no figure."""
        lines = list(self._scored_rows())
        when = self._table.title_date()
        if not self._names:
            sides = self._sides()
            for line in lines:
                for name, column in sides.items():
                    self._put(line, name, line.row, column)
            return [Series(self._table, lines, list(sides), when, self._columns.is_keepscore)]
        if len(self._names) < len(self._scores):
            return [self._hands_across(seats, when) for seats in self._games_down(lines)]
        for line in lines:
            for names, points in zip(self._names, self._scores, strict=True):
                self._put_named(line, names.index, points.index)
        lines = [line for line in lines if line.figures]
        return [Series(self._table, self._joined(lines), [], when)]

    def _refusal(self, row: int, column: int | None, phrase: Phrase) -> Failure:
        return self._table.at(row, column, Failure("layout", phrase))

    # What a row says besides its figures

    def _scored_rows(self) -> Iterator[Line]:
        """A line for each row with figures. A blank date or game is that of the row above."""
        year = self._table.title_year()
        above = Line(HEADINGS)
        for index, row in enumerate(self._table.rows):
            keys = [row[column.index] for column in self._keys]
            has_key = any(key.date or key.number is not None or numbered(key.text) for key in keys)
            line = Line(index, game=above.game, when=above.when, has_key=has_key)
            if not self._has_scores(row, has_key):
                above = self._section(row, line, above)
                continue
            line.after_gap, line.after_names = above.after_gap, above.after_names
            if not self._is_play_or_total(row, line):
                continue
            if not line.is_total:
                self._describe(row, line, year)
            above = Line(index, game=line.game, when=line.when)
            yield line

    def _has_scores(self, row: Row, has_key: bool) -> bool:
        cells = [row[column.index] for column in self._scores]
        if any(cell.number is not None for cell in cells) or JOINED_ABOVE in cells:
            return True
        if len(self._scores) == 1 and has_key and row[self._names[0].index].is_text:
            return True  # a player whose score is missing
        figures = [cell.text.upper() for cell in cells if cell.is_figure]
        is_formula = any(text.startswith("=") and "SUM(" not in text for text in figures)
        return bool(figures) and (has_key or is_formula)

    def _section(self, row: Row, line: Line, above: Line) -> Line:
        """A row with no figures may give the date or the number of the game below it."""
        repeated = sum(
            name_key(row[column.index].text) == name_key(column.text) for column in self._scores
        )
        line.after_gap = True
        line.after_names = above.after_names or repeated > 1
        said = [row[column.index] for column in (*self._scores, *self._names, *self._winners)]
        if line.has_key and repeated < 2 and any(cell.is_text for cell in said):
            self._left_out.rows.append(self._table.place(line.row))
        for column in self._columns.all[: self._scores[-1].index + 1]:
            cell = row[column.index]
            if cell.blank or cell.text.startswith("#"):
                continue
            if written := cell.date or date_in_title(cell.text):
                line.when = When(written, cell.text, line.row, column.index)
            if (label := numbered(cell.text)) and "game" in (label[0], column.role):
                line.game = (cell.text,)
        return line

    def _is_play_or_total(self, row: Row, line: Line) -> bool:
        labels = {column: row[column.index].text for column in self._labels}
        labels = {column: text for column, text in labels.items() if row[column.index].is_text}
        line.label = " ".join(labels.values())
        is_numbered = any(numbered(row[column.index].text) for column in self._hands)
        line.is_total = "total" in map(label_kind, labels.values()) and not is_numbered
        if not line.has_key and not line.is_total:
            for column, text in labels.items():
                # Under a heading such as Place, any word may stand.
                is_free = column.heading.role in ("other", "title") and not self._keys
                if label_kind(text) == "statistic" and not is_free:
                    return False
                if heading(text).role == "line" and not is_free:
                    phrase = Phrase(
                        "“{label}” is only a part of a hand. Keep a row for each hand’s total.",
                        label=excerpt(text),
                    )
                    raise self._refusal(line.row, column.index, phrase)
        played = row[self._game_names.index] if self._game_names else BLANK
        if played.is_text and "bornes" not in words(played.text):
            self._left_out.other_games += 1
            return False
        return True

    def _describe(self, row: Row, line: Line, year: int | None) -> None:
        date, own_year, *_ = [row[column.index] for column in self._dates] + [BLANK, BLANK]
        if date.blank:
            line.dated_above = line.when is not None
        elif date.text.startswith("?"):
            line.when = None
        else:
            written = date.date or number_as_date(date.number or 0) or date_in_title(date.text)
            if written is None:
                raise self._table.at(line.row, self._dates[0].index, not_a_date(date.text))
            line.when = When(written, date.text, line.row, self._dates[0].index)
        if line.when and line.when.written.year is None:
            year = own_year.number if isinstance(own_year.number, int) else year
            line.when = line.when._replace(written=line.when.written._replace(year=year))
        games = [row[column.index] for column in self._games]
        if not all(cell.blank for cell in games):
            line.game = tuple(cell.text.casefold() for cell in games)
        if self._hands and (label := numbered(row[self._hands[0].index].text)):
            line.hand = label[1]
        line.winners = tuple(filter(None, (self._winner(row, column) for column in self._winners)))
        line.title = " ".join(row[column.index].text for column in self._titles)

    def _winner(self, row: Row, column: Column) -> str:
        cell = row[column.index]
        if len(self._names) == 1 and cell.text.lower() in WON:
            return row[self._names[0].index].text
        has_lost = len(self._names) == 1 and cell.text.lower() in LOST
        return "" if cell.blank or has_lost else cell.text

    # The figures

    def _put(self, line: Line, name: str, row: int, column: int) -> None:
        cell = self._table.rows[row][column]
        # A total that a formula has not worked out yet is no check, and no error.
        is_unknown_total = line.is_total and cell.number is None and cell.text.startswith("=")
        if cell.blank or is_unknown_total:
            return
        line.cells[name] = (row, column)
        if isinstance(cell.number, int) and (line.is_total or abs(cell.number) <= MAX_POINTS):
            line.figures[name] = cell.number
            return
        line.figures[name] = None
        if cell.text.strip("?"):
            line.problem = line.problem or self._table.at(row, column, not_a_score(name, cell.text))

    def _sides(self) -> dict[str, int]:
        """The column of each side, where their names are the headings."""
        sides: dict[str, Column] = {}
        for column in self._scores:
            name = column.name
            if not name:
                phrase = Phrase("These scores have no name above them. Add one.")
                raise self._refusal(max(HEADINGS, -self._table.top), column.index, phrase)
            if sides and JOINED_LEFT in column.cells:
                if column.filled:
                    row = [row[column.index] for row in self._table.rows].index(JOINED_LEFT)
                    raise self._refusal(row, column.index, _MERGED)
                partner, column = sides.popitem()
                name = f"{partner} & {name}"
            first = next((sides[known] for known in sides if known.lower() == name.lower()), None)
            # A name may head a second column only for the running totals of the first.
            if first and sum(first.numbers) not in column.numbers[-1:]:
                phrase = Phrase(
                    "“{name}” heads two columns. Rename or remove one.", name=excerpt(name)
                )
                raise self._refusal(HEADINGS, column.index, phrase)
            if not first:
                sides[name] = column
        return {name: column.index for name, column in sides.items() if self._is_wanted(name)}

    def _is_wanted(self, name: str) -> bool:
        return self._players is None or bool(
            {name_key(name), *name_key(name).split("&")} & {*self._players}
        )

    def _name_in(self, row: int, column: int) -> str | None:
        """A name as it was first spelt. None for a total's label, or for somebody not wanted."""
        text = self._table.rows[row][column].text
        said = heading(text)
        is_summary = not said.name and (said.role == "total" or said.is_nobody)
        if not self._is_wanted(text) or (is_summary and self._players is None):
            return None
        return self._spellings.setdefault(name_key(text), text)

    def _put_named(self, line: Line, names: int, points: int) -> None:
        name, cell = self._name_in(line.row, names), self._table.rows[line.row][points]
        if name is None or (cell.blank and self._table.rows[line.row][names].blank):
            return
        if cell in (JOINED_LEFT, JOINED_ABOVE):
            raise self._refusal(line.row, points, _MERGED)
        if name in line.figures:
            phrase = Phrase("“{name}” is on this row twice.", name=excerpt(name))
            raise self._refusal(line.row, names, phrase)
        if not name:
            raise self._refusal(line.row, names, _NO_NAME)
        if not cell.text:
            phrase = Phrase(
                "{name} has no score. Give it, or a “?” if it is forgotten.", name=excerpt(name)
            )
            raise self._refusal(line.row, points, phrase)
        self._put(line, name, line.row, points)

    def _joined(self, rows: list[Line]) -> list[Line]:
        """With a row for each player, those of the same game, or date, and hand go together."""
        if len(self._names) > 1:
            return rows
        games: dict[object, list[Line]] = {}
        open_lines: dict[object, Line] = {}
        for key, row in zip(_game_keys(rows), rows, strict=True):
            (name,) = row.figures
            line = open_lines.get((key, row.hand, row.is_total))
            if line is None or name in line.figures or (row.after_gap and not row.has_key):
                if line and len(line.figures) == 1 and name in line.figures:
                    phrase = Phrase(
                        "{name} has two rows with nothing to tell them apart. Add a column that "
                        "numbers the games or the hands.",
                        name=excerpt(name),
                    )
                    raise self._refusal(row.row, None, phrase)
                open_lines[key, row.hand, row.is_total] = row
                games.setdefault(key, []).append(row)
                continue
            line.figures |= row.figures
            line.cells |= row.cells
            line.winners += row.winners
            line.problem = line.problem or row.problem
        return [line for lines in games.values() for line in lines]

    def _games_down(self, rows: Sequence[Line]) -> list[dict[str, Line]]:
        """With a row for each player and a column for each hand, each game's rows by name."""
        games: list[dict[str, Line]] = []
        previous = None
        for row in rows:
            name = self._name_in(row.row, self._names[0].index)
            if name == "":
                self._left_out.rows.append(self._table.place(row.row))
            if not name:
                continue
            key = (row.game, row.when and row.when.day)
            if key != previous or name in games[-1]:
                games.append({})
            games[-1][name], previous = row, key
        return games

    def _hands_across(self, seats: dict[str, Line], title_date: When | None) -> Series:
        headings = self._table.headings
        scores = [column.index for column in self._scores]
        in_order = [column for column in hand_columns(headings) if column in scores]
        spare = self._columns.having("-")
        totals = [
            column.index
            for role in ("total", "score")
            for column in spare
            if column.heading[:2] == (role, "")
        ]
        lines = []
        for number, column in enumerate(in_order if len(in_order) == len(scores) else scores, 1):
            line = Line(HEADINGS, has_key=True)
            label = headings[column]
            if label.date:
                line.when = When(label.date, label.text, HEADINGS, column)
            elif (numbered(label.text) or ("hand",))[0] == "game":
                line.game = (label.text,)
            else:
                line.hand = number
            lines.append((line, column))
        if totals and in_order == hand_columns(headings):
            lines.append((Line(HEADINGS, is_total=True), totals[0]))
        for line, column in lines:
            for name, seat in seats.items():
                self._put(line, name, seat.row, column)
        first = next(iter(seats.values()))
        filled = [replace(line, row=first.row, title=first.title) for line, _ in lines]
        filled = [line for line in filled if line.figures]
        return Series(self._table, filled, list(seats), first.when or title_date)


_MERGED = Phrase("One score is merged under two names. Write the team in one cell: Léa & Hugo.")
_NO_NAME = Phrase("This score has no name beside it. Add one.")


def _game_keys(rows: Sequence[Line]) -> list[object]:
    """What tells games apart: the finest of the time, the day and the number that rows share."""
    by_time: list[object] = [(row.game, row.when and row.when.written) for row in rows]
    by_day: list[object] = [(row.game, row.when and row.when.day) for row in rows]
    for keys in (by_time, by_day):
        if 1 not in Counter(keys).values():
            return keys
    return [row.game or key for row, key in zip(rows, by_day, strict=True)]


def not_a_score(name: str, text: str) -> Failure:
    """The refusal of a cell that should hold somebody's score."""
    if text.startswith("="):
        phrase = Phrase(
            "{name} has “{text}”, a formula that was saved with no value. Open the workbook in "
            "your spreadsheet program, and save it again.",
            name=excerpt(name),
            text=excerpt(text),
        )
    else:
        phrase = Phrase(
            "{name} has “{text}”, which is not a score. Give a whole number, or leave it empty.",
            name=excerpt(name),
            text=excerpt(text),
        )
    return Failure("bad_value", phrase)
