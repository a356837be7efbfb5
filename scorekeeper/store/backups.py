"""Checked copies of the store, and which of them are kept.

Each copy's name starts with a number, one above the last. That orders them: a clock may be wrong.
"""

import os
import re
import time
from contextlib import closing, suppress
from datetime import datetime
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from scorekeeper.games.dates import now
from scorekeeper.store import disk
from scorekeeper.store.failures import Damage
from scorekeeper.store.record import is_intact

LATEST_KEPT = 3
DAYS_KEPT = 5
# Copying takes time in proportion to size, so a large store is copied less often.
SECONDS_PER_MEGABYTE = 10
RETRY_AFTER = 60  # seconds, once a backup has failed
_ABANDONED_AFTER = 3600  # seconds; a younger partial copy may be another process's
_NAME = re.compile(r"(?:(\d+)-)?(\d{8}T\d{6}\.\d{6}Z)-r(\d+)(-flawed|-format-\d+)?\.sqlite3")


class Backup(NamedTuple):
    number: int  # 0 for a copy made by the first release, which its revision then orders
    revision: int
    made_at: datetime
    label: str
    path: Path


def found_in(folder: Path) -> list[Backup]:
    """The backups of a data folder, the last made first."""
    found = []
    for path in (folder / disk.BACKUPS).glob("*.sqlite3"):
        if match := _NAME.fullmatch(path.name):
            number, stamp, revision, label = match.groups("")
            with suppress(ValueError):
                made_at = disk.moment_of(stamp)
                found.append(Backup(int(number or 0), int(revision), made_at, label, path))
    return sorted(found, reverse=True)


def revision_of(db: Connection) -> int:
    """How many changes worth a backup the store has had."""
    row = db.execute("SELECT revision FROM clock").fetchone()
    if row is None or not isinstance(row[0], int):
        raise Damage("the clock is missing")
    return row[0]


def is_due(folder: Path, revision: int, *, closing: bool) -> bool:
    """True if the store has changed since its last backup, and that one is old enough."""
    found = found_in(folder)
    if revision == 0 or any(backup.revision == revision for backup in found[:1]):
        return False
    if closing or not found:
        return True
    interval = (folder / disk.STORE).stat().st_size // 2**20 * SECONDS_PER_MEGABYTE
    return abs((now() - found[0].made_at).total_seconds()) >= interval


def make(folder: Path, label: str = "") -> None:
    """Makes a backup, and drops the old ones. Raises Damage if the store fails its check."""
    partial = folder / disk.BACKUPS / f"{os.urandom(6).hex()}.partial"
    disk.create_private(partial)
    try:
        with closing(disk.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            with closing(disk.connect(folder / disk.STORE)) as db:
                # Takes the read lock now, since `backup` would wait for it without end.
                db.execute("BEGIN")
                revision = revision_of(db)
                db.backup(copy)
            check(copy)
            label = label or ("" if _every_game_is_intact(copy) else "-flawed")
        number = 1 + max((backup.number for backup in found_in(folder)), default=0)
        name = f"{number:06}-{disk.stamp(now())}-r{revision}{label}.sqlite3"
        partial.replace(partial.with_name(name))
    finally:
        partial.unlink(missing_ok=True)
    disk.sync_folder(partial.parent)
    _rotate(folder)


def make_before_migration(folder: Path, old_format: int, revision: int) -> None:
    """Makes a backup that is never rotated, unless an interrupted migration has just made it."""
    label = f"-format-{old_format}"
    if not any((last.label, last.revision) == (label, revision) for last in found_in(folder)[:1]):
        make(folder, label)


def check(db: Connection) -> None:
    """Reads every page, and raises Damage if one is wrong."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damage("the store fails its integrity check")


def _every_game_is_intact(db: Connection) -> bool:
    return all(is_intact(*row) for row in db.execute("SELECT checksum, body FROM bodies"))


def _rotate(folder: Path) -> None:
    # Those made before a migration are few, and stay.
    rotating = [backup for backup in found_in(folder) if "format" not in backup.label]
    last_of_day = [next(day) for _, day in groupby(rotating, lambda backup: backup.made_at.date())]
    kept = {
        *rotating[:LATEST_KEPT],
        *last_of_day[:DAYS_KEPT],
        *[backup for backup in rotating if not backup.label][:1],  # the last with no damaged game
    }
    for backup in rotating:
        if backup not in kept:
            backup.path.unlink(missing_ok=True)
    for partial in (folder / disk.BACKUPS).glob("*.partial"):
        with suppress(FileNotFoundError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()
