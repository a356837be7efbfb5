"""Reads a date as people or programs write it. dateutil is loaded on first use."""

import re
from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from scorekeeper.locale import without_accents

if TYPE_CHECKING:
    from dateutil.parser import parser

FIRST_YEAR = 1954  # the year of the game
LAST_YEAR = 2999

_LONGEST = 60
_MONTHS = (
    "january janvier janv jan januar enero",
    "february fevrier fevr fev feb februar febrero",
    "march mars mar marz marzo",
    "april avril avr apr abril",
    "may mai mayo",
    "june juin jun juni junio",
    "july juillet juil jul juli julio",
    "august aout aou aug agosto",
    "september septembre sept sep septiembre",
    "october octobre oct oktober octubre",
    "november novembre nov noviembre",
    "december decembre dec dezember diciembre",
)
_MONTH = rf"(?:{'|'.join(' '.join(_MONTHS).split())})(?![a-z])\.?"
_DAY = r"\d\d?(?:er|st|nd|rd|th)?"
_YEAR = r"(?:\d{4}|\d\d(?![:h]))"
# dateutil finds a date in almost anything, such as "12-5" or "Mai". These are the sure shapes.
_FULL_DATE = (
    rf"\d{{4}}[-/.][01]?\d[-/.][0-3]?\d|[0-3]?\d[-/.][0-3]?\d[-/.]{_YEAR}"
    rf"|{_DAY}[-/. ]*(?:of |de )?{_MONTH}[-/, ]+(?:de )?{_YEAR}|{_MONTH}[- ]*{_DAY}[-, ]+{_YEAR}"
)
_PART_OF_A_DATE = (
    rf"{_DAY}[-/. ]*{_MONTH}|{_MONTH}[- ]+(?:\d{{4}}|{_DAY})|[0-3]?\d/(?:\d{{4}}|\d\d?)"
)
_TIME = r"(?:t|,? (?:a |at |- )?)\d\d? ?(?:[:h]|[ap]\.?m).*"
_WEEKDAY = (
    r"(?:lun|mardi|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+"
    rf"|mar[., ]+(?={_FULL_DATE}|{_PART_OF_A_DATE})"  # otherwise "mar" is March
)
# Whatever differs between the readings against these two was not in the text.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))


class WrittenDate(NamedTuple):
    """What a text says of a date. A part that it leaves out is None.

    `order` is set for figures with the year last or missing: "dmy" or "mdy" if only that order
    gives a date, and "either" if the day and the month could be swapped.
    """

    year: int | None
    month: int | None
    day: int | None
    clock: time | None = None
    order: Literal["dmy", "mdy", "either"] | None = None

    def days(self, usual_year: int) -> tuple[date, date]:
        """The first and the last day that it stands for. Raises ValueError for no such day."""
        year, last_month = self.year or usual_year, self.month or 12
        last_day = self.day or monthrange(year, last_month)[1]
        return date(year, self.month or 1, self.day or 1), date(year, last_month, last_day)


def read_date(text: str, *, month_first: bool = False) -> WrittenDate | None:
    """The day, month or year that the whole text names. None if it is none, or out of range.

    `month_first` settles only what could be read either way.

    >>> read_date("samedi 4 janvier 2025 à 20h05")[:4]
    (2025, 1, 4, datetime.time(20, 5))
    >>> read_date("7/1998")[:3]
    (1998, 7, None)
    """
    if len(text) > _LONGEST:
        return None
    text = re.sub(r"^([0-3]\d)([0-3]\d)((?:19|20)\d\d)$", r"\1/\2/\3", _without_weekday(text))
    # dateutil takes "à" for a.m., and reads "GMT+1" as an hour behind.
    text = re.sub(r" a (?=\d)|(?:gmt|utc)(?=[+-])", " ", text)
    day_first = not month_first and not re.match(r"\d{4}", text)
    try:
        moment, other = (_parse(text, day_first, default) for default in _DEFAULTS)
    except (ValueError, OverflowError):
        return None
    year = moment.year if moment.year == other.year else None
    month = moment.month if moment.month == other.month else None
    day = moment.day if moment.day == other.day else None
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        return None
    if month is None and (day or not re.fullmatch(r"\d{4}", text)):
        return None
    clock = moment.timetz() if moment.hour == other.hour else None
    if clock and not re.search(_TIME, text):  # dateutil takes any number left over for a time
        return None
    return WrittenDate(year, month, day, clock, _order(text) if day else None)


def looks_like_date(text: str) -> bool:
    """Whether a text that could be anything is meant as a date, even one like 31/02/2025."""
    if len(text) > _LONGEST or text.isdigit():
        return False
    shape = rf"(?:{_FULL_DATE}|{_PART_OF_A_DATE})(?:{_TIME})?"
    return re.fullmatch(shape, _without_weekday(text)) is not None


def date_within(text: str) -> str | None:
    """The part of a title that is a day with its year, for `read_date`."""
    found = re.search(rf"(?<![\w/.-])(?:{_FULL_DATE})(?![\d/])", without_accents(text[:200]))
    return found[0] if found else None


def read_timestamp(text: str) -> datetime:
    """A game file's date: ISO 8601 or Unix time. Raises ValueError or OverflowError.

    It is in UTC unless it says otherwise, and a date with no time is that day's 00:00:00Z.
    """
    # Our own spelling is read at each start, which should not wait for dateutil.
    if re.fullmatch(r"\d{4}-\d\d-\d\dT(?!24)\d\d:\d\d:[0-5]\d(\.\d+)?Z", text):
        return datetime.fromisoformat(text)
    from dateutil.parser import isoparse

    text = text.strip().upper().replace("\N{MINUS SIGN}", "-")
    text = re.sub(r"^((?:19|20)\d\d[01]\d[0-3]\d)((?:[0-5]\d){1,3})$", r"\1T\2", text)
    if unix := re.fullmatch(r"(\d{9,10})(?:\.(\d+)|(\d{3}))?", text):
        return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2] or unix[3] or 0}"), UTC)
    parts = re.fullmatch(
        r"(?P<day>\d{4}(?:-\d\d-\d\d|\d{4}|-?W\d\d-?\d|-?\d{3}))"
        r"(?:[T_\s](?P<clock>\d\d(?::?[0-5]\d)?(?::?[0-5]\d|:?60)?)(?:[.,](?P<fraction>\d+))?)?"
        r"\s?(?P<zone>Z|[+-][\d:]+)?",
        text,
    )
    if parts is None:
        raise ValueError(text)
    if not parts["clock"]:
        return isoparse(parts["day"]).replace(tzinfo=UTC)
    # isoparse knows no leap second, and no fraction of an hour or a minute.
    clock = parts["clock"].replace(":", "")
    unit = timedelta(seconds=60 ** (3 - len(clock) // 2))
    rest = timedelta(seconds=int(clock[4:] or 0)) + unit * float(
        f"0.{(parts['fraction'] or '0')[:6]}"
    )
    return isoparse(f"{parts['day']}T{clock[:4]}{parts['zone'] or 'Z'}") + rest


def _without_weekday(text: str) -> str:
    text = " ".join(without_accents(text).replace("\N{MINUS SIGN}", "-").split())
    return re.sub(rf"^'?(?:le )?(?:{_WEEKDAY})?", "", text)


def _order(text: str) -> Literal["dmy", "mdy", "either"] | None:
    figures = re.match(r"(\d\d?)[-/. ](\d\d?)\b", text)
    if figures is None or int(figures[1]) == int(figures[2]) or int(figures[1]) > 31:
        return None
    if int(figures[1]) > 12:
        return "dmy"
    return "mdy" if int(figures[2]) > 12 else "either"


def _parse(text: str, day_first: bool, default: datetime) -> datetime:
    # A zone known only by its name, such as EST, is taken for this device's.
    moment: datetime = _parser().parse(
        text.upper(), default, dayfirst=day_first, tzinfos=lambda name, offset: offset
    )
    return moment


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    class Spellings(parserinfo):
        JUMP = [*parserinfo.JUMP, "er", "de"]  # noqa: RUF012
        MONTHS = [tuple(names.split()) for names in _MONTHS]  # type: ignore[misc]  # noqa: RUF012

        def convertyear(self, year: int, century_specified: bool = False) -> int:
            """A two-digit year is never in the future."""
            if year >= 100 or century_specified:
                return year
            this_year = date.today().year
            return this_year - (this_year - year) % 100

    return parser(Spellings())
