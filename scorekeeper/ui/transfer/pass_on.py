"""Handing a game to another phone, in a link that holds all of it."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.files.link import game_link
from scorekeeper.flet_private.controls import Box
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer import transfers
from scorekeeper.ui.widgets.buttons import CENTER, Button, ListRow
from scorekeeper.ui.widgets.client_actions import copy_action, send_action
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import Part, beside, card, scrolling
from scorekeeper.ui.widgets.qr_code import MOST_BYTES, QrCode


@dataclass
class _Loading:
    """Of the library that draws the code."""

    asked: bool = False
    done: bool = False


def pass_on(app: App, game_id: str) -> ft.Control:
    app.seat.require_host()
    t, look, site = app.t, app.look, app.device.site_address
    if site is None:
        raise Redirect(app.board_route(game_id))
    game = app.seat.scored(game_id).game
    link = app.navigation.local((_link, app.seat.changes), lambda: _link(site, game))
    if link is None:
        code: list[Part] = [look.text(t("This game is too long for a link. Send its file."))]
    elif len(link.encode()) > MOST_BYTES:
        code = [look.text(t("This game is too long for a QR code. Send its link or its file."))]
    else:
        code = [
            _code(app, link),
            look.text(t("Point the other phone’s camera here."), text_align=ft.TextAlign.CENTER),
        ]
    unsaved = t("A hand is still being entered here. Save it first, or it stays behind.")
    if app.seat.waiting_drafts(game_id):
        code.insert(0, look.text(unsaved, 15, look.colors.red, bold=True))
    buttons = link and [
        Button(look, t("Copy the link"), copy_action(app, link), icon=ft.Icons.COPY),
        Button(look, t("Send the link"), send_action(app, link), icon=ft.Icons.SHARE),
    ]
    others = card(
        look,
        t("From further away"),
        beside(look, buttons) if buttons else None,
        look.note(link[:300], max_lines=2, overflow=ft.TextOverflow.ELLIPSIS) if link else None,
        ListRow(
            look,
            t("Game file, for another device"),
            Call(transfers.export_archive, app, game),
            ft.Icons.UPLOAD_FILE,
            at_once=True,
        ),
        look.note(
            t(
                "The whole game is in the link: no server sees it. "
                "When it is passed back, it brings this one up to date."
            )
        ),
    )
    body = scrolling(look, [card(look, None, *code)], [others])
    return frame(app, t("Pass the game on"), body, back=Call(app.back, game_id))


def _link(site: str, game: Game) -> str | None:
    try:
        return game_link(site, game)
    except Failure:
        return None


def _code(app: App, link: str) -> ft.Control:
    t, look, loading = app.t, app.look, app.local(_Loading)
    room = int(min(look.width - 52, max(look.height - 260, 240), 420))
    if not loading.asked:
        loading.asked = True
        app.in_background(app.run(Call(_load, app, loading)))
    code = QrCode(look, link, t("QR code of the game"), room) if loading.done else None
    return Box(code, alignment=CENTER, height=room)


async def _load(app: App, loading: _Loading) -> None:
    await app.device.load("qr")
    loading.done = True
