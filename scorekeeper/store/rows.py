"""Loads and saves games, with all that is derived from them, inside the caller's transaction."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from scorekeeper.games.edits import Impossible
from scorekeeper.games.game import Game
from scorekeeper.games.versions import Version
from scorekeeper.store import cars, failures, hand_ids, listing, seats
from scorekeeper.store.record import body_of, checksum, parsed

# Beside a game's body and its waiting versions, what cannot be derived from the body.
HISTORY_TABLES = ("steps", "settled", "hand_ids")


class StoredGame(NamedTuple):
    key: int
    deleted: bool
    touched: int  # its rank for the home screen, which shows only a game whose rank is above 0
    version: Version | None  # None if it cannot be read


def checked(game: Game) -> Version:
    """Raises Impossible, since what cannot be scored must never be stored."""
    if problems := game.problems():
        raise Impossible(game, problems)
    return Version.of(game)


def find(db: Connection, game_id: str) -> StoredGame | None:
    """The game with this id, in the bin or not."""
    row = db.execute(
        "SELECT key, deleted, touched, checksum, body FROM games LEFT JOIN bodies ON game = key"
        " WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    key, deleted, touched, stored_checksum, body = row
    version = parsed(stored_checksum, body)
    if version and version.game.id != game_id:
        version = None
    return StoredGame(key, bool(deleted), touched, version)


def get(db: Connection, game_id: str) -> tuple[int, Version]:
    """A game's key and its version. Raises Failure if it is deleted or cannot be read."""
    stored = find(db, game_id)
    if stored is None or stored.deleted:
        raise failures.no_game()
    if stored.version is None:
        raise failures.unreadable_game()
    return stored.key, stored.version


def key_of(db: Connection, game_id: str) -> int:
    """Raises Failure if there is no such game, even in the bin."""
    row = db.execute("SELECT key FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise failures.no_game()
    return int(row[0])


def add(db: Connection, version: Version, touched: int = 0) -> int:
    """Stores a new game after all the others, and returns its key."""
    cursor = db.execute(
        """
        INSERT INTO games
            (id, started_at, changed_at, touched, ended, search, outline, day, has_winner, turn)
        VALUES (:id, :started_at, :changed_at, 0, :ended, :search, :outline, :day, :has_winner,
                (SELECT coalesce(max(turn), 0) + 1 FROM games))
        """,
        listing.columns(version),
    )
    key = cursor.lastrowid or 0
    _write_body(db, key, version)
    seats.write(db, key, version)
    set_touched(db, key, touched)
    return key


def save(db: Connection, key: int, version: Version, ids: hand_ids.HandIds | None = None) -> None:
    """Writes over a game. Without `ids`, a hand keeps the id of a stored one that it equals."""
    if ids is None:
        row = db.execute("SELECT CAST(body AS BLOB) FROM bodies WHERE game = ?", (key,)).fetchone()
        lines = row[0].split(b"\n")[2:] if row else []
        ids = hand_ids.matched(hand_ids.read(db, key, len(lines)), lines, version.hands)
    hand_ids.write(db, key, ids)
    _write_body(db, key, version)
    derive(db, key, version)
    db.execute("UPDATE games SET copied = 0 WHERE key = ?", (key,))


def derive(db: Connection, key: int, version: Version) -> None:
    """Writes what lists and the record book know of a game."""
    db.execute(
        "UPDATE games SET started_at = :started_at, changed_at = :changed_at, ended = :ended,"
        " search = :search, outline = :outline, day = :day, has_winner = :has_winner"
        " WHERE key = :key",
        {**listing.columns(version), "key": key},
    )
    seats.write(db, key, version)


def _write_body(db: Connection, key: int, version: Version) -> None:
    body = body_of(version)
    db.execute("REPLACE INTO bodies VALUES (?, ?, ?)", (key, checksum(body), body))


def set_deleted(db: Connection, key: int, deleted: bool) -> None:
    """Moves a game into the bin or out of it, on this device only. See also `trash`."""
    db.execute("UPDATE games SET deleted = ?1 WHERE key = ?2 AND deleted != ?1", (deleted, key))


def set_touched(db: Connection, key: int, touched: int) -> None:
    """Ranks a game for the home screen."""
    db.execute("UPDATE games SET touched = ? WHERE key = ?", (touched, key))
    db.execute("UPDATE clock SET touched = ?1 WHERE touched < ?1", (touched,))


def erase(db: Connection, keys: Iterable[int]) -> None:
    """Removes games for good, with their history and their drafts."""
    players: set[str] = set()
    for key in keys:
        players.update(seats.players_of(db, key).values())
        db.execute("DELETE FROM drafts WHERE id = (SELECT id FROM games WHERE key = ?)", (key,))
        for table in ("bodies", "rivals", "seats", *HISTORY_TABLES):
            db.execute(f"DELETE FROM {table} WHERE game = ?", (key,))
        db.execute("UPDATE bulk_games SET state = '', snapshot = NULL WHERE game = ?", (key,))
        db.execute("DELETE FROM games WHERE key = ?", (key,))
    cars.forget(db, players)


# The versions that wait beside a game


def waiting(db: Connection, key: int) -> list[Version]:
    """Those that can be read, oldest first."""
    found = db.execute("SELECT checksum, body FROM rivals WHERE game = ? ORDER BY rowid", (key,))
    return [version for row in found if (version := parsed(*row))]


def set_waiting(db: Connection, key: int, before: list[Version], after: list[Version]) -> None:
    """Replaces the versions in `before` by those in `after`."""
    for version in set(before) - set(after):
        db.execute("DELETE FROM rivals WHERE game = ? AND mark = ?", (key, version.mark))
    stored = set(before)
    for version in after:
        if version not in stored:
            body = body_of(version)
            row = (key, version.mark, checksum(body), body)
            db.execute("REPLACE INTO rivals VALUES (?, ?, ?, ?)", row)
