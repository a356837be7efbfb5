"""The stone, the road, the cars and the chart's lines. All vectors: Pyodide has no Pillow."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from xml.etree import ElementTree

from svg.path import Close, CubicBezier, Line, Move, parse_path

from scorekeeper.bundled import asset
from scorekeeper.games.cars import Car
from scorekeeper.sheets.pen import CENTRE, RED, RULE, TINT, WHITE, Box, Pen, Stroke
from scorekeeper.sheets.text import INK, SOFT_INK, Outline, TextStyle

#: The colours of the app's light theme, in the order of `Car.color`.
CAR_COLORS = ("#1565c0", "#c2410c", "#00796b", "#a1337f", "#7a5c00", "#4b5563")
CAR_WIDTH, CAR_HEIGHT = 26.0, 14.0
DOTTED = Stroke(SOFT_INK, 0.7, (0.1, 2.2))

_CURVE_STEPS = 12  # straight lines that stand for an arc

# On a grid whose origin is the middle of the stone's foot, and whose height is 100.
_DOME = [(-40, -55), (-40, -60), (-40, -82, -22, -100, 0, -100), (22, -100, 40, -82, 40, -60)]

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
    with pen.at(x, ground, height / 100):
        pen.shape(whole, WHITE)
        pen.shape([*_DOME, (40, -55)], RED)
        pen.shape(whole, stroke=edge)
        pen.box(Box(-47, -9, 94, 9), TINT, edge, radius=3)
    pen.text(x, ground - 0.32 * height, legend, TextStyle(0.28 * height, bold=True), CENTRE)


def road(pen: Pen, box: Box) -> None:
    """A road with its dashed line, filling the box."""
    pen.box(box, TINT)
    for y in (box.y, box.bottom):
        pen.across(box.x, box.right, y, Stroke(RULE, 0.6))
    pen.across(box.x + 4, box.right - 4, box.middle, Stroke(SOFT_INK, 0.7, (7, 7)))


def car(pen: Pen, x: float, middle: float, which: Car, scale: float = 1) -> None:
    """The app's drawing of a car, centred on the point. Its shape tells it apart in grey."""
    with pen.at(x - scale * CAR_WIDTH / 2, middle - scale * CAR_HEIGHT / 2, scale):
        pen.reuse(f"car{which.model}_{which.color}", partial(_draw_car, which))


def _draw_car(which: Car, pen: Pen) -> None:
    picture(pen, f"car-{which.model + 1}", 0, 0, CAR_WIDTH, CAR_COLORS[which.color])


def picture(pen: Pen, name: str, x: float, y: float, width: float, color: str = INK) -> None:
    """One of the app's drawings, with its top left corner at the point."""
    source = asset(f"drawings/{name}.svg").read_text(encoding="utf-8")
    svg = ElementTree.fromstring(source.replace("currentColor", color))
    with pen.at(x, y, width / float(svg.attrib["viewBox"].split()[2])):
        for element in svg:
            _draw_svg(pen, element, {"fill": "#000000", "stroke-width": "1", **svg.attrib})


def _draw_svg(pen: Pen, element: ElementTree.Element, inherited: Mapping[str, str]) -> None:
    """Draws as much of SVG as our drawings use, and raises ValueError for any other element."""
    given = {**inherited, **element.attrib}
    fill = None if given["fill"] == "none" else given["fill"]
    stroke = None
    if given.get("stroke", "none") != "none":
        stroke = Stroke(given["stroke"], float(given["stroke-width"]))
    match element.tag.rpartition("}")[2]:
        case "g":
            for child in element:
                _draw_svg(pen, child, given)
        case "circle":
            pen.disc(float(given["cx"]), float(given["cy"]), float(given["r"]), fill, stroke)
        case "path":
            even_odd = given.get("fill-rule") == "evenodd"
            pen.path(_outlines(given["d"]), fill, stroke, closed=bool(fill), even_odd=even_odd)
        case other:
            raise ValueError(f"A sheet cannot draw <{other}>")


def _outlines(data: str) -> list[Outline]:
    outlines: list[list[tuple[float, ...]]] = []
    for segment in parse_path(data):
        if isinstance(segment, Move):
            outlines.append([])
        if isinstance(segment, Move | Line | Close):
            steps = [[segment.end]]
        elif isinstance(segment, CubicBezier):
            steps = [[segment.control1, segment.control2, segment.end]]
        else:
            steps = [[segment.point((at + 1) / _CURVE_STEPS)] for at in range(_CURVE_STEPS)]
        outlines[-1] += [tuple(n for p in step for n in (p.real, p.imag)) for step in steps]
    return list(outlines)


def flag(pen: Pen, x: float, ground: float, scale: float = 1) -> None:
    """A chequered flag, 14 points tall, whose pole stands on the point."""
    with pen.at(x, ground, scale):
        pen.reuse("flag", _draw_flag)


def _draw_flag(pen: Pen) -> None:
    pen.box(Box(0, -14, 12, 9), WHITE, Stroke(INK, 0.5))
    for column, row in product(range(4), range(3)):
        if (column + row) % 2 == 0:
            pen.box(Box(3 * column, 3 * row - 14, 3, 3), INK)
    pen.line([(0, 0), (0, -14)], Stroke(INK, 1))


def trail(pen: Pen, points: Outline, marked: Outline, which: Car) -> None:
    """A side's line through `points`, with its marker on each of `marked`."""
    color = CAR_COLORS[which.color]
    pen.line(points, Stroke(color, 1.5, _DASHES[which.color]))
    outline, solid = _MARKERS[which.color]
    fill = color if solid else WHITE
    edge = Stroke(color, 1)
    for x, y in marked:
        if outline:
            pen.shape([(x + dx, y + dy) for dx, dy in outline], fill, edge)
        else:
            pen.disc(x, y, 2.6, fill, edge)
