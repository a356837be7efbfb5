"""A field for a date, which says how it read what was typed."""

from collections.abc import Callable
from datetime import date

import flet as ft

from scorekeeper.games.dates import now
from scorekeeper.games.record_book import Period
from scorekeeper.locale import Phrase, calendar_day
from scorekeeper.text.dates import FIRST_YEAR, read_date
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import stack


def today() -> date:
    return calendar_day(now())


def typed_days(app: App, text: str, usual_year: int) -> Period | None:
    """The day, month or year meant by "14/7/98", "14 juillet", "7/1998" or "1998". Else None."""
    written = read_date(text, month_first=app.t.locale.month_first)
    try:
        return Period(*written.days(usual_year)) if written else None
    except ValueError:  # 29 February
        return None


def in_figures(app: App, day: date) -> str:
    """The day as it would be typed on this device."""
    return day.strftime("%m/%d/%Y" if app.t.locale.month_first else "%d/%m/%Y")


def how_to_type(app: App) -> Phrase:
    example, year = in_figures(app, date(1998, 7, 14)), str(FIRST_YEAR)
    return Phrase("Type a date such as {example}, from {year} on.", example=example, year=year)


def day_field(
    app: App, label: str, text: str, typed: Callable[[str], object], read_as: str | None
) -> ft.Control:
    """`read_as` is the date in words, or None if `text` is not one yet."""
    field = Field(app.look, label, text, typed, "signed")
    return stack([field, app.look.note(read_as or app.t.say(how_to_type(app)))], 4)
