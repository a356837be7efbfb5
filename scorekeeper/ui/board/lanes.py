"""A lane for each side, the leader's on top: its name, its car and its figure, each told once."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row, Stack
from scorekeeper.ui.board.positions import by_place
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import DARK, GOLD, LIGHT, ON_SKY, ON_SKY_MUTED
from scorekeeper.ui.widgets.buttons import CENTER
from scorekeeper.ui.widgets.drawings import CAR_RATIO, car
from scorekeeper.ui.widgets.layout import spoken
from scorekeeper.ui.widgets.road import DRIVE, KERB, Tarmac, chequer_size
from scorekeeper.ui.widgets.stones import Position


class _Shape(NamedTuple):
    """What all the lanes share, in pixels."""

    height: float
    edge: float
    finish_line: float
    stone_width: float
    figure_size: float


def lanes(look: Look, positions: Sequence[Position], height: float) -> ft.Control:
    """`height` is that of one lane."""
    edge = max(look.width / 40, 12)
    stone_width = min(height * 2.1, look.width * 0.3)
    longest = max((position.figure for position in positions), key=len)
    figure_size = look.fitted(longest, stone_width * 0.87, height * 0.56 / look.scale)
    finish_line = look.width - 2 * edge - stone_width - 2 * chequer_size(height)
    shape = _Shape(height, edge, finish_line, stone_width, figure_size)
    rows = {position.side: row for row, position in enumerate(by_place(positions))}
    # By seat, so that a lane that changes row slides there.
    drawn = [
        Box(
            _Lane(look, position, shape),
            left=0,
            top=KERB + height * rows[position.side],
            animate_position=DRIVE,
        )
        for position in positions
    ]
    return Stack(
        [Tarmac(look.width, height, len(positions), finish_line), *drawn],
        width=look.width,
        height=height * len(positions) + 2 * KERB,
    )


@memoized
def _Lane(look: Look, position: Position, shape: _Shape) -> ft.Control:
    height, edge = shape.height, shape.edge
    road = shape.finish_line - edge
    car_width = height * 0.46 / CAR_RATIO
    # A car's nose touches the line at the target, and crosses it beyond.
    left = edge + (road - car_width) * min(max(position.travelled, 0), 1)
    if position.travelled > 1:
        left += 2 * chequer_size(height) + edge / 2
    color = look.color(position.side, DARK)
    driven = car(
        look,
        position.side,
        car_width,
        color,
        left=left,
        bottom=height * 0.07,
        animate_position=DRIVE,
    )
    stone = Box(
        look.text(position.figure, shape.figure_size, LIGHT.ink, bold=True, no_wrap=True),
        bgcolor=GOLD if position.place == 1 else LIGHT.card,
        border_radius=ft.BorderRadius(height * 0.36, height * 0.36, 4, 4),
        alignment=CENTER,
        right=edge,
        top=height * 0.08,
        bottom=height * 0.08,
        width=shape.stone_width,
    )
    words = Box(_words(look, position, height), left=edge, top=height * 0.06, width=road - edge / 2)
    return spoken(position.spoken, Stack([words, driven, stone], width=look.width, height=height))


def _words(look: Look, position: Position, height: float) -> ft.Control:
    """The name, and the status unless large text needs the whole line for the name."""
    first = position.place == 1
    size = min(height * 0.3 / look.scale, 30)
    cut = ft.TextOverflow.ELLIPSIS
    words: list[ft.Control] = [
        look.text(position.name, size, ON_SKY, bold=True, max_lines=1, overflow=cut, expand=True)
    ]
    if first:
        words.insert(0, Icon(ft.Icons.STAR, color=GOLD, size=height * 0.32))
    if not look.cramped:
        status_size = min(size * 0.88, 22)
        color = GOLD if first else ON_SKY_MUTED
        words.append(look.text(position.status, status_size, color, bold=first))
    return Row(words, spacing=7)
