"""A game's score sheet, and the other ways for its score to travel."""

import flet as ft

from scorekeeper.files.link import bg_stats_link
from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.wording.summary import summary
from scorekeeper.ui.delivery import Pdf
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.screen import Frame, Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.blank_sheets import BlankSheets
from scorekeeper.ui.transfer.exports import export_rows
from scorekeeper.ui.transfer.preview import Preview
from scorekeeper.ui.widgets.buttons import Button, ListRow
from scorekeeper.ui.widgets.client_actions import copy_action, link_action, send_action
from scorekeeper.ui.widgets.layout import card, scrolling, spoken, stack


class ScoreSheet(GameScreen):
    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        self.preview = Preview(app, self._pdf)
        self.unfolded = False

    def follow(self) -> None:
        self.preview.refresh()

    def after_action(self, notice: Notice | None) -> Notice | None:
        self.preview.refresh()
        return notice

    def toggle_fold(self) -> None:
        self.unfolded = not self.unfolded

    def open_blank_sheets(self) -> None:
        self.app.go("/print", BlankSheets(self.app, self.scored.game))

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        text = summary(t, self.scored.game, self.scored.saved_rules)
        message = Box(look.text(text, 15), bgcolor=look.colors.paper, padding=12, border_radius=12)
        arrow = ft.Icons.EXPAND_LESS if self.unfolded else ft.Icons.EXPAND_MORE
        title = t("Blank sheets and other files") if self.app.seat.is_host else t("Other files")
        fold = ListRow(look, title, self.toggle_fold, arrow, at_once=True)
        others = self._other_actions(text) if self.unfolded else []
        # On a phone the rows would unfold out of sight. Large text has been scrolled already.
        makes_way = self.unfolded and not look.wide and not look.cramped
        body = scrolling(
            look,
            [None if makes_way else self.preview.card()],
            [
                card(look, None, fold, *others, spacing=0, padding=6),
                card(look, t("The message to send"), spoken(text, message)),
                look.note(t("The PDF holds the game: whoever gets it can open it in Scorekeeper.")),
            ],
        )
        return Frame(t("Score sheet"), body, self._buttons(text), back=self.back)

    def _pdf(self) -> Pdf:
        scored = self.scored
        unit = self.app.preferences.unit
        options = {"cars": [scored.cars], "saved": scored.saved_rules, "unit": unit}
        return Pdf("filled_sheet", [scored.game], options)

    def _buttons(self, text: str) -> ft.Control:
        t, look = self.app.t, self.app.look
        download = Button(look, t("Download the PDF"), self.preview.download, "main")
        send = Button(look, t("Send"), send_action(self.app, text), icon=ft.Icons.SHARE)
        if look.cramped:
            return stack([download, send], 8)
        return Row(
            [Box(download, expand=5), Box(send, expand=3)],
            spacing=8,
            vertical_alignment=ft.CrossAxisAlignment.STRETCH,
            intrinsic_height=True,
        )

    def _other_actions(self, text: str) -> list[ft.Control]:
        app = self.app
        t = app.t
        game = self.scored.game

        def row(title: str, action: Action, icon: ft.IconData) -> ft.Control:
            return ListRow(app.look, title, action, icon, at_once=True)

        rows = []
        if app.seat.is_host:
            blank = t("Blank sheets")
            rows.append(ListRow(app.look, blank, self.open_blank_sheets, ft.Icons.DESCRIPTION))
        if game.result is None:
            form = Call(self.preview.download, True)
            rows.append(row(t("PDF form, to carry on in"), form, ft.Icons.EDIT_DOCUMENT))
        rows.append(row(t("Copy the message"), copy_action(app, text), ft.Icons.COPY))
        if app.seat.is_host:
            rows += export_rows(app, game)
        if app.seat.is_host and game.ended:
            play = link_action(app, bg_stats_link(game))
            rows.append(row(t("Send to BG Stats"), play, ft.Icons.OPEN_IN_NEW))
        return rows
