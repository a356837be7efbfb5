"""Finds the tables in a sheet: their headings, their rows, and the date above them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from scorekeeper.files.dates import date_in_title
from scorekeeper.files.spreadsheet.cells import BLANK, Cell, Grid
from scorekeeper.files.spreadsheet.headings import heading, name_key, numbered
from scorekeeper.text.dates import WrittenDate

Row = Sequence[Cell]
HEADINGS = -1  # the row of a table's headings
_TITLE_ROWS = 4  # how far above a table its date may be


class When(NamedTuple):
    """A date as it is written, and its row and column in the table."""

    written: WrittenDate
    text: str
    row: int
    column: int | None


@dataclass
class Table(Grid):
    """The rows under some headings."""

    headings: list[Cell]
    titles: list[list[Cell]]  # the sheet's rows just above, down to that of the headings
    #: The columns that only detail somebody's score, under a name in the row above the headings.
    details: set[int]

    def title_date(self) -> When | None:
        """A date beside the headings, in the rows just above them, or as the sheet's name."""
        for height, row in enumerate(reversed(self.titles)):
            if height and count_numbers(row) > 1:
                break
            for column, cell in enumerate(row):
                written = cell.date if cell.date and cell.date.year else date_in_title(cell.text)
                if written and not row[0].text.startswith("#"):
                    return When(written, cell.text, HEADINGS - height, column - self.first_column)
        written = date_in_title(self.name)
        return When(written, self.name, HEADINGS, None) if written else None

    def title_year(self) -> int | None:
        """The year that the sheet's name or the title gives, for dates written without one."""
        above = [cell.text for row in self.titles[:HEADINGS] for cell in row]
        years = set(re.findall(r"\b(?:19[5-9]|20\d)\d\b", " ".join([self.name, *above])))
        return int(years.pop()) if len(years) == 1 else None


def count_numbers(row: Row) -> int:
    """How many of the cells are numbers."""
    return sum(cell.number is not None for cell in row)


def find_tables(grid: Grid) -> Iterator[Table]:
    """Every table of the sheet. Figures with no headings above them are a table too."""
    rows = grid.rows
    tops = [index + 1 for index in _heading_rows(rows)]
    first = next((index for index, row in enumerate(rows) if count_numbers(row)), len(rows))
    if first < (tops[0] - 1 if tops else len(rows)):
        tops.insert(0, first)
    for top, next_top in pairwise([*tops, len(rows) + 1]):
        headings, details = _headings(rows, top - 1)
        for span in _side_by_side(headings):
            cut = slice(span.start, span.stop)
            body = [row[cut] for row in rows[top : next_top - 1]]
            own_details = {column - span.start for column in details if column in span}
            titles = rows[max(top - 1 - _TITLE_ROWS, 0) : top]
            yield Table(grid.name, body, top, span.start, headings[cut], titles, own_details)


def hand_columns(headings: Row) -> list[int]:
    """The columns headed `round1`, `round2`, or 1, 2, 3, or by dates, in the order of play."""
    numbers = {
        column: label[1]
        for column, cell in enumerate(headings)
        if not cell.blank and not cell.date and (label := numbered(cell.text))
    }
    if numbers and sorted(numbers.values()) == list(range(1, len(numbers) + 1)):
        names_players = any(heading(cell.text).role == "players" for cell in headings)
        return sorted(numbers, key=numbers.__getitem__) if len(numbers) > 1 or names_players else []
    dates = [column for column, cell in enumerate(headings) if cell.date]
    return dates if len(dates) > 1 and not count_numbers(headings) else []


def _heading_rows(rows: Sequence[Row]) -> Iterator[int]:
    current: Row | None = None
    numbers_hands = False
    for index, row in enumerate(rows):
        after_gap = index > 0 and all(cell.blank for cell in rows[index - 1])
        is_spelt_out = sum(cell.is_text and bool(numbered(cell.text)) for cell in row) > 1
        # Elsewhere, a row of 1, 2, 3 is somebody's figures.
        may_number_hands = current is None or (numbers_hands and after_gap) or is_spelt_out
        if may_number_hands and _heads_hands(rows, index):
            current, numbers_hands = row, True
            yield index
        elif current is None or not _continues(row, current, after_gap):
            columns = [column for column, cell in enumerate(row) if cell.is_text]
            headed = [column for column in columns if _heads_figures(rows, index, column)]
            if len(headed) > 1 and not (current and _repeats(row, current, headed)):
                current, numbers_hands = row, False
                yield index


def _continues(row: Row, headings: Row, after_gap: bool) -> bool:
    """Whether the row has a figure or a date under these headings."""
    headed = [cell for cell, above in zip(row, headings, strict=True) if not above.blank]
    if count_numbers(headed) or (row[0].number is not None and headings[0].blank):
        return True
    known = {name_key(cell.text) for cell in headings if cell.is_text}
    repeated = sum(cell.is_text and name_key(cell.text) in known for cell in row)
    return any(cell.date for cell in headed) and not after_gap and repeated < 2


def _repeats(row: Row, headings: Row, headed: Sequence[int]) -> bool:
    """Whether these are the same names again, in the same places."""
    for column, cell in enumerate(headings):
        if cell.is_text and heading(cell.text).name and row[column].blank:
            return False
    return all(name_key(row[column].text) == name_key(headings[column].text) for column in headed)


def _heads_figures(rows: Sequence[Row], index: int, column: int) -> bool:
    """Whether figures follow in this column. The first may be a slip, to be reported later."""
    below = (rows[later] for later in range(index + 1, len(rows)))
    for row in islice((row for row in below if not row[column].blank), 2):
        if not count_numbers(row) and not row[column].date:
            return False
        if row[column].is_figure:
            return True
    return False


def _heads_hands(rows: Sequence[Row], index: int) -> bool:
    """Whether the row numbers hands, above rows that each start with a name."""
    hands = hand_columns(rows[index])
    below = rows[index + 1 : index + 9] if hands else []
    scored = [row for row in below if count_numbers([row[column] for column in hands])]
    return len(scored) > 1 and any(
        first.is_text and second.is_text and first != second
        for first, second in zip(scored[0], scored[1], strict=True)
    )


def _headings(rows: Sequence[Row], index: int) -> tuple[list[Cell], set[int]]:
    """Where the headings only say Score or Total, the names are in the row above them."""
    if index < 0:
        return [BLANK] * len(rows[0]), set()
    # An X is a blank among figures, and Xavier among headings.
    own = [Cell(cell.text) if cell.text.isalpha() else cell for cell in rows[index]]
    upper = [cell if cell.is_text else BLANK for cell in rows[index - 1]] if index else []
    names = [column for column, cell in enumerate(upper) if heading(cell.text).role == "name"]
    if len(names) < 2 or any(cell.is_text and heading(cell.text).name for cell in own):
        return own, set()
    merged = [above if cell.blank else cell for cell, above in zip(own, upper, strict=True)]
    details: set[int] = set()
    for start in names:
        later = (column for column in range(start + 1, len(upper)) if upper[column].text)
        span = range(start, next(later, len(upper)))
        roles = {column: heading(own[column].text).role for column in span if own[column].is_text}
        has_lines = len(roles) > 1 and bool({"line", "other"} & {*roles.values()})
        wanted = ("total", "score") if has_lines else ("score", "hand", "total", "line")
        scores = [column for role in wanted for column in roles if roles[column] == role]
        if scores:
            merged[scores[0]] = upper[start]
            details |= roles.keys() - {scores[0]}
    return merged, details


def _side_by_side(headings: Row) -> Iterator[range]:
    """The columns of each table, where headings come again after an empty column."""
    start = 0
    gap: int | None = None
    seen: dict[str, int] = {}
    for column, cell in enumerate(headings):
        role, key = heading(cell.text).role, name_key(cell.text)
        if not cell.is_text:
            gap = column
        elif role in ("name", "hand", "date"):
            if key in seen and len(seen) > 1 and (role != "name" or (gap or 0) > seen[key]):
                cut = gap if gap is not None and gap > max(seen.values()) - 2 else column
                yield range(start, cut)
                start, gap, seen = cut, None, {}
            seen.setdefault(key, column)
    yield range(start, len(headings))
