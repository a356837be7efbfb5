"""One PDF in the making: its paper, its pages, its name and its warnings."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from reportlab.lib.pagesizes import A4, A5, LETTER

from scorekeeper.files.pdf_format import MAX_FIELDS, MAX_MEGABYTES
from scorekeeper.games.progress import Progress, counted
from scorekeeper.locale import Translator
from scorekeeper.sheets.pages import GAME_NAME, Pages
from scorekeeper.sheets.pdf import PageSize, PdfFile
from scorekeeper.sheets.pen import Box, SvgPen
from scorekeeper.sheets.text import unprintable

Paper = Literal["a4", "a5", "letter"]

_A5_SCALE = 0.82  # smaller type than on A4, but not by as much as the page
_SIZES = {
    "a4": PageSize(*A4),
    "a5": PageSize(A5[0] / _A5_SCALE, A5[1] / _A5_SCALE, _A5_SCALE),
    "letter": PageSize(*LETTER),
}
_MARGIN = 31


class Printed(NamedTuple):
    """A PDF or, where a preview was asked for, the SVG of its first page."""

    pdf: bytes
    svg: str
    pages: int
    file_name: str
    warnings: tuple[str, ...]  # in the sheet's language


class Document:
    """Lay out `Pages` within `area`, then give them to `finish`."""

    def __init__(self, t: Translator, paper: Paper, title: str, *, fillable: bool = False) -> None:
        self._t = t
        self._size = size = _SIZES[paper]
        self.area = Box(_MARGIN, _MARGIN, size.width - 2 * _MARGIN, size.height - 2 * _MARGIN)
        self.file = PdfFile(size, f"{GAME_NAME} · {title}", t.tag, fillable=fillable)

    def finish(
        self,
        parts: Sequence[Pages],
        *,
        name: str,
        typed: Iterable[str] = (),
        attachments: Mapping[str, bytes] | None = None,
        preview: bool = False,
        progress: Progress | None = None,
    ) -> Printed:
        """`typed` is every text that came from a person, and so may be beyond the fonts."""
        pages = [partial(part.draw, page) for part in parts for page in range(len(part))]
        warnings = tuple(self._no_font(text) for text in dict.fromkeys(typed) if unprintable(text))
        if preview:
            pen = SvgPen()
            pages[0](pen)
            svg = pen.svg(self._size.width, self._size.height)
            return Printed(b"", svg, len(pages), name, warnings)
        for draw in counted(pages, progress):
            self.file.add_page(draw)
        pdf = self.file.close(attachments or {})
        fields = self.file.form.field_count if self.file.form else 0
        if attachments and (fields > MAX_FIELDS or len(pdf) > MAX_MEGABYTES * 2**20):
            t = self._t
            warnings += (t("This PDF is too large to be imported again."),)
        return Printed(pdf, "", len(pages), name, warnings)

    def _no_font(self, text: str) -> str:
        t = self._t
        return t(
            "No font here has {characters}: “{text}” is printed with a question mark.",
            characters=t.listed([_with_code(character) for character in unprintable(text)]),
            text="".join(letter if letter.isprintable() else " " for letter in text),
        )


def _with_code(character: str) -> str:
    """The screen that shows the warning may lack the character too."""
    code = f"U+{ord(character):04X}"
    return f"{character} ({code})" if character.isprintable() else code
