"""Tells totals from play, parts the lines into games, and checks each total."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise, zip_longest
from typing import NamedTuple

from scorekeeper.files.foreign import Rows
from scorekeeper.files.spreadsheet.headings import label_kind
from scorekeeper.files.spreadsheet.lines import LeftOut, Line, Series
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

SMALLEST_TOP_SCORE = 100  # a table with nothing as high counts wins, not points
_LONGEST_PAUSE = timedelta(hours=6)  # between two hands of a game that runs past midnight


class WrongTotal(NamedTuple):
    """A total's line, whose figure for `name` should be `expected`."""

    line: Line
    name: str
    expected: int


def add_up(lines: Iterable[Line]) -> Counter[str]:
    """Each side's sum over the lines that are not totals."""
    sums: Counter[str] = Counter()
    for line in lines:
        if not line.is_total:
            sums.update(line.points)
    return sums


def tidy(series: Series, left_out: LeftOut) -> None:
    """Puts the hands in order, marks the totals that have no label, and drops what is not play.

    Raises Failure for a cell that is no score, or a row that may be play or not.
    """
    lines = series.lines
    numbers = [line.hand for line in lines if line.hand is not None]
    steps = [after - before for before, after in pairwise(numbers)]
    if steps.count(-1) > steps.count(1) and numbers[-1] <= 1 < numbers[0]:
        lines.reverse()
    repeats = sum(before == after > 1 for before, after in pairwise(numbers))
    if repeats > 1 and 4 * repeats >= len(numbers):
        phrase = Phrase(
            "Each hand has several rows. If there is one for each player, give each column’s role, "
            "as in --columns hand,name,points."
        )
        raise series.table.at(lines[0].row, None, Failure("layout", phrase))
    _mark_totals_on_top(lines)
    unlabelled = _mark_totals_below(lines)
    for line in _afterthoughts(lines):
        left_out.rows.append(series.table.place(line.row))
        line.figures.clear()
    series.lines = lines = [line for line in lines if line.figures]
    for line in lines:
        if line.problem:
            raise line.problem
    last_total = max((index for index, line in enumerate(lines) if line.is_total), default=-1)
    if 0 <= last_total < len(lines) - 1 and lines[last_total] is unlabelled:
        following = lines[last_total + 1]
        if not following.after_gap and not following.has_key:
            phrase = Phrase(
                "This row is the sum of those above, and the rows below may or may not be play. "
                "Label it Total, or number the hands."
            )
            raise series.table.at(lines[last_total].row, None, Failure("layout", phrase))


def _is_bare(line: Line) -> bool:
    """Whether it has figures, and no date or hand number of its own."""
    has_date = line.when is not None and not line.dated_above
    return line.hand is None and not has_date and line.is_played and not line.problem


def _mark_totals_on_top(lines: Sequence[Line]) -> None:
    starts = [index for index, line in enumerate(lines) if index == 0 or line.after_gap]
    for start, end in [*pairwise([*starts, len(lines)]), (0, len(lines))]:
        below = lines[start + 1 : end]
        is_enough = len(below) > 1 or any(line.has_key for line in below)
        if is_enough and _is_bare(lines[start]) and lines[start].points == add_up(below):
            lines[start].is_total = True
            lines[start].after_names = True  # so that it opens a game


def _mark_totals_below(lines: Sequence[Line]) -> Line | None:
    """Marks the bare rows that add up those above. Returns the last one."""
    is_numbered = any(line.hand is not None for line in lines)
    is_keyed = any(line.has_key for line in lines)
    overall: Counter[str] = Counter()
    in_game: Counter[str] = Counter()
    recent: Counter[str] = Counter()
    since_total: list[Line] = []
    count = played = 0
    marked = previous = last_total = None
    for line, following in zip_longest(lines, lines[1:]):
        points = line.points
        is_last = following is None or following.after_gap or following.hand == 1
        if last_total and 0 < len(since_total) < 4 and _is_bare(line):
            owed = Counter(last_total.points)
            owed.subtract(recent)
            if recent and points == owed:  # the rows between two totals were penalties
                for penalty in since_total:
                    penalty.figures = {name: -(n or 0) for name, n in penalty.figures.items()}
                for sums in (overall, in_game):
                    sums.subtract(recent + recent)
                line.is_total = True
        if not line.is_total and _is_bare(line):
            is_sum = (played > 1 or is_numbered) and points in (in_game, recent, overall)
            is_sum &= points != (previous and previous.points) or is_numbered
            # One that is partly right is a total too: its check then says who is wrong.
            agreeing = sum(in_game[name] == figure for name, figure in points.items())
            is_near = all(10 * abs(points[name] - n) <= abs(n) for name, n in in_game.items())
            hints = (
                agreeing + (is_numbered or is_near) + (is_near and (is_keyed or bool(last_total)))
            )
            is_slip = is_last and count > 1 and hints > 1
            is_recap = line.after_names and not following and previous and points == previous.points
            if is_sum or is_slip or is_recap:
                line.is_total, marked = True, line
        if line.is_total:
            recent, since_total, last_total = Counter(), [], line
            if is_last:
                in_game, count, last_total = Counter(), 0, None
            continue
        is_new_block = (
            line.after_gap and not line.has_key and max(in_game.values(), default=0) >= 5000
        )
        if previous and (_starts_game(line, previous) or is_new_block):
            in_game, recent, since_total, count = Counter(), Counter(), [], 0
        for sums in (overall, in_game, recent):
            sums.update(points)
        since_total.append(line)
        count += line.is_played
        played += line.is_played
        previous = line
    return marked


def _afterthoughts(lines: Sequence[Line]) -> Iterator[Line]:
    """Where rows have a number or a date, the last ones that have none and stand apart."""
    keyed = [index for index, line in enumerate(lines) if line.has_key]
    is_numbered = any(line.hand is not None for line in lines)
    if not keyed or 2 * len(keyed) <= keyed[-1] + 1 or (len(keyed) == 1 and not is_numbered):
        return
    for line in lines[keyed[-1] + 1 :]:
        has_label = line.label and label_kind(line.label) != "adjustment"
        if not line.is_total and (line.after_gap or has_label):
            yield line
            yield from (later for later in lines if later.row > line.row and not later.is_total)
            return


def _starts_game(line: Line, previous: Line) -> bool:
    """Whether its number, its game or its date says that a new game starts on this line."""
    if line.game != previous.game:
        return True
    if line.hand is not None and line.hand <= min(1, previous.hand or 1):
        return previous.hand != 0
    if (line.when and line.when.day) != (previous.when and previous.when.day):
        goes_on = line.hand is not None and previous.hand == line.hand - 1
        return not (goes_on and (line.game or _is_past_midnight(previous, line)))
    return line.after_names and line.hand is None and line.when is None


def _is_past_midnight(previous: Line, line: Line) -> bool:
    moments = []
    for when in (previous.when, line.when):
        if when is None or when.written.clock is None:
            return False
        year, month, day, clock, order = when.written
        # The file's order of day and month is not settled yet, and either may fit.
        spellings = [(month, day), (day, month)] if order == "either" else [(month, day)]
        moments.append(
            [
                datetime.combine(datetime(year or 2000, month or 1, day or 1), clock, tzinfo=None)
                for month, day in spellings
            ]
        )
    before, after = moments
    return any(
        timedelta() < later - earlier < _LONGEST_PAUSE for earlier in before for later in after
    )


def part_games(lines: Sequence[Line], target: int, rows: Rows | None = None) -> list[list[Line]]:
    """The lines and totals of each game. With nothing else to go by, a game ends once it is won."""
    games: list[list[Line]] = [[]]
    sums: Counter[str] = Counter()
    previous = None
    for index, line in enumerate(lines):
        if previous is None:
            starts = False
        elif line.is_total:
            is_on_top = index + 1 < len(lines) and not lines[index + 1].after_gap
            starts = line.after_names and is_on_top
        elif _starts_game(line, previous):
            starts = True
        elif line.hand is not None:
            starts = False
        elif lines[index - 1].is_total:
            starts = not _carries_on(lines, index)
        elif rows == "running":
            is_reset = line.after_gap and not line.is_played
            starts = previous.top >= target > line.top or is_reset
        else:
            is_won = max(sums.values(), default=0) >= target
            starts = rows == "hands" and line.after_gap and not line.when and is_won
        if starts:
            games.append([])
            sums, previous = Counter(), None
        games[-1].append(line)
        if not line.is_total:
            sums.update(line.points)
            previous = line
    return [game for game in games if not all(line.is_total for line in game)]


def _carries_on(lines: Sequence[Line], start: int) -> bool:
    """Whether the total just before this line is a part of the next total, or the last of them."""
    sums = lines[start - 1].points
    for index in range(start, len(lines)):
        if lines[index].is_total:
            return sums == lines[index].points
        sums.update(lines[index].points)
    return not lines[start].after_gap


def wrong_totals(games: Sequence[Sequence[Line]], rows: Rows) -> Iterator[WrongTotal]:
    """Where a total is not that of its game, of the rows since the last, or of all the games."""
    if not any(line.is_total for game in games for line in game):
        return
    everything = add_up(line for game in games for line in game)
    earlier_games: Counter[str] = Counter()
    for game in games:
        states = list(_states(game, rows))
        at_last_total: Counter[str] = Counter()
        for index, line in enumerate(game):
            if not line.is_total:
                continue
            expected = states[index] or states[-1]  # a total on top is that of the whole game
            recent, so_far = Counter(expected), Counter(expected)
            recent.subtract(at_last_total)
            so_far.update(earlier_games)
            at_last_total = states[index]
            stated = {name: figure for name, figure in line.figures.items() if figure is not None}
            allowed = [expected, recent, so_far, *([everything] if index == 0 else [])]
            if any(all(sums[name] == stated[name] for name in stated) for sums in allowed):
                continue
            counts_wins = line.top < SMALLEST_TOP_SCORE <= max(expected.values(), default=0) // 10
            if not (rows == "games" and counts_wins):
                wrong = [name for name in stated if expected[name] != stated[name]]
                yield from (WrongTotal(line, name, expected[name]) for name in wrong)
        earlier_games.update(states[-1])


def _states(game: Sequence[Line], rows: Rows) -> Iterator[Counter[str]]:
    """Each side's score after each line."""
    state: Counter[str] = Counter()
    for line in game:
        if not line.is_total:
            state = Counter(state)
            for name, figure in line.figures.items():
                before = 0 if rows == "running" else state[name]
                state[name] = before + (figure or 0)
        yield state
