"""The connection to a store: opening it, transactions, and what happens when they fail."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from scorekeeper.games.failure import Failure
from scorekeeper.games.progress import Progress
from scorekeeper.store import backups, disk, failures, recovery, schema

P = ParamSpec("P")
T = TypeVar("T")

# SQLite quotes the damaged text in its message, which Python may then fail to decode.
ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError)


class SetAside(Failure):
    """The store was damaged, and the next use finds a new one."""


class Database:
    """One SQLite file, which other windows and commands may share."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.path = self.folder / disk.STORE
        self._lock = RLock()
        self._db: Connection | None = None
        self._opened: os.stat_result | None = None  # the file that the connection is to
        self._closed: os.stat_result | None = None
        self._data_version = 0
        self._changed = False
        self._not_migrated: Failure | None = None  # why `_db` is a migrated copy, in memory
        self._progress: Progress | None = None  # of a migration

    @property
    def was_used(self) -> bool:
        return self._opened is not None

    def open(self, progress: Progress | None = None) -> None:
        """Opens it now. `progress` follows the migration of an older store."""
        self._progress = progress
        try:
            self.read(lambda db: None)
        finally:
            self._progress = None

    def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `query` in a transaction. After damage, it runs again on the new, empty store."""
        with suppress(SetAside), self.reading() as db:
            return query(db, *args, **kwargs)
        with self.reading() as db:
            return query(db, *args, **kwargs)

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction in which nobody else's write shows."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self, *, worth_a_backup: bool = True) -> Iterator[Connection]:
        """All of the block is on the disk when it ends, and none of it if it raises."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            before = db.total_changes
            yield db
            if worth_a_backup and db.total_changes != before:
                db.execute("UPDATE clock SET revision = revision + 1")

    @contextmanager
    def copy_in_memory(self) -> Iterator[Connection]:
        """For work that must neither change the store, nor create it, nor keep others waiting."""
        with closing(disk.connect_to_memory()) as copy:
            if self._stat():
                self.read(lambda db: db.backup(copy))
            schema.migrate(copy)
            with self.guarded():
                copy.execute("BEGIN")
                yield copy

    def close(self) -> None:
        """The next use opens it again."""
        with self._lock:
            if self._db is not None:
                self._changed = self.changed_elsewhere()
                self._closed = self._stat()
                self._drop()

    def changed_elsewhere(self) -> bool:
        """True if another connection has written since the last call. Never waits or raises."""
        with self._lock, suppress(*ERRORS):
            if self._db is None:
                self._notice_writes_while_closed()
            elif self._was_replaced():
                self._drop()
                self._changed = True
            else:
                self._db.execute("PRAGMA busy_timeout = 0")
                try:
                    seen, self._data_version = self._data_version, _data_version(self._db)
                finally:
                    self._db.execute(f"PRAGMA busy_timeout = {int(disk.LOCK_WAIT * 1000)}")
                self._changed |= seen != self._data_version
        changed, self._changed = self._changed, False
        return changed

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turns an error of the disk or of SQLite into a Failure, and sets damage aside."""
        try:
            yield
        except ERRORS as error:
            if not failures.is_damage(error):
                self.close()  # a connection that opened read-only would stay so
                raise failures.failure_for(error, self.folder) from error
            with self._lock:
                raise self._set_aside() from error

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._lock:
            if self._db is not None and self._db.in_transaction:  # within another
                yield self._db
                return
            if self._not_migrated and "IMMEDIATE" in begin:
                self._drop()  # the disk may take the migration by now
            db = self._connection()
            if self._not_migrated and "IMMEDIATE" in begin:
                raise Failure(self._not_migrated.code, self._not_migrated.phrase)
            with self.guarded():
                db.execute(begin)
                try:
                    self._format(db)  # a newer version may have migrated it since it was opened
                    yield db
                    db.execute("COMMIT")
                finally:
                    if db.in_transaction:
                        db.execute("ROLLBACK")

    def _connection(self) -> Connection:
        if self._db is not None and self._was_replaced():
            self._drop()
            self._changed = True
        if self._db is not None:
            return self._db
        try:
            return self._open()
        except SetAside:
            return self._open()

    def _open(self) -> Connection:
        with self.guarded():
            self._notice_writes_while_closed()
            self._closed = None
            disk.create_private(self.path)
            self._opened = self.path.stat()
            db = disk.connect(self.path)
            try:
                db = self._prepared(db)
            except BaseException:
                db.close()
                raise
        disk.make_private(self.path)
        self._db = db
        return db

    def _prepared(self, db: Connection) -> Connection:
        """`db`, checked and migrated. Where the disk refuses that, a migrated copy for reading."""
        db.execute("BEGIN")
        found = self._format(db)
        self._check(db, found)
        db.execute("COMMIT")
        # EXTRA also syncs the journal's removal, which is the moment of the commit.
        db.execute("PRAGMA synchronous = EXTRA")
        self._not_migrated = None
        try:
            if found < schema.latest():
                self._migrate(db)
        except Failure as failure:
            if not found or failure.code not in ("read_only", "disk_full"):
                raise
            with closing(db) as old:
                old.rollback()
                old.backup(db := disk.connect_to_memory())
            schema.migrate(db, self._progress)
            self._not_migrated = failure
        self._data_version = _data_version(db)
        return db

    def _migrate(self, db: Connection) -> None:
        try:
            db.execute("BEGIN IMMEDIATE")
            found = self._format(db)  # another process may have been first
            if 0 < found < schema.latest():
                backups.make_before_migration(self.folder, found, backups.revision_of(db))
            schema.migrate(db, self._progress)
            db.execute("COMMIT")
        except (OSError, sqlite3.OperationalError, sqlite3.IntegrityError) as error:
            # Not damage: a missing table may be the migration's own mistake, and the store sound.
            raise failures.failure_for(error, self.folder) from error

    def _format(self, db: Connection) -> int:
        found = schema.version(db)
        if found > schema.latest():
            raise failures.newer_store(self.path)
        return found

    def _check(self, db: Connection, found: int) -> None:
        """Raises Damage if the header or the size is wrong. Each backup checks the whole file."""
        size = self.path.stat().st_size
        if found == 0 and size == 0 and not backups.found_in(self.folder):
            return
        if found <= 0 or db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise failures.Damage("emptied, or not a store")
        if size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise failures.Damage("cut short")

    def _set_aside(self) -> Failure:
        self._drop()
        self._changed = True
        try:
            # Another process may have set it aside already, and begun a sound one.
            place = self.folder if self._was_replaced() else recovery.set_aside(self.folder)
        except OSError as error:
            return failures.damaged_in_place(self.path, failures.failure_for(error, self.folder))
        failure = failures.damaged(place)
        return SetAside(failure.code, failure.phrase)

    def _was_replaced(self) -> bool:
        there = self._stat()
        return not (there and self._opened and os.path.samestat(there, self._opened))

    def _notice_writes_while_closed(self) -> None:
        if self._closed and (there := self._stat()):
            self._changed |= there.st_mtime_ns != self._closed.st_mtime_ns
            self._closed = there

    def _stat(self) -> os.stat_result | None:
        try:
            return self.path.stat()
        except OSError:
            return None

    def _drop(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


def _data_version(db: Connection) -> int:
    return int(db.execute("PRAGMA data_version").fetchone()[0])
