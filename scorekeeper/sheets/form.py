"""The PDF form. ReportLab's own text fields take no script and no alignment."""

from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from scorekeeper.sheets.pen import Box
from scorekeeper.sheets.scripts import WHOLE_FORMAT, WHOLE_KEYSTROKE, Calculation, copy_of
from scorekeeper.sheets.style import INK, Type

# The embedded Roboto holds only the letters already printed, so typing needs a standard font.
_FONTS = {False: ("Helv", "Helvetica"), True: ("HeBo", "Helvetica-Bold")}
_INK = " ".join(f"{part:.3f}" for part in HexColor(INK).rgb()) + " rg"
_PRINTED, _READ_ONLY = 4, 1
_LEFT, _CENTRED, _RIGHT = range(3)
_INSET = 2  # what viewers leave between a field's edge and its text


class Form:
    """The fields of one document. They are tabbed through in the order they are added."""

    def __init__(self, canvas: Canvas, page_height: float) -> None:
        self.prefix = ""  # keeps apart the fields of several games
        self._canvas: Any = canvas  # ReportLab has no public way to add an object of our own
        self._top = page_height
        self._fields: list[object] = []
        self._echoes: list[object] = []
        self._calculated: list[tuple[tuple[int, int], object]] = []
        fonts = {
            short: self._reference(
                Type=PDFName("Font"),
                Subtype=PDFName("Type1"),
                BaseFont=PDFName(name),
                Encoding=PDFName("WinAnsiEncoding"),
            )
            for short, name in _FONTS.values()
        }
        self._resources = self._reference(Font=PDFDictionary(fonts))

    def text(self, name: str, label: str, box: Box) -> None:
        # Size 0 has the viewer shrink a long entry to fit.
        self._add(self.prefix + name, label, box, Type(0), Q=_LEFT)

    def echo(self, name: str, source: str, label: str, box: Box) -> None:
        """Repeats what is typed in the field `source`."""
        copy = copy_of(self.prefix + source)
        self._add(self.prefix + name, label, box, Type(0), copy, Q=_CENTRED, Ff=_READ_ONLY)
        self._echoes.append(self._canvas._annotationrefs.pop())

    def number(
        self,
        name: str,
        label: str,
        box: Box,
        style: Type,
        value: int | None,
        calculation: Calculation | None,
    ) -> None:
        """A sum stays open to typing, for the viewers that will not calculate it."""
        entries: dict[str, Any] = {"Q": _RIGHT}
        if value is not None:
            entries |= {"V": PDFString(str(value)), "AP": self._appearance(str(value), box, style)}
        scripts = {"K": WHOLE_KEYSTROKE, "F": WHOLE_FORMAT}
        self._add(name, label, box, style, calculation, scripts, **entries)

    def end_page(self) -> None:
        """Chromium tabs through read-only fields too, so they come last, out of the way."""
        self._canvas._annotationrefs += self._echoes
        self._echoes = []

    def close(self) -> None:
        in_turn = sorted(self._calculated, key=lambda entry: entry[0])
        self._canvas.setCatalogEntry(
            "AcroForm",
            self._reference(
                Fields=PDFArray(self._fields),
                CO=PDFArray([field for _, field in in_turn]),
                DA=PDFString(_setting(Type(0))),
                DR=self._resources,
            ),
        )

    def _add(
        self,
        name: str,
        label: str,
        box: Box,
        style: Type,
        calculation: Calculation | None = None,
        scripts: dict[str, str] | None = None,
        **entries: object,
    ) -> None:
        scripts = (scripts or {}) | ({"C": calculation.script} if calculation else {})
        if scripts:
            entries["AA"] = PDFDictionary(
                {
                    event: PDFDictionary({"S": PDFName("JavaScript"), "JS": PDFString(script)})
                    for event, script in scripts.items()
                }
            )
        field = self._reference(
            Type=PDFName("Annot"),
            Subtype=PDFName("Widget"),
            FT=PDFName("Tx"),
            F=_PRINTED,
            P=self._canvas._doc.thisPageRef(),
            T=PDFString(name),
            TU=PDFString(label),
            Rect=PDFArray([box.x, self._top - box.bottom, box.right, self._top - box.y]),
            DA=PDFString(_setting(style)),
            **entries,
        )
        self._canvas._annotationrefs.append(field)
        self._fields.append(field)
        if calculation:
            self._calculated.append((calculation.turn, field))

    def _appearance(self, figure: str, box: Box, style: Type) -> PDFDictionary:
        """How a figure looks until it is changed: not every viewer draws it unasked."""
        x = box.width - _INSET - stringWidth(figure, _FONTS[style.bold][1], style.size)
        y = box.height / 2 - 0.35 * style.size
        frame = {
            "Type": PDFName("XObject"),
            "Subtype": PDFName("Form"),
            "BBox": PDFArray([0, 0, box.width, box.height]),
            "Resources": self._resources,
        }
        drawing = f"/Tx BMC BT {_setting(style)} {x:.2f} {y:.2f} Td ({figure}) Tj ET EMC"
        stream = PDFStream(PDFDictionary(frame), drawing, filters=[])
        return PDFDictionary({"N": self._canvas._doc.Reference(stream)})

    def _reference(self, **entries: object) -> object:
        return self._canvas._doc.Reference(PDFDictionary(entries))


def _setting(style: Type) -> str:
    return f"/{_FONTS[style.bold][0]} {style.size:g} Tf {_INK}"
