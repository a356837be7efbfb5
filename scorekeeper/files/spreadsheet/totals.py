"""Tells totals from play, parts the lines into games, and checks each total."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Rows
from scorekeeper.files.spreadsheet.headings import label_kind
from scorekeeper.files.spreadsheet.lines import Line, Series
from scorekeeper.files.spreadsheet.tables import When
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

SMALLEST_TOP_SCORE = 100  # a table with nothing as high counts wins, not points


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
    _mark_sums(lines, is_upwards=False)
    _mark_sums(lines[::-1], is_upwards=True)
    # Where rows have a number or a date, the last ones that have none and stand apart are notes.
    keyed = [index for index, line in enumerate(lines) if line.has_key]
    if keyed and 2 * len(keyed) > keyed[-1] + 1 and (numbers or len(keyed) > 1):
        is_note = False
        for line in lines[keyed[-1] + 1 :]:
            is_note |= line.after_gap or (
                line.label != "" and not label_kind(line.label) and not line.when
            )
            if is_note and not line.is_total:
                series.left_out.append(line.row)
                line.figures = {}
    series.lines = [line for line in lines if line.figures]
    totals = [(total, after) for total, after in zip_longest(lines, lines[1:]) if total.is_total]
    for total, after in totals[-1:]:
        is_followed = after and after.is_played and not (after.after_gap or after.has_key)
        if is_followed and not total.label and total is not lines[0]:
            phrase = Phrase(
                "This row is the sum of those above, and the rows below may or may not be play. "
                "Number the hands, or remove those rows."
            )
            raise series.table.refusal(total.row, None, phrase)


def _mark_sums(lines: Sequence[Line], is_upwards: bool) -> None:
    """Marks each row that adds up those before it, since a game, a gap or a total.

    Such a row is play all the same if it has its own date or hand number.
    """
    is_numbered = any(line.hand is not None for line in lines)
    is_keyed = any(line.has_key for line in lines)
    sums: Counter[str] = Counter()
    at_start = Counter(sums)
    starts = {_key(sums): 0}  # the sums, and the rows played, where each run of rows began
    played = played_at_start = 0
    previous = None
    for line, following in zip_longest(lines, lines[1:]):
        run_start = Counter(sums)
        run_start.subtract(line.points)
        run = played - starts.get(_key(run_start), played)
        is_bare = line.hand is None and (line.when is None or line.dated_above)
        if is_upwards:  # a total above its rows opens the table, or follows a gap
            is_edge = following is None or line.after_gap or line.after_names
        else:
            is_edge = following is None or following.after_gap or following.hand == 1
        if line.points and (is_edge or not is_upwards) and not line.adds_up:
            line.adds_up = (
                run > 0
                if line.is_total
                else is_bare and run > (0 if is_keyed and not is_upwards else 1)
            )
            line.is_total |= line.adds_up
            line.after_names |= line.adds_up and is_upwards  # so that it opens a game
        if is_bare and is_edge and not is_upwards and played > played_at_start + 1:
            # One that is partly right is a total too: its check then says who is wrong.
            gaps = {name: abs(run_start[name] - at_start[name]) for name in line.points}
            is_near = all(10 * gaps[name] <= abs(line.points[name]) for name in gaps)
            hints = [*gaps.values()].count(0) + (is_numbered or is_near) + (is_near and is_keyed)
            is_recap = line.after_names and previous and line.figures == previous.figures
            line.is_total |= bool(gaps) and (hints > 1 or bool(is_recap))
        if not line.is_total:
            pair = (previous, line) if is_upwards else (line, previous)
            if previous and (_starts_game(*pair) or pair[0].after_gap):
                starts.setdefault(_key(sums), played)
                if line.has_key or _starts_game(*pair):
                    at_start, played_at_start = Counter(sums), played
            sums.update(line.points)
            played += line.is_played
            previous = line
        else:
            starts.setdefault(_key(sums), played)
            if is_edge:
                at_start, played_at_start = Counter(sums), played


def _key(sums: Counter[str]) -> frozenset[tuple[str, int]]:
    return frozenset(item for item in sums.items() if item[1])


def _starts_game(line: Line, previous: Line) -> bool:
    """Whether its number, its game or its date says that a new game starts on this line."""
    if line.game != previous.game:
        return True
    if line.hand is not None and line.hand <= min(1, previous.hand or 1):
        return previous.hand != 0
    if line.day != previous.day:
        goes_on = line.hand is not None and previous.hand == line.hand - 1
        return not (goes_on and (line.game or _is_past_midnight(previous.when, line.when)))
    return line.after_names and line.hand is None and line.when is None


def _is_past_midnight(earlier: When | None, later: When | None) -> bool:
    if not (
        earlier and later and (start := earlier.written.clock) and (end := later.written.clock)
    ):
        return False
    # Which figure is the day may not be settled yet.
    pairs = zip(earlier.written[1:3], later.written[1:3], strict=True)
    is_next_day = any(
        after in (1, (before or 0) + 1) and after != before for before, after in pairs
    )
    return is_next_day and (24 + end.hour - start.hour) * 60 + end.minute - start.minute < 6 * 60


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
                    failure = _wrong_total(
                        rows, name=excerpt(name), sum=expected[name], total=total
                    )
                    failures.append(series.table.at(*line.cells[name], failure))
    return failures


def _wrong_total(rows: Rows, **values: object) -> Failure:
    phrase = Phrase("{name}’s hands add up to {sum}, and the total says {total}.", **values)
    if rows == "running":
        phrase = Phrase("{name} ends at {sum}, and the total says {total}.", **values)
    elif rows == "games":
        phrase = Phrase("{name}’s games add up to {sum}, and the total says {total}.", **values)
    return Failure("wrong_total", phrase)
