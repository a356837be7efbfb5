"""Works out what a line is (a hand, the totals so far, a game or places), and makes the games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import pairwise
from statistics import fmean

from scorekeeper.files.dates import Dates
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Figures, GameMaker, Question, Rows, team_members
from scorekeeper.files.spreadsheet.columns import LAST_PLACE
from scorekeeper.files.spreadsheet.headings import name_key
from scorekeeper.files.spreadsheet.lines import Line, Series
from scorekeeper.files.spreadsheet.tables import HEADINGS, Table, When
from scorekeeper.files.spreadsheet.totals import part_games, wrong_totals
from scorekeeper.games.archive import MAX_GAMES, too_many_games
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, MAX_TITLE, Game
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.standings import top_sides
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, MAX_SIDES, MIN_SIDES

_NOBODY_WON = {"draw", "tie", "tied", "egalite", "nul", "match nul", "ex aequo", "none", "?"}


def possible_rows(series: Series, target: int) -> tuple[Rows, ...]:
    """What a line may be. More than one answer is a question for the user."""
    lines = [line for line in series.lines if line.is_played]
    places = [line for line in lines if len(line.points) > 1 and line.top <= LAST_PLACE]
    if 2 * sum(min(line.points.values()) == 1 for line in places) >= len(lines):
        return ("places", "games", "hands")
    games = part_games(series.lines, target)
    is_numbered = any(line.hand is not None for line in lines)
    won = sum(line.top >= target for line in lines)
    if series.columns.is_keepscore or won == len(lines) == len(games) > 1:
        return ("games",)
    kinds = _hands_or_running(series, games, target)
    if is_numbered:
        return kinds
    is_checked = any(line.is_total for line in series.lines)
    has_own_keys = all(sum(not line.is_total for line in game) == 1 for game in games)
    # No hand is worth a whole game, and running totals start low.
    start_high = 2 * won > len(lines) and lines[0].top >= target
    if start_high or (has_own_keys and any(line.when or line.game for line in lines)):
        return ("games",)
    may_be_games = (
        (won > 0 and kinds == ("hands",))
        or (not is_checked and (len(kinds) > 1 or any(line.winners for line in lines[1:])))
        or any(line.when and line.figures == after.figures for line, after in pairwise(lines))
        or (len(games) > 1 and 3 * len(games) > 2 * len(lines))
        or (not series.sides and len({frozenset(line.figures) for line in lines}) > 1)
    )
    return (*kinds, "games") if may_be_games else kinds


def _hands_or_running(series: Series, games: list[list[Line]], target: int) -> tuple[Rows, ...]:
    if any(line.is_total for line in series.lines):
        as_hands = len(wrong_totals(series, games, "hands"))
        return (
            ("hands",) if as_hands <= len(wrong_totals(series, games, "running")) else ("running",)
        )
    games = [_played(game, "hands") for game in part_games(series.lines, target, "running")]
    if sum(len(game[1:]) for game in games) < 2 and max(line.top for line in series.lines) < target:
        return ("hands",)
    falls = steps = 0
    spread = jumps = 0.0
    for game in games:
        for name in {name for line in game for name in line.figures}:
            figures = [line.figures[name] or 0 for line in game if name in line.figures]
            moves = [after - before for before, after in pairwise(figures)]
            falls, steps = falls + sum(move < 0 for move in moves), steps + len(moves)
            if len(figures) > 7:
                mean = fmean(figures)
                spread += fmean(abs(figure - mean) for figure in figures)
                jumps += fmean(map(abs, moves))
    # Running totals do fall after a penalty or a slip, but seldom, or by little.
    starts_at_zero = len(series.lines) > 2 and not series.lines[0].is_played
    may_run = 8 * falls <= steps or jumps < 0.7 * spread or starts_at_zero
    return ("hands", "running") if steps and may_run else ("hands",)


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
        self, series: Series, lines: Sequence[Line], moment: datetime | None, rows: Rows
    ) -> Game | None:
        table, first, has_hands = series.table, lines[0], rows in ("hands", "running")
        scored = {name: row for line in lines for name, (row, _) in line.cells.items()}
        candidates = list(series.sides or scored)
        if series.columns.has_hands_across:
            candidates.sort(key=scored.__getitem__)
        winners = [name for line in lines for name in _winners(table, line, candidates)]
        names = [
            name for name in candidates if name in scored or (name in winners and not has_hands)
        ]
        if not MIN_SIDES <= len(names) <= MAX_SIDES:
            self.counts["too few" if len(names) < MIN_SIDES else "too many"] += 1
            return None
        sides = [_players(table, name, first) for name in names]
        figures = tuple(map(first.figures.get, names))
        # Only who was there at first, so that the id outlasts a late arrival.
        starters = [
            side for side, name in enumerate(names) if not has_hands or name in first.figures
        ]
        # A date in a title, or above a player's hands, is no part of the id.
        is_own_date = first.when and (
            first.when.row == HEADINGS or not series.columns.has_hands_across
        )
        day = moment if is_own_date and first.when is not series.when else None
        game_id = self._maker.row_id(
            [sides[side] for side in starters], day, tuple(figures[side] for side in starters)
        )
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
        is_forgotten = not text.strip("?") and (rows in ("games", "places") or line.is_total)
        if is_forgotten or (
            figure is not None and (figure > 0 or rows != "places" or line.is_total)
        ):
            continue
        values = {"name": excerpt(name), "text": excerpt(text)}
        phrase = Phrase(
            "{name} has “{text}”, which is not a score. Give a whole number, or leave it empty.",
            **values,
        )
        if text.startswith("="):
            phrase = Phrase(
                "{name} has “{text}”, a formula that was saved with no value. Open the file in "
                "your spreadsheet program, and save it again.",
                **values,
            )
        raise table.at(row, column, Failure("bad_value", phrase))


def _players(table: Table, name: str, line: Line) -> tuple[str, ...]:
    players = team_members(name.removeprefix("'") or "'")
    if len(players) > MAX_PLAYERS or max(map(len, players)) > MAX_NAME:
        phrase = Phrase(
            "A team has at most {players} players, and a name {letters} characters.",
            players=MAX_PLAYERS,
            letters=MAX_NAME,
        )
        raise table.at(*line.cells.get(name, (line.row, None)), Failure("limit", phrase))
    return players


def _winners(table: Table, line: Line, names: Sequence[str]) -> Iterator[str]:
    """The sides that the line's Winner cells name. Raises Failure if one names nobody here."""
    for text in line.winners:
        named = set(name_key(text).split("&"))
        members = {name: set(name_key(name).split("&")) for name in names}
        exact = [name for name in names if members[name] == named]
        several = [name for name in names if members[name] <= named]
        # One of a team, a first name or an initial will do, if it fits one side only.
        partly = [
            name
            for name in line.figures
            if any(member.startswith((*named,)) for member in members[name])
        ]
        if exact or several or len(partly) == 1:
            yield from exact[:1] or several or partly
        elif name_key(text) not in _NOBODY_WON:
            phrase = Phrase(
                "The winner, “{winner}”, is not one of this game’s players ({players}). Every "
                "score needs its player’s name, the losers’ too.",
                winner=excerpt(text),
                players=excerpt(", ".join(line.figures)),
            )
            raise table.refusal(line.row, None, phrase)


def _hands(
    table: Table, lines: Sequence[Line], names: Sequence[str], rows: Rows
) -> Iterator[Figures]:
    before: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        hand = {name: (figure or 0) - before[name] for name, figure in line.figures.items()}
        if number > MAX_HANDS or max(map(abs, hand.values())) > MAX_POINTS:
            phrase = Phrase(
                "A game has at most {hands} hands, of at most {points} points.",
                hands=MAX_HANDS,
                points=MAX_POINTS,
            )
            raise table.at(line.row, None, Failure("limit", phrase))
        before.update(hand if rows == "running" else {})
        yield tuple(map(hand.get, names))
