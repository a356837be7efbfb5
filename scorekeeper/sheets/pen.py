"""Draws shapes and text, in points from the top left corner of the page.

`Pen` has all the calls. `SvgPen` puts them in a preview, and `pdf.PdfPen` in the PDF.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import NamedTuple

from scorekeeper.sheets.text import GLYPH_UNITS, Glyph, Outline, Run, TextStyle, runs

RULE = "#b4bfcb"
TINT = "#edf1f5"
RED = "#d7332b"
WHITE = "#ffffff"

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_CAP_HEIGHT = 0.711  # Roboto's, as a share of its size
_ARC = 0.4477  # a quarter circle's control points are this share of the radius from its corner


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
    color: str
    width: float
    dash: tuple[float, ...] = ()


class Pen(ABC):
    def text(
        self, x: float, middle: float, text: str, style: TextStyle, align: float = LEFT
    ) -> None:
        """One line, its capitals centred on the height `middle`."""
        if not text:
            return
        if align:
            x -= align * style.width(text)
        baseline = middle + style.size * _CAP_HEIGHT / 2
        for run in runs(text, style.bold):
            if run.glyphs:
                self._glyphs(x, baseline, run, style)
            else:
                self._roboto(x, baseline, run, style)
            x += run.width * style.size

    def lines(
        self, x: float, middle: float, lines: Sequence[str], style: TextStyle, align: float = LEFT
    ) -> None:
        """Several lines, centred together on the height `middle`."""
        for index, line in enumerate(lines):
            y = middle + (index - (len(lines) - 1) / 2) * style.leading
            self.text(x, y, line, style, align)

    def line(self, points: Outline, stroke: Stroke) -> None:
        self.path([points], stroke=stroke, closed=False)

    def across(self, left: float, right: float, y: float, stroke: Stroke) -> None:
        self.line([(left, y), (right, y)], stroke)

    def shape(
        self, outline: Outline, fill: str | None = None, stroke: Stroke | None = None
    ) -> None:
        self.path([outline], fill, stroke)

    def box(
        self, box: Box, fill: str | None = None, stroke: Stroke | None = None, radius: float = 0
    ) -> None:
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        outline: Outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
        if r := radius:
            c = r * _ARC
            outline = [
                (right - r, top),
                (right - c, top, right, top + c, right, top + r),
                (right, bottom - r),
                (right, bottom - c, right - c, bottom, right - r, bottom),
                (left + r, bottom),
                (left + c, bottom, left, bottom - c, left, bottom - r),
                (left, top + r),
                (left, top + c, left + c, top, left + r, top),
            ]
        self.shape(outline, fill, stroke)

    def disc(
        self, x: float, y: float, radius: float, fill: str | None, stroke: Stroke | None = None
    ) -> None:
        self.box(Box(x - radius, y - radius, 2 * radius, 2 * radius), fill, stroke, radius)

    @abstractmethod
    def path(
        self,
        outlines: Sequence[Outline],
        fill: str | None = None,
        stroke: Stroke | None = None,
        *,
        closed: bool = True,
        even_odd: bool = False,
    ) -> None:
        """With `even_odd`, an outline inside another is a hole whichever way it turns."""

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        """Moves the origin to (x, y), for shapes in their own units. Flutter scales no SVG text."""
        self._push(x, y, scale)
        yield
        self._pop()

    def reuse(self, name: str, draw: Callable[["Pen"], None]) -> None:
        """Calls `draw`. A PDF stores its drawing once for each `name`."""
        draw(self)

    def _glyphs(self, x: float, baseline: float, run: Run, style: TextStyle) -> None:
        scale = style.size / GLYPH_UNITS
        for glyph in run.glyphs:
            name = f"{glyph.font.name}{glyph.bold:d}_{glyph.number}_{style.color[1:]}"
            with self.at(x + glyph.x * scale, baseline + glyph.y * scale, scale):
                self.reuse(name, partial(_draw_glyph, glyph, style.color))

    @abstractmethod
    def _roboto(self, x: float, baseline: float, run: Run, style: TextStyle) -> None: ...

    @abstractmethod
    def _push(self, x: float, y: float, scale: float) -> None: ...

    @abstractmethod
    def _pop(self) -> None: ...


def _draw_glyph(glyph: Glyph, color: str, pen: Pen) -> None:
    if outlines := glyph.outlines():
        pen.path(outlines, color)


def numbers(values: Sequence[float]) -> str:
    """As both PDF and SVG write them."""
    return " ".join([f"{value:.2f}" for value in values])


class SvgPen(Pen):
    def __init__(self) -> None:
        self._parts: list[str] = []

    def svg(self, width: float, height: float) -> str:
        """What has been drawn, on a white page."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {numbers((width, height))}">'
            f'<rect width="{width:.2f}" height="{height:.2f}" fill="{WHITE}"/>'
            f'<g stroke-linecap="round" stroke-linejoin="round">{"".join(self._parts)}</g></svg>'
        )

    def path(
        self,
        outlines: Sequence[Outline],
        fill: str | None = None,
        stroke: Stroke | None = None,
        *,
        closed: bool = True,
        even_odd: bool = False,
    ) -> None:
        steps = ""
        for first, *rest in outlines:
            steps += f"M{numbers(first)}"
            steps += "".join(f"{'C' if len(step) > 2 else 'L'}{numbers(step)}" for step in rest)
            if closed:
                steps += "Z"
        paint = f'fill="{fill or "none"}"'
        if even_odd:
            paint += ' fill-rule="evenodd"'
        if stroke:
            paint += f' stroke="{stroke.color}" stroke-width="{stroke.width:.2f}"'
        if stroke and stroke.dash:
            dash = [max(length, 1) for length in stroke.dash]  # a finer dot is lost on a screen
            paint += f' stroke-dasharray="{numbers(dash)}"'
        self._parts.append(f'<path d="{steps}" {paint}/>')

    def _roboto(self, x: float, baseline: float, run: Run, style: TextStyle) -> None:
        text = run.text.lstrip()
        x += style.width(run.text.removesuffix(text))  # SVG drops the spaces before a text
        self._parts.append(
            f'<text x="{x:.2f}" y="{baseline:.2f}" font-family="Roboto" fill="{style.color}" '
            f'font-size="{style.size:.2f}" font-weight="{700 if style.bold else 400}">'
            f"{escape(text)}</text>"
        )

    def _push(self, x: float, y: float, scale: float) -> None:
        self._parts.append(f'<g transform="translate({numbers((x, y))}) scale({scale:.5f})">')

    def _pop(self) -> None:
        self._parts.append("</g>")
