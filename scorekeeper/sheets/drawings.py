"""The stone, the road, the cars and each side's line. All vectors: Pyodide has no Pillow."""

from itertools import product

from scorekeeper.sheets.pen import CENTRE, Box, Outline, Pen, Stroke
from scorekeeper.sheets.style import INK, RED, RULE, SIDE_COLOURS, SOFT_INK, TINT, WHITE, Type

CAR_WIDTH, CAR_HEIGHT = 24.0, 13.0

# On a grid whose origin is the middle of the stone's foot, and whose height is 100.
_DOME = [(-40, -55), (-40, -60), (-40, -82, -22, -100, 0, -100), (22, -100, 40, -82, 40, -60)]
_BODY = [
    (1.2, 10.6),
    (0, 10.6, 0, 9.2, 0.4, 7.6),
    (1.2, 4.4, 3.4, 0, 9.4, 0),
    (12, 0),
    (15, 0, 16.6, 2.2, 17.8, 4.3),
    (21.4, 4.6, 23.8, 5.6, 24, 8.6),
    (24, 10, 23.8, 10.6, 22.8, 10.6),
]
_WINDOWS = (
    [(4.4, 4), (5.4, 2.2, 7, 1.2, 9.6, 1.2), (9.6, 4)],
    [(10.7, 4), (10.7, 1.2), (13.6, 1, 14.8, 2, 16, 4)],
)

# Colour is lost on a black and white printer, so each side also has a dash and a marker.
_DASHES = ((), (6, 3.4), (0.1, 3), (7, 3, 0.1, 3), (2, 3.4), (11, 3, 0.1, 3, 0.1, 3))
_SQUARE = [(-2.4, -2.4), (2.4, -2.4), (2.4, 2.4), (-2.4, 2.4)]
_TRIANGLE = [(0, -3.6), (3.3, 2.3), (-3.3, 2.3)]
_DIAMOND = [(0, -3.4), (3.4, 0), (0, 3.4), (-3.4, 0)]
_MARKERS: tuple[tuple[Outline | None, bool], ...] = (
    (None, True),
    (_SQUARE, False),
    (_TRIANGLE, True),
    (_DIAMOND, False),
    (_SQUARE, True),
    (None, False),
)


def stone(pen: Pen, x: float, ground: float, height: float, legend: str = "") -> None:
    """A kilometre stone standing on `ground`."""
    edge = Stroke(INK, max(2.6, 65 / height))
    whole = [*_DOME, (40, -6), (-40, -6)]
    with pen.at(x, ground, height / 100) as pen:
        pen.shape(whole, WHITE)
        pen.shape([*_DOME, (40, -55)], RED)
        pen.shape(whole, stroke=edge)
        pen.box(Box(-47, -9, 94, 9), TINT, edge, radius=3)
        if legend:
            pen.text(0, -32, legend, Type(28, bold=True), CENTRE)


def road(pen: Pen, box: Box) -> None:
    pen.box(box, TINT)
    for y in (box.y, box.bottom):
        pen.across(box.x, box.right, y, Stroke(RULE, 0.6))
    pen.across(box.x + 4, box.right - 4, box.middle, Stroke(SOFT_INK, 0.7, (7, 7)))


def car(
    pen: Pen, x: float, middle: float, side: int, scale: float = 1, numbered: bool = True
) -> None:
    """A side's car, centred on the point. Its number names the side where colour cannot."""
    with pen.at(x - scale * CAR_WIDTH / 2, middle - scale * CAR_HEIGHT / 2, scale) as pen:
        pen.shape(_BODY, SIDE_COLOURS[side])
        for window in _WINDOWS:
            pen.shape(window, WHITE)
        for wheel in (5, 19):
            pen.disc(wheel, 10.6, 2.5, INK, Stroke(WHITE, 0.7))
            pen.disc(wheel, 10.6, 0.8, WHITE)
        if numbered:
            pen.text(12, 7.45, str(side + 1), Type(6.6, True, WHITE), CENTRE)


def flag(pen: Pen, x: float, ground: float) -> None:
    """A chequered flag, 14 points tall."""
    cloth = Box(x, ground - 14, 12, 9)
    pen.box(cloth, WHITE, Stroke(INK, 0.5))
    for column, row in product(range(4), range(3)):
        if (column + row) % 2 == 0:
            pen.box(Box(x + 3 * column, cloth.y + 3 * row, 3, 3), INK)
    pen.line([(x, ground), (x, cloth.y)], Stroke(INK, 1))


def trail(pen: Pen, points: Outline, marked: Outline, side: int) -> None:
    """A side's line through `points`, with its marker on each of `marked`."""
    colour = SIDE_COLOURS[side]
    pen.line(points, Stroke(colour, 1.5, _DASHES[side]))
    outline, solid = _MARKERS[side]
    fill, edge = colour if solid else WHITE, Stroke(colour, 1)
    for x, y in marked:
        if outline:
            pen.shape([(x + dx, y + dy) for dx, dy in outline], fill, edge)
        else:
            pen.disc(x, y, 2.6, fill, edge)
