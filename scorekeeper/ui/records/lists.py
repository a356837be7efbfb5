"""A long list: searched, shown a page at a time, and found again where it was left."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.ui.look import Action, Look
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, beside

PAGE = 6


@dataclass
class Search:
    text: str = ""
    shown: int = PAGE

    def type(self, text: str) -> None:
        self.text, self.shown = text, PAGE

    def more(self) -> None:
        self.shown += 3 * PAGE

    def field(self, look: Look, label: str) -> ft.Control:
        return Field(look, label, self.text, self.type, icon=ft.Icons.SEARCH)


@dataclass(eq=False)
class Scroll:
    """How far down a screen was scrolled."""

    offset: float = 0

    def keep(self, app: App, body: ft.Control) -> ft.Control:
        """A body made by `scrolling`, which opens as far down as it was last scrolled."""
        return Box(_Scroller(app, self, cast(ft.Column, body).controls), expand=True)


def show_more(look: Look, more: Action, needed: bool) -> Part:
    t = look.t
    return Button(look, t("Show more"), more, "quiet", ft.Icons.EXPAND_MORE) if needed else None


def in_pairs(look: Look, cells: Sequence[ft.Control]) -> list[ft.Control]:
    """The cells two to a row on a wide screen, and else as they are."""
    if not look.wide:
        return list(cells)
    padded = [*cells, Box()]
    return [beside(look, padded[at : at + 2], 12) for at in range(0, len(cells), 2)]


@ft.component
def _Scroller(app: App, scroll: Scroll, parts: list[ft.Control]) -> ft.Control:
    def scrolled(event: ft.OnScrollEvent) -> None:
        scroll.offset = event.pixels

    def go_back_down() -> None:
        app.in_background(column.scroll_to(offset=scroll.offset))

    ft.use_effect(go_back_down, [scroll])
    column = ft.Column(
        parts,
        spacing=0,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        scroll=ft.ScrollMode.AUTO,
        on_scroll=scrolled,
        scroll_interval=100,
    )
    return column
