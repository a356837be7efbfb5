"""Reads any file that Scorekeeper knows, telling them apart by their content.

Each reader is imported when a file needs it, so that a game file costs none of them.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from scorekeeper.files.foreign import Choices, Found, TableStart
from scorekeeper.files.plain_text import MAX_BYTES, other_kind, read_text
from scorekeeper.files.reader import read_file
from scorekeeper.games.failure import Failure
from scorekeeper.games.progress import Progress
from scorekeeper.locale import Translator

Kind = Literal["json", "bg_stats", "link", "pdf", "workbook", "text"]

_START = 4096


def kind_of(content: bytes) -> Kind:
    """Which reader a file is for. That of game files also says what is wrong with any other."""
    if len(content) > MAX_BYTES:
        return "json"
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    # Without its zeros, UTF-16 or UTF-32 shows the same ASCII as any other encoding.
    is_wide = b"\0" in content[:8]
    start = content[:_START].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if start.startswith(b"%PDF"):
        return "pdf"
    if other_kind(content):
        return "json"
    is_json = start[:1] == b"{" or (
        start[:1] == b"[" and start[1:].lstrip()[:1] in b'[]{"0123456789'
    )
    if not is_json and b"#g=e" in start:
        return "link"
    if is_json or not start or re.search(rb'["\'](sides|games|players)["\']\s*:', start):
        whole = content.replace(b"\0", b"") if is_wide else content
        has_plays = b'"plays"' in whole and re.search(rb'"plays"\s*:\s*\[', whole)
        return "bg_stats" if has_plays else "json"
    return "text"


class Attempt(NamedTuple):
    """What came of reading a file: its games or a failure, and its table if it has one."""

    outcome: Found | Failure
    table: TableStart | None = None


def read_any(
    content: bytes,
    t: Translator,
    choices: Choices,
    *,
    all_or_nothing: bool = False,
    progress: Progress = lambda done, total: None,
    show_table: Callable[[TableStart], None] = lambda table: None,
) -> Found:
    """The games in a file. Raises Question if it can be read two ways, and Failure if in none.

    The problems of a single game, such as an impossible hand, are in its reading instead.
    `show_table` is given the start of somebody else's table, whether it is then read or not.
    """
    kind = kind_of(content)
    if kind == "pdf":
        from scorekeeper.files.pdf import read_pdf

        return read_pdf(content, t, choices)
    if kind == "bg_stats":
        from scorekeeper.files.bg_stats import read_bg_stats

        return read_bg_stats(content, t, choices)
    if kind in ("workbook", "text"):
        from scorekeeper.files.exported_tables import read_export
        from scorekeeper.files.spreadsheet.load import load
        from scorekeeper.files.spreadsheet.reader import SheetReader

        grids, warning = load(content, is_workbook=kind == "workbook")
        found = read_export(grids, t, choices)
        found = found or SheetReader(t, choices, show_table).read(grids, progress)
        remarks = (*found.contents.remarks, *([t.say(warning)] if warning else []))
        return found._replace(contents=found.contents._replace(remarks=remarks))
    if kind == "link":
        from scorekeeper.files.link import link_content

        content = link_content(read_text(content).text)
    return Found(
        read_file(content, t, choices.rules, all_or_nothing=all_or_nothing, progress=progress)
    )


def read_whole(content: bytes, t: Translator, choices: Choices) -> Found:
    """As `read_any`, but any problem of any game is a Failure."""
    outcome = attempt(content, t, choices).outcome
    if isinstance(outcome, Failure):
        raise outcome
    return outcome


def attempt(content: bytes, t: Translator, choices: Choices) -> Attempt:
    """Reads the whole file for the app's preview, which shows a table even if it was not read."""
    tables: list[TableStart] = []
    try:
        found = read_any(content, t, choices, all_or_nothing=True, show_table=tables.append)
        found.contents.archive()
    except Failure as failure:
        return Attempt(failure, *tables)
    return Attempt(found, *tables)
