"""Texts, numbers and dates in the user's language. The English text is the catalogues' key."""

import gettext
import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from functools import cache

from scorekeeper.bundled import package_folder
from scorekeeper.locale.languages import (
    AMERICAN,
    LANGUAGES,
    Language,
    as_spoken_on,
    best_language,
    locale_of,
    paper_for,
)

__all__ = [
    "AMERICAN",
    "LANGUAGES",
    "Language",
    "Phrase",
    "Translator",
    "as_spoken_on",
    "best_language",
    "calendar_day",
    "paper_for",
    "translator",
    "without_accents",
]


class Phrase:
    """A text whose language is chosen later, by whoever shows it."""

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values

    def __str__(self) -> str:
        return translator("en").say(self)


class Translator:
    """One language and one unit of distance. Each open page has its own: nothing is global."""

    def __init__(self, language: Language, miles: bool = False) -> None:
        self.tag = language  # "en-US" on an American device
        self.language = language.partition("-")[0]
        self.locale = locale_of(language)
        self.miles = miles
        self.unit = "miles" if miles else "km"
        self._catalogue = _catalogue(language)

    def __reduce__(self) -> tuple[object, tuple[Language, bool]]:
        """Pickles as its two arguments: another process loads its own catalogue."""
        return translator, (self.tag, self.miles)

    def __call__(self, text: str, /, **values: object) -> str:
        """The text with its `{fields}` filled in. Whole numbers are grouped, phrases translated.

        The field `{unit}` needs no value: it is "km" or "miles".
        """
        return self._filled(self._catalogue.gettext(text), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form for `n`, which is also the field `{n}`."""
        return self._filled(self._catalogue.ngettext(one, many, abs(n)), {"n": n, **values})

    def say(self, phrase: Phrase) -> str:
        return self(phrase.text, **phrase.values)

    def number(self, n: int | None) -> str:
        """'2,825' or '2 825', and a dash for a number that is not known."""
        if n is None:
            return "\N{EN DASH}"
        return f"{n:,}".replace(",", self.locale.thousands)

    def distance(self, n: int) -> str:
        """'700 km' or '700 miles'."""
        return f"{self.number(n)} {self.unit}"

    def date(self, moment: datetime) -> str:
        """'14 Jul 2026': the day that `calendar_day` gives."""
        t = self
        day = calendar_day(moment)
        months = t("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
        return self.locale.date.format(day=day.day, month=months[day.month - 1], year=day.year)

    def listed(self, items: Sequence[str]) -> str:
        """'Ana, Léa and Hugo'."""
        if len(items) < 2:
            return "".join(items)
        t = self
        return t("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])

    def _filled(self, template: str, values: dict[str, object]) -> str:
        if self.locale.respellings:
            template = _respelt(template, self.locale.respellings)
        shown = {name: self._shown(value) for name, value in values.items()}
        for name, value in shown.items():
            template = self._elided(template, name, str(value))
        return template.format_map({"unit": self.unit, **shown})

    def _elided(self, template: str, name: str, value: str) -> str:
        """Turns 'de {name}' into 'd’{name}' for Inès."""
        if self.locale.elisions and without_accents(value[:1]).startswith(tuple("aeiou")):
            for word, short in self.locale.elisions:
                template = re.sub(rf"\b{word} (?={{{name}}})", short, template)
        return template

    def _shown(self, value: object) -> object:
        if isinstance(value, Phrase):
            return self.say(value)
        return self.number(value) if type(value) is int else value


def translator(language: Language, miles: bool = False) -> Translator:
    """The translator for "en" or "fr". The same arguments give the same object.

    >>> t = translator("fr")
    >>> t.distance(700), t("Safe Trip")
    ('700 km', 'Sans 200')
    """
    return _translator(language, miles)


_translator = cache(Translator)


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    if language in ("en", AMERICAN):
        return gettext.NullTranslations()
    with (package_folder(__name__) / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


@cache
def _respelt(template: str, respellings: tuple[tuple[str, str], ...]) -> str:
    """Plurals are respelt too, and `{fields}` are not."""
    for british, regional in respellings:
        for old, new in (british, regional), (british.capitalize(), regional.capitalize()):
            template = re.sub(rf"(?<!{{)\b{old}(?=s?\b)", new, template)
    return template


def calendar_day(moment: datetime) -> date:
    """The local day of a moment. Exactly 00:00:00Z is a date with no time: that day everywhere."""
    utc = moment.astimezone(UTC)
    return utc.date() if utc.time() == time.min else moment.astimezone().date()


def without_accents(text: str) -> str:
    """Lower case with no accents, for searching: `lea` finds `Léa`."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
