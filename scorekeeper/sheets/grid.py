"""The table of hands, in bands: the row labels, then a few hands with a column for each side."""

from functools import partial

from scorekeeper.sheets.drawings import car
from scorekeeper.sheets.pen import CENTRE, RIGHT, Box, Pen, Stroke
from scorekeeper.sheets.rows import Row
from scorekeeper.sheets.scripts import calculation, cell_name
from scorekeeper.sheets.sheet import Block, Sheet
from scorekeeper.sheets.style import BODY, INK, RED, RULE, SMALL, SOFT_INK, STRONG, TINT, Type
from scorekeeper.sheets.wrapping import clipped, wrapped

_GUTTER = 5  # between two hands
_TITLE, _CAR, _SPACE_ABOVE = 15, 15, 9
_LABEL, _VALUE, _NAME = Type(8.5), Type(7, colour=SOFT_INK), Type(7.5, bold=True)
_SMALLEST_NAME = 6
_HAIR, _EDGE = Stroke(RULE, 0.5), Stroke(INK, 0.8)


class Grid:
    def __init__(self, sheet: Sheet, by_hand: bool) -> None:
        """`by_hand` leaves room to write or type in the cells."""
        self._sheet = sheet
        self.by_hand = by_hand
        sides = len(sheet.names)
        self._labels = 12 + max(
            _label_type(row).width(row.label) + _VALUE.width(row.value) for row in sheet.rows
        )
        room = sheet.area.width - self._labels
        self._figure = _widest_figure(sheet)
        word = max(Type(_SMALLEST_NAME, True).width(_longest_word(name)) for name in sheet.names)
        # A column holds any figure, and any name of ordinary length.
        narrowest = max(38 if by_hand else 31, self._figure + 5, min(word + 4, 44))
        most = 3 if by_hand else min(4, len(sheet.figures))
        self.hands_across = max(1, min(most, int(room // (sides * narrowest + _GUTTER))))
        self._pitch = room / self.hands_across
        self._column = (self._pitch - _GUTTER) / sides
        self._names = [self._fitted(name) for name in sheet.names]
        self._head = _TITLE + _CAR + (20 if any(len(n) > 1 for n, _ in self._names) else 12)

    def height(self, row_height: float) -> float:
        return _SPACE_ABOVE + self._head + row_height * len(self._sheet.rows)

    def band(self, hands: range, row_height: float) -> Block:
        return Block(self.height(row_height), partial(self._draw, hands, row_height))

    def _fitted(self, name: str) -> tuple[list[str], Type]:
        """Two lines at most. The whole name is at the top of the sheet, beside the same car."""
        room = self._column - 3
        for style in (_NAME.shrunk(_longest_word(name), room, _SMALLEST_NAME), Type(6.5, True)):
            lines = wrapped(name, style, room, by_player=True)
            if len(lines) <= 2 and " ".join(lines) == name:
                return lines, style
        first, joined, others = name.partition(" & ")
        parts = [first, f"& {others}"] if joined else [first]
        return [clipped(part, style, room) for part in parts], style

    def _draw(self, hands: range, row_height: float, pen: Pen, top: float) -> None:
        sheet = self._sheet
        top += _SPACE_ABOVE
        labels = Box(sheet.area.x, top + self._head, self._labels, row_height)
        for at, row in enumerate(sheet.rows):
            _label(pen, labels._replace(y=labels.y + at * row_height), row)
        for at, hand in enumerate(hands):
            left = labels.right + _GUTTER + at * self._pitch
            box = Box(left, top, self._pitch - _GUTTER, self.height(row_height) - _SPACE_ABOVE)
            self._frame(pen, box, row_height)
            self._title(pen, box, hand)
            for side in range(len(sheet.names)):
                column = Box(left + side * self._column, labels.y, self._column, row_height)
                self._column_head(pen, column._replace(y=top + _TITLE), hand, side)
                for index, row in enumerate(sheet.rows):
                    cell = column._replace(y=column.y + index * row_height)
                    self._cell(pen, cell, hand, side, row)

    def _frame(self, pen: Pen, box: Box, row_height: float) -> None:
        rows = self._sheet.rows
        last = Box(box.x, box.bottom - row_height, box.width, row_height)
        for shaded in (box._replace(height=_TITLE), last):
            pen.box(shaded, TINT, radius=4)
        pen.box(Box(box.x, box.y + _TITLE - 4, box.width, 4), TINT)
        pen.box(last._replace(height=4), TINT)
        for side in range(1, len(self._sheet.names)):
            x = box.x + side * self._column
            pen.line([(x, box.y + _TITLE), (x, box.bottom)], _HAIR)
        for at, row in enumerate(rows):
            firm = at == 0 or rows[at - 1].is_line != row.is_line
            y = box.y + self._head + at * row_height
            pen.across(box.x, box.right, y, Stroke(INK, 0.6) if firm else _HAIR)
        pen.box(box, stroke=_EDGE, radius=4)

    def _title(self, pen: Pen, box: Box, hand: int) -> None:
        sheet, t = self._sheet, self._sheet.t
        middle = box.y + _TITLE / 2 + 0.3
        title = sheet.hand_name(hand)
        if sheet.game and hand < len(sheet.game.hands) and sheet.game.hands[hand].was:
            mark, style = t("corrected"), Type(7, colour=RED)
            title_type = STRONG.shrunk(title, box.width - style.width(mark) - 12, 5)
            pen.text(box.x + 4, middle, title, title_type)
            pen.text(box.right - 4, middle, mark, style, RIGHT)
        else:
            pen.text(box.centre, middle, title, STRONG, CENTRE)

    def _column_head(self, pen: Pen, box: Box, hand: int, side: int) -> None:
        sheet = self._sheet
        car(pen, box.centre, box.y + _CAR / 2 + 1.5, side, 0.9)
        space = Box(box.x + 1, box.y + _CAR, box.width - 2, self._head - _TITLE - _CAR - 1)
        if sheet.names[side]:
            lines, style = self._names[side]
            pen.lines(space.centre, space.middle, lines, style, CENTRE)
        elif sheet.form:
            source = f"side{side + 1}_name"
            sheet.form.echo(f"hand{hand + 1}_{source}", source, sheet.side_name(side), space)

    def _cell(self, pen: Pen, box: Box, hand: int, side: int, row: Row) -> None:
        sheet, t = self._sheet, self._sheet.t
        figures = sheet.figures[hand][side] if hand < len(sheet.figures) else {}
        value = figures.get(row.key)
        if row.key == "carried" and sheet.figures and hand == len(sheet.figures):
            value = sheet.figures[-1][side]["running"]
        style = STRONG if row.is_sum else BODY
        if form := sheet.form:
            form.number(
                cell_name(form.prefix, hand, side, row.key),
                f"{sheet.hand_name(hand)}, {sheet.side_name(side)}, {row.label}",
                Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2),
                style,
                value,
                calculation(form.prefix, sheet.rows, len(sheet.names), hand, side, row.key),
            )
            return
        # Figures line up on their last digit, yet stay under their car in a wide column.
        right = min(box.right - 3, box.centre + self._figure / 2)
        if value is not None:
            if row.key == "carried":
                style = style._replace(colour=SOFT_INK)
            pen.text(right, box.middle, t.number(value), style, RIGHT)
        elif figures and "total" not in figures and row.key == "distance":
            pen.text(box.centre, box.middle, t("absent"), SMALL, CENTRE)


def _label_type(row: Row) -> Type:
    return _LABEL._replace(bold=row.is_sum)


def _label(pen: Pen, box: Box, row: Row) -> None:
    pen.across(box.x, box.right, box.y, _HAIR)
    pen.text(box.x, box.middle, row.label, _label_type(row))
    pen.text(box.right, box.middle, row.value, _VALUE, RIGHT)


def _longest_word(name: str) -> str:
    """With the ampersand that follows it, which never starts a line."""
    return max(name.replace(" & ", "\N{NO-BREAK SPACE}& ").split(" "), key=_NAME.width)


def _widest_figure(sheet: Sheet) -> float:
    figures = [n for hand in sheet.figures for side in hand for n in side.values()] or [0]
    return max(STRONG.width(sheet.t.number(n)) for n in (min(figures), max(figures)))
