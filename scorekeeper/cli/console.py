"""Prints for people, on whatever console they have."""

import codecs
import io
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from scorekeeper.files.findings import printable
from scorekeeper.games.progress import Progress

# Seconds before the first report of progress, and between two.
_ON_A_TERMINAL = 0.2
_IN_A_LOG = 3.0
_NEAREST = "scorekeeper.nearest"
_PLAIN = str.maketrans(
    {"’": "'", "“": '"', "”": '"', "«": '"', "»": '"', "·": "-", "±": "+/-", "œ": "oe", "Œ": "OE"}
)


def prepare() -> None:
    """Makes the standard streams print any text, whatever their encoding."""
    codecs.register_error(_NEAREST, _nearest)
    # A program started with no console has no streams at all.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_NEAREST)


def say(text: str) -> None:
    """Prints a result. Nothing in it can command the terminal."""
    print(_printable_lines(text))


def warn(text: str) -> None:
    """Prints a problem or a remark, on standard error."""
    sys.stdout.flush()  # keeps the order when both go to one file
    with suppress(OSError):
        print(_printable_lines(text), file=sys.stderr)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Yields a callback that shows "label… 40 %" on standard error. Quick work shows nothing.

    A terminal gets one line, rewritten and then wiped. A log gets a line now and then.
    """
    terminal = sys.stderr.isatty()
    pause = _ON_A_TERMINAL if terminal else _IN_A_LOG
    due = monotonic() + pause
    shown = ""

    def write(text: str) -> None:
        with suppress(OSError):
            print(text, end="", file=sys.stderr, flush=True)

    def report(done: int, total: int) -> None:
        nonlocal due, shown
        if monotonic() >= due:
            due = monotonic() + pause
            amount = f"{100 * done // total:3} %" if total else done
            shown = f"{printable(label)}… {amount}"
            write(f"\r{shown}" if terminal else f"{shown}\n")

    try:
        yield report
    finally:
        if terminal and shown:
            write(f"\r{' ' * (width(shown) + 2)}\r")  # "…" may have been printed as "..."


def width(text: str) -> int:
    """How many columns the text takes once printed. Python has no public call for this."""
    if text.isascii():
        return len(text)
    encoding = sys.stdout.encoding or "utf-8"
    return sum(
        2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1
        for letter in printable(text).encode(encoding, _NEAREST).decode(encoding)
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """'Lea' for 'Léa'. A letter with no plain form is escaped, so that names stay distinct."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAIN))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "backslashreplace").decode(), error.end
