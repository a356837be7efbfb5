"""What leaves the device: an archive of its games, or the book that holds everything."""

from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from scorekeeper.games.archive import Archive, Book, Entry
from scorekeeper.games.dates import now
from scorekeeper.games.game import Game
from scorekeeper.games.progress import Progress, counted
from scorekeeper.store import choices, favourites, rows, settings
from scorekeeper.store.record import is_readable, parsed

_LAST_COPY = "last_copy"  # a setting

# Every version of the games in the bin, or out of it. The one that counts comes first.
_VERSIONS = """
SELECT id, checksum, turn, body FROM games JOIN (
    SELECT game, 0 AS place, checksum, body FROM bodies
    UNION ALL SELECT game, rowid, checksum, body FROM rivals
) ON game = key WHERE deleted = ? ORDER BY turn, id, place
"""


class LastCopy(NamedTuple):
    made_at: datetime | None
    games_since: int  # ended games that no copy holds as they are


def export(
    db: Connection, game_id: str | None = None, *, progress: Progress | None = None
) -> Archive:
    """One game or everything. Afterwards, tell the user of any `unreadable_ids`."""
    if game_id is None:
        return _archive(db, _versions(db, deleted=False, progress=progress))
    key, version = rows.get(db, game_id)
    return Archive(games=(version.game, *(other.game for other in rows.waiting(db, key))))


def book(db: Connection) -> Archive:
    """An export with the bin, the order of a day's games, and every choice."""
    games, binned = _versions(db, deleted=False), _versions(db, deleted=True)
    rest = Book(
        index=tuple(entry for entry, _ in games + binned),
        bin=tuple(game for _, game in binned),
        choices=choices.exported(db),
    )
    return _archive(db, games).changed(book=rest)


def held_versions(db: Connection, *, with_bin: bool = True) -> set[tuple[str, int]]:
    """The id and checksum of each version that can be read, as a book's index gives them."""
    return {
        (game_id, checksum)
        for deleted in {False, with_bin}
        for game_id, checksum, _, body in db.execute(_VERSIONS, (deleted,))
        if is_readable(checksum, body)
    }


def is_lacking(db: Connection, theirs: Archive) -> bool:
    """True if this device's book would teach something to the one that wrote `theirs`."""
    their_book = theirs.book or Book()
    their_versions = {(entry.id, entry.checksum) for entry in their_book.index}
    their_rules = {(house.rules, house.race) for house in theirs.house_rules}
    return not (
        held_versions(db, with_bin=False) <= their_versions
        and set(choices.exported(db)) <= set(their_book.choices)
        and set(favourites.favourites(db)) <= set(theirs.favourites)
        and {(house.rules, house.race) for house in favourites.house_rules(db)} <= their_rules
    )


def unreadable_ids(db: Connection) -> list[str]:
    """The games that an export has to leave out."""
    games = db.execute(
        "SELECT id, checksum, body FROM games LEFT JOIN bodies ON game = key"
        " WHERE deleted = 0 ORDER BY key"
    )
    return [game_id for game_id, checksum, body in games if not is_readable(checksum, body)]


def game_count(db: Connection) -> int:
    """How many games there are outside the bin."""
    return int(db.execute("SELECT count(*) FROM games WHERE deleted = 0").fetchone()[0])


def note_copy(db: Connection) -> None:
    """To be called once the book has been saved or sent."""
    db.execute("UPDATE games SET copied = 1 WHERE copied = 0")
    settings.put_setting(db, _LAST_COPY, now().isoformat())


def last_copy(db: Connection) -> LastCopy:
    """When the book last left this device, and how many games have ended since."""
    query = "SELECT count(*) FROM games WHERE deleted = 0 AND ended = 1 AND copied = 0"
    [games] = db.execute(query).fetchone()
    try:
        return LastCopy(datetime.fromisoformat(settings.setting(db, _LAST_COPY) or ""), games)
    except ValueError:
        return LastCopy(None, games)


def _versions(
    db: Connection, *, deleted: bool, progress: Progress | None = None
) -> list[tuple[Entry, Game]]:
    found = db.execute(_VERSIONS, (deleted,)).fetchall()
    return [
        (Entry(game_id, checksum, turn), version.game)
        for game_id, checksum, turn, body in counted(found, progress)
        if (version := parsed(checksum, body)) and version.game.id == game_id
    ]


def _archive(db: Connection, games: list[tuple[Entry, Game]]) -> Archive:
    return Archive(
        games=tuple(game for _, game in games),
        favourites=tuple(favourites.favourites(db)),
        house_rules=tuple(favourites.house_rules(db)),
    )
