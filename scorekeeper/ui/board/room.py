"""How the scene and the cards share a screen, from a phone to the TV of a room."""

from collections.abc import Callable

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.ui.look import Look
from scorekeeper.ui.theme import SKY
from scorekeeper.ui.widgets.frame import BAR_HEIGHT
from scorekeeper.ui.widgets.layout import GAP, ONE_COLUMN, Part, margin, scroller, stack

FOOTER_HEIGHT, STRIP_HEIGHT = 73, 52
SCENE_SHARE = 0.6
# On a screen with more room than this, text and drawings grow to be read from further away.
ROOM_WIDTH, ROOM_HEIGHT = 1150, 680
UPRIGHT_WIDTH = 560
LEAST_HEIGHT_TO_FILL = 530

#: Draws a part at the look's width. It fills the height if given one, or else takes what it needs.
Draw = Callable[[Look, float | None], ft.Control]


def is_landscape(look: Look) -> bool:
    """Whether the scene stands beside the cards, rather than above them."""
    return look.width >= UPRIGHT_WIDTH * look.scale and look.width > 1.2 * look.height


def is_for_the_room(look: Look) -> bool:
    """Whether it is tall enough, too, to show everything at once."""
    return is_landscape(look) and look.height >= LEAST_HEIGHT_TO_FILL * look.scale


def body_height(look: Look, footer: Part, strips: int = 0) -> float:
    """What is left by the bar, the footer, and strips of one line, such as a notice."""
    footer_height = FOOTER_HEIGHT if footer else 0
    return look.height - BAR_HEIGHT - (footer_height + strips * STRIP_HEIGHT) * look.scale


def arrange(look: Look, scene: Draw, cards: Draw, height: float) -> ft.Control:
    """The body of a frame that leaves it this height."""
    if not is_landscape(look):
        scene_look = _enlarged(look, min(look.width / UPRIGHT_WIDTH, look.height / ROOM_HEIGHT))
        return above_cards(look, scene(scene_look, None), cards)
    split, to_fill = look.width / 2, None
    if is_for_the_room(look):
        look = _enlarged(look, min(look.width / ROOM_WIDTH, look.height / ROOM_HEIGHT))
        split, to_fill = look.width * SCENE_SHARE, height
    left = stack([scroller([scene(look._replace(width=split), to_fill)])])
    right = Box(cards(look._replace(width=look.width - split), to_fill), padding=GAP)
    return Row(
        [Box(left, width=split, bgcolor=SKY), scroller([right])],
        spacing=0,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
        expand=True,
    )


def above_cards(look: Look, top: ft.Control, cards: Draw) -> ft.Control:
    """A body that starts with `top` from edge to edge, and has the cards in one column under it."""
    sides = margin(look, ONE_COLUMN)
    column = cards(look._replace(width=look.width - 2 * sides + 2 * GAP), None)
    return scroller(
        [top, Box(column, padding=ft.Padding.symmetric(horizontal=sides, vertical=GAP))]
    )


def _enlarged(look: Look, scale: float) -> Look:
    """The look with its text at that scale, unless the user has asked for more."""
    if scale <= look.scale:
        return look
    return look._replace(zoom=look.zoom * scale / look.scale, scale=scale)
