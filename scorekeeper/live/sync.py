"""Keeps devices level through a folder that another program copies between them."""

import os
import re
from contextlib import closing, suppress
from hashlib import sha256
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json, to_json

from scorekeeper.files.findings import printable
from scorekeeper.files.parsing import MAX_BRACKETS
from scorekeeper.files.plain_text import MAX_BYTES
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


class _Memory(Model):
    """What this device remembers from one sync to the next."""

    token: str
    written: tuple[str, ...] = ()  # the digests of its last books, the latest first
    read: tuple[str, ...] = ()  # those of the others' books, at the last sync
    revision: int = -1  # of the store, at the last sync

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
    memory = before = _memory(store)
    own_path = memory.path(store, folder)
    is_unchanged = memory.revision == store.read(backups.revision_of)
    books, read, remarks, own_digest = [], [], [], None
    for path in paths:
        try:
            content = _content(path)
            digest = sha256(content).hexdigest()
            if path == own_path and digest in memory.written:
                own_digest = digest
                continue
            if not (is_unchanged and digest in memory.read):
                books.append(_news_in(content, store, t))
            read.append(digest)
            if path == own_path:  # a clone of the whole disk wrote it, and may keep that name
                memory = _Memory(token=new_id())
        except Failure as failure:
            if path != own_path:  # which is written again below
                cause = t.say(failure.phrase).splitlines()[0]
                name = printable(path.name)
                remarks.append(t("{name} was passed over. {cause}", name=name, cause=cause))
    taken = store.import_archives(books, source=None)
    memory = memory.changed(read=read)
    written = False
    if own_digest not in memory.written[:1] or memory.revision != store.read(backups.revision_of):
        written = _write_book(store, memory, folder, own_digest)
    elif memory != before:
        store.put_setting(_SETTING, memory.model_dump_json())
    return SyncReport(tuple(remarks), taken, written)


def _memory(store: Store) -> _Memory:
    try:
        return _Memory.model_validate_json(store.setting(_SETTING) or "")
    except ValueError:
        return _Memory(token=new_id())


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


def _news_in(content: bytes, store: Store, t: Translator) -> Archive:
    """The book without the versions that are here, since checking them is most of the work."""
    held = store.read(exports.held_versions)
    # A book that is damaged, edited or too large goes whole to the reader, which tells why.
    with suppress(KeyError, TypeError, ValueError):
        if content.count(b"{") + content.count(b"[") < MAX_BRACKETS:
            fields = from_json(content)
            book, count = fields["book"], len(fields["games"])
            is_new = [(game_id, checksum) not in held for game_id, checksum, _ in book["index"]]
            if len(is_new) == count + len(book["bin"]):
                fields["games"] = list(compress(fields["games"], is_new))
                book["bin"] = list(compress(book["bin"], is_new[count:]))
                content = to_json(fields)
    archive = read_archive(content, t)
    if archive.book is None:
        raise Failure("bad_value", Phrase("It is not a record book."))
    return archive


def _write_book(store: Store, memory: _Memory, folder: Path, own_digest: str | None) -> bool:
    """False if the folder already has this very book."""
    with store.copy_in_memory() as copy:
        revision = backups.revision_of(copy)
        content = archive_json(exports.book(copy))
    digest = sha256(content).hexdigest()
    # Noted first, so that after a kill the file is still known for this device's.
    written = tuple(dict.fromkeys((digest, *memory.written)))[:_WRITES_REMEMBERED]
    store.put_setting(
        _SETTING, memory.changed(written=written, revision=revision).model_dump_json()
    )
    if digest != own_digest:
        _replace(memory.path(store, folder), content)
    with store.writing(worth_a_backup=False) as db:
        if backups.revision_of(db) == revision:  # or else a game may have ended meanwhile
            store.note_copy()
    return digest != own_digest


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
