"""The chart: each side's total after each hand, under the target line."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import flet as ft
import flet.canvas as cv

from scorekeeper.flet_private.controls import CanvasLine, CanvasText, Stack
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import FONT
from scorekeeper.ui.widgets.drawings import CAR_RATIO, car
from scorekeeper.ui.widgets.layout import spoken

# A line for each side that can be told apart without colour.
DASHES: tuple[tuple[float, ...], ...] = ((), (9, 5), (2, 5), (12, 5, 2, 5), (5, 5), (16, 7))
_RIGHT, _TOP, _BOTTOM_LEFT = ft.Alignment(1, 0), ft.Alignment(0, -1), ft.Alignment(-1, 1)
MOST_POINTS = 40
CAR = 28
CAR_HEIGHT = (CAR - 2) * CAR_RATIO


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
    """The axes are those of the whole game, so they hold still during a replay."""
    t, rules, running = look.t, scored.game.rules, scored.standings.running
    target = (
        None if rules.hand_limit or (rules.counts_races and rules.target == 1) else rules.target
    )
    low = min(map(min, running))
    high = max(max(map(max, running)), target or 0, low + 1)
    last = max(len(running) - 1, rules.hand_limit or (1 if scored.game.ended else 3))
    type_size = min(12 * look.scale, 17)
    left = 8 + type_size * 0.56 * max(len(t.number(high)), len(t.number(low)))
    scales = _Scales(low, high, last, left, width, type_size + 8, height - type_size - 8)
    queue = max(car_slots([scales.y(total) for total in running[-1]])) + 1
    scales = scales._replace(right=width - queue * CAR - 2)

    hands = [*range(0, upto, math.ceil(max(upto, 1) / MOST_POINTS)), upto]
    heights = [scales.y(total) for total in running[upto]]
    lines: list[cv.Shape] = []
    cars = []
    for side, slot in enumerate(car_slots(heights)):
        # Each car stands on its own line, which runs on to it where another car is in the way.
        start = min(scales.x(upto) + slot * CAR, width - CAR)
        points = [(scales.x(hand), scales.y(running[hand][side])) for hand in hands]
        points.append((start + CAR - 2, heights[side]))
        path = [cv.Path.MoveTo(*points[0]), *(cv.Path.LineTo(*point) for point in points[1:])]
        lines.append(cv.Path(path, _pen(look.color(side), 2.5, DASHES[side])))
        cars.append(car(look, side, CAR - 2, left=start, top=heights[side] - CAR_HEIGHT))
    axes = _Axes(look, scales, target, type_size, width, height)
    drawn = Stack([axes, cv.Canvas(lines, width=width, height=height), *cars], height=height)
    return spoken(t("Chart of the totals, hand by hand"), drawn, image=True)


def car_slots(heights: Sequence[float]) -> list[int]:
    """For each car, how many lengths it moves on so as to cover no car or line above it."""
    slots: dict[int, int] = {}
    for side in sorted(range(len(heights)), key=heights.__getitem__):
        near = (
            slot for other, slot in slots.items() if heights[side] - heights[other] <= CAR_HEIGHT
        )
        slots[side] = max(near, default=-1) + 1
    return [slots[side] for side in range(len(heights))]


@memoized
def _Axes(
    look: Look, scales: _Scales, target: int | None, type_size: float, width: float, height: float
) -> ft.Control:
    t, colors, left = look.t, look.colors, scales.left

    def words(text: str, at: tuple[float, float], anchor: ft.Alignment, color: str) -> cv.Shape:
        return CanvasText(
            x=at[0], y=at[1], value=text, style=_style(type_size, color), alignment=anchor
        )

    def level(y: float, pen: ft.Paint) -> cv.Shape:
        return CanvasLine(x1=left, y1=y, x2=width, y2=y, paint=pen)

    shapes: list[cv.Shape] = []
    step = _round_step(scales.high - scales.low, max(int(height // 55), 3))
    for total in range(math.ceil(scales.low / step) * step, scales.high + 1, step):
        y = scales.y(total)
        shapes.append(level(y, _pen(colors.line, 1)))
        shapes.append(words(t.number(total), (left - 6, y), _RIGHT, colors.muted))
    step = _round_step(scales.last, max(int(width // 60), 4))
    for hand in range(step, scales.last + 1, step):
        shapes.append(words(str(hand), (scales.x(hand), scales.bottom + 5), _TOP, colors.muted))
    if target:
        y = scales.y(target)
        shapes.append(level(y, _pen(colors.red, 2, (6, 4))))
        shapes.append(words(t("Target {n}", n=target), (left + 2, y - 3), _BOTTOM_LEFT, colors.red))
    return cv.Canvas(shapes, width=width, height=height)


@lru_cache(maxsize=32)
def _style(size: float, color: str) -> ft.TextStyle:
    return ft.TextStyle(size=size, color=color, font_family=FONT)


@cache  # the same object spares comparing it at each redraw
def _pen(color: str, width: float, dashes: tuple[float, ...] = ()) -> ft.Paint:
    return ft.Paint(
        color=color,
        stroke_width=width,
        stroke_dash_pattern=list(dashes) or None,
        stroke_join=ft.StrokeJoin.ROUND,
        style=ft.PaintingStyle.STROKE,
    )
