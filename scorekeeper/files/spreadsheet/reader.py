"""Runs the steps over the sheets of one file: propose, check, then ask or make the games."""

from collections import Counter
from collections.abc import Callable, Sequence

from scorekeeper.files.dates import Dates
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Choices, Found, GameMaker, Question, Rows, TableStart
from scorekeeper.files.spreadsheet.cells import Grid
from scorekeeper.files.spreadsheet.columns import Column, Columns
from scorekeeper.files.spreadsheet.games import GameBuilder, possible_rows
from scorekeeper.files.spreadsheet.headings import KEYS, name_key
from scorekeeper.files.spreadsheet.lines import Series
from scorekeeper.files.spreadsheet.tables import count_numbers, find_tables
from scorekeeper.files.spreadsheet.totals import SMALLEST_TOP_SCORE, add_up, tidy
from scorekeeper.games.failure import Failure
from scorekeeper.games.progress import Progress
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.scoring.values import MAX_SIDES

_ROW_OPTIONS = {
    "hands": Phrase("--rows hands if each is the score of a hand"),
    "running": Phrase("--rows running if each is the totals so far"),
    "games": Phrase("--rows games if each is a whole game"),
    "places": Phrase("--rows places if each is a place in a game"),
}


class SheetReader:
    """Reads the tables of one file. `show` is given the one that `Choices.columns` is about."""

    def __init__(self, t: Translator, choices: Choices, show: Callable[[TableStart], None]) -> None:
        self._t = t
        self._choices = choices
        self._show = show
        self._players = None if choices.players is None else set(map(name_key, choices.players))
        self._rows_left_out: list[Phrase] = []
        self._columns_left_out: list[str] = []

    def read(self, grids: Sequence[Grid], progress: Progress | None = None) -> Found:
        """Raises Question where an option would settle the file, and Failure where none would."""
        found = [Columns(table, self._players) for grid in grids for table in find_tables(grid)]
        every_series = [Series(columns, self._players) for columns in self._settled(found)]
        played = self._played(every_series)
        known = {name_key(column.name) for columns in found for column in columns.having("player")}
        known.update(*(series.spellings for series in every_series))
        for name in self._choices.players or ():
            if name_key(name) not in known:
                phrase = Phrase("No column of figures is headed “{name}”.", name=excerpt(name))
                raise Failure("layout", phrase)
        maker = GameMaker(self._choices.rules)
        target = CLASSIC.target
        if not maker.rules.counts_races:
            target = min(target, maker.rules.target)
        kinds = self._kinds(played, target)
        whens = [line.when for series in played for line in series.lines]
        written = [when.written for when in whens + [series.when for series in played] if when]
        dates = Dates(written, self._choices.dates)
        builder = GameBuilder(maker, dates, target)
        games = []
        for series, rows in zip(played, kinds, strict=True):
            games += builder.games(series, rows, progress)
        if not games and builder.counts["too many"]:
            seen = Phrase("A game has at most {limit} players or teams.", limit=MAX_SIDES)
            raise Question("players", seen, Phrase("Name the players with --players."))
        if not games:
            texts = (cell.text for grid in grids for row in grid.rows[:20] for cell in row)
            phrase = Phrase(
                "No scores were recognised in this table, which starts “{start}”. It needs each "
                "player’s name, the losers’ too, above a column of scores or beside each score.",
                start=excerpt(", ".join(filter(None, texts))),
            )
            raise Failure("layout", phrase)
        builder.counts["other games"] = sum(series.other_games for series in every_series)
        is_order_open = {day.order for day in written} - {None} == {"either"}
        order = dates.order if is_order_open else None
        return maker.found(games, self._remarks(builder.counts))._replace(
            applied=Choices(rows=self._choices.rows or kinds[0], dates=order),
            open_rules=True,
            newest_first=frozenset(builder.newest_first),
        )

    def _settled(self, found: list[Columns]) -> list[Columns]:
        """The tables to read, each with roles that are given or beyond doubt."""
        # Names in cells may be a summary's, so they count only where there is nothing plainer.
        tables = [columns for columns in found if _is_plain(columns)]
        tables = tables or [columns for columns in found if columns.having("name")] or found[:1]
        layouts = {columns: [column.heading.role for column in columns.all] for columns in tables}
        questions = {columns: self._question(columns) for columns in tables}
        for shown in sorted(tables, key=lambda columns: not questions[columns])[:1]:
            for columns in tables:
                if self._choices.columns and layouts[columns] == layouts[shown]:
                    questions[columns] = columns.assign(self._choices.columns)
            self._show(shown.start())
        for question in filter(None, questions.values()):
            raise question
        read = []
        for columns in found:
            table, scores = columns.table, columns.having("player", "points")
            if columns in questions and (len(scores) > 1 or columns.having("name")):
                read.append(columns)
                for column in columns.free:
                    is_lost = column.role == "-" and column.filled and not column.counts
                    if is_lost and column.text and not column.follows_from(scores):
                        self._columns_left_out.append(column.text)
            elif not table.first_column:
                scored = [index for index, row in enumerate(table.rows) if count_numbers(row) > 1]
                self._rows_left_out += map(table.place, scored)
            else:
                self._columns_left_out += [column.text for column in scores]
        return read

    def _question(self, columns: Columns) -> Question | None:
        """What must be asked before the proposal is taken, if anything."""
        column = None if self._players else columns.doubtful_column()
        if columns.having("name") and (column or not columns.has_hands_across):
            seen = Phrase("The players’ names seem to be in the cells, beside their scores.")
            advice = Phrase("Say so with --columns {roles}.", roles=columns.option())
            if columns.rivals:
                advice = Phrase(
                    "Say so with --columns {roles}, or name the players, as in --players "
                    "“{players}”.",
                    roles=columns.option(),
                    players=_listed(columns.rivals),
                )
            return Question("columns", seen, advice)
        if column is None:
            return None
        place = columns.table.place(0, column.index)
        seen = Phrase("In {place}, there are scores with no name.", place=place)
        if name := excerpt(column.text):
            seen = Phrase("The column “{name}” may or may not be a player.", name=name)
            is_spare = column.role == "player" and len(columns.having("player")) > 2
            column.role = "-" if is_spare else "player"
        advice = Phrase(
            "Name the players, as in --players “{players}”, or give each column’s role, as in "
            "--columns {roles}.",
            players=_listed(columns.having("player")),
            roles=columns.option(),
        )
        return Question("players", seen, advice)

    def _played(self, every_series: Sequence[Series]) -> list[Series]:
        """Beside tables of points, one that only counts wins or repeats their totals is no game."""
        tops = [max((line.top for line in series.lines), default=0) for series in every_series]
        has_points = max(tops, default=0) >= SMALLEST_TOP_SCORE
        kept: list[Series] = []
        for series, top in zip(every_series, tops, strict=True):
            tidy(series)
            lines = [line for line in series.lines if line.is_played]
            above = sorted(add_up(kept[-1].lines).values()) if kept and len(lines) == 1 else None
            is_recap = above and not lines[0].when and sorted(lines[0].points.values()) == above
            if has_points and top < SMALLEST_TOP_SCORE:
                series.left_out += [line.row for line in lines]
            elif lines and not is_recap:
                kept.append(series)
            self._rows_left_out += map(series.table.place, series.left_out)
        return kept

    def _kinds(self, played: Sequence[Series], target: int) -> list[Rows]:
        """The user's answer goes to the tables that ask, or to all of them if none does."""
        possible = [possible_rows(series, target) for series in played]
        is_asked = any(len(kinds) > 1 for kinds in possible)
        if chosen := self._choices.rows:
            return [kinds[0] if is_asked and len(kinds) == 1 else chosen for kinds in possible]
        for series, kinds in zip(played, possible, strict=True):
            if len(kinds) > 1:
                place = series.table.place(series.lines[0].row)
                seen = Phrase("The figures from {place} can be read in several ways.", place=place)
                *others, last = (self._t.say(_ROW_OPTIONS[kind]) for kind in kinds)
                advice = Phrase("Add {first}, or {last}.", first=", ".join(others), last=last)
                raise Question("rows", seen, advice)
        return [kinds[0] for kinds in possible]

    def _remarks(self, counts: Counter[str]) -> list[str]:
        t, parts = self._t, []
        if n := counts["other games"]:
            parts.append(t.plural("{n} row of another game", "{n} rows of other games", n))
        if n := counts["too few"]:
            parts.append(t.plural("{n} game with one player", "{n} games with one player", n))
        if n := counts["too many"]:
            parts.append(
                t.plural("{n} game with over 6 players", "{n} games with over 6 players", n)
            )
        if rows := self._rows_left_out:
            parts.append(
                t.plural(
                    "{n} row that is not a score ({place})",
                    "{n} rows that are not scores (the first is {place})",
                    len(rows),
                    place=rows[0],
                )
            )
        if columns := list(dict.fromkeys(self._columns_left_out)):
            names = ", ".join(map(excerpt, columns[:8]))
            n = len(columns)
            parts.append(t.plural("{n} column ({names})", "{n} columns ({names})", n, names=names))
        remarks = [t("Left out: {what}.", what=", ".join(parts))] if parts else []
        if counts["vague"]:
            remarks.append(t("A date with no day is taken as the first of its month or year."))
        if n := counts["future"]:
            remarks.append(t("Games dated in the future: {n}.", n=n))
        if n := counts["dated above"]:
            remarks.append(t("Games with no date, which take that of the row above: {n}.", n=n))
        if n := counts["upsets"]:
            remarks.append(t("Games whose winner does not have the top score: {n}.", n=n))
        return remarks


def _listed(players: Sequence[Column]) -> str:
    return ",".join(excerpt(player.name) for player in players[:8])


def _is_plain(columns: Columns) -> bool:
    """Whether names head its columns, or hands do. One row beside another table is a summary."""
    has_keys = any(column.counts or column.role in KEYS for column in columns.all)
    has_rows = any(len(column.numbers) > 1 for column in columns.having("player"))
    is_summary = columns.table.first_column > 0 and not has_keys and not has_rows
    return columns.has_hands_across or (len(columns.having("player")) > 1 and not is_summary)
