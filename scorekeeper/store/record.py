"""A game as it is stored: a line of JSON for its stamps, one for its head, one for each hand."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from zlib import crc32

from pydantic_core import from_json

from scorekeeper.games.game import Game, PlayedHand
from scorekeeper.games.versions import STAMPS, Version

# The checksums of the bodies that have failed to load, so that a list need not parse them to know.
failed_to_load: set[int] = set()


def body_of(version: Version) -> bytes:
    """The bytes that are stored."""
    return b"\n".join((_stamps(version.game), version.head, *version.hands))


def parsed(stored_checksum: object, body: bytes) -> Version | None:
    """None if it cannot be read."""
    if is_intact(stored_checksum, body):
        with suppress(ValueError):
            return _version(body)
    if isinstance(body, bytes):
        failed_to_load.add(checksum(body))
    return None


def with_content(version: Version, head: bytes, hands: Sequence[bytes]) -> Version:
    """The same stamps over other lines."""
    return _version(b"\n".join((_stamps(version.game), head, *hands)))


def checksum(data: bytes) -> int:
    return crc32(data)


def is_intact(stored_checksum: object, data: object) -> bool:
    """SQLite checks the shape of its pages, and would not notice a 650 turned into a 750."""
    return isinstance(data, bytes) and checksum(data) == stored_checksum


def is_readable(stored_checksum: object, body: object) -> bool:
    """True unless the body fails its checksum, or has already failed to load."""
    return is_intact(stored_checksum, body) and stored_checksum not in failed_to_load


@lru_cache(maxsize=4)  # a save and the board that follows it load one game several times
def _version(body: bytes) -> Version:
    stamps, head, *hands = body.split(b"\n")
    fields = from_json(stamps[:-1] + b"," + head[1:])
    fields["hands"] = [PlayedHand.model_validate_json(line) for line in hands]
    return Version(Game.model_validate(fields), head, tuple(hands))


def _stamps(game: Game) -> bytes:
    return game.model_dump_json(include=STAMPS).encode()
