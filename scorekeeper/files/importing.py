"""Reads any file that Scorekeeper knows, telling them apart by their content.

Each reader is imported when a file needs it, so that a game file costs none of them.
"""

import re
from typing import Literal

from scorekeeper.files.decoding import MAX_BYTES, decode
from scorekeeper.files.foreign import Choices, Found
from scorekeeper.files.reader import read_file
from scorekeeper.games.progress import Progress
from scorekeeper.locale import Translator

Kind = Literal["json", "bg_stats", "link", "pdf", "workbook", "text"]

_START = 4096
# Files that are certainly none of ours: the JSON reader says what they are.
_OTHERS = (b"\x1f\x8b", b"SQLite format", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")


def kind_of(content: bytes) -> Kind:
    if len(content) > MAX_BYTES or content.startswith(_OTHERS):
        return "json"
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    # Without its zeros, UTF-16 or UTF-32 shows the same ASCII as any other encoding.
    is_wide = b"\0" in content[:8]
    start = content[:_START].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if start.startswith(b"%PDF"):
        return "pdf"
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


def read_any(
    content: bytes,
    t: Translator,
    choices: Choices,
    *,
    all_or_nothing: bool = False,
    progress: Progress = lambda done, total: None,
) -> Found:
    """The games in a file. Raises Question if it can be read two ways, and Failure if in none.

    The problems of a single game, such as an impossible hand, are in its reading instead.
    """
    kind = kind_of(content)
    if kind == "pdf":
        from scorekeeper.files.pdf import read_pdf

        return read_pdf(content, t, choices)
    if kind == "bg_stats":
        from scorekeeper.files.bg_stats import read_bg_stats

        return read_bg_stats(content, t, choices)
    if kind in ("workbook", "text"):
        return _read_spreadsheet(content, t, choices, kind, progress)
    if kind == "link":
        from scorekeeper.files.link import link_content

        content = link_content(decode(content).text)
    return Found(
        read_file(content, t, choices.rules, all_or_nothing=all_or_nothing, progress=progress)
    )


def read_whole(content: bytes, t: Translator, choices: Choices) -> Found:
    """As `read_any`, but any problem of any game is a Failure."""
    found = read_any(content, t, choices, all_or_nothing=True)
    found.contents.archive()
    return found


def _read_spreadsheet(
    content: bytes, t: Translator, choices: Choices, kind: Kind, progress: Progress
) -> Found:
    from scorekeeper.files.grids import text_grids, workbook_grids
    from scorekeeper.files.hands_table import read_export
    from scorekeeper.files.layouts import read_grids

    grids, guessed = text_grids(content) if kind == "text" else (workbook_grids(content), None)
    found = read_export(grids, t, choices) or read_grids(grids, t, choices, progress)
    if guessed is None:
        return found
    remark = t(
        "This file is not UTF-8, and was read as {encoding}. Check its accents.", encoding=guessed
    )
    return found._replace(
        contents=found.contents._replace(remarks=(*found.contents.remarks, remark))
    )
