"""The table of hands, in bands: the row labels, then a few hands with a column for each side."""

from functools import partial

from scorekeeper.sheets.drawings import car, flag
from scorekeeper.sheets.form import calculation, field_name
from scorekeeper.sheets.pages import Block
from scorekeeper.sheets.pen import CENTRE, RED, RIGHT, RULE, TINT, Box, Pen, Stroke
from scorekeeper.sheets.sheet import Row, Sheet
from scorekeeper.sheets.text import BODY, INK, SMALL, SOFT_INK, STRONG, TextStyle, clipped, wrapped

_GUTTER = 5  # between two hands
_TITLE, _CAR, _SPACE_ABOVE = 15, 16, 9
_LABEL, _VALUE, _NAME = TextStyle(8.5), TextStyle(7, color=SOFT_INK), TextStyle(7.5, bold=True)
_SMALLEST_NAME = 6
_WRITTEN_COLUMN = 34  # 12 mm: four digits in pencil
_HAIR, _EDGE = Stroke(RULE, 0.5), Stroke(INK, 0.8)


class Grid:
    def __init__(self, sheet: Sheet, by_hand: bool) -> None:
        """`by_hand` leaves room to write or type in the cells."""
        self._sheet = sheet
        self.by_hand = by_hand
        sides = len(sheet.names)
        self._labels = 10 + max(
            _label_style(row).width(row.label) + _VALUE.width(row.value) for row in sheet.rows
        )
        room = sheet.area.width - self._labels
        self._figure = _widest_figure(sheet)
        if by_hand:
            narrowest = max(_WRITTEN_COLUMN, self._figure + 5)
            most = 3
        else:  # a column holds any figure, and any name of ordinary length
            smallest = TextStyle(_SMALLEST_NAME, True)
            word = max(smallest.width(_longest_word(name)) for name in sheet.names)
            narrowest = max(31, self._figure + 5, min(word + 4, 44))
            most = min(4, len(sheet.figures))
        self.hands_across = max(1, min(most, int(room // (sides * narrowest + _GUTTER))))
        self._pitch = room / self.hands_across
        self._column = (self._pitch - _GUTTER) / sides
        self._names = [self._fitted(name) for name in sheet.names]
        self._head = _TITLE + _CAR + (20 if any(len(n) > 1 for n, _ in self._names) else 12)

    def height(self, row_height: float) -> float:
        return _SPACE_ABOVE + self._head + row_height * len(self._sheet.rows)

    def band(self, hands: range, row_height: float, tallest_row: float) -> Block:
        stretch = self.height(tallest_row) - self.height(row_height)
        return Block(self.height(row_height), partial(self._draw, hands), stretch)

    def _fitted(self, name: str) -> tuple[list[str], TextStyle]:
        """Two lines at most. The whole name is at the top of the sheet, beside the same car."""
        room = self._column - 3
        shrunk = _NAME.shrunk(_longest_word(name), room, _SMALLEST_NAME)
        for style in (shrunk, TextStyle(_SMALLEST_NAME, True)):
            lines = wrapped(name, style, room, by_player=True)
            if len(lines) <= 2 and style.width(_longest_word(name)) <= room:
                return lines, style
        first, joined, others = name.partition(" & ")
        parts = [first, f"& {others}"] if joined else [first]
        return [clipped(part, style, room) for part in parts], style

    def _draw(self, hands: range, pen: Pen, band: Box) -> None:
        sheet = self._sheet
        top = band.y + _SPACE_ABOVE
        row_height = (band.height - self.height(0)) / len(sheet.rows)
        labels = Box(band.x, top + self._head, self._labels, row_height)
        for at, row in enumerate(sheet.rows):
            _label(pen, labels._replace(y=labels.y + at * row_height), row)
        for at, hand in enumerate(hands):
            left = labels.right + _GUTTER + at * self._pitch
            box = Box(left, top, self._pitch - _GUTTER, band.bottom - top)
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
        sheet = self._sheet
        t = sheet.t
        middle = box.y + _TITLE / 2 + 0.3
        title = sheet.hand_name(hand)
        if sheet.game and hand < len(sheet.game.hands) and sheet.game.hands[hand].was:
            mark = t("corrected")
            style = TextStyle(7, color=RED)
            title_style = STRONG.shrunk(title, box.width - style.width(mark) - 12, 5)
            pen.text(box.x + 4, middle, title, title_style)
            pen.text(box.right - 4, middle, mark, style, RIGHT)
        else:
            pen.text(box.centre, middle, title, STRONG, CENTRE)

    def _column_head(self, pen: Pen, box: Box, hand: int, side: int) -> None:
        sheet = self._sheet
        car(pen, box.centre, box.y + _CAR / 2 + 1.5, sheet.cars[side], 0.9)
        space = Box(box.x + 1, box.y + _CAR, box.width - 2, self._head - _TITLE - _CAR - 1)
        if sheet.names[side]:
            lines, style = self._names[side]
            pen.lines(space.centre, space.middle, lines, style, CENTRE)
        elif sheet.form:
            name = field_name(sheet, hand, side, "name")
            sheet.form.copy(name, sheet.side_name(side), space, f"side{side + 1}_name")

    def _cell(self, pen: Pen, box: Box, hand: int, side: int, row: Row) -> None:
        sheet = self._sheet
        t = sheet.t
        figures = sheet.figures[hand][side] if hand < len(sheet.figures) else {}
        value = figures.get(row.key)
        if row.key == "carried" and hand == len(sheet.figures):
            if sheet.figures:
                value = sheet.figures[-1][side]["running"]
            elif sheet.game and sheet.game.has_head_starts:
                value = sheet.game.sides[side].start
        style = STRONG if row.is_sum else BODY
        if sheet.form:
            sheet.form.number(
                field_name(sheet, hand, side, row.key),
                f"{sheet.hand_name(hand)}, {sheet.side_name(side)}, {row.label}",
                Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2),
                style,
                value,
                calculation(sheet, hand, side, row.key),
            )
            return
        # Figures line up on their last digit, yet stay under their car in a wide column.
        right = min(box.right - 3, box.centre + self._figure / 2)
        if row.key == "race_won" and value:
            flag(pen, right - 12, box.middle + 5.5, 0.8)
        elif value is not None:
            if row.key == "carried":
                style = style._replace(color=SOFT_INK)
            pen.text(right, box.middle, t.number(value), style, RIGHT)
        elif figures and row.key == "distance":
            if "total" not in figures:
                pen.text(box.centre, box.middle, t("absent"), SMALL, CENTRE)
            elif "entered" not in figures:
                pen.text(right, box.middle, t.number(None), style, RIGHT)


def _label_style(row: Row) -> TextStyle:
    return _LABEL._replace(bold=row.is_sum)


def _label(pen: Pen, box: Box, row: Row) -> None:
    pen.across(box.x, box.right, box.y, _HAIR)
    pen.text(box.x, box.middle, row.label, _label_style(row))
    pen.text(box.right, box.middle, row.value, _VALUE, RIGHT)


def _longest_word(name: str) -> str:
    """With the hyphen or the ampersand that follows it, which never starts a line."""
    words = name.replace(" & ", "\N{NO-BREAK SPACE}& ").replace("-", "- ").split(" ")
    return max(words, key=_NAME.width)


def _widest_figure(sheet: Sheet) -> float:
    figures = [n for hand in sheet.figures for side in hand for n in side.values()] or [0]
    return max(STRONG.width(sheet.t.number(n)) for n in (min(figures), max(figures)))
