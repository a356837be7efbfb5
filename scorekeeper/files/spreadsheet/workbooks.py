"""Loads the visible sheets of an XLSX, XLS or ODS file, with the values that formulas left."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

from scorekeeper.files.spreadsheet import limits
from scorekeeper.files.spreadsheet.cells import JOINED_LEFT, Cell, Grid, read_cell
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

_MOST_PARTS = 5_000
_MOST_TAGS = 3 * limits.MAX_CELLS
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_NOT_A_WORKBOOK = Phrase(
    "This is a ZIP file or an office document, but not an XLSX, XLS or ODS workbook."
)


def load_workbook(content: bytes) -> list[Grid]:
    """A grid for each sheet. Raises Failure if the file is damaged, too large or no workbook."""
    try:
        if not content.startswith(b"PK"):
            return _xls(content)
        packed = _checked_zip(content)
        if "xl/workbook.xml" in packed.namelist():
            return _xlsx(packed, content)
        if "mimetype" in packed.namelist() and b"spreadsheet" in packed.open("mimetype").read(200):
            return limits.make_grids(_ods_sheets(packed))
        raise Failure("not_json", _NOT_A_WORKBOOK)
    except (Failure, MemoryError, ImportError):
        raise
    except Exception as error:  # on a damaged file, the libraries raise any kind of error
        phrase = Phrase(
            "This workbook is damaged or has a password. "
            "Open it in your spreadsheet program, and save it again with none."
        )
        raise Failure("unreadable", phrase) from error


def _checked_zip(content: bytes) -> zipfile.ZipFile:
    if content.count(b"PK\x01\x02") > _MOST_PARTS:
        raise limits.too_many_cells()
    packed = zipfile.ZipFile(io.BytesIO(content))
    parts = [part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in parts) > limits.MAX_BYTES:
        raise limits.too_large()
    tags = 0
    for part in parts:
        xml = packed.open(part).read(part.file_size)
        tags += xml.count(b"<")
        if b"<!ENTITY" in xml or b"\0" in xml[:4]:
            raise ValueError("entities could unpack to any size")
    if tags > _MOST_TAGS:
        raise limits.too_many_cells()
    return packed


def _xlsx(packed: zipfile.ZipFile, content: bytes) -> list[Grid]:
    import openpyxl

    settings = [element for _, element in iterparse(packed.open("xl/workbook.xml"))]
    zeros_are_stale = any(element.get("fullCalcOnLoad") in ("1", "true") for element in settings)
    with warnings.catch_warnings(action="ignore"):  # about the styles and charts that it drops
        # Unless read-only, it makes an object for every cell of the largest merged range.
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return limits.make_grids(
            _xlsx_sheet(sheet, packed.open(sheet._worksheet_path), zeros_are_stale)
            for sheet in sheets
        )


def _xlsx_sheet(sheet: Any, xml: IO[bytes], zeros_are_stale: bool) -> limits.Sheet:
    """Read-only, openpyxl leaves out the merged cells, and whether a formula has a value."""
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    merges = []
    formulas = {}
    filled = 0
    for _, element in iterparse(xml):
        if element.tag.endswith("}mergeCell"):
            left, top, right, bottom = (n or 1 for n in range_boundaries(element.attrib["ref"]))
            merges.append((top - 1, bottom, left - 1, right))
        elif element.tag.endswith("}row"):
            for cell in filter(len, element):
                filled += 1
                if formula := _uncalculated(cell, zeros_are_stale):
                    formulas[coordinate_to_tuple(cell.attrib["r"])] = formula
            limits.check_size(0, 0, filled)
            element.clear()
    sheet.reset_dimensions()  # some programs state a wrong size
    rows = (
        [formulas.get((row, column), value) for column, value in enumerate(values, 1)]
        for row, values in enumerate(sheet.values, 1)
    )
    return sheet.title, rows, merges


def _uncalculated(cell: Element, zeros_are_stale: bool) -> Cell | None:
    """A formula that was saved with no value, as its own text. XlsxWriter stores 0 for one."""
    if not cell[0].tag.endswith("}f"):
        return None
    formula = f"={cell[0].text or '…'}"
    value = cell.findtext("{*}v")
    if value == "0" and zeros_are_stale:
        return Cell(formula[:200])
    if value is None or (value == "" and cell.get("t") != "str"):
        return read_cell(formula)  # a plain sum, such as =1900+300, reads as it does in a CSV
    return None


def _xls(content: bytes) -> list[Grid]:
    import xlrd

    if len(content) > limits.MAX_BYTES:
        raise limits.too_large()
    if not any(name.encode("utf-16-le") in content for name in ("Workbook", "Book", "Encrypted")):
        raise Failure("not_json", _NOT_A_WORKBOOK)
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 1 <= cell.value < 400_000:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    return limits.make_grids(
        (sheet.name, (list(map(value, row)) for row in sheet.get_rows()), sheet.merged_cells)
        for sheet in book.sheets()
        if not sheet.visibility
    )


def _ods_sheets(packed: zipfile.ZipFile) -> Iterator[limits.Sheet]:
    hidden_styles = set()
    rows: list[tuple[list[object], int]] = []
    cells = 0
    for _, element in iterparse(packed.open("content.xml")):
        if element.tag == f"{_STYLE}style":
            if any(properties.get(f"{_TABLE}display") == "false" for properties in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            rows.append((_ods_row(element), int(element.get(f"{_TABLE}number-rows-repeated", 1))))
            cells += len(rows[-1][0])
            limits.check_size(0, 0, cells)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            while rows and not rows[-1][0]:  # empty rows are repeated to the end of the sheet
                rows.pop()
            if element.get(f"{_TABLE}style-name") not in hidden_styles:
                repeated = (row for row, copies in rows for _ in range(copies))
                yield element.get(f"{_TABLE}name", ""), repeated, ()
            rows = []


def _ods_row(row: Element) -> list[object]:
    """A cell is repeated by a count, which takes no room in the file."""
    values: list[object] = []
    column = 0
    for cell in row:
        copies = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if (value := _ods_value(cell)) != "":
            span = int(cell.get(f"{_TABLE}number-columns-spanned", 1))
            limits.check_size(0, column + copies, 0)
            values += [None] * (column - len(values)) + [value] * copies
            if isinstance(value, float):
                values += [JOINED_LEFT] * min(span - 1, limits.MAX_COLUMNS)
        column += copies
    return values


def _ods_value(cell: Element) -> object:
    if cell.get(f"{_CALC}value-type") != "error":
        if number := cell.get(f"{_OFFICE}value"):
            return float(number)
        if moment := cell.get(f"{_OFFICE}date-value"):
            return datetime.fromisoformat(moment)
    paragraphs = cell.findall(f"{_TEXT}p")
    for space in cell.iter(f"{_TEXT}s"):
        if int(space.get(f"{_TEXT}c", 1)) > limits.MOST_LETTERS:
            raise limits.too_large()
        space.text = " "
    if not paragraphs and f"{_OFFICE}value-type" not in cell.attrib:
        return cell.get(f"{_TABLE}formula", "").removeprefix("of:")
    return " ".join("".join(paragraph.itertext()) for paragraph in paragraphs)
