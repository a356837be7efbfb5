"""LEGACY: until the other readers import from the new places."""

from scorekeeper.files.dates import Dates, not_a_date, number_as_date, written_date
from scorekeeper.files.dates import date_in_title as date_within
from scorekeeper.files.spreadsheet.cells import BLANK, Cell

__all__ = ["BLANK", "Cell", "Dates", "date_within", "not_a_date", "number_as_date", "written_date"]
