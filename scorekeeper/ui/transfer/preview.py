"""The first page of a PDF, drawn in the background, with the choice of paper."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.flet_private.controls import Box, Image
from scorekeeper.games.failure import Failure
from scorekeeper.ui.delivery import Pdf, chosen_paper, download_pdf, make_pdf
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import LIGHT
from scorekeeper.ui.widgets.buttons import CENTER, choices, tappable
from scorekeeper.ui.widgets.layout import CARD_PADDING, ONE_COLUMN, TWO_COLUMNS, card, margin

if TYPE_CHECKING:
    from scorekeeper.sheets import Printed

DELAY = 0.25  # seconds: lets the screen show first, and a name be typed
_PAGE_RATIO = {"a4": 2**0.5, "a5": 2**0.5, "letter": 11 / 8.5}


class Preview:
    """Shows the page that was last drawn, until the one asked for is ready."""

    def __init__(self, app: App, current_pdf: Callable[[], Pdf]) -> None:
        self.app = app
        self._current_pdf = current_pdf
        self.printed: Printed | None = None
        self.problem = ""
        self.enlarged = False
        self._wanted: object = None
        self._turn = asyncio.Lock()  # a guest is refused a second PDF while one is being made

    def refresh(self) -> None:
        """Starts drawing the current PDF, unless it is the one already asked for."""
        pdf = self._current_pdf()
        wanted = (pdf, self.app.t.tag, chosen_paper(self.app))
        if wanted != self._wanted:
            self._wanted = wanted
            self.app.in_background(self._render(pdf, wanted))

    async def download(self, fillable: bool = False) -> Notice | None:
        async with self._turn:
            return await download_pdf(self.app, self._current_pdf(), fillable=fillable)

    def toggle_size(self) -> None:
        self.enlarged = not self.enlarged

    async def _render(self, pdf: Pdf, wanted: object) -> None:
        await asyncio.sleep(DELAY)
        async with self._turn:
            if wanted is not self._wanted:
                return
            try:
                self.printed = await make_pdf(self.app, pdf, preview=True)
            except Failure as failure:
                self.printed = None
                self.problem = self.app.t.say(failure.phrase)
        self.app.redraw()

    def card(self) -> ft.Control:
        """The page, how many there are, and the paper."""
        app = self.app
        t, look = app.t, app.look
        papers = {"a4": "A4", "a5": "A5", "letter": t("Letter")}
        paper_chips = choices(
            look, papers, chosen_paper(app), lambda paper: app.prefer(paper=paper), t("Paper")
        )
        count = t.plural("{n} page", "{n} pages", self.printed.pages) if self.printed else ""
        return card(
            look,
            None,
            Box(self._page(), alignment=CENTER),
            look.label(count, 14, look.colors.muted, text_align=ft.TextAlign.CENTER),
            Box(paper_chips, alignment=CENTER),
            spacing=4,
        )

    def _page(self) -> ft.Control:
        t, look = self.app.t, self.app.look
        ratio = _PAGE_RATIO[chosen_paper(self.app)]
        width = self._width(ratio)
        content: ft.Control
        if self.printed:
            pages = self.printed.pages
            name = t.plural("Preview of {n} page", "Preview of the first of {n} pages", pages)
            content = Image(src=self.printed.svg, width=width - 2, exclude_from_semantics=True)
        else:
            name = self.problem or t("Drawing the sheet…")
            words = look.label(name, 14, LIGHT.muted, text_align=ft.TextAlign.CENTER)
            content = Box(words, padding=12)
        return tappable(
            look,
            name,
            self.toggle_size if self.printed else None,
            content,
            width=width,
            height=width * ratio,
            alignment=CENTER,
            bgcolor="#ffffff",
            border=ft.Border.all(1, look.colors.line),
            ink=False,
        )

    def _width(self, ratio: float) -> float:
        """As wide as its card, or unless it is enlarged, as fits above the buttons."""
        look = self.app.look
        if look.wide:
            column = look.width / 2 - margin(look, TWO_COLUMNS)
        else:
            column = look.width - 2 * margin(look, ONE_COLUMN)
        widest = column - 2 * CARD_PADDING - 10
        if self.enlarged:
            return widest
        return min(widest, max(look.height - (290 if look.wide else 350), 220) / ratio)
