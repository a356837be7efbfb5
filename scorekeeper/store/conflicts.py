"""Versions of a game that were changed apart, and wait for the user to choose."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from scorekeeper.games import versions
from scorekeeper.games.game import Game
from scorekeeper.games.versions import Version
from scorekeeper.locale import Phrase
from scorekeeper.store import failures, games, history, renaming, rows, trash
from scorekeeper.store.undo import BulkChange, Recorder


class Conflict(NamedTuple):
    """`kept` is the version that is shown and counted."""

    kept: Game
    other: Game


def pending(db: Connection) -> list[Conflict]:
    """One for each version that waits, outside the bin."""
    ids = db.execute(
        "SELECT id FROM games WHERE key IN (SELECT game FROM rivals) AND NOT deleted ORDER BY key"
    )
    return [
        Conflict(stored.version.game, other.game)
        for (game_id,) in ids.fetchall()
        if (stored := rows.find(db, game_id)) and stored.version
        for other in rows.waiting(db, stored.key)
    ]


def choose(db: Connection, conflict: Conflict, other: bool) -> BulkChange | None:
    """Keeps one version, and puts the one that is not chosen in the bin."""
    key, kept = games.as_seen(db, conflict.kept)
    waiting = [version for version in rows.waiting(db, key) if version.game == conflict.other]
    if not waiting:
        raise failures.Stale(Phrase("That choice was just made on another screen."))
    recorder = Recorder(db, "version")
    recorder.watch(key)
    settle(db, key, kept, waiting, other=other)
    renaming.apply_renames(db, recorder)
    return recorder.finish()


def settle(db: Connection, key: int, kept: Version, waiting: list[Version], *, other: bool) -> None:
    """Keeps `kept`, or with `other` the last of `waiting`. The rest go to the bin, as new games."""
    chosen, passed_over = kept, waiting
    if other:
        chosen, passed_over = waiting[-1], [kept, *waiting[:-1]]
        history.note(db, key, "import", kept, chosen)
    rows.set_waiting(db, key, waiting, [])
    rows.save(db, key, versions.chosen_over(chosen, passed_over))
    _put_in_bin(db, passed_over)


def _put_in_bin(db: Connection, passed_over: Sequence[Version]) -> None:
    for version in passed_over:
        copy_id = versions.fingerprint(version.game.id, version.mark)  # the same on every device
        if not rows.find(db, copy_id):
            rows.add(db, version.stamped(id=copy_id, lineage=()))
            trash.delete(db, copy_id)
