"""Lays a typed note out as a table. Each line is a label, if any, and then its figures."""

import re
from collections.abc import Iterator
from itertools import groupby

from scorekeeper.files.dates import date_in_title, written_date
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import is_mille_bornes
from scorekeeper.files.spreadsheet.cells import read_cell
from scorekeeper.files.spreadsheet.headings import KEYS, heading, numbered
from scorekeeper.files.spreadsheet.limits import MAX_COLUMNS
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

# The first of these that a line has parts it. Each lets a name or a figure hold a space.
_GAPS = (r" {2,}|\t|[,:] +|; *| [/|] | vs\.? ", r"(?<=\w) [-–] (?=\w)", r" ")
_LABEL = re.compile(r"[^\W\d][^:]*:(?!\d\d\b)|(?:(?!x )\d?[^\W\d]\S* +|& +)*(?=[-+?\dx])")


def note_rows(text: str) -> Iterator[list[str]]:
    """A row for each line. Raises Failure where a line has not one figure for each name."""
    lines = [line.strip() for line in text.splitlines()]
    rows = [_label_and_figures(line) or [line] for line in lines]
    names: list[str] = []
    filled = (index for index, line in enumerate(lines) if line)
    for has_figures, group in groupby(filled, lambda index: len(rows[index]) > 1):
        block = list(group)
        if not has_figures:
            for index in block:
                if found := _names_in(lines[index]):
                    names, names_row = found, index
            continue
        has_corner = bool(names) and heading(names[0]).role in KEYS
        labels = [rows[index][0] for index in block]
        by_player = len(block) > 1 and all(map(_is_name, labels)) and not has_corner
        if not names or (by_player and len(rows[block[0]]) != len(names) + 1):
            continue
        # Where both the labels and the line above could be the names, this heading raises a doubt.
        rows[names_row] = names if has_corner else ["Name" if by_player else "", *names]
        unlabelled = [rows[index] for index in block if not rows[index][0]]
        is_numbered = all(row[1] == str(number) for number, row in enumerate(unlabelled, 1))
        for index in block:
            label, first, *rest = rows[index]
            is_too_long = len(rest) == len(names) and (len(first) < 3 if label else is_numbered)
            is_row_number = is_numbered and len(unlabelled) > 1 and len("".join(rest[:1])) > 2
            if is_too_long or (not label and (has_corner or is_row_number)):
                rows[index] = [f"{label} {first}", *rest]
            _check(rows[index], rows[names_row], index + 1)
    return iter(rows)


def _split(text: str) -> list[str]:
    parts = (re.split(gap, text, maxsplit=MAX_COLUMNS) for gap in _GAPS)
    return next((found for found in parts if len(found) > 1), [text])


def _label_and_figures(line: str) -> list[str] | None:
    words = line.split(" ", 8)
    for count in range(len(words), 0, -1):
        label = " ".join(words[:count])
        # In "4 janvier 2200 750", the first figure is not a year.
        if (written := written_date(label.rstrip(":,"))) and (written.year or 0) < 2100:
            break
    else:
        found = _LABEL.match(line[:200])
        label = found[0] if found else line
        number = re.match(r"\d\d?\b(?![,.]\d)", line[len(label) :])
        if label and number and numbered(label + number[0]):
            label += number[0]
    rest = re.sub(" (?:->|=>|→)(?= )", "", line[len(label) :]).strip(" :,")
    cells = [rest] if "+" in rest[1:] and read_cell(rest).is_figure else _split(rest)
    # "Léa 2200, Hugo 750" has a name before each figure.
    cells = [part for cell in cells for part in re.split(r"(?<=[^\W\d]) (?=-?\d)", cell)]
    figures = [read_cell(cell).is_figure for cell in cells]
    is_sentence = re.search(" [a-z]", label) and not numbered(label)  # "Léa gagne de 325"
    has_figures = sum(figures) > 1 or (figures[-1] and not is_sentence)
    has_figures &= not date_in_title(rest)
    return [label.strip(" :,"), *cells] if has_figures else None


def _is_name(label: str) -> bool:
    return read_cell(label).is_text and heading(label).role != "total" and not numbered(label)


def _names_in(line: str) -> list[str]:
    """Nothing for a greeting or a title, which ends in a mark or mixes capitals and lower case."""
    is_title = line.startswith("#") or is_mille_bornes(line) or numbered(line) or written_date(line)
    if is_title or line.endswith((":", "!", ".", "?")):
        return []
    names = _split(re.sub(r" (?:&|\+|et|and) ", "&", line))
    return names if len(names) > 1 and len({name[:1].islower() for name in names}) == 1 else []


def _check(row: list[str], headings: list[str], line: int) -> None:
    """Words after the figures are a comment, and a last column such as Winner may be empty."""
    has_extra = any(read_cell(cell).is_figure for cell in row[len(headings) :][:1])
    if has_extra or any(heading(text).role == "name" for text in headings[len(row) :]):
        phrase = Phrase(
            "Line {line} has {figures} figures for {count} names ({names}). Put commas between "
            "the names and between the figures, and a dash for somebody absent.",
            line=str(line),
            figures=sum(read_cell(cell).is_figure for cell in row[1:]),
            count=len(headings) - 1,
            names=excerpt(", ".join(headings[1:])),
        )
        raise Failure("layout", phrase)
