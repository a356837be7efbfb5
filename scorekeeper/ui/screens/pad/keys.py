"""A key of the pad."""

import flet as ft

from scorekeeper.ui.look import TOUCH, Action, Look, piece
from scorekeeper.ui.widgets.buttons import CENTER, tappable


def key_face(
    look: Look, content: ft.Control, fill: str | None, width: float | None, height: float | None
) -> ft.Container:
    """The gap between keys is inside them, so that every pixel of the pad is a target."""
    return ft.Container(
        content,
        bgcolor=fill,
        border_radius=10,
        margin=2,
        alignment=CENTER,
        width=width and width - 4,
        height=height and height - 4,
    )


@piece
def Key(
    look: Look,
    text: str,
    name: str,
    action: Action | None,
    chosen: str | None = None,
    width: float = TOUCH,
    height: float = TOUCH,
    fill: str | None = None,
    ink: str | None = None,
    bold: bool = True,
) -> ft.Control:
    """`chosen` is the colour of the side that chose this key. No action: not possible now."""
    colors = look.colors
    ink = colors.on_side if chosen else (ink or colors.ink) if action else colors.line
    size = look.fitted(text, width - 10, height * 0.38 / look.scale)
    words = look.label(text, size, ink, bold=bold or bool(chosen), no_wrap=True)
    face = key_face(
        look, words, chosen or ((fill or colors.key) if action else None), width, height
    )
    # No ripple: the key's own colour answers the tap, a few frames sooner.
    return tappable(
        look, name, action, face, selected=bool(chosen), ink=False, bgcolor=ft.Colors.TRANSPARENT
    )
