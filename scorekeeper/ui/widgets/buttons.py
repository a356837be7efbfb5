"""Things to tap. Each is at least 48 px, has a name for screen readers, and grows with its text."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row, Semantics
from scorekeeper.ui.look import TOUCH, Action, Call, Look, memoized
from scorekeeper.ui.theme import ON_SKY, RED
from scorekeeper.ui.widgets.drawings import car

T = TypeVar("T")
CENTER = ft.Alignment(0, 0)
ICONS_FROM = 340  # on a narrower screen, a button's words need all its room


def tappable(
    look: Look,
    name: str,
    action: Action | None,
    content: ft.Control,
    *,
    selected: bool | None = None,
    expand: bool | int | None = None,
    repeats: bool = False,
    on_hold: Action | None = None,
    **box: Any,
) -> ft.Control:
    """Texts in `content` are `look.label`s: `name` speaks for them. No action disables it.

    A double tap counts once, unless the control `repeats`, as a card or a digit does.
    """

    def pressed(event: ft.TapEvent[ft.Container]) -> None:
        # A screen reader's tap claims the middle of the control, wherever the finger was.
        if event.kind != ft.PointerDeviceType.UNKNOWN and (point := event.global_position):
            look.taps.finger_down(point.x, point.y)

    async def tapped() -> None:
        if action:
            await look.taps.tap(action, repeats=repeats)

    async def held() -> None:
        if on_hold:
            await look.run(on_hold)

    box["action"] = getattr(action, "on_client", None)  # see client_actions.py
    if action:
        box.update(on_tap_down=pressed, on_click=tapped)
    if on_hold:
        box["on_long_press"] = held
    return Semantics(
        content=Box(content, **{"ink": True, **box}),
        label=name,
        button=True,
        container=True,
        selected=selected,
        disabled=action is None,
        expand=expand,
    )


@memoized
def Button(
    look: Look,
    text: str,
    action: Action | None,
    kind: Literal["main", "plain", "quiet", "danger"] = "plain",
    icon: ft.IconData | None = None,
    *,
    name: str | None = None,
) -> ft.Control:
    colors = look.colors
    ink = (
        {"main": "#ffffff", "danger": colors.red}.get(kind, colors.ink) if action else colors.muted
    )
    size = 19 if kind == "main" and not look.cramped else 16
    if look.width < ICONS_FROM * look.scale and kind != "quiet":  # which has no shape of its own
        icon = None
    words = look.label(
        text, size, ink, bold=True, text_align=ft.TextAlign.CENTER, expand=True, expand_loose=True
    )
    return tappable(
        look,
        name or text,
        action,
        Row(
            [Icon(icon, color=ink, size=size + 4), words] if icon else [words],
            alignment=ft.MainAxisAlignment.CENTER,
            spacing=8,
            tight=True,
        ),
        padding=ft.Padding.symmetric(
            horizontal=14, vertical=14 if kind == "quiet" else (56 - size * 1.25) / 2
        ),
        border_radius=14,
        bgcolor={"main": RED if action else colors.key, "quiet": None}.get(kind, colors.key),
    )


@memoized
def IconButton(
    look: Look, icon: ft.IconData, name: str, action: Action | None, color: str = ON_SKY
) -> ft.Control:
    return tappable(
        look,
        name,
        action,
        Icon(icon, color=color if action else ft.Colors.with_opacity(0.3, color), size=26),
        width=TOUCH,
        height=TOUCH,
        border_radius=TOUCH / 2,
    )


@memoized
def Chip(
    look: Look,
    text: str,
    action: Action | None,
    selected: bool | None = None,
    *,
    name: str | None = None,
) -> ft.Control:
    """One of a few choices. The chosen one is filled and ticked."""
    colors = look.colors
    ink = colors.paper if selected else colors.ink
    words = look.label(text, 16, ink, bold=bool(selected), expand=True, expand_loose=True)
    tick = [Icon(ft.Icons.CHECK, color=ink, size=18)] if selected else []
    return tappable(
        look,
        name or text,
        action,
        Row([*tick, words], spacing=6, tight=True),
        selected=selected,
        padding=ft.Padding.symmetric(horizontal=max(14, 24 - 4 * len(text)), vertical=14),
        border_radius=24,
        bgcolor=colors.ink if selected else colors.key,
    )


@memoized
def PlayerChip(look: Look, name: str, action: Action, seated: bool | None) -> ft.Control:
    """A player, with the first car of `look`. Seated, it is as wide, so the others do not move."""
    colors = look.colors
    ink = colors.paper if seated else colors.ink
    icon = Box(Icon(ft.Icons.CHECK, color=ink, size=20) if seated else car(look, 0, 30), width=30)
    words = look.label(name, 16, ink, bold=True, expand=True, expand_loose=True)
    return tappable(
        look,
        name,
        action,
        Row([icon, words], spacing=6, tight=True),
        selected=seated,
        padding=ft.Padding(10, 14, 14, 14),
        border_radius=24,
        bgcolor=colors.ink if seated else colors.key,
    )


def flow(controls: list[ft.Control], **options: Any) -> ft.Row:
    return Row(controls, wrap=True, spacing=8, run_spacing=8, **options)


def choices(
    look: Look, options: Mapping[T, str], chosen: T, choose: Callable[[T], object], about: str = ""
) -> ft.Control:
    """`about` completes names that would say too little alone, such as '3'."""
    return flow(
        [
            Chip(look, text, Call(choose, value), value == chosen, name=f"{about} {text}".strip())
            for value, text in options.items()
        ]
    )


@memoized
def ListRow(
    look: Look,
    title: str,
    action: Action | None,
    icon: ft.IconData | None = None,
    detail: str = "",
    *,
    selected: bool | None = None,
    at_once: bool = False,
) -> ft.Control:
    """A line that leads somewhere, unless it acts `at_once` or is a choice to be `selected`."""
    colors = look.colors
    if selected is not None:
        icon = ft.Icons.RADIO_BUTTON_CHECKED if selected else ft.Icons.RADIO_BUTTON_UNCHECKED
    words: list[ft.Control] = [look.label(title, bold=bool(detail or selected))]
    if detail:
        words.append(look.label(detail, 14, colors.muted))
    row: list[ft.Control] = [Column(words, spacing=2, expand=True)]
    if icon:
        row.insert(0, Icon(icon, color=colors.muted if selected is False else colors.red))
    if selected is None and not at_once:
        row.append(Icon(ft.Icons.CHEVRON_RIGHT, color=colors.muted))
    return tappable(
        look,
        f"{title}. {detail}" if detail else title,
        action,
        Row(row, spacing=12),
        selected=selected,
        padding=ft.Padding.symmetric(horizontal=8, vertical=10 if detail else 13),
        border_radius=12,
        bgcolor=colors.key if selected else None,
    )
