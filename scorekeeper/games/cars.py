"""The car and the colour that stand for a player or a side, on screen and on paper."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.scoring.values import MAX_SIDES

MODELS = COLORS = MAX_SIDES


class Car(NamedTuple):
    """Indexes, from 0, into the drawings of cars and into a palette's colours."""

    model: int
    color: int


DEFAULT_CARS = tuple(Car(side, side) for side in range(MAX_SIDES))
# Every car, in the order in which new players are given them.
ALL_CARS = tuple(
    Car((color + lap) % MODELS, color) for lap in range(MODELS) for color in range(COLORS)
)


def choose_cars(wanted: Sequence[Car | None]) -> tuple[Car, ...]:
    """A car for each of MAX_SIDES sides, with no model and no colour twice.

    `wanted` has the car of each side's first player, or None. Where two sides want the same
    model or colour, the first keeps it and the other takes the next free one.
    """
    padded = [*wanted, *[None] * MAX_SIDES][:MAX_SIDES]
    models = _all_different([car.model if car else None for car in padded])
    colors = _all_different([car.color if car else None for car in padded])
    return tuple(map(Car, models, colors))


def next_car(last: Car | None, at_table: Iterable[Car]) -> Car:
    """A new player's car: the next after the `last` given, if possible unlike those `at_table`."""
    start = ALL_CARS.index(last) + 1 if last else 0
    queue = ALL_CARS[start:] + ALL_CARS[:start]
    taken = list(at_table)
    models, colors = {car.model for car in taken}, {car.color for car in taken}
    free = (car for car in queue if car.model not in models and car.color not in colors)
    return next(free, queue[0])


def _all_different(wanted: Sequence[int | None]) -> list[int]:
    free = (index for index in range(MAX_SIDES) if index not in wanted)
    return [
        next(free) if index is None or index in wanted[:side] else index
        for side, index in enumerate(wanted)
    ]
