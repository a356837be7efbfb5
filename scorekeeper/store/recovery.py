"""Sets a damaged store aside, and gets games back from it and from backups."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from scorekeeper.games.dates import now
from scorekeeper.games.progress import Progress, counted
from scorekeeper.locale import Translator
from scorekeeper.store import backups, disk, exports, favourites, rows
from scorekeeper.store.merging import merge
from scorekeeper.store.record import is_intact, parsed

_UNANSWERED = "unanswered"
_PLACE = re.compile(r"damaged-(\d+)-")
# Only reads of a copy are guarded by these: an error in writing the store must get through.
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError)
_MOST_KEYS_TRIED = 100_000
_CHECKED_COLUMNS = {"bodies": "body", "rivals": "body", "steps": "patch"}


class DamageReport(NamedTuple):
    """Where a damaged store went, and the date and size of its last backup."""

    set_aside: Path
    backup_at: datetime | None
    backup_games: int


class RestoreReport(NamedTuple):
    """Counts of games."""

    back: int
    from_backup: int  # of those back, the ones that may lack their last changes
    lost: int  # damaged, and in no backup
    incomplete: int  # readable, with an undo step or a waiting version that stays damaged

    def sentences(self, t: Translator) -> list[str]:
        """How many games are back, and then whatever fell short."""
        back = t.plural("{n} game is back.", "{n} games are back.", self.back)
        said = [back if self.back else t("No game was brought back.")]
        if self.from_backup:
            said.append(
                t.plural(
                    "{n} comes from a backup, and may lack its last hands.",
                    "{n} come from a backup, and may lack their last hands.",
                    self.from_backup,
                )
            )
        if self.lost:
            said.append(
                t.plural(
                    "{n} damaged game is in no backup. Import it if you have exported it.",
                    "{n} damaged games are in no backup. Import them if you have exported them.",
                    self.lost,
                )
            )
        if self.incomplete:
            said.append(
                t.plural(
                    "{n} game has lost part of its history. Its scores are intact.",
                    "{n} games have lost part of their history. Their scores are intact.",
                    self.incomplete,
                )
            )
        return said


def set_aside(folder: Path) -> Path:
    """Moves the store and its backups to a new folder, and returns the store's new path.

    Raises OSError, with everything back in its place, if a file cannot be moved.
    """
    number = 1 + max(map(_number, _places(folder)), default=0)
    place = folder / f"damaged-{number}-{disk.stamp(now())}"
    mark_unanswered([place])
    moved = []
    try:
        # The store goes last: a kill on the way leaves it to be found damaged again.
        for name in (disk.BACKUPS, f"{disk.STORE}-journal", disk.STORE):
            with suppress(FileNotFoundError):
                moved.append((folder / name).rename(place / name))
    except OSError:  # Windows moves no file that another process has open
        for path in moved:
            path.rename(folder / path.name)
        mark_answered([place])
        place.rmdir()
        raise
    disk.sync_folder(place)
    disk.sync_folder(folder)
    return place / disk.STORE


def unanswered(folder: Path) -> list[Path]:
    """The folders set aside that the user has neither restored nor dismissed, the last first."""
    return [place for place in _places(folder) if (place / _UNANSWERED).exists()]


def mark_answered(places: list[Path]) -> None:
    for place in places:
        (place / _UNANSWERED).unlink(missing_ok=True)


def mark_unanswered(places: list[Path]) -> None:
    for place in places:
        disk.create_private(place / _UNANSWERED)


def damage_report(folder: Path) -> DamageReport | None:
    places = unanswered(folder)
    if not places:
        return None
    offers = [offer for place in places if (offer := _last_backup(place))]
    stores = (place / disk.STORE for place in places)
    return DamageReport(
        set_aside=next((store for store in stores if store.exists()), places[0]),
        backup_at=offers[0][0] if offers else None,
        backup_games=sum(games for _, games in offers),
    )


def _places(folder: Path) -> list[Path]:
    return sorted(folder.glob("damaged-*"), key=lambda path: (_number(path), path), reverse=True)


def _number(place: Path) -> int:
    match = _PLACE.match(place.name)
    return int(match[1]) if match else 0


def _last_backup(place: Path) -> tuple[datetime, int] | None:
    """The date and number of games of the last one that opens."""
    for backup in backups.found_in(place):
        with suppress(*_UNREADABLE), closing(disk.connect_to_copy(backup.path)) as db:
            return backup.made_at, exports.game_count(db)
    return None


class Restorer:
    """Gets games back into the store, within the caller's transaction."""

    def __init__(self, db: Connection, progress: Progress | None) -> None:
        self._db = db
        self._progress = progress
        self._from_backup: set[str] = set()
        self._missed: set[str] = set()

    def restore(self, folder: Path, places: list[Path]) -> RestoreReport | None:
        """Merges the stores set aside in `places`, and mends this one. None if all was sound."""
        db = self._db
        if not places and not exports.unreadable_ids(db) and not self._damaged_rows():
            return None
        readable = exports.game_count(db) - len(exports.unreadable_ids(db))
        for place in places:
            self._merge_place(place)
        every_backup = (backups.found_in(place) for place in (folder, *_places(folder)))
        for source in _opened(backup.path for found in every_backup for backup in found):
            self._mend_from(source)
        unreadable = exports.unreadable_ids(db)
        missed = [game_id for game_id in self._missed if not rows.find(db, game_id)]
        return RestoreReport(
            back=exports.game_count(db) - len(unreadable) - readable,
            from_backup=len(self._from_backup),
            lost=len(unreadable) + len(missed),
            incomplete=len({key for table, key, _ in self._damaged_rows() if table != "bodies"}),
        )

    def _merge_place(self, place: Path) -> None:
        # The damaged store goes first, since it knows best which games are in the bin.
        for source in _opened([place / disk.STORE]):
            for table in ("drafts", "settings"):
                self._insert(table, _rows(source, f"SELECT * FROM {table}"))
            self._merge_copy(source, is_backup=False)
        for source in _opened(backup.path for backup in backups.found_in(place)):
            # Its drafts may have been saved since, and its links replaced by the host.
            wanted = "SELECT * FROM settings WHERE key = 'preferences' OR key LIKE 'car:%'"
            self._insert("settings", _rows(source, wanted))
            if self._merge_copy(source, is_backup=True):
                break  # an older backup serves only where a later one has holes

    def _merge_copy(self, source: Connection, *, is_backup: bool) -> bool:
        """Merges all that can be read. True if that was everything."""
        db = self._db
        whole = _rows(source, "PRAGMA quick_check(1)") == [("ok",)]
        # Undo with a step missing would rebuild the wrong hands.
        has_steps = whole or _rows(source, "PRAGMA quick_check(steps)") == [("ok",)]
        history = [table for table in rows.HISTORY_TABLES if has_steps or table != "steps"]
        for table in ("choices", "erased"):
            self._insert(table, _rows(source, f"SELECT * FROM {table}"))
        # This index still tells the bin and the home screen where a page of `games` is lost.
        by_index = "SELECT key, deleted, touched FROM games INDEXED BY games_by_touch"
        indexed = {key: (None, *rest) for key, *rest in _rows(source, by_index)}
        for key in counted(_keys(source, indexed), self._progress):
            listed = _rows(source, "SELECT id, deleted, touched FROM games WHERE key = ?", key)
            game_id, deleted, touched = listed[0] if listed else indexed.get(key, (None, 0, None))
            bodies = _rows(source, "SELECT checksum, body FROM bodies WHERE game = ?", key)
            others = _rows(source, "SELECT checksum, body FROM rivals WHERE game = ?", key)
            found = [parsed(*row) for row in bodies + others]
            whole = whole and all(found)
            versions = [version for version in found if version]
            if not versions:
                if listed and deleted == 0:
                    self._missed.add(str(game_id))
                continue
            game_id = versions[0].game.id
            stored = rows.find(db, game_id)
            new_key = merge(db, stored, versions, from_book=False).key
            if stored:
                continue
            rows.set_deleted(db, new_key, deleted == 1)
            if isinstance(touched, int):
                rows.set_touched(db, new_key, touched)
            for (turn,) in _rows(source, "SELECT turn FROM games WHERE key = ?", key):
                db.execute("UPDATE games SET turn = ? WHERE key = ?", (turn, new_key))
            if is_backup and deleted != 1:
                self._from_backup.add(game_id)
            if bodies and found[0]:
                for table in history:
                    past = _rows(source, f"SELECT * FROM {table} WHERE game = ?", key)
                    self._insert(table, [(new_key, *row[1:]) for row in past])
        kept_favourites, house_rules = [], []
        with suppress(*_UNREADABLE):
            kept_favourites = favourites.favourites(source)
            house_rules = favourites.house_rules(source)
        favourites.merge_favourites(db, kept_favourites)
        favourites.merge_house_rules(db, house_rules)
        return whole

    def _mend_from(self, source: Connection) -> None:
        """Puts back the very bytes where the backup has them, and else its state of the game."""
        db = self._db
        for table, key, checksum in self._damaged_rows():
            column, where = _CHECKED_COLUMNS[table], "WHERE game = ? AND checksum = ?"
            for (data,) in _rows(source, f"SELECT {column} FROM {table} {where}", key, checksum):
                if is_intact(checksum, data):
                    update = f"UPDATE {table} SET {column} = ? {where}"
                    db.execute(update, (data, key, checksum))
        query = "SELECT checksum, body FROM games JOIN bodies ON game = key WHERE id = ?"
        for game_id in exports.unreadable_ids(db):
            for row in _rows(source, query, game_id):
                if (version := parsed(*row)) and version.game.id == game_id:
                    merge(db, rows.find(db, game_id), [version], from_book=False)
                    self._from_backup.add(game_id)

    def _damaged_rows(self) -> list[tuple[str, int, int]]:
        """The table, game and checksum of each row that fails its checksum, outside the bin."""
        return [
            (table, key, checksum)
            for table, column in _CHECKED_COLUMNS.items()
            for key, checksum, data in self._db.execute(
                f"SELECT game, checksum, {column} FROM {table} JOIN games ON key = game"
                " WHERE NOT deleted"
            )
            if not is_intact(checksum, data)
        ]

    def _insert(self, table: str, found: list[Any]) -> None:
        """Columns that were added since the copy's format stay null."""
        width = len(self._db.execute(f"SELECT * FROM {table} LIMIT 0").description)
        insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * width)})"
        self._db.executemany(insert, [(*row, *[None] * width)[:width] for row in found])


def _opened(paths: Iterable[Path]) -> Iterator[Connection]:
    for path in paths:
        if path.is_file():
            with closing(disk.connect_to_copy(path)) as source:
                _rows(source, "PRAGMA writable_schema = ON")  # reads on in a file cut short
                yield source


def _keys(source: Connection, indexed: Iterable[object]) -> list[int]:
    """Every key that a game may have. A scan would stop at the first bad page."""
    queries = ("SELECT game FROM bodies", "SELECT max(game) FROM bodies")
    with_a_body = (key for query in queries for (key,) in _rows(source, query))
    known = {key for key in (*with_a_body, *indexed) if isinstance(key, int)}
    return sorted({*known, *range(1, min(max(known, default=0), _MOST_KEYS_TRIED))})


def _rows(source: Connection, query: str, *values: object) -> list[Any]:
    """As many of the query's rows as can be read."""
    found = []
    with suppress(*_UNREADABLE):
        for row in source.execute(query, values):
            found.append(row)
    return found
