"""Hands files to the user. The code that draws PDFs is loaded on first use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from scorekeeper.fonts import fonts_needed
from scorekeeper.locale import paper_for
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App

if TYPE_CHECKING:
    from scorekeeper.sheets import Paper, Printed

_MOST_WARNINGS = 3


class Pdf(NamedTuple):
    """A call to a function of `sheets`, which is given the page's language and paper."""

    function: Literal["blank_sheet", "filled_sheet", "record_book", "memo_sheet"]
    subject: object
    options: dict[str, Any]


async def deliver(
    app: App, name: str, content: bytes, media_type: str, warnings: Sequence[str] = ()
) -> Notice | None:
    """Hands a file to the user. Unless they decline it, the notice says so, with its warnings."""
    t = app.t
    if not await app.device.deliver(name, content, media_type):
        return None
    ready = t("Your file is ready: {file}", file=name)
    return Notice(" ".join([ready, *warnings[:_MOST_WARNINGS]]), warning=bool(warnings))


async def download_pdf(app: App, pdf: Pdf, **options: bool) -> Notice | None:
    """The action of a button that gives a PDF."""
    t = app.t
    async with app.working(t("Drawing the sheet…")):
        printed = await make_pdf(app, pdf, **options)
    return await deliver(app, printed.file_name, printed.pdf, "application/pdf", printed.warnings)


async def make_pdf(app: App, pdf: Pdf, **options: bool) -> "Printed":
    """Draws the PDF where it holds up no other screen. Raises Failure if it cannot be made."""
    await app.device.load("sheets")
    await app.device.load_fonts(fonts_needed(repr(pdf)))  # the repr has every name and note
    from scorekeeper import sheets

    settings = {"language": app.t.tag, "paper": chosen_paper(app)}
    printed: Printed = await app.device.run_in_worker(
        getattr(sheets, pdf.function), pdf.subject, **settings, **pdf.options, **options
    )
    return printed


def chosen_paper(app: App) -> "Paper":
    """The paper that the user chose, or else that of the device's region."""
    return app.preferences.paper or paper_for(app.locales[0] if app.locales else "")
