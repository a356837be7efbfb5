"""The form's field names, and the JavaScript by which a viewer adds them up.

Each script stands alone and uses only Acrobat's built-in functions, which is the part of the
form API that most viewers have.
"""

import json
from collections.abc import Sequence

from scorekeeper.sheets.pdf import Calculation
from scorekeeper.sheets.sheet import PROGRESS_PARTS, RowKey, Sheet


def field_name(sheet: Sheet, hand: int, side: int, row: str) -> str:
    """The name that `pdf_format.FIELD` reads. `hand` and `side` count from 0."""
    return f"{sheet.field_prefix}hand{hand + 1}_side{side + 1}_{row}"


def calculation(sheet: Sheet, hand: int, side: int, row: RowKey) -> Calculation | None:
    """How a cell follows from the others, or None for one that is only typed."""
    if row not in ("progress", "race_won", "total", "carried", "running"):
        return None
    keys = [printed.key for printed in sheet.rows]
    lines = [printed.key for printed in sheet.rows if printed.is_line]

    def fields(*rows: RowKey, of: Sequence[int] = (side,)) -> list[str]:
        return [field_name(sheet, hand, seat, row) for seat in of for row in rows if row in keys]

    everyone = range(len(sheet.names))
    if row == "progress":
        return Calculation((hand, 0), _sum_or_typed(fields(*PROGRESS_PARTS)))
    if row == "total":
        return Calculation((hand, 0), _sum_or_typed(fields(*lines)))
    if row == "race_won":
        reached: RowKey = "progress" if "progress" in keys else "distance"
        script = _furthest(fields(reached, "entered"), fields(reached, "entered", of=everyone))
        return Calculation((hand, 1), script)
    begun = fields("total", of=everyone) or fields(*lines, of=everyone)
    if row == "running":
        gain: RowKey = "total" if "total" in keys else "race_won"
        return Calculation((hand, 3), _sum(fields("carried", gain)) + _empty_without(begun))
    if hand == 0:
        return None
    previous = field_name(sheet, hand - 1, side, "running")
    script = _last_running(sheet, hand, side) + _empty_without([previous, *begun])
    return Calculation((hand, 2), script)


def _sum(names: Sequence[str]) -> str:
    return f'AFSimple_Calculate("SUM", {json.dumps(names)});\n'


def _sum_or_typed(names: Sequence[str]) -> str:
    """With no line to add, a typed total stays. A sum goes when its last line is erased."""
    return (
        _has_figure(names) + 'if (found) AFSimple_Calculate("SUM", names);\n'
        'else if (event.source && names.indexOf(event.source.name) >= 0) event.value = "";'
    )


def _furthest(own: Sequence[str], everyone: Sequence[str]) -> str:
    """1 for the greatest figure. While no figure is above 0, what was typed stays."""
    return (
        f"var own = {json.dumps(own)}, names = {json.dumps(everyone)}, best = 0, mine = 0;\n"
        "for (var i = 0; i < names.length; i++) {\n"
        "  var n = Number(this.getField(names[i]).valueAsString) || 0;\n"
        "  best = Math.max(best, n);\n"
        "  if (own.indexOf(names[i]) >= 0) mine = Math.max(mine, n);\n"
        "}\n"
        'if (best > 0) event.value = mine === best ? 1 : "";'
    )


def _last_running(sheet: Sheet, hand: int, side: int) -> str:
    """Looks back past any hand left empty, which would otherwise reset the score."""
    prefix = f'"{sheet.field_prefix}hand"'
    first = field_name(sheet, 0, side, "carried")
    return (
        f'var last = ""; for (var h = {hand}; h > 0 && last === ""; h--) last = '
        f'this.getField({prefix} + h + "_side{side + 1}_running").valueAsString;\n'
        f'event.value = last || this.getField("{first}").valueAsString;\n'
    )


def _empty_without(names: Sequence[str]) -> str:
    """Keeps the hands to come free of zeros."""
    return _has_figure(names) + 'if (!found) event.value = "";'


def _has_figure(names: Sequence[str]) -> str:
    """Sets `names`, and `found` to whether one of those fields has a digit. A dash has none."""
    return (
        f"var names = {json.dumps(names)}, found = false;\n"
        "for (var i = 0; i < names.length; i++)\n"
        "  if (/[0-9]/.test(this.getField(names[i]).valueAsString)) found = true;\n"
    )
