"""Finds the pad's layout. It depends on the screen and the game, never on what is entered."""

import math
from typing import Literal, NamedTuple

from scorekeeper.games.entry import HandEntry
from scorekeeper.scoring.facts import KM_STEP, SAFETY_COUNT
from scorekeeper.ui.look import TOUCH, Look
from scorekeeper.ui.widgets.frame import BAR_HEIGHT
from scorekeeper.ui.widgets.keys import least_key_height
from scorekeeper.ui.widgets.layout import ONE_COLUMN

ACROSS = 8  # a row is 200 km, so the hundreds line up
EDGE = 3
WIDE_GAP = 16  # between the halves, on a large screen
LABEL_WIDTH = 62  # of "Safeties", beside its keys
_LABEL_HEIGHT = 17
_CARD_FOOT = 4  # under a card's last row
_FOOTER_PADDING = 17  # what the frame adds to a footer's height
_NARROWEST_CARD = 270

# Two sides show both their counts, in "rows" or "columns". Otherwise one side is shown at a time,
# under a row or two of "tabs".
Style = Literal["rows", "columns", "tabs"]


class Layout(NamedTuple):
    """The two halves of the pad: the sides, and the keys."""

    style: Style
    tab_rows: int
    all_keys: bool  # a key for each distance, rather than its hundreds first
    sides_width: float = 0
    keys_width: float = 0
    row: float = 0  # the height of a row of the sides
    key_row: float = 0
    spare: float = 0  # height left over
    scrolls: bool = False


def is_sideways(look: Look) -> bool:
    """True if the two halves stand side by side."""
    return look.width > look.height and look.width >= 560 * look.scale


def stepped_across(look: Look) -> int:
    """How many of the hundreds stand in a row: fewer, for large text."""
    return 4 if look.cramped else 6


def label_height(look: Look, width: float) -> float:
    """What a row of counts needs above it, if its label does not fit beside it."""
    fits_beside = width >= SAFETY_COUNT * TOUCH + LABEL_WIDTH * look.scale + 12
    return 0 if fits_beside else _LABEL_HEIGHT * look.scale


def card_height(look: Look, entry: HandEntry, width: float) -> tuple[int, float]:
    """The height of a side's card: so many rows of keys, and so many pixels more."""
    if entry.as_totals:
        return 2, _CARD_FOOT
    if entry.asks_safeties:
        return 3, _CARD_FOOT + 2 * label_height(look, width)
    return 1, _CARD_FOOT


def key_rows(look: Look, entry: HandEntry, layout: Layout) -> int:
    """How many rows the keys take, with their question."""
    if entry.as_totals:
        return 4
    if layout.all_keys:
        return 1 + max(math.ceil(entry.longest_km / (ACROSS * KM_STEP)), 2)
    return 1 + 12 // stepped_across(look)


def find_layout(look: Look, entry: HandEntry) -> Layout:
    """The first layout that fits. If none does, the last one scrolls."""
    count = len(entry.entries)
    styles: list[tuple[Style, int]] = [("tabs", 2), ("tabs", 1)] if count > 3 else [("tabs", 1)]
    if count == 2 and not entry.as_totals:
        styles = [("rows", 0), ("columns", 0)]
    tried = [Layout(*style, all_keys) for all_keys in (True, False) for style in styles]
    least = least_key_height(look)
    for candidate in [*tried, Layout("tabs", 1, False)]:
        layout = _measured(look, entry, candidate)
        across = 2 * SAFETY_COUNT if layout.style == "columns" else 1
        if layout.tab_rows == 1:
            across = count
        keys_fit = not layout.all_keys or layout.keys_width >= ACROSS * least
        sides_fit = layout.sides_width >= max(across * least, _NARROWEST_CARD)
        if keys_fit and sides_fit and min(layout.row, layout.key_row) >= least:
            return layout
    tab_rows = 1 if layout.sides_width >= count * least else 2
    return layout._replace(tab_rows=tab_rows, row=least, key_row=least, spare=0, scrolls=True)


def _measured(look: Look, entry: HandEntry, layout: Layout) -> Layout:
    """With the widths of the two halves, and the tallest rows that they leave room for."""
    least = least_key_height(look)
    width = keys_width = min(look.width - 2 * EDGE, ONE_COLUMN * look.scale)
    if is_sideways(look):
        whole = min(look.width - 3 * (EDGE if look.low else WIDE_GAP), 1120 * look.scale)
        keys_width = max(whole / 2, (ACROSS if layout.all_keys else stepped_across(look)) * least)
        width = whole - keys_width
    rows, extra = card_height(look, entry, width / 2 if layout.style == "columns" else width)
    if layout.style == "rows":
        rows, extra = 2 * rows, 2 * extra + EDGE
    rows += layout.tab_rows
    keys = key_rows(look, entry, layout)
    ending = int(entry.asks_ending)
    room = look.height - BAR_HEIGHT - EDGE - 2
    above_footer = room - least - _FOOTER_PADDING
    # The room of each half, and the rows that share it.
    if not is_sideways(look):
        halves = [(above_footer - extra, rows + ending + keys)] * 2
    elif not look.low:
        help_height = 60 * look.scale
        halves = [(above_footer - extra, rows + ending), (above_footer - help_height, keys)]
    elif layout.all_keys:
        halves = [(room - extra - least, rows + ending), (room, keys)]
    else:
        halves = [(room - extra, rows), (room - least, keys + ending)]
    in_proportion = keys_width / (6.5 if layout.all_keys else 5.5)
    tallest = max(least, min(in_proportion, 72 * look.scale))
    row, key_row = (min(height / count, tallest) for height, count in halves)
    spare = max(min(height - count * tallest for height, count in halves), 0)
    return layout._replace(
        sides_width=width, keys_width=keys_width, row=row, key_row=key_row, spare=spare
    )
