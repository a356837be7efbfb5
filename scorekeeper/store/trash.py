"""The bin. A deletion names the versions that it saw, so it never takes one changed elsewhere."""

from collections.abc import Sequence
from sqlite3 import Connection

from scorekeeper.games.versions import Version
from scorekeeper.store import choices, failures, rows

_BROUGHT_BACK = "back"  # any other choice is a deletion, and lists marks


def delete(db: Connection, game_id: str) -> None:
    """Moves a game to the bin, with its history."""
    stored = rows.find(db, game_id)
    if stored is None:
        raise failures.no_game()
    rows.set_deleted(db, stored.key, True)
    if stored.version:
        marks: set[str] = set()
        for version in (stored.version, *rows.waiting(db, stored.key)):
            marks |= version.own_marks | version.past_marks
        choices.make(db, "bin", game_id, " ".join(sorted(marks)))


def undelete(db: Connection, game_id: str) -> None:
    """Brings a game back from the bin."""
    rows.set_deleted(db, rows.key_of(db, game_id), False)
    note_brought_back(db, game_id)


def note_brought_back(db: Connection, game_id: str) -> None:
    """Replaces any deletion of this game."""
    if set(choices.about(db, "bin", game_id)) - {_BROUGHT_BACK}:
        choices.make(db, "bin", game_id, _BROUGHT_BACK)


def erase(db: Connection, game_id: str) -> None:
    """Removes a game from the bin for good. Other devices only learn that it was deleted."""
    stored = rows.find(db, game_id)
    if stored is None or not stored.deleted:  # another window may have brought it back
        raise failures.not_in_bin()
    rows.erase(db, [stored.key])
    db.execute("INSERT OR IGNORE INTO erased VALUES (?)", (game_id,))


def was_erased(db: Connection, game_id: str) -> bool:
    """True if it was erased on this device."""
    return bool(db.execute("SELECT 1 FROM erased WHERE id = ?", (game_id,)).fetchone())


def is_deleted(db: Connection, game_id: str, versions: Sequence[Version]) -> bool:
    """True if, by the choices of all devices, a game that has these versions is in the bin."""
    chosen = choices.about(db, "bin", game_id)
    seen = {mark for value in chosen for mark in value.split()}
    return _BROUGHT_BACK not in chosen and all(version.own_marks & seen for version in versions)


def note_older_deletions(db: Connection) -> None:
    """Before format 3, a deletion was not a choice."""
    for (game_id,) in db.execute("SELECT id FROM games WHERE deleted = 1").fetchall():
        if not choices.about(db, "bin", game_id):
            delete(db, game_id)
