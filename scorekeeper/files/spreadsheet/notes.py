"""Lays a typed note out as a table. Each line is a label, if any, and then its figures."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.files.dates import written_date
from scorekeeper.files.findings import excerpt
from scorekeeper.files.spreadsheet import limits
from scorekeeper.files.spreadsheet.cells import read_cell
from scorekeeper.files.spreadsheet.headings import heading, label_kind, numbered
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

# The first of these that a line has parts it. Each lets a name or a figure hold a space.
_GAPS = (r" {2,}|\t|[,;] +|: +| [/|] | vs\.? ", r" [-–] ", r" ")
_LONGEST_DATE = 8  # in words


class _Line(NamedTuple):
    number: int
    text: str
    label: str
    cells: list[str]  # those after the label

    @property
    def figures(self) -> int:
        return sum(read_cell(cell).is_figure for cell in self.cells)

    @property
    def is_data(self) -> bool:
        return self.figures > 1 or (self.figures == 1 and read_cell(self.cells[-1]).is_figure)


def note_rows(text: str) -> Iterator[list[str]]:
    """A row for each line, after a first one that leaves room for headings.

    Raises Failure where a line has more or fewer figures than there are names.
    """
    texts = ["", *text.splitlines()]
    limits.check_size(len(texts) - 1, 0, text.count(" ") // 8)
    lines = [_read_line(number, line.strip()) for number, line in enumerate(texts)]
    rows = [[line.text] for line in lines]
    names: list[str] = []
    for is_data, group in groupby((line for line in lines if line.text), lambda line: line.is_data):
        block = list(group)
        if not is_data:
            for line in block:
                if found := _names_in(line.text):
                    names, names_row = found, line.number
            continue
        if not names or not _has_corner(names):
            block = block[_titles(block) :]
        above = block[0].number - 1 if block else 0
        if _is_by_player(block, names):
            hands = [str(number) for number in range(1, len(block[0].cells) + 1)]
            fits = len(names) == len(hands) > 1 and not any(":" in line.text for line in block)
            rows[above] = ["Name", *names] if fits else ["Name", *hands, lines[above].text]
            placed = [_checked(line, [line.label, *line.cells], ["", *hands]) for line in block]
        elif names and not all(map(_has_pairs, block)):
            rows[names_row] = names if _has_corner(names) else ["", *names]
            placed = _under_names(block, names)
        else:
            placed = [[line.label, *line.cells] for line in block]
        for line, row in zip(block, placed, strict=True):
            rows[line.number] = row
    return iter(rows)


def _split(text: str) -> list[str]:
    for gap in _GAPS:
        if len(parts := re.split(gap, text, maxsplit=limits.MAX_COLUMNS)) > 1:
            return [part.strip(" :") for part in parts]
    return [text]


def _read_line(number: int, text: str) -> _Line:
    words = text.split(" ", _LONGEST_DATE)
    starts = (" ".join(words[:count]) for count in range(min(len(words), _LONGEST_DATE), 0, -1))
    label = next((start for start in starts if _is_whole_date(start.rstrip(":,"))), "")
    if not label:
        found = re.match(r"[^\W\d][^:]*:(?!\d\d\b)|(?:[^\W\d]\S* +|& +)*(?=[-+]?\d)", text)
        label = found[0] if found else text
        row_number = re.match(r"\d\d?\b(?![,.]\d)", text[len(label) :])
        if row_number and label and numbered(label + row_number[0]):
            label += row_number[0]
    rest = text[len(label) :].strip(" :,")
    if text[:1] in "-–?" or read_cell(label).blank:  # an absent first player
        label, rest = "", text
    cells = [rest] if "+" in rest[1:] and read_cell(rest).is_figure else _split(rest)
    cells = [part for cell in cells for part in _name_and_figure(cell) if part]
    return _Line(number, text, label.strip(" :,"), cells)


def _is_whole_date(text: str) -> bool:
    """In "4 janvier 2200 750", the first figure is not a year."""
    written = written_date(text)
    return written is not None and (written.year or 0) < 2100


def _name_and_figure(cell: str) -> Sequence[str]:
    found = re.fullmatch(r"([^\W\d]\D*) (-?\d[\d ,.]*)", cell)
    return found.groups() if found else [cell]


def _names_in(text: str) -> list[str]:
    """Nothing for a greeting or a title, which ends in a mark or has words in lower case."""
    if text.endswith((":", "!", ".", "?")) or text.startswith("#") or numbered(text):
        return []
    names = _split(re.sub(r" (?:&|\+|et|and) ", "&", text))
    capitals = {name[:1].islower() for name in names}
    return names if len(names) > 1 and len(capitals) == 1 and not written_date(text) else []


def _has_corner(names: Sequence[str]) -> bool:
    """Whether the first word heads the labels, as Hand or Date does."""
    return heading(names[0]).role in ("hand", "game", "date", "index")


def _titles(block: Sequence[_Line]) -> int:
    """How many of the first lines are titles that end in a number, as "Noël 2024" does."""
    count = 0
    if max(line.figures for line in block) > 1:
        while block[count].label and block[count].figures == 1:
            count += 1
    return count


def _has_pairs(line: _Line) -> bool:
    """Whether each figure has a name before it."""
    kinds = [read_cell(cell).is_figure for cell in line.cells]
    return (
        bool(line.label) and len(kinds) > 2 and kinds == [True, False] * (len(kinds) // 2) + [True]
    )


def _is_by_player(block: Sequence[_Line], names: Sequence[str]) -> bool:
    if len(block) < 2 or (names and _has_corner(names)) or any(map(_has_pairs, block)):
        return False
    labels = [read_cell(line.label) for line in block]
    return all(
        label.is_text and not numbered(label.text) and label_kind(label.text) != "total"
        for label in labels
    )


def _under_names(block: Sequence[_Line], names: Sequence[str]) -> list[list[str]]:
    unlabelled = [line for line in block if not line.label]
    if _has_corner(names):
        return [
            _checked(line, [line.label, *line.cells][not line.label :], names) for line in block
        ]
    is_numbered = all(
        len(line.cells) == len(names) + 1 and line.cells[0].rstrip(".)") == str(number)
        for number, line in enumerate(unlabelled, 1)
    )
    rows = []
    for line in block:
        row = [line.label, *line.cells]
        if not line.label and is_numbered:
            row = [line.cells[0].rstrip(".)"), *line.cells[1:]]
        elif line.label and len(line.cells) == len(names) + 1 and len(line.cells[0]) < 3:
            row = [f"{line.label} {line.cells[0]}", *line.cells[1:]]
        rows.append(_checked(line, row, ["", *names]))
    return rows


def _checked(line: _Line, row: list[str], headings: Sequence[str]) -> list[str]:
    """The row, if it fills the headings. Words after its figures are a comment."""
    extra = row[len(headings) :]
    missing = headings[len(row) :]
    if any(read_cell(cell).is_figure for cell in extra[:1]) or any(
        heading(text).role == "name" for text in missing
    ):
        phrase = Phrase(
            "Line {line} has {figures} figures, for {count} names or hands ({names}). Put commas "
            "between the names and between the figures, and a dash for somebody absent.",
            line=str(line.number),
            figures=line.figures,
            count=len(headings) - 1,
            names=excerpt(", ".join(headings[1:])),
        )
        raise Failure("layout", phrase)
    return [*row[: len(headings)], " ".join(extra)]
