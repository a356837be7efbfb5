"""Figures on kilometre stones: side by side during a game, and as a podium at its end."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.ui.board.positions import Position
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import DARK, GOLD, LIGHT, ON_SKY, ON_SKY_MUTED
from scorekeeper.ui.widgets.buttons import CENTER
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import spoken, stack

GAP = 10
NARROWEST = 92
ON_PODIUM = 3
STEP = 20  # how much higher each place stands than the next

_METALS = {1: GOLD, 2: "#d5dbe3", 3: "#e3b48a"}


def stones_fit(look: Look, count: int, width: float) -> bool:
    return count * NARROWEST * look.scale + (count - 1) * GAP <= width


def stones(
    look: Look, positions: Sequence[Position], width: float, widest: float, *, steps: bool = False
) -> ft.Control:
    """One row. With `steps`, each stone stands as high as its place."""
    stone = min((width - GAP * (len(positions) - 1)) / len(positions), widest * look.scale)
    size = min(
        look.fitted(text, stone - 20, 120) for text in ["0,000", *(one.figure for one in positions)]
    )
    lowest = min(max(one.place for one in positions), ON_PODIUM)

    def rise(one: Position) -> float | None:
        return STEP * max(lowest - one.place, 0) if steps and one.place else None

    return Row(
        [_Stone(look, one._replace(travelled=0), stone, size, rise(one)) for one in positions],
        spacing=GAP,
        alignment=ft.MainAxisAlignment.CENTER,
        vertical_alignment=ft.CrossAxisAlignment.END,
    )


def podium(look: Look, order: Sequence[Position], width: float, widest: float) -> ft.Control:
    """The first three as stones, with the winner in the middle."""
    top = list(order[:ON_PODIUM])
    if len(top) == ON_PODIUM and top[0].place != top[1].place:
        top[:2] = top[1], top[0]
    return stones(look, top, width, widest, steps=True)


def also_ran(look: Look, order: Sequence[Position]) -> ft.Control:
    """A line for each side that is not on the podium, for a dark ground."""

    def line(one: Position) -> ft.Control:
        place = ordinal(look.t, one.place)
        row: list[ft.Control] = [
            look.text(place, 15, ON_SKY_MUTED, width=28 * look.scale if place else 0),
            look.text(one.name, 17, ON_SKY, expand=True),
            look.text(one.figure, 19, ON_SKY, bold=True),
        ]
        if not look.cramped:
            row.insert(1, car(look, one.side, 36, look.color(one.side, DARK)))
        return spoken(one.spoken, Row(row, spacing=8))

    return stack([line(one) for one in order], 6)


@memoized
def _Stone(look: Look, one: Position, width: float, size: float, rise: float | None) -> ft.Control:
    """A stone is white by night too, so it takes the daytime colours."""
    color, center, first = look.color(one.side, LIGHT), ft.TextAlign.CENTER, one.place == 1
    base = width / look.scale
    small = min(max(base / 10, 14), 30)
    cap_height = min(base, 360) * 0.33
    cap = Box(
        car(look, one.side, cap_height * 1.1, "#ffffff"),
        bgcolor=color,
        height=cap_height,
        alignment=ft.Alignment(0, 0.4),
        border_radius=ft.BorderRadius.vertical(top=cap_height),
    )
    cut = ft.TextOverflow.ELLIPSIS
    # A name on two lines would make its stone look a place higher.
    name_size = max(min(small, (base - 8) / (0.54 * len(one.name))), 12)
    face = stack(
        [
            look.text(
                one.name, name_size, color, bold=True, text_align=center, max_lines=3, overflow=cut
            ),
            look.text(one.figure, size, LIGHT.ink, bold=True, text_align=center, no_wrap=True),
        ],
        0,
    )
    small = max(small * 0.85, 13) if rise is None else small * 1.1
    status: ft.Control = look.text(
        one.status or " ", small, LIGHT.ink, bold=first or rise is not None, text_align=center
    )
    if first and len(one.status) * small * 0.56 + small + 14 < base:
        star = Icon(ft.Icons.STAR, color=LIGHT.ink, size=small + 2)
        status = Row([star, status], spacing=3, tight=True)
    foot = Box(
        status,
        bgcolor=_METALS.get(one.place, LIGHT.line) if first or rise is not None else LIGHT.line,
        padding=ft.Padding.symmetric(horizontal=2, vertical=4 + (rise or 0) / 2),
        alignment=CENTER,
    )
    body = Box(face, bgcolor=LIGHT.card, padding=ft.Padding(4, 6, 4, 0))
    return spoken(one.spoken, stack([cap, body, foot], 0, width=width))
