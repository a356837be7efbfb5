"""Reads a table by its columns' roles, into lines that have one figure for each side."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from scorekeeper.files.dates import date_in_title, not_a_date, number_as_date
from scorekeeper.files.findings import excerpt
from scorekeeper.files.spreadsheet.cells import BLANK, JOINED_ABOVE, JOINED_LEFT
from scorekeeper.files.spreadsheet.columns import Column, Columns
from scorekeeper.files.spreadsheet.headings import heading, label_kind, name_key, numbered, words
from scorekeeper.files.spreadsheet.tables import HEADINGS, Row, When, hand_columns
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import MAX_POINTS

# How a row for one player says whether they won.
_WON = {"1", "x", "yes", "oui", "true", "vrai", "w", "win", "won", "gagné", "✓", "*"}
_LOST = {"0", "no", "non", "false", "faux", "l", "loss", "lost", "perdu"}
_MERGED = Phrase("One score is merged under two names. Write the team in one cell: Léa & Hugo.")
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
    winners: tuple[str, ...] = ()
    title: str = ""
    label: str = ""
    is_total: bool = False
    adds_up: bool = False  # it is a total, and the sum of the rows above or below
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
        self._keys = columns.having("date", "game", "hand")
        self._keys += [column for column in columns.having("-") if column.counts]
        # In a log of several board games, a column says which was played.
        naming = [
            column
            for column in columns.having("game") + columns.having("-")
            if column.names_this_game
        ]
        self._game_name = [
            column for column in naming if column.role == "game" or columns.is_keepscore
        ][:1]
        self._spellings: dict[str, str] = {}
        #: The column of each side, where the headings are their names.
        self.sides = {} if self._names else self._sides()
        self.lines = list(self._scored_rows())
        if columns.has_hands_across:
            self.lines = list(self._across(self.lines))
        else:
            for line in self.lines:
                for name, column in self.sides.items():
                    self._put(line, name, column)
                for names, points in zip(self._names, self._scores, strict=False):
                    self._put_named(line, names.index, points.index)
        self.lines = [line for line in self.lines if line.figures]
        if len(self._names) == 1:
            self._join_players()

    def _scored_rows(self) -> Iterator[Line]:
        """A line for each row with figures. A blank date or game is that of the row above."""
        year = self.table.title_year()
        above = Line(HEADINGS)
        for index, row in enumerate(self.table.rows):
            line = replace(above, row=index, figures={}, cells={})
            keys = [row[column.index] for column in self._keys]
            line.has_key = any(
                key.date or key.number is not None or numbered(key.text) for key in keys
            )
            if not self._has_scores(row, line.has_key):
                above = self._section(row, line)
            elif self._is_play_or_total(row, line):
                if not line.is_total:
                    self._describe(row, line, year)
                above = Line(index, game=line.game, when=line.when)
                yield line

    def _has_scores(self, row: Row, has_key: bool) -> bool:
        if has_key and len(self._scores) == 1 and row[self._names[0].index].is_text:
            return True  # a player's score is missing, which is told later
        figures = [row[column.index] for column in self._scores if row[column.index].is_figure]
        is_sum = all("SUM(" in cell.text or cell.text.startswith("?") for cell in figures)
        return bool(figures) and (has_key or not is_sum)

    def _section(self, row: Row, line: Line) -> Line:
        """A row with no figures may give the date or the number of the game below it."""
        repeated = sum(
            name_key(row[column.index].text) == name_key(column.text) != ""
            for column in self._scores
        )
        line.after_gap = True
        line.after_names |= repeated > 1
        said = self.columns.having("player", "name", "points", "winner")
        if line.has_key and repeated < 2 and any(row[column.index].is_text for column in said):
            self.left_out.append(line.row)
        for column, cell in zip(self.columns.all[: self._scores[-1].index + 1], row, strict=False):
            if not cell.text.startswith("#") and (written := cell.date or date_in_title(cell.text)):
                line.when = When(written, cell.text, line.row, column.index)
            if numbered(cell.text, None if column.role == "game" else "game"):
                line.game = (cell.text,)
        return line

    def _is_play_or_total(self, row: Row, line: Line) -> bool:
        first, last = self._scores[0].index, self._scores[-1].index
        # A note may say "total" too: after the scores, only a column with no heading counts.
        after = [column for column in self.columns.all[last + 1 : last + 2] if not column.text]
        beside = [
            column
            for column in self._keys + (self.columns.all[:first] or after)
            if column.role != "name"
        ]
        labels = {column: row[column.index].text for column in beside if row[column.index].is_text}
        line.label = " ".join(labels.values())
        is_numbered = any(
            numbered(row[column.index].text) for column in self.columns.having("hand")
        )
        line.is_total = "total" in map(label_kind, labels.values()) and not is_numbered
        for column, text in labels.items():
            # Under a heading such as Place, any word may stand.
            if (
                line.has_key
                or line.is_total
                or (column.heading.role in ("other", "title") and not self._keys)
            ):
                continue
            if label_kind(text) == "statistic":
                return False
            if heading(text).role == "line":
                phrase = Phrase(
                    "“{label}” is only a part of a hand. Keep a row for each hand’s total.",
                    label=excerpt(text),
                )
                raise self.table.refusal(line.row, column.index, phrase)
        played = row[self._game_name[0].index] if self._game_name else BLANK
        is_another_game = played.is_text and "bornes" not in words(played.text)
        self.other_games += is_another_game
        return not is_another_game

    def _describe(self, row: Row, line: Line, year: int | None) -> None:
        # Where there are two columns of dates, the second gives the year.
        dates = sorted(self.columns.having("date"), key=lambda column: 0 < column.top < 3000)
        date, own_year, *_ = [row[column.index] for column in dates] + [BLANK, BLANK]
        line.dated_above = date.blank and line.when is not None
        if date.text.startswith("?"):
            line.when = None
        elif not date.blank:
            written = date.date or number_as_date(date.number or 0) or date_in_title(date.text)
            if written is None:
                raise self.table.at(line.row, dates[0].index, not_a_date(date.text))
            line.when = When(written, date.text, line.row, dates[0].index)
        if line.when and line.when.written.year is None:
            year = own_year.number if isinstance(own_year.number, int) else year
            line.when = line.when._replace(written=line.when.written._replace(year=year))
        games = [
            row[column.index]
            for column in self.columns.having("game")
            if column not in self._game_name
        ]
        if not all(cell.blank for cell in games):
            line.game = tuple(cell.text.casefold() for cell in games)
        for column in self.columns.having("hand", "title", "winner"):
            cell, is_own_row = row[column.index], len(self._names) == 1
            if column.role == "hand" and (label := numbered(cell.text)):
                line.hand = label[1]
            elif column.role == "title":
                line.title = line.title or cell.text
            elif column.role == "winner" and is_own_row and cell.text.lower() in _WON:
                line.winners += (row[self._names[0].index].text,)
            elif (
                column.role == "winner"
                and not cell.blank
                and not (is_own_row and cell.text.lower() in _LOST)
            ):
                line.winners += (cell.text,)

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
                phrase = Phrase(
                    "“{name}” heads two columns. Rename or remove one.", name=excerpt(name)
                )
                raise self.table.refusal(HEADINGS, column.index, phrase)
        return {name: column.index for name, column in sides.items()}

    def _put(self, line: Line, name: str, column: int) -> None:
        cell = self.table.rows[line.row][column]
        is_score = isinstance(cell.number, int) and (
            line.is_total or abs(cell.number) <= MAX_POINTS
        )
        # A total that a formula has not worked out yet is no check, and no error.
        if is_score or not (cell.blank or (line.is_total and cell.text.startswith("="))):
            line.figures[name] = int(cell.number or 0) if is_score else None
            line.cells[name] = (line.row, column)

    def _put_named(self, line: Line, names: int, points: int) -> None:
        name, cell = self.table.rows[line.row][names].text, self.table.rows[line.row][points]
        said = heading(name)
        if self._players is None and not said.name and (said.role == "total" or said.is_nobody):
            return
        if (self._players and name_key(name) not in self._players) or (cell.blank and not name):
            return
        name = self._spellings.setdefault(name_key(name), name)  # as it was first spelt
        if cell in (JOINED_LEFT, JOINED_ABOVE):
            raise self.table.refusal(line.row, points, _MERGED)
        if not name:
            raise self.table.refusal(line.row, names, _NO_NAME)
        if name in line.figures or (not cell.text and len(self._names) == len(self._scores)):
            phrase = Phrase("{name} needs one score on this row.", name=excerpt(name))
            raise self.table.refusal(line.row, points, phrase)
        self._put(line, name, points)

    def _across(self, rows: list[Line]) -> Iterator[Line]:
        """With a row for each player and a column for each hand, a line for each figure."""
        headings, names = self.table.headings, self._names[0].index
        hands = [column.index for column in self._scores]
        totals = [
            column
            for column in self.columns.having("-")
            if column.heading[:2] in (("total", ""), ("score", ""))
        ]
        totals.sort(key=lambda column: column.heading.role != "total")
        if sorted(hand_columns(headings)) == hands:
            hands = hand_columns(headings) + [column.index for column in totals[:1]]
        game, seated = 0, set()
        for row in rows:
            name = name_key(self.table.rows[row.row][names].text)
            if name in seated:
                game, seated = game + 1, set()
            seated.add(name)
            # A game's date stands above its hands, as a title does, so it is no part of its id.
            when = row.when or self.when
            when = when._replace(is_title=True) if when else None
            for number, column in enumerate(hands if name and not row.is_total else (), 1):
                line = Line(
                    row.row, game=(game, *row.game), when=when, title=row.title, has_key=True
                )
                if number > len(self._scores):
                    line.is_total = True
                elif written := headings[column].date:
                    line.when = When(written, headings[column].text, HEADINGS, column)
                    line.game += (number,)
                elif numbered(headings[column].text, "game"):
                    line.game += (number,)
                else:
                    line.hand = number
                self._put_named(line, names, column)
                yield line

    def _join_players(self) -> None:
        """With a row for each player, those of the same game, or date, and hand go together."""
        moments = Counter(line.when and line.when.written for line in self.lines)
        games: dict[object, list[Line]] = {}
        open_lines: dict[object, Line] = {}
        for row in self.lines:
            (name,) = row.figures
            # A time of day tells two games apart, unless each row has its own.
            when = row.when and (row.when.day if 1 in moments.values() else row.when.written)
            key = ((row.game, when), row.hand, row.is_total)
            line = open_lines.get(key)
            if line and line.figures.keys() == {name}:
                phrase = Phrase(
                    "{name} has two rows for one hand. Number the games or the hands.",
                    name=excerpt(name),
                )
                raise self.table.refusal(row.row, None, phrase)
            if line is None or name in line.figures or (row.after_gap and not row.has_key):
                open_lines[key] = row
                games.setdefault(row.game or when, []).append(row)
            else:
                line.figures |= row.figures
                line.cells |= row.cells
                line.winners += row.winners
        self.lines = [line for lines in games.values() for line in lines]
        if len(self._scores) > 1:  # a latecomer's row may have had the only figure for a hand
            order = {
                game: index
                for index, game in enumerate(dict.fromkeys(line.game for line in self.lines))
            }
            self.lines.sort(key=lambda line: (order[line.game], line.is_total, line.hand or 0))
