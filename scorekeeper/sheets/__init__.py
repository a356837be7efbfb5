"""Score sheets as PDF: blank or filled, on paper or as a form."""

from scorekeeper.sheets.printing import Paper, Printed, blank_sheet, filled_sheet

__all__ = ["Paper", "Printed", "blank_sheet", "filled_sheet"]
