"""The dates of one file, which all put the day and the month in the same order."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import DateOrder, Question
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase
from scorekeeper.text.dates import (
    FIRST_YEAR,
    LAST_YEAR,
    WrittenDate,
    date_within,
    looks_like_date,
    read_date,
)

#: Stands for a text that is meant as a date and is none, such as 31/02/2025.
NO_SUCH_DAY = WrittenDate(0, 0, 0)
_YEARS = range(FIRST_YEAR, LAST_YEAR + 1)
_DAY_ZERO = datetime(1899, 12, 30)  # from which spreadsheets count days
_DAY_COUNTS = range(19_725, 73_051)  # 1954 to 2099


def written_date(text: str) -> WrittenDate | None:
    """The date that the whole text is meant as, where it could be anything."""
    if not looks_like_date(text):
        return None
    return read_date(text) or NO_SUCH_DAY


def date_in_title(text: str) -> WrittenDate | None:
    """A day with its year, anywhere in the text."""
    found = date_within(text)
    return read_date(found) if found else None


def stored_date(moment: date) -> WrittenDate:
    """A date as a workbook stores it."""
    clock = moment.time() if isinstance(moment, datetime) else None
    return WrittenDate(moment.year, moment.month, moment.day, clock)


def number_as_date(number: float) -> WrittenDate | None:
    """Under a date's heading: 2019, 20250104, or a spreadsheet's count of days."""
    whole = int(number)
    if whole in _DAY_COUNTS:
        return stored_date(_DAY_ZERO + timedelta(seconds=round(number * 86_400)))
    if number in _YEARS or whole // 10_000 in _YEARS:
        return read_date(str(whole))
    return None


class Dates:
    """Reads a file's dates in the `order` given, or else in the one that a day above 12 shows."""

    def __init__(self, written: Iterable[WrittenDate], order: DateOrder | None) -> None:
        self.order = order
        for day in written:
            if self.order is None and day.order != "either":
                self.order = day.order

    def read(self, written: WrittenDate, text: str) -> datetime:
        """Midnight with no zone stands for a day. A missing month or day is the first.

        Raises Question if nothing settles the order, and Failure if there is no such date.
        """
        year, month, day, clock, order = written
        if year is None:
            raise Failure("bad_date", Phrase("“{text}” has no year. Add it.", text=excerpt(text)))
        if order not in (None, "either", self.order):
            raise not_a_date(text, self.order)
        if order == "either" and self.order == "mdy":
            day, month = month, day
        try:
            first_day = date(year, month or 1, day or 1)
        except ValueError:
            raise not_a_date(text) from None
        if year not in _YEARS:
            raise not_a_date(text)
        if order == "either" and self.order is None:
            seen = Phrase("“{text}” may have the day or the month first.", text=excerpt(text))
            days = (first_day, date(year, first_day.day, first_day.month))
            raise Question("dates", seen, Phrase("Add --dates dmy or --dates mdy."), days)
        return datetime.combine(first_day, clock or time())


def not_a_date(text: str, order: DateOrder | None = None) -> Failure:
    """The refusal of a text that is no date, or none in that order."""
    if order == "dmy":
        phrase = Phrase("“{text}” is not a date with the day first.", text=excerpt(text))
    elif order == "mdy":
        phrase = Phrase("“{text}” is not a date with the month first.", text=excerpt(text))
    else:
        phrase = Phrase(
            "“{text}” is not a date from 1954 on. Write one like 2025-01-31.", text=excerpt(text)
        )
    return Failure("bad_date", phrase)
