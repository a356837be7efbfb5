"""Loads a file as grids. Text is read here: CSV, TSV, pasted cells or a Markdown table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from scorekeeper.files.plain_text import read_text
from scorekeeper.files.spreadsheet import limits
from scorekeeper.files.spreadsheet.cells import Grid, read_cell
from scorekeeper.files.spreadsheet.notes import note_rows
from scorekeeper.files.spreadsheet.workbooks import load_workbook
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

_SEPARATORS = "\t;,|"
_MARKDOWN_EDGES = re.compile(r"(?m)^ {0,8}\|(.*)\|[ \r]*$")
_EMPHASIS = re.compile(r"(\*\*|__)(?=\w)(.{1,100}?)\1")
_ITALICS = re.compile(r"(?<![\w*])([*_`])(?=[^\W_])([^|\n]{1,100}?)(?<! )\1(?!\w)")
_BULLET = re.compile(r"(?m)^ {0,8}(?:[-*•–·◦▪☐☑✓]|\d{1,3}[.)]) +(?=\w|-\d)")
_LABEL_AND_FIGURE = re.compile(r"[^\W\d][^:]{0,60}: *-?\d[\d ]*|[^\W\d][^\d]{0,40}\d+ +-?\d{3,}")


def load(content: bytes, is_workbook: bool) -> tuple[list[Grid], Phrase | None]:
    """A grid for each sheet, and a warning if the encoding was a guess. Raises Failure."""
    if is_workbook:
        return load_workbook(content), None
    if len(content) > limits.MAX_BYTES:
        raise limits.too_large()
    text, warning = read_text(content)
    return limits.make_grids([("", _text_rows(text), ())]), warning


def _text_rows(text: str) -> Iterator[list[str]]:
    text = text.replace("\0", "").rstrip()
    lines = max(text.count("\n"), text.count("\r"))
    if lines > 2 * limits.MAX_CELLS or max(map(text.count, _SEPARATORS)) > 8 * limits.MAX_CELLS:
        raise limits.too_many_cells()
    text = _without_markdown(text)
    hint = re.match(r'"?sep=([^"\r\n])"?[\r\n]', text)
    if separator := _separator(text, hint[1] if hint else _SEPARATORS):
        return _rows(text, separator)
    limits.check_size(lines, 0, text.count(" ") // 8)
    return note_rows(text)


def _without_markdown(text: str) -> str:
    text = re.sub(r"(?<!\d)[\u00a0\u202f]", " ", text)
    if re.search(r"-:? ?\| ?:?-", text):  # without a table, # starts a comment
        text = re.sub(r"(?m)^#+ (?!.*:)", "", text)
        text = _ITALICS.sub(r"\2", text)  # elsewhere, such marks are part of a name
    text = _EMPHASIS.sub(r"\2", _MARKDOWN_EDGES.sub(r"\1", text))
    # On a few lines only, a dash is an absent player.
    with_figures = [line for line in text[:50_000].splitlines() if re.search(r"\d", line)]
    bullets = sum(bool(_BULLET.match(line)) for line in with_figures)
    is_list = bullets == len(with_figures) or 2 * bullets >= len(with_figures) > 2
    return _BULLET.sub("", text) if is_list else text


def _separator(text: str, candidates: str) -> str | None:
    """The one that cuts the most rows to the same length, or None for a typed note."""

    def cut(separator: str) -> list[list[str]]:
        start = io.StringIO(text.lstrip()[:50_000], newline="")
        rows = csv.reader(start, delimiter=separator, skipinitialspace=True)
        return [row for row in islice(rows, 200) if len(row) > 1]

    def merit(separator: str) -> int:
        widths = Counter(map(len, cut(separator)))
        return widths.total() + max(widths.values(), default=0)

    best = max(candidates, key=merit)
    rows = cut(best)
    scored = [row for row in rows if any(read_cell(value).is_figure for value in row[:50])]
    if not scored:  # it is in a title or a greeting, unless there are no figures at all
        return best if best != "," and 2 * len(rows) > min(text.count("\n"), 200) else None
    labelled = [row for row in scored if _LABEL_AND_FIGURE.fullmatch(row[0])]
    labelled = [row for row in labelled if not read_cell(row[0]).date]
    has_headings = any(sum(read_cell(value).is_text for value in row[:50]) > 1 for row in rows)
    is_spaced = best == "," and all(re.search(r"\d +\d", ",".join(row)) for row in scored)
    return None if 2 * len(labelled) > len(scored) or (is_spaced and not has_headings) else best


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    lines_read = 0
    try:
        for row in reader:
            # A quote that is never closed would swallow the rows after it without a word.
            is_multiline = reader.line_num > lines_read + 1
            if is_multiline and any(_holds_rows(value, separator) for value in row):
                raise csv.Error
            lines_read = reader.line_num
            yield row
    except csv.Error:
        phrase = Phrase(
            "Line {line} has a quote that is not closed, or a cell that is far too long.",
            line=str(lines_read + 1),
        )
        raise Failure("syntax", phrase) from None


def _holds_rows(value: str, separator: str) -> bool:
    figures = re.compile(rf"\d{re.escape(separator)}\d")
    later_lines = value.splitlines()[1:]
    return any(line.count(separator) > 1 and figures.search(line) for line in later_lines)
