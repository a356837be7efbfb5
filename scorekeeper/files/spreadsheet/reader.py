"""Runs the steps over the sheets of one file: propose, check, then ask or make the games."""

from collections import Counter
from collections.abc import Callable, Sequence

from scorekeeper.files.dates import Dates
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Choices, Found, GameMaker, Question, Rows, TableStart
from scorekeeper.files.spreadsheet.cells import Grid, letters
from scorekeeper.files.spreadsheet.columns import Columns
from scorekeeper.files.spreadsheet.doubts import doubt, follows_from
from scorekeeper.files.spreadsheet.games import GameBuilder
from scorekeeper.files.spreadsheet.headings import label_kind, name_key
from scorekeeper.files.spreadsheet.lines import LeftOut, LineReader, Series
from scorekeeper.files.spreadsheet.rows import possible_rows
from scorekeeper.files.spreadsheet.tables import count_numbers, find_tables, hand_columns
from scorekeeper.files.spreadsheet.totals import SMALLEST_TOP_SCORE, add_up, tidy
from scorekeeper.games.failure import Failure
from scorekeeper.games.progress import Progress
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.scoring.values import MAX_SIDES

_ROWS_SHOWN = 4
_ROW_OPTIONS = {
    "hands": Phrase("--rows hands if each is the score of a hand"),
    "running": Phrase("--rows running if each is the totals so far"),
    "games": Phrase("--rows games if each is a whole game"),
    "places": Phrase("--rows places if each is a place in a game"),
}


class SheetReader:
    """Reads the tables of one file. `show` is given the one that `Choices.columns` is about."""

    def __init__(
        self,
        grids: Sequence[Grid],
        t: Translator,
        choices: Choices,
        show: Callable[[TableStart], None],
    ) -> None:
        self._show = show
        self._grids = grids
        self._t = t
        self._choices = choices
        self._players = None if choices.players is None else set(map(name_key, choices.players))
        self._left_out = LeftOut()
        self._shown: Columns | None = None

    def read(self, progress: Progress | None = None) -> Found:
        """Raises Question where an option would settle the file, and Failure where none would."""
        all_series = self._series(self._tables())
        maker = GameMaker(self._choices.rules)
        target = CLASSIC.target
        if not maker.rules.counts_races:
            target = min(maker.rules.target, target)
        kinds = self._kinds(all_series, target)
        whens = [line.when for series in all_series for line in series.lines]
        whens += [series.when for series in all_series]
        written = [when.written for when in whens if when]
        dates = Dates(written, self._choices.dates)
        builder = GameBuilder(maker, dates, target)
        games = []
        for series, rows in zip(all_series, kinds, strict=True):
            games += builder.games(series, rows, progress)
        if not games and builder.counts["too many"]:
            seen = Phrase("A game has at most {limit} players or teams.", limit=MAX_SIDES)
            raise Question("players", seen, Phrase("Name the players with --players."))
        if not games:
            raise self._no_scores()
        is_order_open = {day.order for day in written} - {None} == {"either"}
        return maker.found(
            games,
            self._remarks(builder.counts),
            applied=Choices(
                rows=self._choices.rows or kinds[0], dates=dates.order if is_order_open else None
            ),
            open_rules=True,
            newest_first=frozenset(builder.newest_first),
        )

    def _tables(self) -> list[Columns]:
        """The tables to read, each with roles that are given or beyond doubt."""
        found = [Columns(table) for grid in self._grids for table in find_tables(grid)]
        for columns in found:
            columns.propose(self._players)
        # Names in cells may be a summary's, so they count only where there is nothing plainer.
        plain = [columns for columns in found if _is_plain(columns)]
        tables = plain or [columns for columns in found if columns.having("name")]
        tables = tables or sorted(found, key=lambda columns: -len(columns.table.rows))[:1]
        self._shown = next(iter(tables), None)
        doubts = [
            (columns, None if self._is_told(columns) else doubt(columns)) for columns in tables
        ]
        doubts = [(columns, question) for columns, question in doubts if question]
        if doubts:
            self._shown = doubts[0][0]
        given = [columns for columns in tables if self._takes_given_roles(columns)]
        for columns in given:
            columns.assign(self._choices.columns or ())
        if self._shown:
            self._show(_start_of(self._shown))
        for columns in given:
            _check_roles(columns)
        for columns, question in doubts:
            if columns not in given and question:
                raise self._in_another_table(columns) if given else question
        self._check_players(found)
        tables = [columns for columns in tables if _has_sides(columns)]
        for columns in found:
            self._leave_out(columns, is_read=columns in tables)
        return tables

    def _is_told(self, columns: Columns) -> bool:
        return self._players is not None and not columns.having("name")

    def _takes_given_roles(self, columns: Columns) -> bool:
        """They are for the table that is shown, and for those laid out like it."""
        if self._choices.columns is None or self._shown is None:
            return False
        layouts = [
            [column.heading.role for column in table.all] for table in (columns, self._shown)
        ]
        return layouts[0] == layouts[1]

    def _in_another_table(self, columns: Columns) -> Failure:
        phrase = Phrase(
            "This table is in doubt too, and laid out differently. Import it by itself."
        )
        return columns.table.at(0, None, Failure("layout", phrase))

    def _check_players(self, tables: Sequence[Columns]) -> None:
        known: dict[str, str] = {}
        for columns in tables if self._players else ():
            names = [column.name for column in columns.figures + columns.having("player")]
            names += [cell.text for column in columns.having("name") for cell in column.filled]
            known |= {name_key(name): name for name in names if name}
        for name in self._choices.players or ():
            if known and name_key(name) not in known:
                phrase = Phrase(
                    "No column of figures is headed “{name}”. Choose among: {known}.",
                    name=excerpt(name),
                    known=", ".join(map(excerpt, list(known.values())[:20])),
                )
                raise Failure("layout", phrase)

    def _leave_out(self, columns: Columns, is_read: bool) -> None:
        table = columns.table
        if is_read:
            scores = columns.having("player", "points")
            for column in columns.having("-"):
                is_worked_out = column.holds_figures and follows_from(column, scores)
                is_kept = column.counts or is_worked_out or label_kind(column.text) == "total"
                is_margin = not column.text and len(column.filled) < len(column.cells)
                if column.filled and not (is_kept or is_margin or column.index in table.details):
                    self._left_out.columns.append(column.text or letters(table.left + column.index))
        elif table.left:
            self._left_out.columns += [column.text for column in columns.figures if column.text]
        else:
            scored = [index for index, row in enumerate(table.rows) if count_numbers(row) > 1]
            self._left_out.rows += map(table.place, scored)

    def _series(self, tables: Sequence[Columns]) -> list[Series]:
        played = []
        for columns in tables:
            for series in LineReader(columns, self._players, self._left_out).read():
                tidy(series, self._left_out)
                if any(line.is_played and not line.is_total for line in series.lines):
                    played.append(series)
        # Beside tables of points, one that only counts wins or repeats their totals is no game.
        tops = [max(line.top for line in series.lines) for series in played]
        has_points = max(tops, default=0) >= SMALLEST_TOP_SCORE
        kept: list[Series] = []
        for series, top in zip(played, tops, strict=True):
            if has_points and top < SMALLEST_TOP_SCORE:
                self._left_out.rows += [series.table.place(line.row) for line in series.lines]
            elif not (kept and _is_recap(series, kept[-1])):
                kept.append(series)
        return kept

    def _kinds(self, all_series: Sequence[Series], target: int) -> list[Rows]:
        """The user's answer goes to the tables that ask, or to all of them if none does."""
        possible = [possible_rows(series, target) for series in all_series]
        asking = [index for index, kinds in enumerate(possible) if len(kinds) > 1]
        if chosen := self._choices.rows:
            return [kinds[0] if asking and len(kinds) == 1 else chosen for kinds in possible]
        if not asking:
            return [kinds[0] for kinds in possible]
        series, kinds = all_series[asking[0]], possible[asking[0]]
        seen = Phrase(
            "The figures from {place} can be read in several ways.",
            place=series.table.place(series.lines[0].row),
        )
        *others, last = (self._t.say(_ROW_OPTIONS[kind]) for kind in kinds)
        advice = Phrase("Add {first}, or {last}.", first=", ".join(others), last=last)
        raise Question("rows", seen, advice, kinds)

    def _no_scores(self) -> Failure:
        rows = (row for grid in self._grids for row in grid.rows)
        first = next((row for row in rows if not all(cell.blank for cell in row)), [])
        phrase = Phrase(
            "No scores were recognised in this table, which starts “{start}”. It needs each "
            "player’s name, either above a column of scores or beside each score.",
            start=excerpt(", ".join(cell.text for cell in first[:20] if cell.text)),
        )
        return Failure("layout", phrase)

    def _remarks(self, counts: Counter[str]) -> list[str]:
        t, left_out = self._t, self._left_out
        parts = []
        if count := left_out.other_games:
            parts.append(t.plural("{n} row of another game", "{n} rows of other games", count))
        if count := counts["too few"]:
            parts.append(t.plural("{n} game with one player", "{n} games with one player", count))
        if count := counts["too many"]:
            parts.append(
                t.plural("{n} game with over 6 players", "{n} games with over 6 players", count)
            )
        if rows := left_out.rows:
            parts.append(
                t.plural(
                    "{n} row that is not a score ({place})",
                    "{n} rows that are not scores (the first is {place})",
                    len(rows),
                    place=rows[0],
                )
            )
        if columns := list(dict.fromkeys(left_out.columns)):
            names = ", ".join(map(excerpt, columns[:8]))
            parts.append(
                t.plural("{n} column ({names})", "{n} columns ({names})", len(columns), names=names)
            )
        remarks = [t("Left out: {what}.", what=", ".join(parts))] if parts else []
        if counts["vague"]:
            remarks.append(t("A date with no day is taken as the first of its month or year."))
        if count := counts["future"]:
            remarks.append(
                t.plural(
                    "{n} game is dated in the future.", "{n} games are dated in the future.", count
                )
            )
        if count := counts["dated above"]:
            remarks.append(
                t.plural(
                    "{n} game has no date, and takes that of the row above.",
                    "{n} games have no date, and take that of the row above.",
                    count,
                )
            )
        if count := counts["upsets"]:
            remarks.append(
                t.plural(
                    "In {n} game, the winner that the file names does not have the top score.",
                    "In {n} games, the winner that the file names does not have the top score.",
                    count,
                )
            )
        return remarks


def _start_of(columns: Columns) -> TableStart:
    table = columns.table
    rows = [row for row in table.rows if not all(cell.blank for cell in row)]
    return TableStart(
        headings=tuple(cell.text for cell in table.headings),
        rows=tuple(tuple(cell.text for cell in row) for row in rows[:_ROWS_SHOWN]),
        roles=tuple(column.role for column in columns.all),
        row_count=len(rows),
    )


def _has_sides(columns: Columns) -> bool:
    return len(columns.having("player")) > 1 or bool(columns.having("name"))


def _is_plain(columns: Columns) -> bool:
    """Whether names head its columns, or hands do. One beside another needs a date or a number."""
    if columns.having("name"):
        return bool(hand_columns(columns.table.headings))
    has_keys = columns.having("date", "game", "hand") or any(c.counts for c in columns.all)
    return _has_sides(columns) and bool(has_keys or not columns.table.left)


def _is_recap(series: Series, above: Series) -> bool:
    line = series.lines[0]
    if len(series.lines) > 1 or line.when:
        return False
    return sorted(line.points.values()) == sorted(add_up(above.lines).values())


def _check_roles(columns: Columns) -> None:
    players, names, points = (len(columns.having(role)) for role in ("player", "name", "points"))
    by_headings = players > 1 and names == points == 0
    by_cells = players == 0 and (names == points > 0 or names == 1 < points)
    if not by_headings and not by_cells:
        seen = Phrase(
            "The scores need either a Player column for each side, or a Name column for each "
            "Points column."
        )
        raise Question("columns", seen, Phrase("Change --columns."))
