"""The form's field names, and the JavaScript by which a viewer adds them up.

Each script stands alone and leans on Acrobat's built-in functions, which is the part of
the form API that most viewers have.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.sheets.rows import Row, RowKey

# No decimals and no grouping: a viewer would read "2,825" back as 2.825.
WHOLE_KEYSTROKE = 'AFNumber_Keystroke(0, 1, 0, 0, "", true);'
WHOLE_FORMAT = 'AFNumber_Format(0, 1, 0, 0, "", true);'


class Calculation(NamedTuple):
    turn: tuple[int, int]  # sorts it after every calculation that it reads
    script: str


def cell_name(prefix: str, hand: int, side: int, row: RowKey) -> str:
    return f"{prefix}hand{hand + 1}_side{side + 1}_{row}"


def copy_of(name: str) -> Calculation:
    return Calculation((0, 0), f'event.value = this.getField("{name}").valueAsString;')


def calculation(
    prefix: str, rows: Sequence[Row], sides: int, hand: int, side: int, row: RowKey
) -> Calculation | None:
    """How a cell follows from the others, or None for one that is only typed."""

    def own(row: RowKey) -> str:
        return cell_name(prefix, hand, side, row)

    lines = [each.key for each in rows if each.is_line]
    has_total = any(each.key == "total" for each in rows)
    gain: RowKey = "total" if has_total else "race_won"
    signs = [gain] if has_total else lines
    begun = [cell_name(prefix, hand, other, sign) for other in range(sides) for sign in signs]
    if row == "total":
        terms = [own(line) for line in lines]
        return Calculation((hand, 0), _sum(terms) + _empty_without(terms))
    if row == "carried" and hand:
        previous = cell_name(prefix, hand - 1, side, "running")
        script = _last_running(prefix, hand, side) + _empty_without([previous, *begun])
        return Calculation((hand, 1), script)
    if row == "running":
        return Calculation((hand, 2), _sum([own("carried"), own(gain)]) + _empty_without(begun))
    return None


def _sum(names: Sequence[str]) -> str:
    return f'AFSimple_Calculate("SUM", {json.dumps(names)});\n'


def _last_running(prefix: str, hand: int, side: int) -> str:
    """Looks back past any hand left empty, which would otherwise reset the score."""
    return (
        f'var last = ""; for (var h = {hand}; h > 0 && last === ""; h--) last = '
        f'this.getField("{prefix}hand" + h + "_side{side + 1}_running").valueAsString;\n'
        "event.value = last;\n"
    )


def _empty_without(names: Sequence[str]) -> str:
    """Keeps the hands to come free of zeros."""
    return (
        f'var names = {json.dumps(names)}, typed = "";\n'
        "for (var i = 0; i < names.length; i++) typed += this.getField(names[i]).valueAsString;\n"
        'if (typed === "") event.value = "";'
    )
