"""Opens the app on a page, and ties it to the page's events."""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import flet as ft

from scorekeeper.flet_private.controls import Box, Stack
from scorekeeper.flet_private.redraw import render
from scorekeeper.games.failure import Failure
from scorekeeper.live.folder_sync import FolderSync
from scorekeeper.live.seat import Seat
from scorekeeper.ui import preferences
from scorekeeper.ui.board.last_totals import last_totals
from scorekeeper.ui.host import Device, Sharing
from scorekeeper.ui.look import Action, Call, memoized
from scorekeeper.ui.routes import current_frame
from scorekeeper.ui.screen import Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.importing import import_link
from scorekeeper.ui.widgets.frame import draw_frame

DEVICE_ANSWERS_WITHIN = 3
PROBE_SIZE = 20


async def open_app(
    page: ft.Page,
    seat: Seat,
    device: Device | None = None,
    sharing: Sharing | None = None,
    folder_sync: FolderSync | None = None,
) -> None:
    """Draws the first screen. Only the host's page is given `sharing` and `folder_sync`."""
    app = App(page, seat, device or Device(page), sharing)
    with suppress(RuntimeError, TimeoutError):
        app.locales = await asyncio.wait_for(app.device.locales(), DEVICE_ANSWERS_WITHIN)
    if seat.is_host:
        app.device.folder_sync = folder_sync
        with suppress(Failure):  # the first screen says what is wrong with the store
            app.preferences = preferences.read_preferences(seat.store.setting(preferences.KEY))
    else:
        app.in_background(_recall_guest(app))
    page.title = "Scorekeeper"
    page.theme_animation_style = ft.AnimationStyle.no_animation()
    page.padding = page.spacing = 0
    if not page.web:
        from scorekeeper.ui.native import adapt_to_window

        adapt_to_window(app)
    _follow_page(app)
    app.restyle()
    app.device.watch_links(partial(_open_link, app))
    render(page, _root, app)


def _open_link(app: App, link: str) -> None:
    """`link` is one of our addresses, or else a game that was passed on."""
    if link.startswith("/"):
        app.go(link)
        app.redraw()
    else:
        app.in_background(app.run(Call(import_link, app, link)))


async def _recall_guest(app: App) -> None:
    if stored := await ft.SharedPreferences().get(preferences.KEY):
        app.preferences = preferences.read_preferences(stored)
        app.restyle()
        app.table_changed()


def _follow_page(app: App) -> None:
    page = app.page
    listening: list[Callable[[], None]] = []

    def connected() -> None:
        if not listening:
            listening.append(app.seat.listen(app.table_changed))
        app.navigation.followed(page.route)
        app.restyle()
        app.table_changed()

    def reconnected() -> None:
        connected()
        _keep_awake(app)

    def disconnected() -> None:
        app.cancel_background()
        while listening:
            listening.pop()()

    def moved(event: ft.RouteChangeEvent) -> None:
        if app.navigation.followed(event.route):
            app.notice = None
            app.redraw()

    async def pressed(event: ft.KeyboardEvent) -> None:
        if app.taps.heard(event.key):
            return
        with suppress(Redirect, Failure):  # the screen is already on its way out
            if action := _action_of_key(app, event):
                await app.run(action)

    page.on_connect = reconnected
    page.on_disconnect = page.on_close = disconnected
    page.on_route_change = moved
    page.on_keyboard_event = pressed
    page.on_resize = page.on_media_change = page.on_platform_brightness_change = app.restyle
    app.device.changed = lambda: app.redraw()
    connected()


def _action_of_key(app: App, event: ft.KeyboardEvent) -> Action | None:
    if app.shown is None:
        return None
    if app.shown.keyboard:
        return app.shown.keyboard(event)
    return app.shown.back if event.key == "Escape" else None


def _root(app: App) -> ft.Control:
    _, set_count = ft.use_state(0)
    # Another page's tap may ask for this redraw, and Flet finds the page through the context.
    own = ft.use_memo(contextvars.copy_context, [])
    app.redraw = lambda: own.run(set_count, lambda count: count + 1)

    app.shown = frame = current_frame(app)
    screen = draw_frame(app.look, frame, app.notice)
    ft.use_effect(app.taps.drawn)
    ft.use_effect(Call(_keep_awake, app), [frame.keep_awake])
    ft.use_effect(Call(app.device.set_language, app.look.t.language), [app.look.t.language])
    ft.use_effect(Call(_remember, app), [app.seat.changes, app.look.t])
    paper = Box(screen, bgcolor=app.look.colors.paper, key=app.navigation.route)
    whole = Box(ft.SafeArea(paper), left=0, top=0, right=0, bottom=0)
    return Stack([_TextProbe(app), whole], expand=True)


@memoized
def _TextProbe(app: App) -> ft.Control:
    """Flet does not report the device's text size, so a hidden letter is measured."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        app.device_text_scale = min(max(round(event.height / PROBE_SIZE, 1), 1), 4)
        app.restyle()

    letter = ft.Text("M", size=PROBE_SIZE, style=ft.TextStyle(height=1), semantics_label="")
    return ft.Container(ft.Container(letter, on_size_change=measured), left=0, top=0)


def _keep_awake(app: App) -> None:
    if app.shown:
        app.in_background(app.device.keep_awake(app.shown.keep_awake))


def _remember(app: App) -> None:
    with suppress(Failure):
        home = app.seat.home_game()
        app.device.remember(last_totals(app.t, app.seat.scored(home)) if home else None)
