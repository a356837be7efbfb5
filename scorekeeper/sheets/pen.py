"""Draws on a ReportLab canvas, in points from the top left corner of the page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from scorekeeper.sheets.fonts import font, printable
from scorekeeper.sheets.style import Type

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_CAP_HEIGHT = 0.711  # Roboto's, as a share of its size
_colour = cache(HexColor)

# A pair is a straight line to that point; six numbers are a Bézier curve.
Outline = Sequence[Sequence[float]]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> float:
        return self.x + self.width / 2

    @property
    def middle(self) -> float:
        return self.y + self.height / 2


class Stroke(NamedTuple):
    colour: str
    width: float
    dash: tuple[float, ...] = ()


class Pen:
    def __init__(self, canvas: Canvas, page_height: float) -> None:
        self._canvas = canvas
        self._top = page_height

    def text(self, x: float, middle: float, text: str, style: Type, align: float = LEFT) -> None:
        """One line, its capitals centred on the height `middle`."""
        if align:
            x -= align * style.width(text)
        run = self._canvas.beginText(x, self._top - middle - style.size * _CAP_HEIGHT / 2)
        run.setFont(font(style.bold).fontName, style.size)
        run.setFillColor(_colour(style.colour))
        run.textOut(printable(text))
        self._canvas.drawText(run)

    def lines(
        self, x: float, middle: float, lines: Sequence[str], style: Type, align: float = LEFT
    ) -> None:
        """Several lines, centred together on the height `middle`."""
        for index, line in enumerate(lines):
            self.text(
                x, middle + (index - (len(lines) - 1) / 2) * style.leading, line, style, align
            )

    def line(self, points: Outline, stroke: Stroke) -> None:
        self.shape(points, stroke=stroke, closed=False)

    def across(self, left: float, right: float, y: float, stroke: Stroke) -> None:
        self.line([(left, y), (right, y)], stroke)

    def shape(
        self,
        outline: Outline,
        fill: str | None = None,
        stroke: Stroke | None = None,
        closed: bool = True,
    ) -> None:
        path = self._canvas.beginPath()
        for index, step in enumerate(outline):
            flipped = [self._top - value if at % 2 else value for at, value in enumerate(step)]
            if len(step) > 2:
                path.curveTo(*flipped)
            else:
                (path.lineTo if index else path.moveTo)(*flipped)
        if closed:
            path.close()
        self._canvas.drawPath(path, **self._inked(fill, stroke))

    def box(
        self, box: Box, fill: str | None = None, stroke: Stroke | None = None, radius: float = 0
    ) -> None:
        corner = (box.x, self._top - box.bottom, box.width, box.height)
        if radius:
            self._canvas.roundRect(*corner, radius, **self._inked(fill, stroke))
        else:
            self._canvas.rect(*corner, **self._inked(fill, stroke))

    def disc(
        self, x: float, y: float, radius: float, fill: str, stroke: Stroke | None = None
    ) -> None:
        self._canvas.circle(x, self._top - y, radius, **self._inked(fill, stroke))

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator["Pen"]:
        """A pen whose origin is (x, y), for a drawing that has its own units."""
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, scale, x, self._top - y)
        yield Pen(self._canvas, 0)
        self._canvas.restoreState()

    def _inked(self, fill: str | None, stroke: Stroke | None) -> dict[str, int]:
        if fill:
            self._canvas.setFillColor(_colour(fill))
        if stroke:
            self._canvas.setStrokeColor(_colour(stroke.colour))
            self._canvas.setLineWidth(stroke.width)
            self._canvas.setDash(list(stroke.dash))
        return {"fill": int(bool(fill)), "stroke": int(bool(stroke))}
