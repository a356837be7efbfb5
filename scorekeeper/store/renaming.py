"""Gives a player another name everywhere. To take another player's name is to merge with them."""

from sqlite3 import Connection

from scorekeeper.games import versions
from scorekeeper.games.versions import Version
from scorekeeper.store import favourites, history, names, rows
from scorekeeper.store.undo import BulkChange, Recorder


def rename_player(db: Connection, old: str, new: str) -> BulkChange | None:
    """In games, the bin and favourites, and in the games that arrive later."""
    recorder = Recorder(db, "rename")
    names.note_rename(db, old, new)
    apply_renames(db, recorder)
    return recorder.finish((old, new))


def apply_renames(db: Connection, recorder: Recorder) -> None:
    """Replaces each name that was renamed, here or on another device, wherever it still stands."""
    renames = names.Renames(db)
    seated = "SELECT id, name FROM seats CROSS JOIN games ON key = game WHERE player = ?"
    outdated = {
        game_id
        for player in renames.players
        for game_id, name in db.execute(seated, (player,))
        if renames.current(name) != name
    }
    for game_id in sorted(outdated):
        stored = rows.find(db, game_id)
        if stored is None or stored.version is None:
            continue
        before = stored.version
        after = Version.of(before.game.changed(sides=renames.applied_to(before.game.sides)))
        if after.differs_from(before):
            recorder.watch(stored.key)
            history.note(db, stored.key, "change_sides", before, after)
            rows.save(db, stored.key, versions.following(before, after, only_names=True))
    favourites.rename_in_favourites(db, renames)
