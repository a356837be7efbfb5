"""Tells totals from play, parts the lines into games, and checks each total."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Rows
from scorekeeper.files.spreadsheet.headings import label_kind
from scorekeeper.files.spreadsheet.lines import Line, Series
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

SMALLEST_TOP_SCORE = 100  # a table with nothing as high counts wins, not points
_PLAY_OR_NOT = Phrase("This row may or may not be play. Number it like the others, or remove it.")
_ROWS_AFTER_A_SUM = Phrase(
    "This row is the sum of those above, and the rows below may or may not be play. "
    "Number the hands, or remove those rows."
)


def add_up(lines: Iterable[Line]) -> Counter[str]:
    """Each side's sum over the lines that are not totals."""
    sums: Counter[str] = Counter()
    for line in lines:
        sums.update(line.points if line.is_played else {})
    return sums


def tidy(series: Series) -> None:
    """Puts the hands in order, marks the totals that have no label, and drops what is not play."""
    lines = series.lines
    numbers = [line.hand for line in lines if line.hand is not None]
    steps = [after - before for before, after in pairwise(numbers)]
    if steps.count(-1) > steps.count(1) and numbers[-1] <= 1 < numbers[0]:
        lines.reverse()
    repeats = sum(before == after > 1 for before, after in pairwise(numbers))
    if repeats > 1 and 4 * repeats >= len(numbers):
        phrase = Phrase("Each hand has several rows. Say which column holds the players’ names.")
        raise series.table.refusal(lines[0].row, None, phrase)
    _mark_sums(lines)
    starts = [index for index, line in enumerate(lines) if index == 0 or line.after_gap]
    for start, end in [*pairwise([*starts, len(lines)]), (0, len(lines))]:
        below = lines[start + 1 : end]
        if len(below) > 1 and (top := lines[start]).may_be_total and top.points == add_up(below):
            top.is_total = top.adds_up = top.after_names = True  # it opens a game
    # Where rows have a number or a date, the last ones that have none and stand apart are notes.
    keyed = [index for index, line in enumerate(lines) if line.has_key]
    if keyed and 2 * len(keyed) > keyed[-1] + 1 and (numbers or len(keyed) > 1):
        is_note = is_closed = False
        for line in lines[keyed[-1] + 1 :]:
            has_odd_label = line.label and not line.when and label_kind(line.label) is None
            is_note |= line.after_gap or bool(has_odd_label)
            is_closed |= line.after_gap or line.is_total
            if is_note and not is_closed:
                raise series.table.refusal(line.row, None, _PLAY_OR_NOT)
            if is_note and not line.is_total:
                series.left_out.append(line.row)
                line.figures = {}
    play = [line for line in lines if line.is_played]
    if len(play) > 1 and play[0].hand is None and play[1].hand == 1:  # as a handicap
        raise series.table.refusal(play[0].row, None, _PLAY_OR_NOT)
    if len(play) > 2 and play[-1].may_be_total and play[-1].top >= SMALLEST_TOP_SCORE:
        sums, last = add_up(play), play[-1].points
        is_average = all(abs(sums[name] / len(play) - last[name]) < 1 for name in sums)
        if is_average and last != play[0].points:
            series.left_out.append(play[-1].row)
            play[-1].figures = {}
    series.lines = lines = [line for line in lines if line.figures]
    for index in [index for index, line in enumerate(lines) if index and line.is_total][-1:]:
        total, *after = lines[index:]
        is_followed = after and after[0].is_played and not (after[0].after_gap or after[0].has_key)
        has_penalties = len(after) > 1 and add_up(after) == total.points
        if has_penalties or (is_followed and not total.label):
            raise series.table.refusal(total.row, None, _ROWS_AFTER_A_SUM)


def _mark_sums(lines: Sequence[Line]) -> None:
    """Marks each row that adds up those above it: all of them, or those since a break."""
    is_numbered = any(line.hand is not None for line in lines)
    is_keyed = any(line.has_key for line in lines)
    sums: Counter[str] = Counter()
    breaks: dict[object, int] = {}  # for the sums at each break, the rows played by then
    game: list[Line] = []
    played = 0
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        starts_game = bool(game) and not line.is_total and _starts_game(line, game[-1])
        if above is None or above.is_total or line.after_gap or starts_game:
            breaks.setdefault(_nonzero(sums), played)
        before = Counter(sums)
        before.subtract(line.points)
        run = played - breaks.get(_nonzero(before), played)
        line.adds_up = run > (0 if is_keyed or line.is_total else 1)
        is_last = below is None or below.after_gap or below.hand == 1
        if line.may_be_total and is_last and len(game) > 1 and not starts_game:
            # One that is partly right is a total too: its check then says who is wrong.
            expected = add_up(game[-100:])
            gaps = [abs(1 - expected[name] / figure) for name, figure in line.points.items()]
            is_near = max(gaps) <= 0.1
            line.is_total |= gaps.count(0) + (is_numbered or is_near) + (is_near and is_keyed) > 1
        line.is_total |= line.may_be_total and line.adds_up
        if starts_game or (is_last and line.is_total):
            game = []
        if not line.is_total:
            sums.update(line.points)
            game.append(line)
            played += line.is_played


def _nonzero(sums: Counter[str]) -> frozenset[tuple[str, int]]:
    return frozenset(item for item in sums.items() if item[1])


def _starts_game(line: Line, previous: Line) -> bool:
    """Whether its number, its game or its date says that a new game starts on this line."""
    if line.game != previous.game:
        return True
    if line.hand is not None and line.hand <= min(1, previous.hand or 1):
        return previous.hand != 0
    if line.day != previous.day:
        goes_on = line.hand is not None and previous.hand == line.hand - 1
        return not (goes_on and (line.game or _is_past_midnight(previous, line)))
    return line.after_names and line.hand is None and line.when is None


def _is_past_midnight(earlier: Line, later: Line) -> bool:
    start, end = earlier.clock, later.clock
    if not (start and end and earlier.when and later.when):
        return False
    minutes = (24 + end.hour - start.hour) * 60 + end.minute - start.minute
    # Which figure is the day may not be settled yet, so either may go up by one, or back to 1.
    figures = zip(earlier.when.written[1:3], later.when.written[1:3], strict=True)
    return minutes < 6 * 60 and any(old != new in (1, (old or 0) + 1) for old, new in figures)


def part_games(lines: Sequence[Line], target: int, rows: Rows | None = None) -> list[list[Line]]:
    """The lines and totals of each game. With nothing else to go by, a game ends once it is won."""
    games: list[list[Line]] = [[]]
    sums: Counter[str] = Counter()
    previous = None
    for index, line in enumerate(lines):
        if previous is None:
            starts = False
        elif line.is_total:
            starts = line.after_names and index + 1 < len(lines) and not lines[index + 1].after_gap
        elif _starts_game(line, previous) or line.hand is not None:
            starts = _starts_game(line, previous)
        elif lines[index - 1].is_total:
            starts = not _carries_on(lines, index)
        elif rows == "running":
            starts = previous.top >= target > line.top or (line.after_gap and not line.is_played)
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
    return games


def _carries_on(lines: Sequence[Line], start: int) -> bool:
    """Whether the total just before this line is a part of the next total, or the last of them."""
    sums = lines[start - 1].points
    for index in range(start, len(lines)):
        if lines[index].is_total:
            return sums == lines[index].points
        sums.update(lines[index].points)
    return not lines[start].after_gap


def wrong_totals(series: Series, games: Sequence[Sequence[Line]], rows: Rows) -> list[Failure]:
    """A refusal for each figure of a total that its game does not bear out."""
    failures = []
    for game in games:
        so_far: Counter[str] = Counter()
        for line in game:
            if not line.is_total:
                for name, figure in line.figures.items():
                    so_far[name] = (figure or 0) + (0 if rows == "running" else so_far[name])
                continue
            expected = so_far or add_up(game[-1:] if rows == "running" else game)
            counts_wins = line.top < SMALLEST_TOP_SCORE <= max(expected.values(), default=0) // 10
            if (line.adds_up and rows != "running") or (counts_wins and rows == "games"):
                continue
            for name, total in line.figures.items():
                if total not in (None, expected[name]):
                    failure = _wrong_total(rows, excerpt(name), expected[name], total)
                    failures.append(series.table.at(*line.cells[name], failure))
    return failures


def _wrong_total(rows: Rows, name: str, expected: int, total: int | None) -> Failure:
    values = {"name": name, "sum": expected, "total": total}
    phrase = Phrase("{name}’s hands add up to {sum}, and the total says {total}.", **values)
    if rows == "running":
        phrase = Phrase("{name} ends at {sum}, and the total says {total}.", **values)
    elif rows == "games":
        phrase = Phrase("{name}’s games add up to {sum}, and the total says {total}.", **values)
    return Failure("wrong_total", phrase)
