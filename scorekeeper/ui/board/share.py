"""Sharing a game with the other phones at the table, and with a TV."""

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.host import Links
from scorekeeper.ui.screen import Frame, Notice, Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import CENTER, Button
from scorekeeper.ui.widgets.client_actions import copy_action
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import beside, card, scrolling, spoken
from scorekeeper.ui.widgets.qr_code import QrCode


class Share(GameScreen):
    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        app.seat.require_host()
        if app.sharing is None:
            raise Redirect(app.board_route(game_id))
        self.sharing = app.sharing
        self.tv_code = ""

    def draw(self) -> Frame:
        t, look, links = self.app.t, self.app.look, self.sharing.links
        if links and self.app.seat.is_shared(self.game_id):
            body = self._invitations(links)
            replace = Button(look, t("Replace the links"), self.replace_links)
            footer = beside(look, [replace, Button(look, t("Stop sharing"), self.stop, "danger")])
        else:
            body, footer = self._introduction(), None
        return Frame(t("Share with the table"), body, footer, back=self.back)

    async def start(self) -> None:
        self.app.seat.require_host()
        await self.sharing.start(self.game_id)

    async def replace_links(self) -> Notice:
        self.app.seat.require_host()
        await self.sharing.replace_links()
        return Notice(self.app.t("The old links no longer work."))

    async def stop(self) -> Notice:
        self.app.seat.require_host()
        await self.sharing.stop()
        return Notice(self.app.t("Sharing has stopped."))

    def type_code(self, text: str) -> None:
        self.tv_code = text

    def admit_tv(self) -> Notice:
        t = self.app.t
        self.app.seat.require_host()
        if not self.sharing.admit("".join(self.tv_code.split())):
            return Notice(t("No screen is showing that code. Check it on the TV."), warning=True)
        self.tv_code = ""
        return Notice(t("That screen may now watch the game."))

    def _introduction(self) -> ft.Control:
        """Its button is not in the footer, where Stop sharing is about to be."""
        t, look = self.app.t, self.app.look
        pitch = t("Everybody follows the score on their own phone, and can enter their own hand.")
        taken = t("Another game is shared now. Its guests will no longer see it.")
        about = card(
            look,
            t("One game on every phone"),
            look.text(pitch),
            look.text(taken) if self.sharing.links else None,
            self._network_note(),
            Button(look, t("Start sharing"), self.start, "main", ft.Icons.QR_CODE_2),
        )
        return scrolling(look, [about])

    def _invitations(self, links: Links) -> ft.Control:
        t, look, connected = self.app.t, self.app.look, self.sharing.connected
        count = t.plural("{n} screen connected", "{n} screens connected", connected)
        status = card(
            look,
            t("Scan a code with the phone’s camera"),
            spoken(count, look.text(count), live_region=True) if connected else None,
            look.note(t("These links open this game and its rematches, and no other.")),
            self._network_note(),
        )
        to_score = t("Follow the game, and enter or correct hands.")
        ways_in = [
            self._link_card(t("To score"), to_score, links.score),
            self._link_card(t("To watch"), t("Follow the game, and change nothing."), links.watch),
            self._tv_card(links),
        ]
        if look.wide:
            ways_in = [beside(look, ways_in, 12)]
        return scrolling(look, [status, *ways_in], broad=True)

    def _link_card(self, title: str, about: str, link: str) -> ft.Control:
        t, look = self.app.t, self.app.look
        room = look.width / 3 - 50 if look.wide else look.width - 60
        code = QrCode(look, link, t("QR code: {use}", use=title), min(room, 250))
        copy = t("Copy the link")
        action = copy_action(self.app, link)
        return card(
            look,
            title,
            look.note(about),
            Box(code, alignment=CENTER),
            spoken(link, look.text(link, 13, text_align=ft.TextAlign.CENTER)),
            Button(look, copy, action, "quiet", ft.Icons.COPY, name=f"{copy}: {title}"),
            spacing=6,
        )

    def _tv_card(self, links: Links) -> ft.Control:
        t, look = self.app.t, self.app.look
        address = links.watch.partition("/?")[0]
        label = t("Code on the TV")
        return card(
            look,
            t("On a TV"),
            look.note(t("Open this address in the TV’s browser:")),
            spoken(address, look.text(address, 20, bold=True)),
            look.note(t("Then type here the code that it shows.")),
            Field(look, label, self.tv_code, self.type_code, "number", submit=self.admit_tv),
            Button(look, t("Let it watch"), self.admit_tv, icon=ft.Icons.TV),
        )

    def _network_note(self) -> ft.Control:
        t = self.app.t
        return self.app.look.note(
            t(
                "The phones must be on this computer’s Wi-Fi. "
                "The link is not encrypted: use a network that you trust."
            )
        )
