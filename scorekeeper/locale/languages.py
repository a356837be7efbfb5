"""The languages that we speak: for each, all that its catalogue of texts does not say."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Language = str  # a key of `LANGUAGES`, or `AMERICAN`


class Locale(NamedTuple):
    """How one language writes."""

    name: str  # in that language
    thousands: str
    date: str
    workbook_date: str  # a spreadsheet's number format
    month_first: bool = False  # whether 04/01 is in April
    elisions: tuple[tuple[str, str], ...] = ()  # words that shorten before a vowel
    respellings: tuple[tuple[str, str], ...] = ()  # words that this region says otherwise


LANGUAGES: dict[Language, Locale] = {
    "fr": Locale(
        name="Français",
        thousands="\N{NARROW NO-BREAK SPACE}",
        date="{day} {month} {year}",
        workbook_date="dd/mm/yyyy",
        elisions=(("de", "d’"), ("que", "qu’")),
    ),
    "en": Locale(
        name="English", thousands=",", date="{day} {month} {year}", workbook_date="d mmm yyyy"
    ),
}

#: English on an American device. Nobody chooses it, and files and commands never use it.
AMERICAN = "en-US"
_AMERICAN_LOCALE = LANGUAGES["en"]._replace(
    date="{month} {day}, {year}",
    month_first=True,
    respellings=(
        ("all level", "all tied"),
        ("bin", "trash"),
        ("carry on", "continue"),
        ("colour", "color"),
        ("favour", "favor"),
        ("favourite", "favorite"),
        ("fuel", "gas"),
        ("grey", "gray"),
        ("kilometre", "kilometer"),
        ("leaflet", "rule sheet"),
        ("league table", "standings"),
        ("level at the front", "tied at the front"),
        ("level in the lead", "tied for the lead"),
        ("level with", "even with"),
        ("recognised", "recognized"),
        ("tyre", "tire"),
    ),
)
_LETTER_REGIONS = frozenset(
    ["US", "CA", "MX", "PH", "PR", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE", "BZ"]
)


def locale_of(language: Language) -> Locale:
    return _AMERICAN_LOCALE if language == AMERICAN else LANGUAGES[language]


def best_language(tags: Iterable[str]) -> Language:
    """The first of a device's languages (`fr-CA`, `en_GB.UTF-8`) that we speak, else English."""
    spoken = (_subtags(tag)[0].lower() for tag in tags)
    return next((language for language in spoken if language in LANGUAGES), "en")


def as_spoken_on(language: Language, tags: Sequence[str]) -> Language:
    """American for English on a device set for the Americas, and else the language itself."""
    if language == "en" and tags and paper_for(tags[0]) == "letter":
        return AMERICAN
    return language


def paper_for(tag: str) -> Literal["a4", "letter"]:
    """The paper sold where a locale (`en-US`, `fr_CA.UTF-8`) is spoken."""
    regions = {subtag.upper() for subtag in _subtags(tag)[1:]}
    return "letter" if regions & _LETTER_REGIONS else "a4"


def _subtags(tag: str) -> list[str]:
    name = tag.strip().partition(".")[0].partition("@")[0]
    return name.replace("_", "-").split("-")
