"""Puts arriving versions of one game among those that the store holds."""

from collections.abc import Sequence
from datetime import timedelta
from sqlite3 import Connection
from typing import Literal, NamedTuple

from scorekeeper.games import versions
from scorekeeper.games.dates import now
from scorekeeper.games.game import Game, new_id
from scorekeeper.games.versions import Version
from scorekeeper.store import history, listing, rows

Outcome = Literal["added", "replaced", "unchanged", "conflict", "undeleted", "deleted"]

_STILL_IN_PLAY = timedelta(days=7)
_YIELDS_TO_PLAY_HERE = timedelta(days=1)
_MOST_VERSIONS_COMPARED = 20  # a file with thousands of versions of one game stays quick


class Merged(NamedTuple):
    key: int
    held: list[Version]  # the one that counts, and then those that wait
    outcomes: list[Outcome]  # one for each version that arrived


def merge(
    db: Connection, stored: rows.StoredGame | None, theirs: Sequence[Version], *, from_book: bool
) -> Merged:
    """Leaves the game in the bin or out of it. `theirs` may be empty if it can be read here."""
    if stored is None:
        key = rows.add(db, theirs[0], home_rank(theirs[0].game))
        merged = merge(
            db, rows.StoredGame(key, False, 0, theirs[0]), theirs[1:], from_book=from_book
        )
        return merged._replace(outcomes=["added", *merged.outcomes])
    key, mine, waiting = stored.key, stored.version, rows.waiting(db, stored.key)
    if mine is None:  # the damaged bytes may hold later hands, so they stay, in the bin
        db.execute("UPDATE games SET id = ?, deleted = 1 WHERE key = ?", (new_id(), key))
        merged = merge(db, None, [*theirs, *waiting], from_book=from_book)
        rows.set_touched(db, merged.key, stored.touched)
        return merged._replace(outcomes=["replaced", *merged.outcomes[1 : len(theirs)]])
    held, outcomes = [mine, *waiting], []
    for version in theirs:
        if from_book:
            outcomes.append(_take(held, version, unite=True))
        else:
            outcomes.append(_take_from_file(db, key, held, version))
    rows.set_waiting(db, key, waiting, held[1:])
    if held[0] is not mine:
        rows.save(db, key, held[0])
    if held[0].differs_from(mine):
        history.note(db, key, "import", mine, held[0])
        rank_here = 0 if mine.game.ended else stored.touched
        rows.set_touched(db, key, max(home_rank(held[0].game), rank_here))
    return Merged(key, held, outcomes)


def home_rank(game: Game) -> int:
    """An imported game may take the home screen only if of this week, and not from today's."""
    if game.started_at < now() - _STILL_IN_PLAY:
        return 0
    return listing.microseconds(min(now(), game.changed_at) - _YIELDS_TO_PLAY_HERE)


def _take_from_file(db: Connection, key: int, held: list[Version], theirs: Version) -> Outcome:
    """Remembers a file that brought nothing, since the lineage may not vouch for it later.

    Only this device knows of that, so it never decides for a book.
    """
    row = (key, theirs.mark)
    was_dealt_with = db.execute("SELECT 1 FROM settled WHERE game = ? AND mark = ?", row).fetchone()
    kept = held[0]
    if was_dealt_with and versions.compare(kept, theirs) == "diverged":
        held[0] = versions.with_corrected_date(kept, theirs)
        return "unchanged" if held[0] is kept else "replaced"
    outcome = _take(held, theirs, unite=False)
    if outcome == "unchanged" and theirs.mark not in held[0].own_marks | held[0].past_marks:
        db.execute("INSERT OR IGNORE INTO settled VALUES (?, ?)", row)
    return outcome


def _take(held: list[Version], theirs: Version, *, unite: bool) -> Outcome:
    """Replaces, in `held`, the versions related to `theirs` by the newest of them all."""
    kept, newest, is_earlier = held[0], theirs, False
    related = []
    for version in (kept, *held[1:][-_MOST_VERSIONS_COMPARED:]):
        relation = versions.compare(version, newest)
        if relation == "diverged":
            continue
        related.append(version)
        is_earlier |= relation == "earlier"
        keeps_date = versions.with_corrected_date(version, newest) is version
        if relation == "later":
            newest = versions.updated(version, newest)
        elif relation == "same" and unite and keeps_date:
            newest = versions.united(newest, version)
        else:
            newest = version
    if not related:
        held.append(theirs)
        return "conflict"
    for version in related[1:]:
        held.remove(version)
    held[held.index(related[0])] = newest
    if related[0] is not kept:
        return "unchanged" if is_earlier else "conflict"
    held[0] = versions.with_corrected_date(newest, theirs)
    return "replaced" if held[0].differs_from(kept) else "unchanged"
