"""The pictures of a game: the chart of its totals, or its races as cars on a road."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from math import ceil
from typing import NamedTuple

from scorekeeper.games.cars import Car
from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings
from scorekeeper.games.wording.rules import ending
from scorekeeper.scoring.calculator import finish_order
from scorekeeper.sheets.drawings import (
    CAR_COLORS,
    CAR_HEIGHT,
    CAR_WIDTH,
    car,
    flag,
    road,
    stone,
    trail,
)
from scorekeeper.sheets.pages import Block
from scorekeeper.sheets.pen import CENTRE, RED, RIGHT, RULE, Box, Pen, Stroke
from scorekeeper.sheets.sheet import Sheet
from scorekeeper.sheets.text import SMALL, STRONG, TextStyle, clipped

_ABOVE, _BELOW = 26, 32
_SHORTEST, _TALLEST = 155, 400
_FINISH, _FINISH_STYLE = Stroke(RED, 1.1), TextStyle(8, True, RED)
_MOST_MARKERS = 20
_RACES_PICTURED = 6


# The chart


def chart(sheet: Sheet, standings: Standings) -> Block:
    """Each side's total after each hand, on its way to the target."""
    return Block(_SHORTEST, partial(_draw_chart, sheet, standings), _TALLEST - _SHORTEST)


def _step(span: int, most: int) -> int:
    """The smallest round number that cuts `span` into at most `most` parts."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))


def _draw_chart(sheet: Sheet, standings: Standings, pen: Pen, area: Box) -> None:
    t = sheet.t
    rules = sheet.rules
    played = len(standings.hands)
    last = max(played, rules.hand_limit or 1)
    totals = [total for after in standings.running for total in after]
    low = min(0, *totals)
    high = max(*totals, 1 if rules.hand_limit else rules.target)
    step = _step(high - low, 6)
    levels = range(ceil(low / step) * step, high + 1, step)
    left = area.x + max(SMALL.width(t.number(level)) for level in levels) + 7
    width = area.right - left - CAR_WIDTH - 12
    plot = Box(left, area.y + _ABOVE, width, area.height - _ABOVE - _BELOW)

    def x(hand: int) -> float:
        return plot.x + plot.width * hand / last

    def y(total: int) -> float:
        return plot.bottom - plot.height * (total - low) / (high - low)

    for level in levels:
        pen.across(plot.x, plot.right, y(level), Stroke(RULE, 0.4 if level else 0.9))
        pen.text(plot.x - 7, y(level), t.number(level), SMALL, RIGHT)
    road(pen, Box(area.x, plot.bottom + 8, area.width, 6))
    pen.text(area.x, plot.bottom + 22, t("Hands"), SMALL)
    stride = _step(last, 12)
    for hand in range(stride, last + 1, stride):
        pen.line([(x(hand), plot.y), (x(hand), plot.bottom)], Stroke(RULE, 0.4, (0.1, 2)))
        pen.text(x(hand), plot.bottom + 22, t.number(hand), SMALL, CENTRE)

    if rules.hand_limit:
        _last_hand(pen, plot, x(rules.hand_limit), ending(t, rules))
    else:
        early = standings.running[: ceil(played / 3) + 1]
        crossed = max(map(max, early)) > rules.target
        _target(pen, plot, y(rules.target), ending(t, rules), crossed)

    every = ceil(played / _MOST_MARKERS) or 1
    for side in range(len(sheet.names)):
        points = [(x(hand), y(after[side])) for hand, after in enumerate(standings.running)]
        marked = points[:0:-every]
        if standings.running[0][side]:  # a head start
            marked.append(points[0])
        trail(pen, points, marked, sheet.cars[side])
    _cars(pen, plot, x(played), [y(total) for total in standings.totals_or_zero], sheet.cars)


def _target(pen: Pen, plot: Box, y: float, label: str, crossed: bool) -> None:
    """Where a side's line would cross the label, it becomes a key above the plot."""
    pen.across(plot.x, plot.right, y, _FINISH)
    stone(pen, plot.x + 8, y - 0.5, 14)
    if crossed:
        pen.across(plot.x + 19, plot.x + 37, plot.y - 8, _FINISH)
        pen.text(plot.x + 42, plot.y - 8, label, _FINISH_STYLE)
    else:
        pen.text(plot.x + 19, y - 7, label, _FINISH_STYLE)


def _last_hand(pen: Pen, plot: Box, x: float, label: str) -> None:
    pen.line([(x, plot.y - 6), (x, plot.bottom)], _FINISH)
    flag(pen, x, plot.y - 6)
    if x - plot.x > plot.width / 2:
        pen.text(x - 5, plot.y - 15, label, _FINISH_STYLE, RIGHT)
    else:
        pen.text(x + 17, plot.y - 15, label, _FINISH_STYLE)


def _cars(pen: Pen, plot: Box, x: float, heights: Sequence[float], cars: Sequence[Car]) -> None:
    """Each car beside the end of its line, moved just enough to clear the others."""
    order = sorted(range(len(heights)), key=lambda side: heights[side])
    gap = CAR_HEIGHT + 1
    y = plot.y - gap
    for place, side in enumerate(order):
        lowest = plot.bottom - gap * (len(order) - 1 - place)
        y = min(max(heights[side], y + gap), lowest)
        car(pen, x + 12 + CAR_WIDTH / 2, y, cars[side])


# Roads


class Lane(NamedTuple):
    """How far one side got."""

    side: int
    figure: str
    share: float | None  # of the way to the line, or None if that is not known
    won: bool


def race_lanes(sheet: Sheet, game: Game, index: int) -> list[Lane]:
    """The sides that played a race, in the order in which they finished."""
    t = sheet.t
    hand = game.hands[index]
    order = finish_order(hand, game.rules)
    if hand.points is None:
        goal = hand.goal(game.race)
    else:
        goal = max([1, *(finish.progress or 0 for finish in order)])
    lanes = []
    for side, place, reached in order:
        if reached is None:
            lanes.append(Lane(side, t.number(None), None, won=False))
        else:
            figure = t.number(reached) if hand.points else t.distance(reached)
            lanes.append(Lane(side, figure, reached / goal, won=place == 1 and reached > 0))
    return lanes


def draw_lane(pen: Pen, box: Box, sheet: Sheet, lane: Lane) -> None:
    """A road along the bottom of the box, with the side's car on it. The car fills its height."""
    scale = box.height / (CAR_HEIGHT + 3)
    length = CAR_WIDTH * scale
    line = box.right - 13 * scale
    road(pen, Box(box.x, box.bottom - 6 * scale, box.width, 6 * scale))
    pen.line([(line, box.bottom - 6 * scale), (line, box.bottom)], _FINISH)
    if lane.won:
        flag(pen, line, box.bottom - 3 * scale, scale)
    which = sheet.cars[lane.side]
    x = box.x + length / 2 + (line - box.x - length - 1) * min(max(lane.share or 0, 0), 1)
    if lane.share:
        behind = Stroke(CAR_COLORS[which.color], 2 * scale)
        pen.across(box.x + 2, x, box.bottom - 3 * scale, behind)
    car(pen, x, box.y + CAR_HEIGHT * scale / 2 + 0.5, which, scale)


def races(sheet: Sheet, game: Game) -> Iterator[Block]:
    """The last few races, two abreast."""
    pictured = range(len(game.hands))[-_RACES_PICTURED:]
    sides = len(game.sides)

    def draw(pair: range, pen: Pen, box: Box) -> None:
        width = (box.width - 20) / 2
        pitch = (box.height - 26) / sides
        for at, index in enumerate(pair):
            left = box.x + at * (width + 20)
            pen.text(left, box.y + 17, sheet.hand_name(index), STRONG)
            for place, lane in enumerate(race_lanes(sheet, game, index)):
                bottom = box.y + 24 + (place + 1) * pitch
                style = TextStyle(7.5, bold=lane.won)
                pen.text(left, bottom - 7, clipped(sheet.names[lane.side], style, 58), style)
                pen.text(left + width, bottom - 7, lane.figure, style, RIGHT)
                room = width - 62 - max(46, style.width(lane.figure) + 4)
                draw_lane(pen, Box(left + 62, bottom - 15, room, 15), sheet, lane)

    for first in range(0, len(pictured), 2):
        yield Block(26 + 17 * sides, partial(draw, pictured[first : first + 2]), 7 * sides)
