"""One game: starting it, changing it, and stepping back and forth through its changes."""

from collections.abc import Callable
from contextlib import closing
from sqlite3 import Connection

from scorekeeper.games import versions
from scorekeeper.games.dates import now
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.versions import Version
from scorekeeper.locale import Phrase
from scorekeeper.store import failures, hand_ids, history, listing, names, rows
from scorekeeper.store.hand_ids import HandIds


def add(db: Connection, game: Game) -> Game:
    """Stores a new game, which takes the home screen unless it has ended."""
    if rows.find(db, game.id):
        raise Failure("game_exists", Phrase("That game is already on this device."))
    rows.add(db, rows.checked(game), _rank_of_now(db))
    names.note_seated(db, _names(game))
    return game


def get(db: Connection, game_id: str) -> Game:
    """Raises Failure if the game is deleted or cannot be read."""
    _, version = rows.get(db, game_id)
    return version.game


def find(db: Connection, game_id: str) -> Game | None:
    """The game, even in the bin. None if there is none that can be read."""
    stored = rows.find(db, game_id)
    return stored.version.game if stored and stored.version else None


def get_with_hand_ids(db: Connection, game_id: str) -> tuple[Game, HandIds]:
    """Like `get`, with the id of each hand."""
    key, version = rows.get(db, game_id)
    return version.game, hand_ids.read(db, key, len(version.hands))


def current_id(db: Connection) -> str | None:
    """The game for the home screen: the unfinished one that was started or played last."""
    unfinished = (
        "SELECT id FROM games WHERE deleted = 0 AND ended = 0 AND touched > 0"
        " ORDER BY touched DESC, key DESC"
    )
    with closing(db.execute(unfinished)) as ids:
        for (game_id,) in ids:
            if (stored := rows.find(db, game_id)) and stored.version:
                return str(game_id)
    return None


def put_at_home(db: Connection, game_id: str) -> None:
    """Ranks a game for the home screen as if it had just been played."""
    rows.set_touched(db, rows.key_of(db, game_id), _rank_of_now(db))


def change(
    db: Connection,
    game_id: str,
    action: history.Action,
    edit: Callable[[Game], Game],
    *,
    at: int | None = None,
) -> Game:
    """Applies `edit` to the game as it is stored, and returns the game as it then is.

    An edit that inserts, corrects or deletes one hand gives its index as `at`, so that the others
    keep their ids even where two hands are equal.
    """
    key, before = rows.get(db, game_id)
    after = rows.checked(edit(before.game))
    if not after.differs_from(before):
        return before.game
    ids = hand_ids.read(db, key, len(before.hands))
    if at is None:
        new_ids = hand_ids.matched(ids, before.hands, after.hands)
    else:
        new_ids = hand_ids.spliced(ids, at, len(after.hands))
    history.note(db, key, action, before, after, (ids, new_ids))
    return _advance(db, key, before, after, new_ids)


def steps(db: Connection, game_id: str) -> history.Steps:
    """What Undo and Redo would each do now."""
    return history.steps(db, rows.key_of(db, game_id))


def undo(db: Connection, seen: Game) -> Game:
    """Raises Stale if the game is no longer as seen. With nothing to undo, it stays as it is."""
    return _step(db, seen, back=True)


def redo(db: Connection, seen: Game) -> Game:
    """The opposite of `undo`."""
    return _step(db, seen, back=False)


def as_seen(db: Connection, seen: Game) -> tuple[int, Version]:
    """The game's key and version. Raises Stale if it is no longer what a screen showed."""
    key, version = rows.get(db, seen.id)
    if version.game != seen:
        raise failures.Stale(Phrase("The game was changed on another screen. Check it and retry."))
    return key, version


def _step(db: Connection, seen: Game, *, back: bool) -> Game:
    key, before = as_seen(db, seen)
    if stepped := history.step(db, key, before, back=back):
        return _advance(db, key, before, *stepped)
    return before.game


def _advance(db: Connection, key: int, before: Version, after: Version, ids: HandIds) -> Game:
    after = versions.following(before, after)
    waiting = rows.waiting(db, key)
    if equal := [version for version in waiting if versions.compare(after, version) == "same"]:
        after = versions.chosen_over(after, equal)
        rows.set_waiting(db, key, equal, [])
    is_next_hand = bool(ids) and ids[:-1] == hand_ids.read(db, key, len(before.hands))
    if is_next_hand or (before.game.ended and not after.game.ended):
        rows.set_touched(db, key, _rank_of_now(db))
    rows.save(db, key, after, ids)
    names.note_seated(db, _names(after.game) - _names(before.game))
    return after.game


def _rank_of_now(db: Connection) -> int:
    """Above all others, whatever any clock says."""
    [last] = db.execute("SELECT coalesce(max(touched), 0) FROM clock").fetchone()
    return max(int(last) + 1, listing.microseconds(now()))


def _names(game: Game) -> set[str]:
    return {name for side in game.sides for name in side.players}
