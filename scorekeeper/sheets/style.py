"""Colours and type."""

from typing import NamedTuple

from scorekeeper.sheets.fonts import font, printable

INK = "#16324f"
SOFT_INK = "#55667a"
RULE = "#b4bfcb"
TINT = "#edf1f5"
RED = "#d7332b"
WHITE = "#ffffff"
SIDE_COLOURS = ("#1565c0", "#c2410c", "#00796b", "#a1337f", "#7a5c00", "#4b5563")


class Type(NamedTuple):
    size: float
    bold: bool = False
    colour: str = INK

    @property
    def leading(self) -> float:
        return self.size * 1.3

    def width(self, text: str) -> float:
        return font(self.bold).stringWidth(printable(text), self.size)

    def shrunk(self, text: str, room: float, smallest: float) -> "Type":
        """The same type, smaller if that is what it takes for `text` to fit in `room`."""
        # A little under the exact size, so that rounding never tips the text over the edge.
        fitting = 0.999 * self.size * room / (self.width(text) or 1)
        return self._replace(size=max(smallest, min(self.size, fitting)))


SMALL = Type(7.5, colour=SOFT_INK)
BODY = Type(9)
STRONG = Type(9, bold=True)
