"""Makes the games of a series of lines, once it is settled what a line is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime

from scorekeeper.files.dates import Dates
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Figures, GameMaker, Question, Rows, team_members
from scorekeeper.files.spreadsheet.headings import name_key
from scorekeeper.files.spreadsheet.lines import Line, Series, not_a_score
from scorekeeper.files.spreadsheet.rows import played_lines
from scorekeeper.files.spreadsheet.tables import Table, When
from scorekeeper.files.spreadsheet.totals import WrongTotal, part_games, wrong_totals
from scorekeeper.games.archive import MAX_GAMES, too_many_games
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, MAX_TITLE, Game
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.standings import top_sides
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, MAX_SIDES, MIN_SIDES

_NOBODY_WON = {"draw", "tie", "tied", "egalite", "nul", "match nul", "ex aequo", "none", "?"}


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
            checked = [series.lines]
            parts = [[line] for line in series.lines if line.is_played and not line.is_total]
        else:
            checked = part_games(series.lines, self._target, rows)
            parts = [lines for game in checked if (lines := played_lines(game, rows))]
        if rows != "places" and (wrong := next(wrong_totals(checked, rows), None)):
            raise _wrong_total(series.table, wrong, rows)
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
        games = [game for game in made[::step] if game]
        if step == -1:
            self.newest_first.update(game.id for game in games)
        return games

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
        table, first = series.table, lines[0]
        has_hands = rows in ("hands", "running")
        scored = dict.fromkeys(name for line in lines for name in line.figures)
        candidates = series.names or list(scored)
        winners = [name for line in lines for name in _winners(table, line, candidates)]
        if has_hands:
            winners = []
        names = [name for name in candidates if name in scored or name in winners]
        if not MIN_SIDES <= len(names) <= MAX_SIDES:
            self.counts["too few" if len(names) < MIN_SIDES else "too many"] += 1
            return None
        sides = {name: _players(table, name, first) for name in names}
        # Only who was there at first, so that the id outlasts a late arrival.
        starters = [name for name in names if not has_hands or name in first.figures]
        game_id = self._maker.row_id(
            [sides[name] for name in starters],
            moment if first.when else None,
            tuple(map(first.figures.get, starters)),
        )
        seated, title = list(sides.values()), first.title[:MAX_TITLE].strip()
        if has_hands:
            hands = list(_hands(table, lines, names, rows))
            return self._maker.game(game_id, seated, moment, hands, title=title)
        self.counts["dated above"] += first.dated_above
        result = tuple(map(first.figures.get, names))
        stated = tuple(side for side, name in enumerate(names) if name in winners)
        if rows == "places":
            stated = stated or _first_places(table, first, names)
            result = (None,) * len(names)
        is_upset = bool(stated) and stated != top_sides(result)
        self.counts["upsets"] += is_upset and all(result[side] is not None for side in stated)
        won_by = stated if is_upset else None
        return self._maker.game(game_id, seated, moment, result=result, winners=won_by, title=title)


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
        if name_key(text) in _NOBODY_WON:
            continue
        named = set(name_key(text).split("&"))
        members = {name: set(name_key(name).split("&")) for name in names}
        exact = [name for name in names if members[name] == named]
        several = [name for name in names if members[name] <= named]
        # One of a team, a first name or an initial will do, if it fits one side only.
        partly = [
            name
            for name in line.figures
            if any(member.startswith(part) for member in members[name] for part in named)
        ]
        if not exact and not several and len(partly) != 1:
            phrase = Phrase(
                "The winner, “{winner}”, is not one of this game’s players ({players}). Every "
                "score needs its player’s name, the losers’ too.",
                winner=excerpt(text),
                players=excerpt(", ".join(line.figures)),
            )
            raise table.at(line.row, None, Failure("layout", phrase))
        yield from exact[:1] or several or partly


def _first_places(table: Table, line: Line, names: Sequence[str]) -> tuple[int, ...]:
    for name, place in line.figures.items():
        if place is not None and place < 1:
            phrase = Phrase(
                "{name} has “{text}”, which is not a place.", name=excerpt(name), text=place
            )
            raise table.at(*line.cells[name], Failure("bad_value", phrase))
    best = min(line.points.values(), default=0)
    return tuple(side for side, name in enumerate(names) if line.figures.get(name) == best)


def _hands(
    table: Table, lines: Sequence[Line], names: Sequence[str], rows: Rows
) -> Iterator[Figures]:
    if len(lines) > MAX_HANDS:
        phrase = Phrase("A game has at most {limit} hands.", limit=MAX_HANDS)
        raise table.at(lines[MAX_HANDS].row, None, Failure("limit", phrase))
    before: dict[str, int] = {}
    for line in lines:
        hand = {}
        for name, figure in line.figures.items():
            if figure is None or abs(figure - before.get(name, 0)) > MAX_POINTS:
                failure = not_a_score(name, "?" if figure is None else str(figure))
                raise table.at(*line.cells[name], failure)
            hand[name] = figure - before.get(name, 0)
            if rows == "running":
                before[name] = figure
        yield tuple(map(hand.get, names))


def _wrong_total(table: Table, wrong: WrongTotal, rows: Rows) -> Failure:
    line, name, expected = wrong
    values = {"name": excerpt(name), "sum": expected, "total": line.figures[name]}
    if rows == "running":
        phrase = Phrase("{name} ends at {sum}, and the total says {total}.", **values)
    elif rows == "games":
        phrase = Phrase("{name}’s games add up to {sum}, and the total says {total}.", **values)
    else:
        phrase = Phrase("{name}’s hands add up to {sum}, and the total says {total}.", **values)
    return table.at(*line.cells[name], Failure("wrong_total", phrase))
