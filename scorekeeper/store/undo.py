"""One Undo for a change to many games. It is kept on disk, and offered until they change again."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from scorekeeper.games import versions
from scorekeeper.locale import Phrase
from scorekeeper.store import cars, choices, failures, history, names, rows
from scorekeeper.store.record import parsed

Kind = Literal["import", "rename", "version"]

KEPT_OF_EACH_KIND = 5
_GAME_TABLES = ("bodies", "rivals", *rows.HISTORY_TABLES)
_OTHER_TABLES = ("shelf", "choices")
_Rows = dict[str, list[Any]]  # by table

# Changes whenever the game whose key is `{0}`, its place in the bin or its waiting versions do.
_STATE = """(
    SELECT printf('%s %d %d %d', id, deleted, (SELECT checksum FROM bodies WHERE game = key),
                  (SELECT sum(checksum) FROM rivals WHERE game = key))
    FROM games WHERE key = {0}
)"""
# Undoing would lose something done since: a change, or a hand being entered in an added game.
_OVERTAKEN = f"""
SELECT 1 FROM bulk_games WHERE change = ? AND (
    state IS NOT {_STATE.format("bulk_games.game")}
    OR (snapshot IS NULL AND game IN (SELECT key FROM drafts JOIN games USING (id)))
)"""


class BulkChange(NamedTuple):
    """What `take_back` takes."""

    key: int
    kind: Kind
    about: tuple[str, ...]  # the file that was imported, or the old name and the new
    added: tuple[str, ...]  # the ids of the games that it added
    games: int  # how many it added or changed


class Recorder:
    """Makes a BulkChange of what a transaction does. Call `watch` before changing a stored game."""

    def __init__(self, db: Connection, kind: Kind) -> None:
        self._db = db
        self._kind = kind
        [self._last_key] = db.execute("SELECT coalesce(max(key), 0) FROM games").fetchone()
        self._snapshots: dict[int, dict[str, Any]] = {}
        self._other_rows = _other_rows(db)

    def watch(self, key: int) -> None:
        """Notes a game as it is now."""
        if key > self._last_key or key in self._snapshots:
            return
        db = self._db
        snapshot = self._snapshots[key] = {"state": _state(db, key)}
        if self._kind != "rename":  # a rename is taken back by the game's own last step
            query = "SELECT id, deleted, touched FROM games WHERE key = ?"
            snapshot["games"] = db.execute(query, (key,)).fetchone()
            for table in _GAME_TABLES:
                query = f"SELECT * FROM {table} WHERE game = ?"
                snapshot[table] = db.execute(query, (key,)).fetchall()

    def finish(self, about: Sequence[str] = ()) -> BulkChange | None:
        """None if nothing changed."""
        db = self._db
        changed: dict[int, str | None] = {
            key: _encode(snapshot)
            for key, snapshot in self._snapshots.items()
            if _state(db, key) != snapshot["state"]
        }
        for (key,) in db.execute("SELECT key FROM games WHERE key > ?", (self._last_key,)):
            changed[key] = None
        before, after = self._other_rows, _other_rows(db)
        if not changed and before == after:
            return None
        removed = {table: list(before[table] - after[table]) for table in _OTHER_TABLES}
        added = {table: list(after[table] - before[table]) for table in _OTHER_TABLES}
        row = (self._kind, _encode(about), _encode(removed), _encode(added))
        change = db.execute("INSERT INTO bulk_changes VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
        db.executemany(
            f"INSERT INTO bulk_games VALUES (?1, ?2, {_STATE.format('?1')}, ?3)",
            [(key, change, snapshot) for key, snapshot in changed.items()],
        )
        for key in _keys(db, self._kind)[KEPT_OF_EACH_KIND:]:
            _forget(db, key)
        return _described(db, change or 0)


def last_change(db: Connection, kind: Kind) -> BulkChange | None:
    """The newest change of this kind that can still be taken back."""
    for key in _keys(db, kind):
        if not db.execute(_OVERTAKEN, (key,)).fetchone():
            return _described(db, key)
    return None


def take_back(db: Connection, change: BulkChange) -> None:
    """Puts back what was there. Raises Stale if that would lose something done since."""
    query = "SELECT removed, added FROM bulk_changes WHERE key = ?"
    found = db.execute(query, (change.key,)).fetchone()
    if not found or db.execute(_OVERTAKEN, (change.key,)).fetchone():
        phrase = Phrase("That can no longer be undone: part of it has been changed since.")
        raise failures.Stale(phrase)
    removed, added = map(_decode, found)
    query = "SELECT game, snapshot FROM bulk_games WHERE change = ?"
    games = db.execute(query, (change.key,)).fetchall()
    _forget(db, change.key)
    _put_back_shelf(db, removed["shelf"], added["shelf"])
    # Other devices may have learnt of a rename, so its undo is a new change, which they follow.
    # What an import brought came from them, so it leaves no trace.
    if change.kind == "rename":
        _choose_names_again(db, removed["choices"], added["choices"])
        for key, snapshot in games:
            _step_back(db, key, _decode(snapshot)["state"])
    else:
        _put_back_choices(db, removed["choices"], added["choices"])
        rows.erase(db, [key for key, snapshot in games if snapshot is None])
        for key, snapshot in games:
            if snapshot is not None:
                _put_back_game(db, key, _decode(snapshot))


def _step_back(db: Connection, key: int, earlier_state: str) -> None:
    body = db.execute("SELECT checksum, body FROM bodies WHERE game = ?", (key,)).fetchone()
    version = parsed(*body)
    if version and (stepped := history.step(db, key, version, back=True)):
        rows.save(db, key, versions.following(version, stepped[0], only_names=True))
    # Earlier changes can now be taken back in their turn.
    update = "UPDATE bulk_games SET state = ? WHERE game = ? AND state = ?"
    db.execute(update, (_state(db, key), key, earlier_state))


def _put_back_game(db: Connection, key: int, snapshot: _Rows) -> None:
    update = "UPDATE games SET id = ?, deleted = ?, touched = ? WHERE key = ?"
    db.execute(update, (*snapshot["games"], key))
    for table in _GAME_TABLES:
        db.execute(f"DELETE FROM {table} WHERE game = ?", (key,))
        for row in snapshot[table]:
            db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    for _, checksum, body in snapshot["bodies"]:
        if version := parsed(checksum, body):
            rows.derive(db, key, version)


def _put_back_shelf(db: Connection, removed: list[Any], added: list[Any]) -> None:
    db.executemany("DELETE FROM shelf WHERE (rowid, kind, key, text) = (?, ?, ?, ?)", added)
    insert = "INSERT OR IGNORE INTO shelf (rowid, kind, key, text) VALUES (?, ?, ?, ?)"
    for place, *item in removed:  # at its old place, or last if that is taken
        db.executemany(insert, [(place, *item), (None, *item)])


def _put_back_choices(db: Connection, removed: list[Any], added: list[Any]) -> None:
    delete = "DELETE FROM choices WHERE (kind, subject, token, value) IS (?, ?, ?, ?)"
    # A car that was given meanwhile may be in use. `rows.erase` forgets those that are not.
    db.executemany(delete, [row for row in added if not str(row[3]).startswith(f"{cars.GIVEN} ")])
    db.executemany("REPLACE INTO choices VALUES (?, ?, ?, ?)", removed)


def _choose_names_again(db: Connection, removed: list[Any], added: list[Any]) -> None:
    for player in {subject for kind, subject, _, _ in added if kind == "name"}:
        before = [
            value for kind, subject, _, value in removed if (kind, subject) == ("name", player)
        ]
        choices.make(db, "name", player, max(before, default=names.NO_OTHER_NAME))


def _described(db: Connection, key: int) -> BulkChange:
    kind, about = db.execute(
        "SELECT kind, about FROM bulk_changes WHERE key = ?", (key,)
    ).fetchone()
    games = db.execute(
        "SELECT id, snapshot IS NULL AND NOT deleted FROM bulk_games JOIN games ON key = game"
        " WHERE change = ? ORDER BY key",
        (key,),
    ).fetchall()
    added = tuple(game_id for game_id, is_new in games if is_new)
    return BulkChange(key, kind, tuple(_decode(about)), added, len(games))


def _keys(db: Connection, kind: Kind) -> list[int]:
    query = "SELECT key FROM bulk_changes WHERE kind = ? ORDER BY key DESC"
    return [key for (key,) in db.execute(query, (kind,))]


def _forget(db: Connection, key: int) -> None:
    db.execute("DELETE FROM bulk_games WHERE change = ?", (key,))
    db.execute("DELETE FROM bulk_changes WHERE key = ?", (key,))


def _state(db: Connection, key: int) -> str:
    return str(db.execute(f"SELECT {_STATE.format('?')}", (key,)).fetchone()[0])


def _other_rows(db: Connection) -> dict[str, set[Any]]:
    return {
        "shelf": set(db.execute("SELECT rowid, * FROM shelf")),
        "choices": set(db.execute("SELECT * FROM choices")),
    }


def _encode(value: object) -> str:
    return json.dumps(value, default=lambda data: {"bytes": data.decode("latin-1")})


def _decode(text: str) -> Any:
    def as_bytes(fields: dict[str, Any]) -> object:
        return fields["bytes"].encode("latin-1") if "bytes" in fields else fields

    return json.loads(text, object_hook=as_bytes)
