"""LEGACY: until the other readers import from the new places."""

from scorekeeper.files.spreadsheet.cells import Grid
from scorekeeper.files.spreadsheet.limits import MAX_CELLS, MAX_MEGABYTES, MAX_ROWS

__all__ = ["MAX_CELLS", "MAX_MEGABYTES", "MAX_ROWS", "Grid"]
