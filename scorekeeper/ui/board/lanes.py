"""A lane for each side, the leader's on top: its name, its car and its figure, each told once."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row, Stack
from scorekeeper.ui.board.positions import Position, by_place
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import DARK, GOLD, LIGHT, ON_SKY, ON_SKY_MUTED
from scorekeeper.ui.widgets.buttons import CENTER
from scorekeeper.ui.widgets.drawings import CAR_RATIO, car
from scorekeeper.ui.widgets.layout import spoken
from scorekeeper.ui.widgets.road import CHEQUER, DRIVE, KERB, Tarmac

EDGE = 12
WIDEST = 1120


def lanes(look: Look, positions: Sequence[Position], lane: float) -> ft.Control:
    """`lane` is the height of one lane."""
    edge = max(EDGE, (look.width - WIDEST) / 2)
    plate = min(lane * 2.1, look.width * 0.3)
    size = min(look.fitted(one.figure, plate - 14, lane * 0.56 / look.scale) for one in positions)
    line = look.width - edge - plate - 2 * CHEQUER - 10
    rows = {one.side: row for row, one in enumerate(by_place(list(positions)))}
    # By seat, so that a lane that changes row slides there.
    drawn = [
        Box(
            _Lane(look, one, lane, edge, line, plate, size),
            left=0,
            top=KERB + lane * rows[one.side],
            animate_position=DRIVE,
        )
        for one in positions
    ]
    return Stack(
        [Tarmac(look, lane, len(positions), line), *drawn],
        width=look.width,
        height=lane * len(positions) + 2 * KERB,
    )


@memoized
def _Lane(
    look: Look, one: Position, height: float, edge: float, line: float, plate: float, size: float
) -> ft.Control:
    first, small = one.place == 1, height * 0.3 / look.scale
    cut = ft.TextOverflow.ELLIPSIS
    words: list[ft.Control] = [
        look.text(one.name, small, ON_SKY, bold=True, max_lines=1, overflow=cut, expand=True),
    ]
    if not look.cramped:  # with large text, the name needs the whole line
        words.append(
            look.text(one.status, small * 0.88, GOLD if first else ON_SKY_MUTED, bold=first)
        )
    if first:
        words.insert(0, Icon(ft.Icons.STAR, color=GOLD, size=height * 0.32))
    car_width = height * 0.46 / CAR_RATIO
    # A car's nose touches the line at the target, and its wheels cross it beyond.
    left = edge + (line - edge - car_width) * min(max(one.travelled, 0), 1)
    left += 2 * CHEQUER + 6 if one.travelled > 1 else 0
    stone = Box(
        look.text(one.figure, size, LIGHT.ink, bold=True, no_wrap=True),
        bgcolor=GOLD if first else LIGHT.card,
        border_radius=ft.BorderRadius(height * 0.36, height * 0.36, 4, 4),
        alignment=CENTER,
        right=edge,
        top=4,
        bottom=4,
        width=plate,
    )
    parts: list[ft.Control] = [
        Box(Row(words, spacing=7), left=edge, top=height * 0.06, width=line - edge - 8),
        car(
            look,
            one.side,
            car_width,
            look.color(one.side, DARK),
            left=left,
            bottom=height * 0.07,
            animate_position=DRIVE,
        ),
        stone,
    ]
    return spoken(one.spoken, Stack(parts, width=look.width, height=height))
