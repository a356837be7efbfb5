"""Keeps devices level through a folder that another program copies between them."""

import json
import os
import re
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from scorekeeper.files.findings import printable
from scorekeeper.files.parsing import parse_json
from scorekeeper.files.plain_text import MAX_BYTES, read_text
from scorekeeper.files.reader import read_archive
from scorekeeper.files.writer import archive_json
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import new_id
from scorekeeper.games.versions import fingerprint
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.values import Model
from scorekeeper.store import ImportReport, Store, backups, exports

_SETTING = "sync"
_BOOK_NAME = "mille-bornes-device-{}.json"
_BOOK_START = re.compile(rb'"book"\s*:\s*\{\s*"(index|bin|choices)"')
_WRITES_REMEMBERED = 20


class SyncReport(NamedTuple):
    remarks: tuple[str, ...]  # about the books that were passed over
    taken: ImportReport
    written: bool


class _OwnBook(Model):
    """What this device remembers of the file that it writes."""

    token: str
    digests: tuple[str, ...] = ()  # of its last writes, the latest first
    revision: int = -1  # of the store, at the latest

    def path(self, store: Store, folder: Path) -> Path:
        """A copied store has the same token, but it is another file, and so gets another name."""
        device = fingerprint(self.token, str(store.path.resolve()), store.path.stat().st_ino)
        return folder / _BOOK_NAME.format(device[:12])


def sync_folder(data_folder: Path, folder: Path, t: Translator) -> SyncReport:
    """`sync` on a connection of its own, as another thread needs."""
    with closing(Store(data_folder)) as store:
        return sync(store, folder, t)


def sync(store: Store, folder: Path, t: Translator) -> SyncReport:
    """Takes in every other book in the folder, then writes this device's own if it has changed.

    Raises Failure if the folder is missing or cannot be written. What was taken in stays.
    """
    paths = _books_in(folder)
    own = _remembered(store)
    own_path = own.path(store, folder)
    held = store.read(exports.held_versions)
    books, remarks, in_folder = [], [], None
    for path in paths:
        try:
            content = _content(path)
            if path == own_path and _digest(content) in own.digests:
                in_folder = _digest(content)
                continue
            books.append(_news_in(content, held, t))
        except Failure as failure:
            if path != own_path:  # which is written again below
                cause = t.say(failure.phrase).splitlines()[0]
                name = printable(path.name)
                remarks.append(t("{name} was passed over. {cause}", name=name, cause=cause))
        else:
            if path == own_path:  # a clone of the whole disk wrote it, and can keep that name
                own = _OwnBook(token=new_id())
    taken = store.import_archives(books, source=None)
    is_level = in_folder in own.digests[:1] and own.revision == store.read(backups.revision_of)
    written = not is_level and _write_book(store, own, folder, in_folder)
    return SyncReport(tuple(remarks), taken, written)


def _remembered(store: Store) -> _OwnBook:
    try:
        return _OwnBook.model_validate_json(store.setting(_SETTING) or "")
    except ValueError:
        return _OwnBook(token=new_id())


def _books_in(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        phrase = Phrase("The folder {folder} is missing, or cannot be opened.", folder=folder)
        raise Failure("no_folder", phrase) from error
    return [path for path in paths if _is_book(path)]


def _is_book(path: Path) -> bool:
    """By its name or its first bytes, so that one that is half copied is still known."""
    with suppress(OSError):
        if path.is_file() and path.suffix.lower() in (".json", ".txt"):
            if path.match(_BOOK_NAME.format("*")):
                return True
            with path.open("rb") as file:
                return bool(_BOOK_START.search(file.read(200)))
    return False


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        phrase = Phrase("It cannot be read: {cause}.", cause=error.strerror)
        raise Failure("unreadable", phrase) from error


def _news_in(content: bytes, held: set[tuple[str, int]], t: Translator) -> Archive:
    """The book without the versions that are here, since checking them is most of the work."""
    fields: Any = parse_json(read_text(content).text)
    try:
        games, binned, index = fields["games"], fields["book"]["bin"], fields["book"]["index"]
        is_new = [(game_id, checksum) not in held for game_id, checksum, _ in index]
        new_games = [game for game, new in zip(games, is_new[: len(games)], strict=True) if new]
        new_in_bin = [game for game, new in zip(binned, is_new[len(games) :], strict=True) if new]
        fields["games"], fields["book"]["bin"] = new_games, new_in_bin
        content = json.dumps(fields).encode()
    except (KeyError, TypeError, ValueError):
        pass  # it was edited, or is no book: the reader reads all of it, and says what is wrong
    archive = read_archive(content, t)
    if archive.book is None:
        raise Failure("bad_value", Phrase("It is not a record book."))
    return archive


def _write_book(store: Store, own: _OwnBook, folder: Path, in_folder: str | None) -> bool:
    with store.copy_in_memory() as copy:
        revision = backups.revision_of(copy)
        content = archive_json(exports.book(copy))
    digest = _digest(content)
    # Noted first, so that after a kill the file is still known for this device's.
    digests = tuple(dict.fromkeys((digest, *own.digests)))[:_WRITES_REMEMBERED]
    own = own.changed(digests=digests, revision=revision)
    store.put_setting(_SETTING, own.model_dump_json())
    if digest != in_folder:
        _replace(own.path(store, folder), content)
    store.note_copy()
    return digest != in_folder


def _replace(path: Path, content: bytes) -> None:
    """Its name is fixed, so the next sync takes over a partial file that a kill has left."""
    partial = path.with_name(f".{path.name}.part")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        phrase = Phrase(
            "Your games could not be written to {folder}: it is read-only or full.",
            folder=path.parent,
        )
        raise Failure("unwritable", phrase) from error


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]
