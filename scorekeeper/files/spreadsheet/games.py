"""Works out what a line is (a hand, the totals so far, a game or places), and makes the games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import compress, pairwise
from statistics import correlation, fmean

from scorekeeper.files.dates import Dates
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Figures, GameMaker, Question, Rows, team_members
from scorekeeper.files.spreadsheet.columns import LAST_PLACE
from scorekeeper.files.spreadsheet.headings import name_key
from scorekeeper.files.spreadsheet.lines import Line, Series
from scorekeeper.files.spreadsheet.tables import Table, When
from scorekeeper.files.spreadsheet.totals import add_up, part_games, wrong_totals
from scorekeeper.games.archive import MAX_GAMES, too_many_games
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, MAX_TITLE, Game
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.standings import top_sides
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, MAX_SIDES, MIN_SIDES

_PER_HAND: tuple[Rows, ...] = ("hands", "running")
_NO_SCORE = Phrase("which is not a score. Give a whole number, or leave it empty.")
_NO_VALUE = Phrase("a formula that was saved with no value. Open the file, and save it again.")
_TOO_LONG = Phrase("A game has at most 1,000 hands, of at most 1,000,000 points.")
_NOBODY_WON = {"draw", "tie", "tied", "egalite", "nul", "match nul", "ex aequo", "none", "?"}


def possible_rows(series: Series, target: int) -> tuple[Rows, ...]:
    """What a line may be. More than one answer is a question for the user."""
    lines = [line for line in series.lines if line.is_played]
    lowest = [sorted(line.points.values())[:2] for line in lines if len(line.points) > 1]
    if 2 * sum(first == 1 and second <= LAST_PLACE for first, second in lowest) >= len(lines):
        return ("places", "games", "hands")
    games = part_games(series.lines, target)
    is_numbered = any(line.hand is not None for line in lines)
    won = sum(line.top >= target for line in lines)
    if series.columns.is_keepscore or won == len(lines) == len(games) > 1:
        return ("games",)
    has_own_keys = all(sum(not line.is_total for line in game) == 1 for game in games)
    has_own_keys &= any(line.when or line.game for line in lines)
    # No hand is worth a whole game, and running totals start low.
    start_high = 2 * won > len(lines) and lines[0].top >= target
    if not is_numbered and (start_high or has_own_keys):
        return ("games",)
    kinds = _hands_or_running(series, games, target)
    is_checked = any(line.is_total for line in series.lines)
    may_be_games = (
        (won > 0 and kinds == ("hands",))
        or (not is_checked and (len(kinds) > 1 or any(line.winners for line in lines[1:])))
        or any(line.when and line.figures == after.figures for line, after in pairwise(lines))
        or (len(games) > 1 and 3 * len(games) > 2 * len(lines))
        or (not series.sides and len({frozenset(line.figures) for line in lines}) > 1)
    )
    return (*kinds, "games") if may_be_games and not is_numbered else kinds


def _hands_or_running(series: Series, games: list[list[Line]], target: int) -> tuple[Rows, ...]:
    if any(line.is_total for line in series.lines):
        as_hands, as_running = (len(wrong_totals(series, games, rows)) for rows in _PER_HAND)
        return ("hands",) if as_hands <= as_running else ("running",)
    games = [_played(game, "hands") for game in part_games(series.lines, target, "running")]
    if sum(len(game[1:]) for game in games) < 2 and max(line.top for line in series.lines) < target:
        return ("hands",)
    columns = [
        [line.figures[name] or 0 for line in game if name in line.figures]
        for game in games
        for name in add_up(game)
    ]
    steps = [after - before for column in columns for before, after in pairwise(column)]
    # In a long game, running totals are far more like their neighbours than hands are.
    wander = [correlation(column[1:], column[:-1]) for column in columns if len({*column}) > 7]
    # Running totals do fall after a penalty or a slip, but seldom, or by little.
    starts_at_zero = len(series.lines) > 2 and not series.lines[0].is_played
    falls = sum(step < 0 for step in steps)
    may_run = 8 * falls <= len(steps) or fmean(wander or [0]) > 0.6 or starts_at_zero
    return _PER_HAND if steps and may_run else ("hands",)


def _played(game: Sequence[Line], rows: Rows) -> list[Line]:
    """Without the totals, the zeros at the start, and the last rows that a formula filled in."""
    lines = [line for line in game if not line.is_total]
    while lines and not lines[-1].is_played:
        lines.pop()
    while rows == "running" and len(lines) > 1 and lines[-1].figures == lines[-2].figures:
        lines.pop()
    if lines and not lines[0].is_played and (rows == "running" or lines[0].hand == 0):
        return lines[1:]
    return lines


class GameBuilder:
    """Makes the games of one file, and counts what deserves a remark."""

    def __init__(self, maker: GameMaker, dates: Dates, target: int) -> None:
        self._maker = maker
        self._dates = dates
        self._target = target
        self.counts: Counter[str] = Counter()
        self.newest_first: set[str] = set()

    def games(self, series: Series, rows: Rows, progress: Progress | None) -> list[Game]:
        """In the order of the lines. Raises Question about the dates, or Failure with the place."""
        if rows in ("games", "places"):
            checked = [series.lines] if rows == "games" else []
            parts = [[line] for line in series.lines if line.is_played]
        else:
            checked = part_games(series.lines, self._target, rows)
            parts = [lines for game in checked if (lines := _played(game, rows))]
        for line in series.lines:
            _check_figures(series.table, line, rows)
        for failure in wrong_totals(series, checked, rows):
            raise failure
        self.counts["games"] += len(parts)
        if self.counts["games"] > MAX_GAMES:
            raise too_many_games()
        dates = [self._date(series.table, lines[0].when) for lines in parts]
        if parts and dates[0] is None and (len(parts) == 1 or any(dates[1:])):
            dates[0] = self._date(series.table, series.when)
        # A game's id counts its equals from the oldest, which a log may have at either end.
        days = [moment.date() for moment in dates if moment]
        step = -1 if days and days[0] > days[-1] else 1
        oldest_first = list(zip(parts, dates, strict=True))[::step]
        made = [self._game(series, *part, rows) for part in counted(oldest_first, progress)]
        self.newest_first.update(game.id for game in made if game and step == -1)
        return [game for game in made[::step] if game]

    def _date(self, table: Table, when: When | None) -> datetime | None:
        if when is None:
            return None
        try:
            moment = self._dates.read(when.written, when.text)
        except Question:
            raise
        except Failure as failure:
            raise table.at(when.row, when.column, failure) from None
        self.counts["vague"] += when.written.day is None
        self.counts["future"] += moment.date() > date.today()
        return moment

    def _game(
        self, series: Series, lines: list[Line], moment: datetime | None, rows: Rows
    ) -> Game | None:
        table, first, has_hands = series.table, lines[0], rows in _PER_HAND
        row_of = {name: row for line in lines for name, (row, _) in line.cells.items()}
        names = list(series.sides or row_of)
        if series.columns.has_hands_across:
            names.sort(key=row_of.__getitem__)
        winners = [name for line in lines for name in _winners(table, line, names)]
        names = [name for name in names if name in row_of or (name in winners and not has_hands)]
        if not MIN_SIDES <= len(names) <= MAX_SIDES:
            self.counts["too few" if len(names) < MIN_SIDES else "too many"] += 1
            return None
        sides = [_players(table, name, first) for name in names]
        figures = tuple(map(first.figures.get, names))
        # Only who was there at first, so that the id outlasts a late arrival.
        starters = [not has_hands or name in first.figures for name in names]
        day = moment if first.when and not first.dated_by_game else None
        first_figures = tuple(compress(figures, starters))
        game_id = self._maker.row_id(list(compress(sides, starters)), day, first_figures)
        title = first.title[:MAX_TITLE].strip()
        if has_hands:
            hands = list(_hands(table, lines, names, rows))
            return self._maker.game(game_id, sides, moment, hands, title=title)
        self.counts["dated above"] += first.dated_above
        stated = tuple(side for side, name in enumerate(names) if name in winners)
        if rows == "places":
            best = min(first.points.values(), default=0)
            stated = stated or tuple(side for side, place in enumerate(figures) if place == best)
            figures = (None,) * len(names)
        is_upset = bool(stated) and stated != top_sides(figures)
        self.counts["upsets"] += is_upset and all(figures[side] is not None for side in stated)
        won_by = stated if is_upset else None
        return self._maker.game(game_id, sides, moment, result=figures, winners=won_by, title=title)


def _check_figures(table: Table, line: Line, rows: Rows) -> None:
    """A question mark is a forgotten result. In a hand, it is no score."""
    for name, (row, column) in line.cells.items():
        text, figure = table.rows[row][column].text, line.figures[name]
        is_forgotten = not text.strip("?") and (rows not in _PER_HAND or line.is_total)
        is_no_place = rows == "places" and not line.is_total and (figure or 0) < 1
        if (figure is None or is_no_place) and not is_forgotten:
            advice = _NO_VALUE if text.startswith("=") else _NO_SCORE
            name, text = excerpt(name), excerpt(text)
            phrase = Phrase("{name} has “{text}”, {advice}", name=name, text=text, advice=advice)
            raise table.at(row, column, Failure("bad_value", phrase))


def _players(table: Table, name: str, line: Line) -> tuple[str, ...]:
    players = team_members(name.removeprefix("'") or "'")
    if len(players) > MAX_PLAYERS or max(map(len, players)) > MAX_NAME:
        phrase = Phrase(
            "A team has at most {players} players, and a name {letters} characters.",
            players=MAX_PLAYERS,
            letters=MAX_NAME,
        )
        raise table.at(line.row, None, Failure("limit", phrase))
    return players


def _winners(table: Table, line: Line, names: Sequence[str]) -> Iterator[str]:
    """The sides that the line's Winner cells name. Raises Failure if one names nobody here."""
    for text in line.winners:
        named = set(name_key(text).split("&"))
        exact = [name for name in names if set(name_key(name).split("&")) == named]
        several = [name for name in names if named.issuperset(name_key(name).split("&"))]
        # One of a team, a first name or an initial will do, if it fits one side only.
        partly = [name for name in line.figures if f"&{name_key(text)}" in f"&{name_key(name)}"]
        if exact or several or len(partly) == 1:
            yield from exact[:1] or several or partly
        elif name_key(text) not in _NOBODY_WON:
            phrase = Phrase("The winner, “{name}”, has no score in this game.", name=excerpt(text))
            raise table.refusal(line.row, None, phrase)


def _hands(table: Table, lines: list[Line], names: list[str], rows: Rows) -> Iterator[Figures]:
    before: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        hand = {name: (figure or 0) - before[name] for name, figure in line.figures.items()}
        if number > MAX_HANDS or max(map(abs, hand.values())) > MAX_POINTS:
            raise table.at(line.row, None, Failure("limit", _TOO_LONG))
        before.update(hand if rows == "running" else {})
        yield tuple(map(hand.get, names))
