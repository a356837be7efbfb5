"""PDFs: score sheets, blank or filled, on paper or as a form, the memo and the record book."""

from scorekeeper.sheets.book import record_book
from scorekeeper.sheets.document import Paper, Printed
from scorekeeper.sheets.memo import memo_sheet
from scorekeeper.sheets.score_sheets import blank_sheet, filled_sheet

__all__ = ["Paper", "Printed", "blank_sheet", "filled_sheet", "memo_sheet", "record_book"]
