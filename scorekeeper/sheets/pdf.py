"""Writes the PDF file: its pages, its form fields and its attachments.

ReportLab has no call for a field with a script, nor for an attachment, so those are built from
its PDF objects. Its private names are used here only, and tests/sheets/test_pdf.py checks them.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfdoc import (
    PDFArray,
    PDFDictionary,
    PDFName,
    PDFStream,
    PDFString,
    PDFZCompress,
)
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from scorekeeper.sheets.pen import Box, Pen, Stroke, numbers
from scorekeeper.sheets.text import INK, STAND_IN, Outline, Run, TextStyle, roboto

_ROUND = 1
_INVISIBLE = 3
_REACH = 5000  # no reused drawing goes further than this from its origin

# The embedded Roboto holds only the letters already printed, so typing needs a standard font.
_FIELD_FONTS = {False: ("Helv", "Helvetica"), True: ("HeBo", "Helvetica-Bold")}
_PRINTED = 4
_LEFT, _CENTRED, _RIGHT = range(3)
_INSET = 2  # what viewers leave between a field's edge and its text
_FITTED = TextStyle(0)  # size 0 has the viewer shrink a long entry to fit
# No decimals and no grouping: a viewer would read "2,825" back as 2.825. A dash is an absence.
_WHOLE_NUMBERS = {
    "K": 'if (AFMergeChange(event) !== "-") AFNumber_Keystroke(0, 1, 0, 0, "", true);',
    "F": 'if (event.value !== "-") AFNumber_Format(0, 1, 0, 0, "", true);',
}


class PageSize(NamedTuple):
    """A page as it is laid out. It is printed `scale` times that size."""

    width: float
    height: float
    scale: float = 1


class Calculation(NamedTuple):
    """The JavaScript by which a viewer fills in a field."""

    turn: tuple[int, int]  # sorts it after every calculation that it reads
    script: str


class PdfFile:
    def __init__(self, size: PageSize, title: str, language: str, *, fillable: bool) -> None:
        self._size = size
        self._file = BytesIO()
        self._canvas = Canvas(
            self._file,
            (size.width * size.scale, size.height * size.scale),
            lang=language,
            initialFontName=roboto(False).fontName,  # type: ignore[arg-type]  # wrong in the stubs
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("Scorekeeper")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self.form = Form(self._canvas, size) if fillable else None

    def add_page(self, draw: Callable[[Pen], None]) -> None:
        """Calls `draw` on a new page, whose origin is its top left corner."""
        canvas = self._canvas
        _, height, scale = self._size
        canvas.transform(scale, 0, 0, -scale, 0, height * scale)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        draw(PdfPen(canvas))
        if self.form:
            self.form.end_page()
        canvas.showPage()

    def close(self, attachments: Mapping[str, bytes]) -> bytes:
        """Embeds each JSON text under its name, and returns the file."""
        if self.form:
            self.form.close()
        entries: list[Any] = []
        for name in sorted(attachments):  # a name tree must be sorted
            about = {
                "Type": PDFName("EmbeddedFile"),
                "Subtype": "/application#2Fjson",
                "Params": PDFDictionary({"Size": len(attachments[name])}),
            }
            stream = PDFStream(PDFDictionary(about), attachments[name], filters=[PDFZCompress])
            file = {"Type": PDFName("Filespec"), "F": PDFString(name), "UF": PDFString(name)}
            entries += [file["F"], PDFDictionary({**file, "EF": PDFDictionary({"F": stream})})]
        if entries:
            tree = PDFDictionary({"Names": PDFArray(entries)})
            self._canvas.setCatalogEntry("Names", {"EmbeddedFiles": tree})
        self._canvas.save()
        return self._file.getvalue()


class PdfPen(Pen):
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def path(
        self,
        outlines: Sequence[Outline],
        fill: str | None = None,
        stroke: Stroke | None = None,
        *,
        closed: bool = True,
        even_odd: bool = False,
    ) -> None:
        # Written out, since ReportLab's path objects take several times as long.
        code = [f"{_rgb(fill)} rg"] if fill else []
        if stroke:
            code.append(f"{_rgb(stroke.color)} RG {stroke.width:.2f} w")
            code.append(f"[{numbers(stroke.dash)}] 0 d")
        for outline in outlines:
            code.append(f"{numbers(outline[0])} m")
            code += [f"{numbers(step)} {'c' if len(step) > 2 else 'l'}" for step in outline[1:]]
            if closed:
                code.append("h")
        if fill:
            painter = "B" if stroke else "f"
            code.append(f"{painter}*" if even_odd else painter)
        else:
            code.append("S")
        self._canvas.addLiteral(" ".join(code))

    def reuse(self, name: str, draw: Callable[[Pen], None]) -> None:
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name, -_REACH, -_REACH, _REACH, _REACH)
            draw(self)
            self._canvas.endForm()
        self._canvas.doForm(name)

    def _roboto(self, x: float, baseline: float, run: Run, style: TextStyle) -> None:
        self._canvas.drawText(self._text_object(x, baseline, run.text, style))

    def _glyphs(self, x: float, baseline: float, run: Run, style: TextStyle) -> None:
        """Outlines are no text, so an unseen character lends the run's own to search and copy."""
        super()._glyphs(x, baseline, run, style)
        canvas = self._canvas
        canvas.addLiteral(f"q /Span <</ActualText <feff{run.text.encode('utf-16-be').hex()}>>> BDC")
        stretch = run.width * style.size / style.width(STAND_IN) or 1
        canvas.addLiteral(f"{_INVISIBLE} Tr")
        canvas.drawText(self._text_object(x, baseline, STAND_IN, style, stretch))
        canvas.addLiteral("EMC Q")

    def _text_object(
        self, x: float, baseline: float, text: str, style: TextStyle, stretch: float = 1
    ) -> Any:
        written = self._canvas.beginText()
        written.setTextTransform(stretch, 0, 0, -1, x, baseline)
        written.setFont(roboto(style.bold).fontName, style.size)
        written.setFillColor(_color(style.color))
        written.textOut(text)
        return written

    def _push(self, x: float, y: float, scale: float) -> None:
        self._canvas.addLiteral(f"q {scale:.5f} 0 0 {scale:.5f} {numbers((x, y))} cm")

    def _pop(self) -> None:
        self._canvas.addLiteral("Q")


_color = cache(HexColor)


@cache
def _rgb(color: str) -> str:
    return " ".join(f"{part:.3f}" for part in _color(color).rgb())


class Form:
    """The fields of one file. They are tabbed through in the order in which they are added."""

    def __init__(self, canvas: Canvas, size: PageSize) -> None:
        self._canvas: Any = canvas
        self._size = size
        self._fields: list[object] = []
        self._last_on_page: list[object] = []
        self._calculated: list[tuple[tuple[int, int], object]] = []
        fonts = {
            short: self._reference(
                Type=PDFName("Font"),
                Subtype=PDFName("Type1"),
                BaseFont=PDFName(name),
                Encoding=PDFName("WinAnsiEncoding"),
            )
            for short, name in _FIELD_FONTS.values()
        }
        self._resources = self._reference(Font=PDFDictionary(fonts))

    @property
    def field_count(self) -> int:
        return len(self._fields)

    def text(self, name: str, label: str, box: Box) -> None:
        """Adds a field for words. `label` is what a screen reader says."""
        self._canvas._annotationrefs.append(self._add(name, label, box, _FITTED, Q=_LEFT))

    def copy(self, name: str, label: str, box: Box, source: str) -> None:
        """Adds a field that repeats `source` where scripts run, and can be typed in anywhere."""
        script = f'var v = this.getField("{source}").valueAsString; if (v !== "") event.value = v;'
        field = self._add(name, label, box, _FITTED, Calculation((0, 0), script), Q=_CENTRED)
        self._last_on_page.append(field)

    def number(
        self,
        name: str,
        label: str,
        box: Box,
        style: TextStyle,
        value: int | None,
        calculation: Calculation | None,
    ) -> None:
        """Adds a field for a whole number. A sum can be typed too, where no script runs."""
        style = style._replace(size=style.size * self._size.scale)
        entries: dict[str, Any] = {"Q": _RIGHT}
        if value is not None:
            entries |= {"V": PDFString(str(value)), "AP": self._appearance(str(value), box, style)}
        field = self._add(name, label, box, style, calculation, _WHOLE_NUMBERS, **entries)
        self._canvas._annotationrefs.append(field)

    def end_page(self) -> None:
        """Puts the page's copies last in the tab order, out of the way of the figures."""
        self._canvas._annotationrefs += self._last_on_page
        self._last_on_page = []

    def close(self) -> None:
        in_turn = sorted(self._calculated, key=lambda entry: entry[0])
        self._canvas.setCatalogEntry(
            "AcroForm",
            self._reference(
                Fields=PDFArray(self._fields),
                CO=PDFArray([field for _, field in in_turn]),
                DA=PDFString(_font_setting(_FITTED)),
                DR=self._resources,
            ),
        )

    def _add(
        self,
        name: str,
        label: str,
        box: Box,
        style: TextStyle,
        calculation: Calculation | None = None,
        scripts: Mapping[str, str] | None = None,
        **entries: object,
    ) -> object:
        scripts = dict(scripts or {})
        if calculation:
            scripts["C"] = calculation.script
        if scripts:
            entries["AA"] = PDFDictionary(
                {
                    event: PDFDictionary({"S": PDFName("JavaScript"), "JS": PDFString(script)})
                    for event, script in scripts.items()
                }
            )
        _, height, scale = self._size
        corners = (box.x, height - box.bottom, box.right, height - box.y)
        field = self._reference(
            Type=PDFName("Annot"),
            Subtype=PDFName("Widget"),
            FT=PDFName("Tx"),
            F=_PRINTED,
            P=self._canvas._doc.thisPageRef(),
            T=PDFString(name),
            TU=PDFString(label),
            Rect=f"[{numbers([scale * value for value in corners])}]",
            DA=PDFString(_font_setting(style)),
            **entries,
        )
        self._fields.append(field)
        if calculation:
            self._calculated.append((calculation.turn, field))
        return field

    def _appearance(self, figure: str, box: Box, style: TextStyle) -> PDFDictionary:
        """How a figure looks until it is changed: not every viewer draws it unasked."""
        width, height = box.width * self._size.scale, box.height * self._size.scale
        x = width - _INSET - stringWidth(figure, _FIELD_FONTS[style.bold][1], style.size)
        y = height / 2 - 0.35 * style.size
        frame = {
            "Type": PDFName("XObject"),
            "Subtype": PDFName("Form"),
            "BBox": f"[0 0 {numbers((width, height))}]",
            "Resources": self._resources,
        }
        drawing = f"/Tx BMC BT {_font_setting(style)} {numbers((x, y))} Td ({figure}) Tj ET EMC"
        stream = PDFStream(PDFDictionary(frame), drawing, filters=[])
        return PDFDictionary({"N": self._canvas._doc.Reference(stream)})

    def _reference(self, **entries: object) -> object:
        return self._canvas._doc.Reference(PDFDictionary(entries))


def _font_setting(style: TextStyle) -> str:
    return f"/{_FIELD_FONTS[style.bold][0]} {style.size:g} Tf {_rgb(INK)} rg"
