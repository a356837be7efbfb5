"""The table in an import's preview: its first rows, with a role above each column."""

from collections.abc import Callable

import flet as ft

from scorekeeper.files.foreign import Role, TableStart
from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.locale import Phrase
from scorekeeper.ui.look import TOUCH, Call, Look
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.layout import spoken, stack

ROLE_NAMES: dict[Role, Phrase] = {
    "player": Phrase("Player"),
    "name": Phrase("Names"),
    "points": Phrase("Points"),
    "date": Phrase("Date"),
    "game": Phrase("Game"),
    "hand": Phrase("Hand"),
    "winner": Phrase("Who won"),
    "title": Phrase("Title"),
    "-": Phrase("Not used"),
}
_MOST_COLUMNS = 60
_LETTER_WIDTH = 8


def column_title(look: Look, table: TableStart, column: int) -> str:
    """Its heading, or else its number."""
    t = look.t
    return table.headings[column][:40] or t("Column {n}", n=column + 1)


def table_grid(
    look: Look, table: TableStart, opened: object, toggle: Callable[[int], object]
) -> ft.Control:
    """It scrolls sideways if it must. Empty columns are left out."""
    columns: list[ft.Control] = []
    for column, role in enumerate(table.roles[:_MOST_COLUMNS]):
        texts = [table.headings[column], *(row[column] for row in table.rows)]
        if any(texts) or role != "-":
            key = _role_key(look, table, column, column == opened, Call(toggle, column))
            longest = max(8, len(look.t.say(ROLE_NAMES[role])) + 2, *map(len, texts))
            width = (min(longest, 13) * _LETTER_WIDTH + 6) * look.scale
            cells = _cells(look, texts, is_used=role != "-")
            columns.append(stack([key, cells], 4, width=width))
    return ft.Row(columns, spacing=4, scroll=ft.ScrollMode.AUTO)


def _role_key(look: Look, table: TableStart, column: int, is_open: bool, tap: Call) -> ft.Control:
    colors, role = look.colors, table.roles[column]
    name = look.t.say(ROLE_NAMES[role])
    ink = colors.muted if role == "-" else colors.ink
    if is_open:
        ink = colors.paper
    words: list[ft.Control] = [
        look.label(name, 13, ink, bold=True),
        Icon(ft.Icons.ARROW_DROP_DOWN, color=ink, size=16),
    ]
    return tappable(
        look,
        f"{column_title(look, table, column)}: {name}",
        tap,
        Row(words, spacing=0, tight=True),
        selected=is_open,
        height=TOUCH * look.scale,
        alignment=CENTER,
        border_radius=12,
        bgcolor=colors.ink if is_open else colors.key,
    )


def _cells(look: Look, texts: list[str], is_used: bool) -> ft.Control:
    ink = look.colors.ink if is_used else look.colors.muted
    labels = [
        look.label(
            text[:40] or " ",
            14,
            ink,
            bold=index == 0,
            text_align=ft.TextAlign.CENTER,
            max_lines=1,
            overflow=ft.TextOverflow.ELLIPSIS,
        )
        for index, text in enumerate(texts)
    ]
    padding = ft.Padding(2, 8, 2, 12)
    paper = look.colors.paper if is_used else None
    box = Box(stack(labels, 5), padding=padding, bgcolor=paper, border_radius=12)
    return spoken(", ".join(text[:40] for text in texts if text), box)
