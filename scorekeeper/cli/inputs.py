"""The files that a command is given."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from scorekeeper.cli import console
from scorekeeper.cli.system import cause, user_path
from scorekeeper.files.findings import Finding, printable
from scorekeeper.files.foreign import Choices, Found
from scorekeeper.files.importing import read_any
from scorekeeper.files.plain_text import MAX_BYTES
from scorekeeper.files.reader import unreadable
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.presets import preset_rules


def read(name: str, t: Translator, args: Namespace, *, all_or_nothing: bool = False) -> Found:
    """The file, read with the command's options. One that cannot be read has one problem."""
    choices = Choices(
        rules=preset_rules(args.rules) if args.rules else None,
        rows=args.rows,
        dates=args.dates,
        players=args.players,
        columns=args.columns,
    )
    try:
        content = _bytes(name)
        with console.progress(t("Reading")) as progress:
            found = read_any(content, t, choices, all_or_nothing=all_or_nothing, progress=progress)
    except Failure as failure:
        return Found(unreadable(failure, t))
    for remark in found.contents.remarks:
        tell(name, remark, t)
    return found


def read_whole(name: str, t: Translator, args: Namespace) -> Found | None:
    """None, once its problems have been told, unless every game of the file is sound."""
    found = read(name, t, args, all_or_nothing=True)
    readings = found.contents.readings
    for reading in readings:
        report(name, reading.problems + reading.warnings, t)
    return found if all(reading.game for reading in readings) else None


def report(name: str, findings: Iterable[Finding], t: Translator) -> None:
    for finding in findings:
        tell(name, finding.message, t)


def label(name: str, t: Translator) -> str:
    return t("standard input") if name == "-" else printable(name)


def tell(name: str, message: str, t: Translator) -> None:
    console.warn(t("{place}: {problem}", place=label(name, t), problem=message))


def _bytes(name: str) -> bytes:
    """One byte past the limit is enough to refuse a file, even one that never ends."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        with user_path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        phrase = Phrase("It cannot be read: {cause}.", cause=cause(error))
        raise Failure("unreadable", phrase) from error
