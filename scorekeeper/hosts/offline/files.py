"""A site is put together in memory, as paths and their contents."""

import gzip
import hashlib
import io
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]
WEB = Path(__file__).with_name("web")


def web_file(name: str) -> str:
    """The text of one of our own sources for the site."""
    return (WEB / name).read_text(encoding="utf-8")


def read_folder(folder: Path, under: str = "") -> Files:
    """Every file of the folder, with `under` before its path."""
    return {
        under + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.relative_to(folder).parts
    }


def write_folder(files: Files, folder: Path) -> None:
    """Writes the files, and makes the folders that they need."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def without(files: Files, *prefixes: str) -> Files:
    """The files whose path starts with none of these."""
    return {name: content for name, content in files.items() if not name.startswith(prefixes)}


def fingerprint(files: Mapping[str, bytes]) -> str:
    """Twelve hex digits that change with any path or content."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]


def unzipped(content: bytes) -> Files:
    """The files of a zip archive."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


# The archives carry no date: the same files must give the same bytes, or every build would
# make every phone download them again.


def zipped(files: Files) -> bytes:
    """A zip archive, which Python imports from."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return output.getvalue()


def packed(files: Files) -> bytes:
    """A gzipped tar, which a browser inflates natively and `web/app/python.js` reads."""
    output = io.BytesIO()
    with tarfile.open(fileobj=output, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return gzip.compress(output.getvalue(), compresslevel=6, mtime=0)
