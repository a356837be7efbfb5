"""Writes archives, and names the files that the app gives."""

import json
import re
from collections.abc import Iterable
from typing import Any

from scorekeeper.games.archive import Archive, Book
from scorekeeper.games.dates import now
from scorekeeper.games.favourites import Favourite
from scorekeeper.games.game import Game, Side
from scorekeeper.games.progress import Progress, counted
from scorekeeper.locale import calendar_day, without_accents
from scorekeeper.scoring.facts import Hand

_LONGEST_NAMES = 48
_encode = json.JSONEncoder(ensure_ascii=False).encode


def archive_json(archive: Archive, progress: Progress | None = None) -> bytes:
    """UTF-8, with a line for each hand, so that a person can read it and correct it."""
    fields = {"format": _json(archive.format)}
    if archive.book:  # first, so that a half-copied book is still known for one
        fields["book"] = _book(archive.book)
    fields["games"] = _block(map(_game, counted(archive.games, progress)), "[]", 1)
    if archive.favourites:
        fields["favourites"] = _block(map(_favourite, archive.favourites), "[]", 1)
    if archive.house_rules:
        saved = (_json(house_rules.model_dump()) for house_rules in archive.house_rules)
        fields["house_rules"] = _block(saved, "[]", 1)
    return _fields(fields, 0) + b"\n"


def _book(book: Book) -> bytes:
    plain = book.model_dump(mode="json", exclude={"bin"})
    fields = {name: _json(value) for name, value in plain.items()}
    return _fields(fields | {"bin": _block(map(_game, book.bin), "[]", 1)}, 1)


def _favourite(favourite: Favourite) -> bytes:
    rules = favourite.rules.model_dump()
    return _json({"sides": _sides(favourite.sides), "rules": rules, "race": favourite.race})


def _game(game: Game) -> bytes:
    fields = {
        "format": _json(game.format),
        "id": _json(game.id),
        "started_at": _json(game.started_at.isoformat().replace("+00:00", "Z")),
        "changed_at": _json(game.changed_at.isoformat().replace("+00:00", "Z")),
        "rules": _json(game.rules.model_dump()),
        "race": _json(game.race),
        "sides": _json(_sides(game.sides)),
        "first_dealer": _json(game.first_dealer.model_dump()),
        "hands": _block(map(_hand, game.hands), "[]", 3),
        "ended": _json(game.ended),
    }
    for name in ("title", "result", "winners"):
        if (value := getattr(game, name)) not in ("", None):
            fields[name] = _json(value)
    if game.lineage:
        fields["lineage"] = _json(game.lineage)
    return _fields(fields, 2)


def _hand(hand: Hand) -> bytes:
    return _json(hand.model_dump(exclude_defaults=True))


def _sides(sides: Iterable[Side]) -> list[dict[str, Any]]:
    return [side.model_dump(exclude_defaults=True) for side in sides]


def _json(value: object) -> bytes:
    return _encode(value).encode()


def _fields(fields: dict[str, bytes], depth: int) -> bytes:
    return _block((b"%s: %s" % (_json(key), value) for key, value in fields.items()), "{}", depth)


def _block(members: Iterable[bytes], brackets: str, depth: int) -> bytes:
    """One member to a line, indented for this depth."""
    opening, closing = (bracket.encode() for bracket in brackets)
    margin = b"\n" + b"  " * depth
    body = (b"," + margin + b"  ").join(members)
    if not body:
        return opening + closing
    return b"".join((opening, margin, b"  ", body, margin, closing))


def file_name(game: Game | None, suffix: str) -> str:
    """'mille-bornes-2026-07-14-lea-hugo.pdf', or with no game, today's date alone."""
    if game is None:
        return named_file([calendar_day(now()).isoformat()], suffix)
    names = slug(" ".join(side.name for side in game.sides))
    return named_file([calendar_day(game.started_at).isoformat(), names[:_LONGEST_NAMES]], suffix)


def named_file(words: Iterable[str], suffix: str) -> str:
    """'mille-bornes-record-book-2026.pdf', from the words that follow the game's name."""
    return f"{slug(' '.join(['mille bornes', *words]))}.{suffix.lstrip('.')}"


def slug(text: str) -> str:
    """The text's words in plain ASCII, fit for any disk and any header."""
    return "-".join(re.findall("[a-z0-9]+", without_accents(text)))
