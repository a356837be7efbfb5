"""The date of a game, as a moment in UTC."""

from datetime import UTC, date, datetime, time
from typing import Annotated

from pydantic import BeforeValidator
from pydantic_core import PydanticCustomError

from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR, read_timestamp


def now() -> datetime:
    """This moment, in UTC."""
    return datetime.now(UTC)


def moment_of(day: date) -> datetime:
    """How a date with no time is stored: 00:00:00Z, which `calendar_day` shows as that day."""
    return datetime.combine(day, time.min, UTC)


def _in_utc(value: object) -> datetime:
    try:
        if not isinstance(value, datetime):
            value = read_timestamp(str(value))
        moment = value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise PydanticCustomError("date_spelling", "A date is written in ISO 8601") from None
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        raise PydanticCustomError("date_range", f"A date is between {FIRST_YEAR} and {LAST_YEAR}")
    return moment


Moment = Annotated[datetime, BeforeValidator(_in_utc)]
