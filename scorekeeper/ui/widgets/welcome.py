"""What greets a table that has no game under way."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import ON_SKY, ON_SKY_MUTED
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.layout import margin, spoken, stack
from scorekeeper.ui.widgets.road import Road, against_hills


@memoized
def Welcome(look: Look) -> ft.Control:
    t = look.t
    title, promise = t("Ready for the road?"), t("You play, we keep the score.")
    words = stack(
        [
            look.text(title, min(32 if look.wide else 25, 34 / look.scale), ON_SKY, bold=True),
            look.text(promise, min(16, 22 / look.scale), ON_SKY_MUTED),
        ],
        2,
    )
    height = 130 if look.wide else 72
    row = Row(
        [
            spoken(
                f"{title} {promise}",
                Box(words, padding=ft.Padding(0, 0, 0, 16)),
                expand=True,
            ),
            drawing("stone", width=height * 0.855, height=height),
        ],
        vertical_alignment=ft.CrossAxisAlignment.END,
    )
    edge = margin(look, 860) + 6
    roadside = against_hills(Box(row, padding=ft.Padding(edge, 0, edge, 0)), look.width)
    return stack([roadside, Road(look, (0.62, 0.3), 24)], 0)
