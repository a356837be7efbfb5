"""Draws what every screen has: a bar at the top, a body, a notice, and a footer."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row, Semantics
from scorekeeper.ui.look import TOUCH, Action, Call, Look, memoized
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.screen import Frame, Link, Notice, Tool
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import GOLD, ON_SKY, SKY
from scorekeeper.ui.widgets.buttons import CENTER, Button, IconButton, tappable
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.keys import ems
from scorekeeper.ui.widgets.layout import ONE_COLUMN, card, margin, scrolling, spoken, stack

BAR_HEIGHT = 56
TWO_LINE_TITLE = 17  # pixels: the largest of which two lines fit in the bar
LONG_NOTICE = 400  # characters: past this a notice scrolls, rather than push the screen away


def draw_frame(look: Look, frame: Frame, notice: Notice | None) -> ft.Control:
    bar = message = footer = None
    if frame.title is not None:
        bar = _Bar(look, frame.title, frame.back, tuple(frame.tools), frame.link)
    if notice and not frame.has_own_notice:
        message = Box(_Notice(look, notice), key="notice")
    if frame.footer:
        padding = ft.Padding.symmetric(horizontal=margin(look, ONE_COLUMN), vertical=8)
        edge = ft.Border(top=ft.BorderSide(1, look.colors.line))
        footer = Box(
            frame.footer, padding=padding, bgcolor=look.colors.card, border=edge, key="footer"
        )
    if look.low and not footer:
        # At the bottom, its Undo would come under the finger that has just tapped Save.
        return stack([bar, message, frame.body], 0)
    return stack([bar, frame.body, message, footer], 0)


def dead_end(app: App, why: str) -> Frame:
    """Says why there is nothing to show, and offers the way out."""
    t, look = app.t, app.look
    home = app.navigation.route == HOME
    leave = Button(look, t("Try again") if home else t("Back to the start"), Call(app.go, HOME))
    body = scrolling(look, [card(look, None, spoken(why, look.text(why, 17)), leave)])
    return Frame("Scorekeeper", body)


@memoized
def _Bar(
    look: Look, title: str, back: Action | None, tools: tuple[Tool, ...], link: Link | None
) -> ft.Control:
    t = look.t
    first = (
        IconButton(look, ft.Icons.ARROW_BACK, t("Back"), back)
        if back
        else Box(drawing("stone", width=27, height=32), width=TOUCH, alignment=CENTER)
    )
    after = [IconButton(look, *tool) for tool in tools]
    room = look.width - (TOUCH + 4) * (1 + len(tools))
    if link and look.cramped:
        after.insert(0, IconButton(look, ft.Icons.SWAP_HORIZ, *link[1:]))
        room -= TOUCH
    elif link:
        padding = ft.Padding.symmetric(horizontal=8 if len(link[0]) > 4 else 12, vertical=14.5)
        text = look.label(link[0], 15, GOLD, bold=True)
        after.insert(0, tappable(look, *link[1:], text, padding=padding, border_radius=12))
        room -= ems(link[0]) * 15 * look.scale + 16
    # A title grows less than other text, and never makes the bar taller.
    pixels = min(20 * look.scale, 24, max(room / ems(title), TWO_LINE_TITLE))
    cut = ft.TextOverflow.ELLIPSIS
    words = look.text(title, pixels / look.scale, ON_SKY, bold=True, max_lines=2, overflow=cut)
    named = Semantics(content=words, container=True, header=True, heading_level=1, expand=True)
    return Box(
        Row([first, named, *after], spacing=2),
        bgcolor=SKY,
        padding=(BAR_HEIGHT - TOUCH) / 2,
    )


@memoized
def _Notice(look: Look, notice: Notice) -> ft.Control:
    t, colors = look.t, look.colors
    icon = ft.Icons.WARNING_AMBER if notice.warning else ft.Icons.CHECK_CIRCLE
    text: ft.Control = look.text(notice.text, 15)
    if len(notice.text) * look.scale**2 > LONG_NOTICE:
        text = Column([text], scroll=ft.ScrollMode.ALWAYS, height=look.height * 0.28)
    words = spoken(notice.text, text, live_region=True, expand=True)
    offer = Button(look, *notice.offer, "quiet") if notice.offer else None
    close = IconButton(look, ft.Icons.CLOSE, t("Close the message"), Call(_nothing), colors.ink)
    inline = offer if look.width > 520 * look.scale or len(notice.text) * look.scale < 30 else None
    row = Row([Icon(icon, color=colors.ink), words, inline or close], spacing=8)
    return Box(
        stack([row, None if inline else offer], 0),
        bgcolor=colors.warning if notice.warning else colors.key,
        padding=ft.Padding.symmetric(horizontal=margin(look, ONE_COLUMN), vertical=2),
    )


def _nothing() -> None:
    """Any action clears the notice."""
