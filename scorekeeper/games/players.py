"""When two names are one player, when a name is nobody, and when two look like one person."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.locale import without_accents

# What the app calls a seat that was left without a name, in English and in French.
_UNNAMED = re.compile(r"(player|team|side|joueur|[ée]quipe) ?[0-9]{1,2}")
_DIRECTION_MARK = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SHORTEST_MISSPELT = 5  # in a shorter name, one letter makes another person: Léa and Léo


@lru_cache(maxsize=256)
def identity(name: str) -> str:
    """The same text for names that differ in case, spacing or direction marks, but not accents."""
    text = name.encode(errors="replace").decode().replace("’", "'")
    text = _DIRECTION_MARK.sub("", text) or text
    return unicodedata.normalize("NFC", " ".join(text.casefold().split()))


@lru_cache(maxsize=256)
def searchable(name: str) -> str:
    """The identity with no accents, so that a search for `lea` finds `Léa`."""
    return without_accents(identity(name))


def is_nobody(name: str) -> bool:
    """True for "Player 1", "Équipe 2" and the like, which have no record and no car."""
    return bool(_UNNAMED.fullmatch(identity(name)))


def likely_twins(names: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs of names that may be two spellings of one person, each in the order given.

    They differ by accents or punctuation, by one letter in a long name, or by an added initial.
    """
    seen: dict[str, list[str]] = defaultdict(list)
    pairs: list[tuple[str, str]] = []
    for name in {identity(name): name for name in names if not is_nobody(name)}.values():
        keys = _near_spellings(name)
        earlier = dict.fromkeys(other for key in keys for other in seen[key])
        pairs += [(other, name) for other in earlier if _look_alike(other, name)]
        for key in keys:
            seen[key].append(name)
    return pairs


def twins_of(name: str, known: Iterable[str]) -> list[str]:
    """The names in `known` that may be other spellings of `name`."""
    if is_nobody(name):
        return []
    others = [other for other in known if identity(other) != identity(name)]
    return [other for other in others if _look_alike(other, name)]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", searchable(name)) or [searchable(name)]


def _less_initial(words: list[str]) -> str | None:
    has_initial = len(words) > 1 and len(words[-1]) == 1 and words[-1].isalpha()
    return "".join(words[:-1]) if has_initial else None


def _near_spellings(name: str) -> list[str]:
    """Names that look alike share one of these, which spares comparing every pair."""
    letters = "".join(_words(name))
    return [letters, *(letters[:at] + letters[at + 1 :] for at in range(len(letters)))]


def _look_alike(first: str, second: str) -> bool:
    words = _words(first), _words(second)
    short, long = sorted(map("".join, words), key=len)
    if short == long or short in map(_less_initial, words):
        return True
    numbered = re.findall(r"\d", short) != re.findall(r"\d", long)
    if numbered or len(long) < _SHORTEST_MISSPELT or all(map(_less_initial, words)):
        return False
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    short, long = short[at:], long[at:]
    swapped = long[:2][::-1] + long[2:]
    return short in (long[1:], swapped) or (len(short) == len(long) and short[1:] == long[1:])
