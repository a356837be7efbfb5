"""The road to the target, with a car for each side."""

import flet as ft
import flet.canvas as cv

from scorekeeper.flet_private.controls import Box, Stack
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import ASPHALT, DARK, ON_SKY, SKY
from scorekeeper.ui.widgets.drawings import CAR_RATIO, car, drawing

KERB = 5
DRIVE = ft.Animation(600, ft.AnimationCurve.EASE_IN_OUT)


def chequer_size(lane: float) -> float:
    """The side of one square of the finish line, which is two squares wide."""
    return max(lane / 9, 7)


def against_hills(content: ft.Control, width: float) -> ft.Control:
    """The content in front of the sky, with hills at its foot."""
    wide = max(width, 900)
    hills = drawing("landscape", width=wide, height=wide / 10, left=(width - wide) / 2, bottom=0)
    return Box(Stack([hills, Box(content, width=width)]), bgcolor=SKY)


@memoized
def Road(look: Look, travelled: tuple[float, ...], lane: float) -> ft.Control:
    """`travelled` is each side's share of the way: 1 is the finish line."""
    width, height = look.width, lane * len(travelled) + 2 * KERB
    car_width = lane * 0.77 / CAR_RATIO
    # A car's nose touches the line at the target; the furthest past it stays in view.
    start, line = 8.0, width - car_width * 0.6 - 2 * chequer_size(lane) - 8
    beyond = max(max(travelled) - 1, 0.001)

    def left(share: float) -> float:
        if share <= 1:
            return start + (line - car_width - start) * max(share, 0)
        return line - car_width + (width - 4 - line) * (share - 1) / beyond

    cars = [
        car(
            look,
            side,
            car_width,
            look.color(side, DARK),
            left=left(share),
            top=KERB + lane * (side + 0.115),
            animate_position=DRIVE,
        )
        for side, share in enumerate(travelled)
    ]
    return Stack([Tarmac(width, lane, len(travelled), line), *cars], width=width, height=height)


@memoized
def Tarmac(width: float, lane: float, lanes: int, line: float) -> ft.Control:
    """An empty road of lanes `lane` high, with its finish `line` that far from the left."""
    height = lane * lanes + 2 * KERB
    square = chequer_size(lane)

    def stroke(thickness: float, dashes: list[float] | None, color: str = ON_SKY) -> ft.Paint:
        return ft.Paint(
            color=color,
            stroke_width=thickness,
            stroke_dash_pattern=dashes and list(dashes),
            style=ft.PaintingStyle.STROKE,
        )

    shapes: list[cv.Shape] = [cv.Rect(0, 0, width, height, paint=ft.Paint(color=ASPHALT))]
    for index in range(1, lanes):
        y = KERB + lane * index
        shapes.append(
            cv.Line(0, y, line - 4, y, stroke(square / 5, [square * 2, square * 1.7], "#7d8896"))
        )
    for column in range(2):
        x = line + square * (column + 0.5)
        shapes.append(cv.Line(x, square * column, x, height, stroke(square, [square, square])))
    shapes += [cv.Line(0, y, width, y, stroke(2, None, "#d9d2c0")) for y in (1, height - 1)]
    return cv.Canvas(shapes, width=width, height=height)
