"""A field for a date, which says how it read what was typed."""

import re
from collections.abc import Callable
from datetime import date

import flet as ft

from scorekeeper.games.dates import FIRST_YEAR, LAST_YEAR, now
from scorekeeper.games.record_book import Period
from scorekeeper.games.wording.records import month_name
from scorekeeper.locale import (
    LANGUAGES,
    Phrase,
    calendar_day,
    paper_for,
    translator,
    without_accents,
)
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import stack

_LONGEST = 40


def today() -> date:
    return calendar_day(now())


def typed_days(text: str, month_first: bool, usual_year: int) -> Period | None:
    """The day, month or year meant by "14/7/98", "14 juillet", "7/1998" or "1998". Else None."""
    text = re.sub(r"(?<=\d)(er|st|nd|rd|th)\b", "", without_accents(text.strip()))
    if digits := re.fullmatch(r"([0-3][0-9])([0-3][0-9])((?:19|20)[0-9]{2})", text):
        text = " ".join(digits.groups())
    numbers, words = re.findall(r"[0-9]+", text), re.findall(r"[^\W0-9]+", text)
    if len(text) > _LONGEST or len(words) > 1 or not numbers:
        return None
    year = usual_year
    if len(numbers[0]) == 4:
        year, month_first = int(numbers.pop(0)), True
    elif len(numbers[-1]) == 4:
        year = int(numbers.pop())
    elif len(numbers) + len(words) == 3 and len(numbers[-1]) == 2:
        year = today().year - (today().year - int(numbers.pop())) % 100
    elif len(numbers) + len(words) == 1:
        return None
    parts = [int(number) for number in numbers]
    if words:
        parts.insert(0, _month(words[0]))
    elif len(parts) == 2 and (parts[0] > 12 or (not month_first and parts[1] <= 12)):
        parts.reverse()
    if not FIRST_YEAR <= year <= LAST_YEAR or len(parts) > 2:
        return None
    if not parts:
        return Period.of_year(year)
    try:
        if len(parts) == 1:
            return Period.of_month(year, parts[0])
        return Period(day := date(year, *parts), day)
    except (ValueError, OverflowError):
        return None


def _month(word: str) -> int:
    """The one month that starts with `word` in either language, or 0."""
    found = {
        month
        for language in LANGUAGES
        for month in range(1, 13)
        if without_accents(month_name(translator(language), month)).startswith(word)
    }
    return found.pop() if len(found) == 1 else 0


def is_month_first(app: App) -> bool:
    """True where 04/01 is in April: in English, on a device set for North America."""
    return app.t.language == "en" and any(paper_for(tag) == "letter" for tag in app.locales[:1])


def in_figures(app: App, day: date) -> str:
    return day.strftime("%m/%d/%Y" if is_month_first(app) else "%d/%m/%Y")


def how_to_type(app: App) -> Phrase:
    example, year = in_figures(app, date(1998, 7, 14)), str(FIRST_YEAR)
    return Phrase("Type a date such as {example}, from {year} on.", example=example, year=year)


def day_field(
    app: App, label: str, text: str, typed: Callable[[str], object], read_as: str | None
) -> ft.Control:
    """`read_as` is the date in words, or None if `text` is not one yet."""
    look = app.look
    field = Field(look, label, text, typed, "signed")
    return stack([field, look.note(read_as or app.t.say(how_to_type(app)))], 4)
