"""Handing a game to another phone, in a link that holds all of it."""

import flet as ft

from scorekeeper.files.link import game_link
from scorekeeper.flet_private.controls import Box
from scorekeeper.games.failure import Failure
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Frame, Notice, Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.exports import export_games
from scorekeeper.ui.widgets.buttons import CENTER, Button, ListRow
from scorekeeper.ui.widgets.client_actions import copy_action, send_action
from scorekeeper.ui.widgets.layout import Part, beside, card, scrolling
from scorekeeper.ui.widgets.qr_code import MOST_BYTES, QrCode


class PassOn(GameScreen):
    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        app.seat.require_host()
        self.link: str | None = None  # None for a game that is too long for one
        self.can_draw_code = False
        app.in_background(self._load_qr_library())

    def follow(self) -> None:
        site = self.app.device.site_address
        if site is None:
            raise Redirect(self.app.board_route(self.game_id))
        game = self.scored.game
        try:
            self.link = game_link(site, game)
        except Failure:
            self.link = None

    async def _load_qr_library(self) -> None:
        try:
            await self.app.device.load("qr")
        except Failure as failure:
            self.app.tell(Notice(self.app.t.say(failure.phrase), warning=True))
        else:
            self.can_draw_code = True
            self.app.redraw()

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        warning = None
        if self.app.seat.waiting_drafts(self.game_id):
            text = t("A hand is still being entered here. Save it first, or it stays behind.")
            warning = look.text(text, 15, look.colors.red, bold=True)
        body = scrolling(look, [card(look, None, warning, *self._code())], [self._from_afar()])
        return Frame(t("Continue on another phone"), body, back=self.back)

    def _code(self) -> list[Part]:
        t, look = self.app.t, self.app.look
        if self.link is None:
            return [look.text(t("This game is too long for a link. Send its file."))]
        if len(self.link.encode()) > MOST_BYTES:
            text = t("This game is too long for a QR code. Send its link or its file.")
            return [look.text(text)]
        room = int(min(look.width - 52, max(look.height - 260, 240), 420))
        code = None
        if self.can_draw_code:
            code = QrCode(look, self.link, t("QR code of the game"), room)
        return [
            Box(code, alignment=CENTER, height=room),
            look.text(t("Point the other phone’s camera here."), text_align=ft.TextAlign.CENTER),
        ]

    def _from_afar(self) -> ft.Control:
        app = self.app
        t, look = app.t, app.look
        parts: list[Part] = []
        if link := self.link:
            copy = Button(look, t("Copy the link"), copy_action(app, link), icon=ft.Icons.COPY)
            send = Button(look, t("Send the link"), send_action(app, link), icon=ft.Icons.SHARE)
            shown = look.note(link[:300], max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
            parts = [beside(look, [copy, send]), shown]
        file = Call(export_games, app, ".json", self.scored.game)
        explanation = t(
            "The whole game is in the link: no server sees it. "
            "To continue here afterwards, do the same from the other phone."
        )
        return card(
            look,
            t("If the other phone is not here"),
            *parts,
            ListRow(look, t("Game file (JSON)"), file, ft.Icons.UPLOAD_FILE, at_once=True),
            look.note(explanation),
        )
