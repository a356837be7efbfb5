"""Measures, wraps and shapes text.

ReportLab sets what Roboto has. HarfBuzz shapes the rest and gives it as outlines, because
ReportLab can embed neither a variable font's bold nor the Chinese font, and joins no letters.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from scorekeeper import bundled
from scorekeeper.fonts import ROBOTO, Font, clusters, font_for, is_invisible

INK = "#16324f"
SOFT_INK = "#55667a"
STAND_IN = "\N{REPLACEMENT CHARACTER}"

#: A pair is a straight line to that point; six numbers are a Bézier curve.
Outline = Sequence[Sequence[float]]
#: Glyphs are measured in thousandths of the type's size, with y growing downwards.
GLYPH_UNITS = 1000
_BETWEEN_WORDS = re.compile(r"[\d '’.-]*")


class TextStyle(NamedTuple):
    size: float
    bold: bool = False
    color: str = INK

    @property
    def leading(self) -> float:
        return self.size * 1.3

    def width(self, text: str) -> float:
        return self.size * sum(run.width for run in runs(text, self.bold))

    def shrunk(self, text: str, room: float, smallest: float) -> "TextStyle":
        """The same style, smaller if that is what it takes for `text` to fit in `room`."""
        # A little under the exact size, so that rounding never tips the text over the edge.
        fitting = 0.999 * self.size * room / (self.width(text) or 1)
        return self._replace(size=max(smallest, min(self.size, fitting)))


SMALL = TextStyle(7.5, color=SOFT_INK)
BODY = TextStyle(9)
STRONG = TextStyle(9, bold=True)


# Wrapping. ReportLab's own splitter lets a long word run over the edge.

_Splitter = Callable[[str], list[str]]
_SPLITTERS: tuple[_Splitter, ...] = (
    re.compile("(?<= & )").split,
    re.compile("(?<=[ -])").split,
    clusters,
)


def wrapped(text: str, style: TextStyle, room: float, *, by_player: bool = False) -> list[str]:
    """The lines of the text. With `by_player`, they break after a " & " where they can."""
    lines = [""]
    for piece in _pieces(text, style, room, _SPLITTERS if by_player else _SPLITTERS[1:]):
        if lines[-1] and style.width((lines[-1] + piece).rstrip(" ")) > room:
            lines.append("")
        lines[-1] += piece
    return [line.strip(" ") for line in lines]


def clipped(text: str, style: TextStyle, room: float) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if style.width(text) <= room:
        return text
    kept = ""
    room -= style.width("…")
    for cluster in clusters(text):
        room -= style.width(cluster)
        if room < 0:
            break
        kept += cluster
    return kept.rstrip() + "…"


def _pieces(
    text: str, style: TextStyle, room: float, splitters: Sequence[_Splitter]
) -> Iterator[str]:
    if not splitters or style.width(text.rstrip(" ")) <= room:
        yield text
        return
    for part in splitters[0](text):
        yield from _pieces(part, style, room, splitters[1:])


# Fonts


class Glyph(NamedTuple):
    """One shape of a font, and where it goes in its run."""

    font: Font
    bold: bool
    number: int
    x: float
    y: float

    def outlines(self) -> list[Outline]:
        tracer = _Tracer()
        _harfbuzz_font(self.font, self.bold).draw_glyph_with_pen(self.number, tracer)
        return list(tracer.outlines)


class Run(NamedTuple):
    """A part of a line in one font. `width` is in ems. Text in Roboto has no `glyphs`."""

    text: str
    width: float
    glyphs: tuple[Glyph, ...] = ()


@cache
def roboto(bold: bool) -> TTFont:
    """Roboto, registered with ReportLab, whose own fonts lack Cyrillic and French spaces."""
    name = "Roboto-Bold" if bold else "Roboto-Regular"
    loaded = TTFont(name, BytesIO(bundled.roboto(bold).read_bytes()))
    registerFont(loaded)
    return loaded


def runs(text: str, bold: bool) -> list[Run]:
    """A line from left to right, with `STAND_IN` for each character that cannot be printed."""
    if _in_roboto().issuperset(text):
        return [_roboto_run(text, bold)]
    found: list[Run] = []
    names: list[list[int]] = []  # for each Arabic or Hebrew name, the runs that are its words
    in_name = False
    for (font, backwards), group in groupby(clusters(text), key=_setting):
        if font is None or font is ROBOTO:
            run = _roboto_run("".join(map(_in_roboto_only, group)), bold)
        else:
            run = _shaped_run("".join(group), font, bold, backwards)
        if backwards:
            if not in_name:
                names.append([])
            names[-1].append(len(found))
        in_name = backwards or (in_name and _BETWEEN_WORDS.fullmatch(run.text) is not None)
        found.append(run)
    # The words of such a name go from right to left. A list of names does not.
    for words in names:
        name = slice(words[0], words[-1] + 1)
        found[name] = reversed(found[name])
    return found


def unprintable(text: str) -> list[str]:
    """The characters of the text for which `STAND_IN` is printed, each once."""
    if _in_roboto().issuperset(text):
        return []
    return [letter for letter in dict.fromkeys(text) if _setting(letter)[0] is None]


@cache
def _in_roboto() -> frozenset[str]:
    regular, bold = (roboto(weight).face.charToGlyph or {} for weight in (False, True))
    drawn = (chr(code) for code in regular if code >= ord(" ") and bold.get(code))
    return frozenset(character for character in drawn if not is_invisible(character))


def _setting(cluster: str) -> tuple[Font | None, bool]:
    """The font of a cluster, None if there is none here, and True if it reads right to left."""
    fonts = (font_for(letter) for letter in cluster if letter not in _in_roboto())
    font = next((font for font in fonts if font is not ROBOTO), ROBOTO)
    if font is None or font is ROBOTO:
        return font, False
    try:
        _harfbuzz_font(font, False)
    except (ImportError, OSError):  # a phone's package, or the offline app before its download
        return None, False
    return font, unicodedata.bidirectional(cluster[0]) in ("R", "AL")


def _in_roboto_only(cluster: str) -> str:
    drawn = ""
    for letter in cluster:
        if letter in _in_roboto():
            drawn += letter
        elif not is_invisible(letter):
            drawn += " " if letter.isspace() else STAND_IN
    return drawn


@lru_cache(maxsize=4096)
def _roboto_run(text: str, bold: bool) -> Run:
    return Run(text, roboto(bold).stringWidth(text, 1))


@lru_cache(maxsize=1024)
def _shaped_run(text: str, font: Font, bold: bool, backwards: bool) -> Run:
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if backwards else "ltr"
    buffer.guess_segment_properties()
    uharfbuzz.shape(_harfbuzz_font(font, bold), buffer)
    glyphs = []
    x = 0
    for shaped, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append(Glyph(font, bold, shaped.codepoint, x + at.x_offset, -at.y_offset))
        x += at.x_advance
    return Run(text, x / GLYPH_UNITS, tuple(glyphs))


@cache
def _harfbuzz_font(font: Font, bold: bool) -> Any:
    """Raises ImportError or OSError if HarfBuzz or the font is not here."""
    import uharfbuzz

    face = _harfbuzz_font(font, False).face if bold else uharfbuzz.Face(font.path().read_bytes())
    loaded = uharfbuzz.Font(face)
    loaded.scale = (GLYPH_UNITS, GLYPH_UNITS)
    if face.has_var_data:
        loaded.set_variations({"wght": 700 if bold else 400})
    elif bold:
        loaded.synthetic_bold = 0.02
    return loaded


_Point = tuple[float, float]


class _Tracer:
    """Takes a glyph from HarfBuzz, which names these methods and has y growing upwards."""

    def __init__(self) -> None:
        self.outlines: list[list[Sequence[float]]] = []

    def moveTo(self, point: _Point) -> None:
        self.outlines.append([])
        self.lineTo(point)

    def lineTo(self, point: _Point) -> None:
        self.curveTo(point)

    def curveTo(self, *points: _Point) -> None:
        self.outlines[-1].append([value for x, y in points for value in (x, -y)])

    def qCurveTo(self, control: _Point, end: _Point) -> None:
        x, y = self.outlines[-1][-1][-2:]
        first, second = (
            ((point[0] + 2 * control[0]) / 3, (point[1] + 2 * control[1]) / 3)
            for point in ((x, -y), end)
        )
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        pass
