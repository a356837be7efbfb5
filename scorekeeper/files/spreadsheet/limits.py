"""Makes grids from the rows of a file, and refuses one that is too large before reading it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from scorekeeper.files.spreadsheet.cells import BLANK, JOINED_LEFT, Grid, read_cell
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

MAX_MEGABYTES = 32  # of text, or of a workbook once unpacked
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_CELLS = 1_000_000  # from A1 to the last filled row and column, over all sheets
MAX_ROWS = 100_000
MAX_COLUMNS = 1_100
MAX_SHEETS = 500
# A workbook stores a text once, however many cells repeat it.
MOST_LETTERS = 150 * 2**20
# Empty cells may be formatted as far as a spreadsheet goes.
_LAST_ROW = 2**20
_MOST_EMPTY_CELLS = 20 * MAX_CELLS

#: A sheet's name, its rows with None or "" for an empty cell, and the bounds of its merged cells.
Sheet = tuple[str, Iterable[Sequence[Any]], Iterable[tuple[int, int, int, int]]]


def make_grids(sheets: Iterable[Sheet]) -> list[Grid]:
    """Every sheet is measured before any cell is read, so that a refusal is quick."""
    measured = []
    all_rows = all_cells = visited = letters = 0
    for name, rows, merges in sheets:
        filled: dict[int, Sequence[Any]] = {}
        height = width = 0
        for number, row in enumerate(rows, 1):
            visited += len(row)
            if row.count(None) + row.count("") < len(row):
                end = len(row)
                while row[end - 1] in (None, ""):
                    end -= 1
                filled[number] = row[:end]
                height, width = number, max(width, end)
                letters += sum(len(value) for value in row[:end] if isinstance(value, str))
                check_size(all_rows + height, width, all_cells + height * width)
            if number > _LAST_ROW or visited > _MOST_EMPTY_CELLS:
                raise too_many_cells()
            if letters > MOST_LETTERS:
                raise too_large()
        all_rows += height
        all_cells += height * width
        measured.append((name, filled, height, width, merges))
        if len(measured) > MAX_SHEETS:
            raise too_many_cells()
    read = lru_cache(maxsize=None, typed=True)(read_cell)
    grids = []
    for name, filled, height, width, merges in measured:
        cells = [[BLANK] * width for _ in range(height)]
        for number, row in filled.items():
            cells[number - 1][: len(row)] = [BLANK if raw is None else read(raw) for raw in row]
        # A number that is merged over several cells may be a team's, so the rest is not blank.
        for top, _, left, right in merges:
            if top < height and left < width and cells[top][left].number is not None:
                cells[top][left + 1 : right] = [JOINED_LEFT] * len(cells[top][left + 1 : right])
        grids.append(Grid(name, cells, 0, 0))
    return grids


def check_size(rows: int, columns: int, cells: int) -> None:
    """Raises Failure past a limit."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise too_many_cells()


def too_large() -> Failure:
    """The refusal of too many bytes."""
    phrase = Phrase("A spreadsheet has at most {limit} MB, once unpacked.", limit=MAX_MEGABYTES)
    return Failure("limit", phrase)


def too_many_cells() -> Failure:
    """The refusal of too many cells, rows, columns or sheets."""
    phrase = Phrase(
        "A spreadsheet has at most {cells} cells, {rows} rows, {columns} columns and {sheets} "
        "sheets, counting the empty cells before the last filled one.",
        cells=MAX_CELLS,
        rows=MAX_ROWS,
        columns=MAX_COLUMNS,
        sheets=MAX_SHEETS,
    )
    return Failure("limit", phrase)
