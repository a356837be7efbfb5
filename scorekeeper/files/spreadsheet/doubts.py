"""Checks that the roles proposed for a table's columns account for the whole table."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean, median

from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Question
from scorekeeper.files.spreadsheet.cells import letters
from scorekeeper.files.spreadsheet.columns import Column, Columns
from scorekeeper.files.spreadsheet.headings import heading, words
from scorekeeper.files.spreadsheet.tables import hand_columns
from scorekeeper.locale import Phrase
from scorekeeper.scoring.presets import CLASSIC

_MOST_COMPARED = 30  # past this many players, comparing each with the others takes too long
_MOST_ROWS = 200  # enough to see whether a column follows from others


def doubt(columns: Columns) -> Question | None:
    """What must be asked before the proposal is taken, if anything."""
    if columns.having("name"):
        return None if _names_are_plain(columns) else _about_names(columns)
    players = columns.having("player")
    if not any(column.text for column in columns.figures):
        return None  # no option would give these figures a name
    for column in columns.figures:
        if column.role == "player":
            is_doubtful = _may_be_no_player(column, players)
        else:
            is_doubtful = column.role == "-" and _may_be_a_player(column, players, columns)
        if is_doubtful:
            return _about_player(column, columns)
    return None


def follows_from(column: Column, players: Sequence[Column]) -> bool:
    """Whether it is a sum, a best, a mean or a gap of the players' figures, or runs one up."""
    possible: set[object] | None = None
    before = 0.0
    for row, cell in enumerate(column.cells[:_MOST_ROWS]):
        if cell.number is None:
            continue
        own = cell.number
        figures = {player.index: player.cells[row].number for player in players[:_MOST_COMPARED]}
        worked_out = _worked_out({key: n for key, n in figures.items() if n is not None})
        readings = (abs(own), abs(own - before), abs(CLASSIC.target - own))
        fitting = {
            kind
            for kind, value in worked_out.items()
            if any(abs(abs(value) - reading) <= 0.5 for reading in readings)
        }
        possible = fitting if possible is None else possible & fitting
        if not possible:
            return False
        before = own
    return True


def _worked_out(figures: dict[int, float]) -> dict[object, float]:
    ranked = sorted(figures.values()) or [0]
    values: dict[object, float] = {
        "sum": sum(ranked),
        "best": ranked[-1],
        "worst": ranked[0],
        "mean": fmean(ranked),
        "spread": ranked[-1] - ranked[0],
        "lead": ranked[-1] - ranked[-2:][0],
    }
    for first, second in combinations(figures, 2):
        values[first, second] = figures[first] - figures[second]
    return values | figures


def _may_be_a_player(column: Column, players: Sequence[Column], columns: Columns) -> bool:
    """Whether a column that is not taken for scores has plausible ones, of its own."""
    if not any(column.numbers) or column.counts:
        return False
    if not column.text:
        is_beside = any(abs(player.index - column.index) == 1 for player in players)
        if not is_beside and len(column.numbers) < len(column.cells):
            return False  # a note in the margin
    elif len(column.numbers) > 1 and column.steps == {0}:
        return False  # a target or a stake
    elif any({*words(player.name)} < {*words(column.text)} for player in players):
        return False  # as "Bottes Léa" is about Léa
    if all(player.goes_by_25 for player in players):
        is_plausible = column.goes_by_25
    else:
        is_plausible = not column.heading.is_nobody and _is_of_a_size(column, players)
        is_plausible &= all(isinstance(number, int) for number in column.numbers)
    return is_plausible and not follows_from(column, players)


def _is_of_a_size(column: Column, others: Sequence[Column]) -> bool:
    """Whether its figures are within five times those of another column."""

    def size(numbers: Sequence[float]) -> float:
        return median([abs(number) for number in numbers[:_MOST_ROWS] if number] or [0])

    own = size(column.numbers)
    return any(own / 5 <= size(other.numbers) <= own * 5 for other in others[:_MOST_COMPARED])


def _may_be_no_player(column: Column, players: Sequence[Column]) -> bool:
    """Whether a column that is headed like a player fails to score like one."""
    others = [player for player in players[: _MOST_COMPARED + 1] if player is not column]
    numbers = column.numbers
    if column.heading.role == "name" and any(
        column.heading.known - other.heading.known for other in others
    ):
        return True  # as "bggYear" or "Bornes Léa"
    if len(numbers) < 2 or not others:
        return False
    scoring = sum(other.goes_by_25 and other.top >= 100 for other in others)
    off_steps = sum(number % 25 != 0 for number in numbers)
    if scoring >= min(2, len(others)) and 3 * off_steps > 2 * len(numbers):
        return True
    if not column.goes_by_25 and len(numbers) > 2 and not _is_of_a_size(column, others):
        return any(numbers)
    if len(others) < 2:
        return False
    # A constant, or an evening's id, which seldom changes.
    changes = sum(before != after for before, after in pairwise(numbers))
    if len(numbers) == len(column.cells) > 2 + 4 * changes or column.text.lower() == "min":
        return True
    return _is_worked_out(column, others)


def _is_worked_out(column: Column, others: Sequence[Column]) -> bool:
    """Stricter than `follows_from`, since a player's first scores can match much by chance."""
    possible = {"sum", "best", "spread", "mean", "stake"} if len(column.numbers) > 2 else {"sum"}
    for row, cell in enumerate(column.cells[:_MOST_ROWS]):
        if cell.number is None:
            continue
        numbers = {other.index: other.cells[row].number for other in others}
        figures = {key: number for key, number in numbers.items() if number is not None}
        values = _worked_out(figures)
        if not values["sum"]:  # where one's gain is the others' loss, the rest is a stake
            values["stake"] = cell.number
        possible = {kind for kind in possible if values.get(kind) == cell.number}
        if len(figures) < 2 or not possible:
            return False
    return True


def _names_are_plain(columns: Columns) -> bool:
    """Whether the headings say which columns hold the names and their scores, with no rival."""
    names, points = columns.having("name"), columns.having("points")
    if hand_columns(columns.table.headings):
        return True
    if len(names) == 1 and not columns.having("date", "game", "hand"):
        return False
    if not all(column.heads_names for column in names):
        return False
    if any(heading(column.text).role != "score" for column in points):
        return False
    rivals = [column for column in columns.figures if column.role == "-"]
    lists = [column for column in columns.having("-") if column.heads_names]
    return not lists and not any(_may_be_a_player(rival, points, columns) for rival in rivals)


def columns_option(columns: Columns) -> str:
    """The roles as `--columns` takes them."""
    roles = ",".join(column.role for column in columns.all[:40])
    return roles.rstrip(",-") or "player,player"


def _title(column: Column, columns: Columns) -> str:
    return excerpt(column.text) or letters(columns.table.left + column.index)


def _about_names(columns: Columns) -> Question:
    seen = Phrase(
        "The names seem to be in the column “{names}”, and their scores in “{points}”.",
        names=", ".join(_title(column, columns) for column in columns.having("name")),
        points=", ".join(_title(column, columns) for column in columns.having("points")),
    )
    advice = Phrase(
        "Give each column’s role, as in --columns {roles}.", roles=columns_option(columns)
    )
    return Question("columns", seen, advice)


def _about_player(column: Column, columns: Columns) -> Question:
    if not column.text:
        seen = Phrase("The column {name} has scores but no name.", name=_title(column, columns))
    else:
        seen = Phrase("The column “{name}” may or may not be a player.", name=excerpt(column.text))
        # A plausible player is proposed, and an implausible one is not.
        if column.role != "player":
            column.role = "player"
        elif len(columns.having("player")) > 2:
            column.role = "-"
    players = dict.fromkeys(excerpt(player.name) for player in columns.having("player")[:8])
    advice = Phrase(
        "Name the players, as in --players “{players}”, or give each column’s role, as in "
        "--columns {roles}.",
        players=",".join(players),
        roles=columns_option(columns),
    )
    return Question("players", seen, advice)
