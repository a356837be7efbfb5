"""What went wrong with a store, in words that name the cause."""

import errno
import sqlite3
from pathlib import Path

from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase


class Stale(Failure):
    """What a screen showed is no longer so, and nothing was changed."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__("stale", phrase)


class Damage(sqlite3.DatabaseError):
    """Damage that SQLite does not report by itself."""


def is_damage(error: Exception) -> bool:
    # Our statements are fixed, so a missing table or a broken constraint is the file's fault.
    return (
        isinstance(error, Damage | sqlite3.IntegrityError | UnicodeDecodeError)
        or _name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        or (_name(error) == "SQLITE_ERROR" and str(error).startswith(_SIGNS_OF_DAMAGE))
    )


def failure_for(error: Exception, folder: Path) -> Failure:
    name = _name(error)
    if name in ("SQLITE_FULL", "ENOSPC", "EDQUOT", "EFBIG"):
        return Failure("disk_full", Phrase("The disk is full. Free some space and try again."))
    if name.startswith(("SQLITE_READONLY", "SQLITE_PERM")) or name in ("EROFS", "EACCES", "EPERM"):
        phrase = Phrase("The folder {folder} is read-only, or is not yours.", folder=folder)
        return Failure("read_only", phrase)
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        phrase = Phrase("The games are locked by another program. Try again in a moment.")
        return Failure("locked", phrase)
    if name in ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_IOERR_TRUNCATE"):
        # SQLite reports a quota this way too, and Python hides the errno that would tell.
        phrase = Phrase("The disk refused to write: it is full, over its quota or failing.")
        return Failure("disk_full", phrase)
    if name.startswith("SQLITE_CANTOPEN"):
        phrase = Phrase(
            "A file in {folder} cannot be opened. Check its permissions, and the room on the disk.",
            folder=folder,
        )
        return Failure("store_error", phrase)
    if name in ("EEXIST", "ENOTDIR"):
        phrase = Phrase("{folder} cannot hold the games: it is not a folder.", folder=folder)
        return Failure("not_a_folder", phrase)
    reason = getattr(error, "strerror", None) or str(error)
    phrase = Phrase(
        "The games in {folder} cannot be reached: {reason}.", folder=folder, reason=reason
    )
    return Failure("store_error", phrase)


def damaged(set_aside: Path) -> Failure:
    phrase = Phrase("The file of games was damaged. It was set aside as {path}.", path=set_aside)
    return Failure("damaged_store", phrase)


def damaged_in_place(path: Path, cause: Failure) -> Failure:
    phrase = Phrase(
        "{path} is damaged and could not be set aside. {cause}", path=path, cause=cause.phrase
    )
    return Failure("damaged_store", phrase)


def newer_store(path: Path) -> Failure:
    phrase = Phrase(
        "{path} was written by a newer Scorekeeper, and was left untouched. Upgrade to open it.",
        path=path,
    )
    return Failure("newer_store", phrase)


def no_game() -> Failure:
    return Failure("no_game", Phrase("That game was deleted, or was never on this device."))


def not_in_bin() -> Failure:
    return Failure("no_game", Phrase("That game is not among the deleted games."))


def unreadable_game() -> Failure:
    phrase = Phrase("That game is damaged and cannot be read. The others are not affected.")
    return Failure("unreadable_game", phrase)


_SIGNS_OF_DAMAGE = ("no such ", "table ", "unsupported file format", "ON CONFLICT clause")


def _name(error: Exception) -> str:
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    return getattr(error, "sqlite_errorname", "")
