"""Undo and redo: two stacks of patches, each holding only the lines that its change touched."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from sqlite3 import Connection
from typing import Literal, NamedTuple, TypeVar

from scorekeeper.games.failure import Failure
from scorekeeper.games.versions import Version
from scorekeeper.locale import Phrase
from scorekeeper.store import hand_ids
from scorekeeper.store.hand_ids import HandIds
from scorekeeper.store.record import checksum, is_intact, with_content

T = TypeVar("T")
Action = Literal[
    "save_hand",
    "correct_hand",
    "delete_hand",
    "change_rules",
    "change_sides",
    "change_dealer",
    "change_details",
    "end_game",
    "reopen_game",
    "import",
]

_TOP = "FROM steps WHERE game = ? AND undone = ? ORDER BY number DESC LIMIT 1"


class Steps(NamedTuple):
    """What Undo and Redo would each do now."""

    undo: Action | None
    redo: Action | None


def steps(db: Connection, key: int) -> Steps:
    """The top of each stack."""
    query = f"SELECT (SELECT action {_TOP})"
    [undo] = db.execute(query, (key, False)).fetchone()
    [redo] = db.execute(query, (key, True)).fetchone()
    return Steps(undo, redo)


def note(
    db: Connection,
    key: int,
    action: Action,
    before: Version,
    after: Version,
    ids: tuple[HandIds, HandIds] | None = None,
) -> None:
    """Records a change for Undo. `ids` are those of the hands before it and after it."""
    db.execute("DELETE FROM steps WHERE game = ? AND undone = 1", (key,))
    _push(db, key, False, action, _patch(after, before), ids and _ids_patch(ids[1], ids[0]))


def step(
    db: Connection, key: int, version: Version, *, back: bool
) -> tuple[Version, HandIds] | None:
    """Moves one step to the other stack. Returns the state that it leads to, if there is one."""
    stack = (key, not back)
    top = db.execute(f"SELECT number, action, checksum, patch, hand_ids {_TOP}", stack).fetchone()
    if top is None:
        return None
    number, action, stored_checksum, patch, ids_patch = top
    if not is_intact(stored_checksum, patch):
        phrase = Phrase("That step of the game’s history is damaged. The game itself is intact.")
        raise Failure("unreadable_step", phrase)
    ends, head, *between = patch.split(b"\n")
    first, last, *date = ends.decode().split()
    result = with_content(
        version, head or version.head, _joined(version.hands, first, last, between)
    )
    if date:
        result = result.stamped(started_at=datetime.fromisoformat(date[0]))
    ids = hand_ids.read(db, key, len(version.hands))
    new_ids: HandIds = ()
    with suppress(ValueError, AttributeError):  # an import's step has none, nor a format-1 step
        first, last, *middle = ids_patch.split()
        new_ids = _joined(ids, first, last, middle)
    if len(new_ids) != len(result.hands):
        new_ids = hand_ids.matched(ids, version.hands, result.hands)
    db.execute("DELETE FROM steps WHERE game = ? AND undone = ? AND number = ?", (*stack, number))
    _push(db, key, back, action, _patch(result, version), _ids_patch(new_ids, ids))
    return result, new_ids


def _push(
    db: Connection, key: int, undone: bool, action: Action, patch: bytes, ids_patch: str | None
) -> None:
    top = db.execute(f"SELECT number {_TOP}", (key, undone)).fetchone()
    row = (key, undone, top[0] + 1 if top else 0, action, checksum(patch), patch, ids_patch)
    db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def _patch(source: Version, target: Version) -> bytes:
    """How many hands stay at each end, the date and head if they differ, and the other hands."""
    first, last, between = _difference(source.hands, target.hands)
    head = b"" if target.head == source.head else target.head
    ends = f"{first} {last}"
    if target.game.started_at != source.game.started_at:
        ends += f" {target.game.started_at.isoformat()}"
    return b"\n".join((ends.encode(), head, *between))


def _ids_patch(source: HandIds, target: HandIds) -> str:
    first, last, between = _difference(source, target)
    return " ".join((str(first), str(last), *between))


def _difference(source: Sequence[T], target: Sequence[T]) -> tuple[int, int, Sequence[T]]:
    """How many items are the same at the start and at the end, and the target's others."""
    first = _in_common(source, target)
    last = _in_common(reversed(source[first:]), reversed(target[first:]))
    return first, last, target[first : len(target) - last]


def _joined(source: Sequence[T], first: str, last: str, between: Sequence[T]) -> tuple[T, ...]:
    return (*source[: int(first)], *between, *source[len(source) - int(last) :])


def _in_common(these: Iterable[T], those: Iterable[T]) -> int:
    count = 0
    for this, that in zip(these, those, strict=False):
        if this != that:
            break
        count += 1
    return count
