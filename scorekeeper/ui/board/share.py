"""Sharing a game with the other phones at the table."""

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.ui.host import Sharing
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import Redirect
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.widgets.buttons import CENTER, Button
from scorekeeper.ui.widgets.client_actions import copy_action
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import beside, card, scrolling, spoken
from scorekeeper.ui.widgets.qr_code import QrCode


def share(app: App, game_id: str) -> ft.Control:
    app.seat.require_host()
    t, look, sharing = app.t, app.look, app.sharing
    if sharing is None:
        raise Redirect(app.board_route(game_id))
    title, back = t("Share with the table"), Call(app.back, game_id)
    trust = look.note(
        t(
            "The phones must be on this computer’s Wi-Fi. "
            "The link is not encrypted: use a network that you trust."
        )
    )
    links = sharing.links
    if links is None or not app.seat.is_shared(game_id):
        pitch = t("Everybody follows the score on their own phone, and can enter their own hand.")
        other = (
            look.text(t("Another game is shared now. Its guests will no longer see it."))
            if links
            else None
        )
        about = card(look, t("One game on every phone"), look.text(pitch), other, trust)
        start = Button(
            look,
            t("Start sharing"),
            Call(_start, app, sharing, game_id),
            "main",
            ft.Icons.QR_CODE_2,
        )
        return frame(app, title, scrolling(look, [about]), start, back=back)
    count = t.plural("{n} screen connected", "{n} screens connected", sharing.connected)
    status = card(
        look,
        t("Scan a code with the phone’s camera"),
        spoken(count, look.text(count), live_region=True) if sharing.connected else None,
        look.note(t("These links open this game and its rematches, and no other.")),
        trust,
    )
    codes = [
        _link(app, t("To score"), t("Follow the game, and enter or correct hands."), links.score),
        _link(app, t("To watch"), t("Follow the game. Good on a TV or a tablet."), links.watch),
    ]
    body = scrolling(
        look, [status, *([beside(look, codes, 12)] if look.wide else codes)], broad=True
    )
    buttons = [
        Button(look, t("Replace the links"), Call(_replace, app, sharing)),
        Button(look, t("Stop sharing"), Call(_stop, app, sharing), "danger"),
    ]
    return frame(app, title, body, beside(look, buttons), back=back)


def _link(app: App, title: str, about: str, link: str) -> ft.Control:
    t, look = app.t, app.look
    return card(
        look,
        title,
        look.note(about),
        Box(
            QrCode(look, link, t("QR code: {use}", use=title), min(look.width - 60, 250)),
            alignment=CENTER,
        ),
        spoken(link, look.text(link, 13, text_align=ft.TextAlign.CENTER)),
        Button(
            look,
            t("Copy the link"),
            copy_action(app, link),
            "quiet",
            ft.Icons.COPY,
            name=f"{t('Copy the link')}: {title}",
        ),
        spacing=6,
    )


async def _start(app: App, sharing: Sharing, game_id: str) -> None:
    app.seat.require_host()
    await sharing.start(game_id)


async def _replace(app: App, sharing: Sharing) -> None:
    t = app.t
    app.seat.require_host()
    await sharing.replace_links()
    app.notice = Notice(t("The old links no longer work."))


async def _stop(app: App, sharing: Sharing) -> None:
    t = app.t
    app.seat.require_host()
    await sharing.stop()
    app.notice = Notice(t("Sharing has stopped."))
