"""The chart: each side's total after each hand, under the target line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import flet as ft
import flet.canvas as cv

from scorekeeper.flet_private.controls import CanvasLine, CanvasText, Stack
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.board.positions import is_evening_of_races
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import FONT
from scorekeeper.ui.widgets.drawings import CAR_RATIO, car
from scorekeeper.ui.widgets.layout import spoken

# A line for each side that can be told apart without colour.
DASHES: tuple[tuple[float, ...], ...] = ((), (9, 5), (2, 5), (12, 5, 2, 5), (5, 5), (16, 7))
_RIGHT, _TOP, _BOTTOM_LEFT = ft.Alignment(1, 0), ft.Alignment(0, -1), ft.Alignment(-1, 1)
MOST_POINTS = 40
CAR_LENGTH = 26
TYPE_SIZE = 12


def _round_step(span: float, most: int) -> int:
    """A step of 1, 2 or 5 and zeros that cuts `span` into at most `most` parts."""
    power: int = 10 ** max(math.floor(math.log10(max(span / most, 1))), 0)
    return next(step * power for step in (1, 2, 5, 10) if span / (step * power) <= most)


class _Scales(NamedTuple):
    """Where totals from `low` to `high`, and hands up to `last`, fall on the canvas."""

    low: int
    high: int
    last: int
    left: float
    right: float
    top: float
    bottom: float

    def x(self, hand: int) -> float:
        return round(self.left + (self.right - self.left) * hand / self.last, 1)

    def y(self, total: int) -> float:
        share = (total - self.low) / (self.high - self.low)
        return round(self.bottom - (self.bottom - self.top) * share, 1)


@memoized
def Chart(look: Look, scored: ScoredGame, upto: int, width: float, height: float) -> ft.Control:
    """The first `upto` hands. The axes are the whole game's, so they hold still during a replay."""
    running = scored.standings.running
    # Large text on a phone would leave no room for the lines.
    zoom = min(look.scale, max(width / 400, 1.4))
    car_length = CAR_LENGTH * zoom
    scales = _scales(look, scored, width, height, zoom)
    hands = [*range(0, upto, math.ceil(max(upto, 1) / MOST_POINTS)), upto]
    heights = [scales.y(total) for total in running[upto]]
    shapes: list[cv.Shape] = []
    cars = []
    for side, slot in enumerate(car_slots(heights, car_length * CAR_RATIO)):
        color = look.color(side)
        points = [(scales.x(hand), scales.y(running[hand][side])) for hand in hands]
        path = [cv.Path.MoveTo(*points[0]), *(cv.Path.LineTo(*point) for point in points[1:])]
        dashes = tuple(dash * zoom for dash in DASHES[side])
        shapes.append(cv.Path(path, _pen(color, 2.5 * zoom, dashes)))
        shapes.append(cv.Circle(*points[-1], 3.5 * zoom, ft.Paint(color)))
        if running[0][side]:  # a ring marks a head start
            shapes.append(cv.Circle(*points[0], 4.5 * zoom, _pen(color, 2 * zoom)))
        left = min(scales.x(upto) + 7 * zoom + slot * (car_length + 2), width - car_length)
        top = heights[side] - car_length * CAR_RATIO * 0.6
        cars.append(car(look, side, car_length, left=left, top=top))
    axes = _Axes(look, scales, _target(scored), TYPE_SIZE * zoom, width, height)
    drawn = Stack([axes, cv.Canvas(shapes, width=width, height=height), *cars], height=height)
    return spoken(look.t("Chart of the totals, hand by hand"), drawn, image=True)


def car_slots(heights: Sequence[float], car_height: float) -> list[int]:
    """For each car, how many lengths it moves on so as to cover no other car."""
    slots: dict[int, int] = {}
    for side in sorted(range(len(heights)), key=heights.__getitem__):
        near = {slots[other] for other in slots if heights[side] - heights[other] <= car_height}
        slots[side] = min(set(range(len(heights))) - near)
    return [slots[side] for side in range(len(heights))]


def _target(scored: ScoredGame) -> int | None:
    """None where no total ends the game."""
    rules = scored.game.rules
    return None if rules.hand_limit or is_evening_of_races(scored) else rules.target


def _scales(look: Look, scored: ScoredGame, width: float, height: float, zoom: float) -> _Scales:
    """Leaves room for the figures on the left, and for the queue of cars on the right."""
    game, running = scored.game, scored.standings.running
    low = min(0, *map(min, running))
    high = max(*map(max, running), _target(scored) or 0, low + 1)
    fewest_hands = 1 if game.ended else 3
    last = max(len(game.hands), game.rules.hand_limit or fewest_hands)
    digits = max(len(look.t.number(high)), len(look.t.number(low)))
    edge = TYPE_SIZE * zoom + 8
    left = 10 + TYPE_SIZE * zoom * 0.56 * digits
    scales = _Scales(low, high, last, left, width, edge, height - edge)
    heights = [scales.y(total) for total in running[-1]]
    queue = max(car_slots(heights, CAR_LENGTH * zoom * CAR_RATIO)) + 1
    return scales._replace(right=width - queue * (CAR_LENGTH * zoom + 2) - 7 * zoom)


@memoized
def _Axes(
    look: Look, scales: _Scales, target: int | None, type_size: float, width: float, height: float
) -> ft.Control:
    t, colors, left = look.t, look.colors, scales.left

    def words(text: str, at: tuple[float, float], anchor: ft.Alignment, color: str) -> cv.Shape:
        style = ft.TextStyle(size=type_size, color=color, font_family=FONT)
        return CanvasText(x=at[0], y=at[1], value=text, style=style, alignment=anchor)

    def level(y: float, pen: ft.Paint) -> cv.Shape:
        return CanvasLine(x1=left, y1=y, x2=width, y2=y, paint=pen)

    shapes: list[cv.Shape] = []
    step = _round_step(scales.high - scales.low, max(int(height // (4.5 * type_size)), 3))
    for total in range(math.ceil(scales.low / step) * step, scales.high + 1, step):
        y = scales.y(total)
        shapes.append(level(y, _pen(colors.line, 1)))
        shapes.append(words(t.number(total), (left - 8, y), _RIGHT, colors.muted))
    step = _round_step(scales.last, max(int(width // (5 * type_size)), 4))
    for hand in range(step, scales.last + 1, step):
        shapes.append(words(str(hand), (scales.x(hand), scales.bottom + 5), _TOP, colors.muted))
    if target:
        y = scales.y(target)
        shapes.append(level(y, _pen(colors.red, 2, (6, 4))))
        shapes.append(words(t("Target {n}", n=target), (left + 2, y - 3), _BOTTOM_LEFT, colors.red))
    return cv.Canvas(shapes, width=width, height=height)


def _pen(color: str, width: float, dashes: tuple[float, ...] = ()) -> ft.Paint:
    return ft.Paint(
        color=color,
        stroke_width=width,
        stroke_dash_pattern=list(dashes) or None,
        stroke_join=ft.StrokeJoin.ROUND,
        style=ft.PaintingStyle.STROKE,
    )
