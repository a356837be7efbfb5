"""The file that a command writes."""

import errno
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from scorekeeper.cli import console
from scorekeeper.cli.system import cause, user_path
from scorekeeper.files.findings import printable
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase, Translator

_SQLITE = b"SQLite format 3\0"
_OURS = (".pdf", ".json", ".csv", ".xlsx")
_ABANDONED_AFTER = 60  # seconds; a younger partial file may be another process's


def check(name: str, data: Path, source: str | None = None) -> None:
    """Refuses an output that would replace the command's input, or a part of the store."""
    if name == "-":
        return
    path = user_path(name)
    if source and _is_source(path, source):
        phrase = Phrase("{path} is the file being read. Choose another name.", path=printable(name))
        raise Failure("overwrite", phrase)
    if _is_store(path, data):
        phrase = Phrase("{path} belongs to the store. Choose another name.", path=printable(name))
        raise Failure("overwrite", phrase)


def write(name: str, content: bytes, t: Translator) -> None:
    """Writes the file that -o names, or standard output for "-"."""
    if name == "-":
        sys.stdout.buffer.write(content)
    else:
        write_atomically(user_path(name), content)
        if user_path(name).is_file():  # not a pipe, which may be our own output
            console.say(t("Wrote {path}.", path=printable(name)))


def write_atomically(path: Path, content: bytes) -> None:
    """Replaces a file only once the new one is complete, and keeps its mode. Raises Failure."""
    try:
        if path.exists() and not path.is_file():
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, "")
            path.write_bytes(content)  # a pipe or a device, which must not be replaced
        else:
            with _termination_delayed():
                _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        name = printable(str(path))
        phrase = Phrase("{path} could not be written: {cause}.", path=name, cause=cause(error))
        raise Failure("not_written", phrase) from error


def _replace(path: Path, content: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    for abandoned in path.parent.glob(".scorekeeper-*.part"):
        with suppress(OSError):
            if time.time() - abandoned.stat().st_mtime > _ABANDONED_AFTER:
                abandoned.unlink()

    def fill(file: BinaryIO) -> None:
        with suppress(OSError, AttributeError):  # no earlier file, or no modes on this system
            os.fchmod(file.fileno(), path.stat().st_mode & 0o777)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())

    partial = path.with_name(f".scorekeeper-{os.urandom(6).hex()}.part")
    try:
        try:
            # On Linux the file has no name until it is complete, so even SIGKILL leaves nothing.
            with os.fdopen(os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb") as file:
                fill(file)
                # Naming a descriptor makes Python call linkat, which follows the link.
                os.link(f"/proc/self/fd/{file.fileno()}", partial, src_dir_fd=file.fileno())
        except (OSError, AttributeError):
            with partial.open("xb") as file:
                fill(file)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _termination_delayed() -> Iterator[None]:
    """A `kill` or a closed terminal takes effect when the block ends."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _is_source(path: Path, source: str) -> bool:
    with suppress(OSError):
        if source == "-":
            return path.is_file() and os.path.samestat(path.stat(), os.fstat(0))
        return path.samefile(user_path(source))
    return False


def _is_store(path: Path, data: Path) -> bool:
    """Any database, and in the data folder any name that is not one for a sheet or an export."""
    real = Path(os.path.realpath(path))
    if real.is_relative_to(os.path.realpath(data)) and real.suffix.lower() not in _OURS:
        return True
    with suppress(OSError):
        if real.is_file():
            with real.open("rb") as file:
                return file.read(len(_SQLITE)) == _SQLITE
    return False
