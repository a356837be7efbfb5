"""Works out what a line may be: a hand, the totals so far, a whole game, or places."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from scorekeeper.files.foreign import Rows
from scorekeeper.files.spreadsheet.lines import Line, Series
from scorekeeper.files.spreadsheet.totals import part_games, wrong_totals

_LAST_PLACE = 12


def possible_rows(series: Series, target: int) -> tuple[Rows, ...]:
    """More than one answer is a question for the user."""
    data = [line for line in series.lines if not line.is_total]
    lines = [line for line in data if line.is_played]
    if _may_be_places(lines):
        return ("places", "games", "hands")
    games = part_games(series.lines, target)
    is_numbered = any(line.hand is not None for line in lines)
    won = sum(line.top >= target for line in lines)
    if series.lists_games or won == len(lines) == len(games) > 1:
        return ("games",)
    if not is_numbered:
        if len(games) == len(data) and any(line.when or line.game for line in lines):
            return ("games",)
        # No hand is worth a whole game, and running totals start low.
        if 2 * won > len(lines) and lines[0].top >= target:
            return ("games",)
    kinds = _hands_or_running(series, games, target)
    if is_numbered:
        return kinds
    is_checked = len(data) < len(series.lines)
    may_be_games = (
        (won > 0 and kinds == ("hands",))
        or (not is_checked and (len(kinds) > 1 or any(line.winners for line in lines[1:])))
        or any(line.when and line.figures == after.figures for line, after in pairwise(lines))
        or (len(games) > 1 and 3 * len(games) > 2 * len(lines))
        or (not series.names and len({frozenset(line.figures) for line in lines}) > 1)
    )
    return (*kinds, "games") if may_be_games else kinds


def played_lines(game: Sequence[Line], rows: Rows) -> list[Line]:
    """Without the totals, the zeros at the start, and the last rows that a formula filled in."""
    lines = [line for line in game if not line.is_total]
    while lines:
        is_repeat = rows == "running" and len(lines) > 1 and lines[-1].figures == lines[-2].figures
        if lines[-1].is_played and not is_repeat:
            break
        lines.pop()
    if lines and not lines[0].is_played and (rows == "running" or lines[0].hand == 0):
        return lines[1:]
    return lines


def _may_be_places(lines: Sequence[Line]) -> bool:
    rankings = firsts = 0
    for line in lines:
        figures = list(line.points.values())
        if len(figures) > 1 and 1 <= min(figures) <= max(figures) <= _LAST_PLACE:
            rankings += 1
            firsts += 1 in figures
    is_telling = len(lines) > 1 or len(lines[0].figures) > 2 or lines[0].has_key
    return is_telling and 5 * rankings >= 4 * len(lines) and 2 * firsts >= len(lines)


def _hands_or_running(series: Series, games: list[list[Line]], target: int) -> tuple[Rows, ...]:
    data = [line for line in series.lines if not line.is_total]
    if len(data) < len(series.lines):
        as_hands = len(list(wrong_totals(games, "hands")))
        as_running = len(list(wrong_totals(games, "running")))
        if as_hands != as_running or not as_hands:
            return ("hands",) if as_hands <= as_running else ("running",)
    games = [played_lines(game, "hands") for game in part_games(series.lines, target, "running")]
    if sum(len(game) - 1 for game in games) < 2 and max(line.top for line in data) < target:
        return ("hands",)
    columns = [
        [figure for line in game if (figure := line.figures.get(name)) is not None]
        for game in games
        for name in {name for line in game for name in line.figures}
    ]
    steps = [after - before for column in columns for before, after in pairwise(column)]
    # Running totals do fall after a penalty or a slip, but seldom, or by little.
    seldom_falls = 8 * sum(step < 0 for step in steps) <= len(steps)
    spread = jumps = 0.0
    for column in columns:
        if len(column) > 7:
            mean = fmean(column)
            spread += fmean(abs(figure - mean) for figure in column)
            jumps += fmean(abs(after - before) for before, after in pairwise(column))
    starts_at_zero = len(data) > 2 and not data[0].is_played
    if steps and (seldom_falls or jumps < 0.7 * spread or starts_at_zero):
        return ("hands", "running")
    return ("hands",)
