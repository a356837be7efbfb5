"""A sheet as a grid of cells, each a number, a date, a text or nothing."""

import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scorekeeper.files.dates import stored_date, written_date
from scorekeeper.files.findings import excerpt
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import one_line
from scorekeeper.locale import Phrase
from scorekeeper.text.dates import WrittenDate
from scorekeeper.text.numbers import read_number, whole_if_near

_LONGEST_TEXT = 1_000
# Byte order marks, direction marks and a terminal's colours.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]|\x1b\\[[0-9;]*m")
_NOTHING = {"/", "x", "n/a", "na", "abs", "absent", "absente", "null"}
_ORDINAL = re.compile(r"(?<=\d) ?(?:e|er|[èe]re|[èe]me|re|st|nd|rd|th)$")
_BROKEN_FIGURE = re.compile(r"#[A-Z]|=|Err:|nan$|-?inf(inity)?$|\?+$|\d[\dO]{2}", re.IGNORECASE)


class Cell(NamedTuple):
    """`text` is on one line. A cell is at most one of blank, a number and a date."""

    text: str
    blank: bool = False
    number: int | float | None = None
    date: WrittenDate | None = None

    @property
    def is_text(self) -> bool:
        """Whether it holds words."""
        return not self.blank and self.number is None and self.date is None

    @property
    def is_figure(self) -> bool:
        """Whether it is a number, or stands for one: an error, a bare formula, a slip, a "?"."""
        return self.number is not None or (self.is_text and bool(_BROKEN_FIGURE.match(self.text)))


BLANK = Cell("", blank=True)
#: The rest of a merged cell that holds a number.
JOINED_LEFT = Cell("←", blank=True)


def read_cell(value: object) -> Cell:
    """The cell for a text, or for a value that a workbook stores."""
    if isinstance(value, Cell):
        return value
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, int | float) and abs(value) < 1e300:
        return Cell(str(whole_if_near(value)), number=whole_if_near(value))
    if isinstance(value, date):
        return Cell(str(value).removesuffix(" 00:00:00"), date=stored_date(value))
    text = one_line(_INVISIBLE.sub("", str(value)[:_LONGEST_TEXT]))
    if text.lower() in _NOTHING or not text.strip("-–—_=:. "):
        return Cell(text, blank=True)
    if written := written_date(text):
        return Cell(text, date=written)
    number = read_number(_ORDINAL.sub("", text))
    is_count = number in range(100) and re.search(r"\.|[eE]\+?0", text)  # hand "2.0" or "2E+00"
    return Cell(str(number) if is_count else text, number=number)


@dataclass
class Grid:
    """A sheet, or a part of one. Its rows all have the same length."""

    name: str  # empty for text
    rows: list[list[Cell]]
    first_row: int
    first_column: int

    def place(self, row: int, column: int | None = None) -> Phrase:
        """Where a cell is, as a spreadsheet shows it. `row` and `column` count from 0."""
        number = str(self.first_row + row + 1)
        where = Phrase("row {row}", row=number)
        if column is not None:
            letters = _letters(self.first_column + column)
            where = Phrase("row {row}, column {column}", row=number, column=letters)
        if not self.name:
            return where
        return Phrase("sheet “{sheet}”, {where}", sheet=excerpt(self.name), where=where)

    def at(self, row: int, column: int | None, failure: Failure) -> Failure:
        """The failure, with its place in front."""
        phrase = Phrase(
            "In {place}: {problem}", place=self.place(row, column), problem=failure.phrase
        )
        return Failure(failure.code, phrase)

    def refusal(self, row: int, column: int | None, problem: Phrase) -> Failure:
        """A failure of the layout, with its place in front."""
        return self.at(row, column, Failure("layout", problem))


def _letters(column: int) -> str:
    before = _letters(column // 26 - 1) if column >= 26 else ""
    return before + chr(ord("A") + column % 26)
