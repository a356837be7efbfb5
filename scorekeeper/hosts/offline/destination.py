"""The folder that a build is written to. Only what an earlier build put there is replaced."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.games.failure import Failure
from scorekeeper.hosts.offline.files import Files, write_folder
from scorekeeper.locale import Phrase

# Names what the build wrote, so that a CNAME or a .git added beside it outlasts the next one.
INVENTORY = "scorekeeper-site.txt"
UNFINISHED = ".scorekeeper-build-"


def check(folder: Path) -> None:
    """Fails before the slow part of a build if its result could not be written."""
    with _write_errors_as_failure(folder):
        if folder.exists() and not folder.is_dir():
            raise Failure("not_a_folder", Phrase("{path} is a file, not a folder.", path=folder))
        has_visible_files = any(folder.glob("[!.]*"))
        if has_visible_files and not (folder / INVENTORY).is_file():
            raise Failure(
                "folder_in_use",
                Phrase(
                    "{path} holds other files than an earlier build. Choose an empty folder.",
                    path=folder,
                ),
            )


def publish(site: Files, folder: Path) -> None:
    """Writes everything aside first, then swaps it in; a failure puts the earlier build back."""
    check(folder)
    names = {name.split("/")[0] for name in site} | {INVENTORY}
    with _write_errors_as_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
        ours = names | _earlier_inventory(folder)
        replaced = [path.name for path in folder.iterdir() if path.name in ours]
        aside = Path(tempfile.mkdtemp(prefix=UNFINISHED, dir=folder))
        try:
            write_folder(site | {INVENTORY: "\n".join(sorted(names)).encode()}, aside / "new")
            (aside / "old").mkdir()
            _move_all(
                [(folder / name, aside / "old" / name) for name in replaced]
                + [(aside / "new" / name, folder / name) for name in sorted(names)]
            )
        finally:
            shutil.rmtree(aside, ignore_errors=True)


def _earlier_inventory(folder: Path) -> set[str]:
    inventory = folder / INVENTORY
    if not inventory.exists():
        return set()
    return set(inventory.read_text("utf-8", "replace").split())


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise


@contextmanager
def _write_errors_as_failure(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise Failure(
            "cannot_write",
            Phrase("The site could not be written to {path}: {cause}", path=folder, cause=cause),
        ) from error
