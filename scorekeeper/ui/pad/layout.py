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
_TAB_EXTRA = 6  # a tab is that much taller than a key, if there is room
_NARROWEST_CARD = 270

# Two sides show both their counts, in "rows" or "columns". Otherwise one side is shown at a time,
# under one row of "tabs" or two of "tiles".
Style = Literal["rows", "columns", "tiles", "tabs"]


class Layout(NamedTuple):
    """The two halves of the pad: the sides, and the keys."""

    style: Style
    all_keys: bool  # a key for each distance, rather than its hundreds first
    sides_width: float
    keys_width: float
    row: float  # the height of a row of the sides
    key_row: float
    key_rows: int
    spare: float  # height left over
    tab_extra: float = _TAB_EXTRA
    scrolls: bool = False

    @property
    def one_at_a_time(self) -> bool:
        return self.style in ("tiles", "tabs")

    @property
    def keys_height(self) -> float:
        return self.key_row * self.key_rows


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


def find_layout(look: Look, entry: HandEntry) -> Layout:
    """The first layout that fits. If none does, the last one scrolls."""
    count = len(entry.entries)
    styles: list[Style] = ["tiles", "tabs"] if count > 3 else ["tabs"]
    if count == 2 and not entry.as_totals:
        styles = ["rows", "columns"]
    tried = [(style, all_keys) for all_keys in (True, False) for style in styles]
    measure = _sideways if is_sideways(look) else _upright
    least = least_key_height(look)
    for style, all_keys in [*tried, ("tabs", False)]:
        layout = measure(look, entry, style, all_keys)
        keys_fit = not all_keys or layout.keys_width >= ACROSS * least
        across = {"columns": 2 * SAFETY_COUNT, "tabs": count}.get(style, 1)
        sides_fit = layout.sides_width >= across * least
        if keys_fit and sides_fit and min(layout.row, layout.key_row) >= least:
            return layout
    style = "tabs" if layout.sides_width >= count * TOUCH else "tiles"
    return layout._replace(style=style, row=least, key_row=least, spare=0, scrolls=True)


def _upright(look: Look, entry: HandEntry, style: Style, all_keys: bool) -> Layout:
    least = least_key_height(look)
    width = min(look.width - 2 * EDGE, ONE_COLUMN * look.scale)
    key_rows = _key_rows(look, entry, all_keys)
    rows, extra = _sides_height(look, entry, style, width)
    rows += key_rows + int(entry.asks_ending)
    room = _body_height(look) - least - _FOOTER_PADDING - extra
    squeezed = 0.0
    if style == "tabs":
        squeezed = min(max(rows * least - room, 0), _TAB_EXTRA)
    room += squeezed
    row = min(room / rows, _tallest_row(look, width, all_keys))
    spare = room - rows * row
    return Layout(style, all_keys, width, width, row, row, key_rows, spare, _TAB_EXTRA - squeezed)


def _sideways(look: Look, entry: HandEntry, style: Style, all_keys: bool) -> Layout:
    least = least_key_height(look)
    whole = min(look.width - 3 * (EDGE if look.low else WIDE_GAP), 1120 * look.scale)
    keys_width = max(whole / 2, (ACROSS if all_keys else stepped_across(look)) * least)
    width = whole - keys_width
    key_rows = rows_by_keys = _key_rows(look, entry, all_keys)
    rows, extra = _sides_height(look, entry, style, width)
    sides_room = _body_height(look) - extra
    keys_room = _body_height(look)
    if not look.low:
        sides_room -= least + _FOOTER_PADDING
        keys_room -= least + _FOOTER_PADDING + 60 * look.scale  # the keyboard's help
        rows += int(entry.asks_ending)
    elif all_keys:
        sides_room -= least
        rows += int(entry.asks_ending)
    else:
        keys_room -= least
        rows_by_keys += int(entry.asks_ending)
    tallest = _tallest_row(look, keys_width, all_keys)
    row = min(sides_room / rows, tallest) if width >= _NARROWEST_CARD else 0
    key_row = min(keys_room / rows_by_keys, tallest)
    spare = min(sides_room - rows * row, keys_room - rows_by_keys * key_row)
    return Layout(style, all_keys, width, keys_width, row, key_row, key_rows, spare)


def _body_height(look: Look) -> float:
    """The room under the bar."""
    return look.height - BAR_HEIGHT - EDGE - 2


def _tallest_row(look: Look, keys_width: float, all_keys: bool) -> float:
    in_proportion = keys_width / (6.5 if all_keys else 5.5)
    return max(least_key_height(look), min(in_proportion, 72 * look.scale))


def _key_rows(look: Look, entry: HandEntry, all_keys: bool) -> int:
    """With the row of the question."""
    if entry.as_totals:
        return 4
    if all_keys:
        return 1 + max(math.ceil(entry.longest_km / (ACROSS * KM_STEP)), 2)
    return 1 + 12 // stepped_across(look)


def _sides_height(look: Look, entry: HandEntry, style: Style, width: float) -> tuple[int, float]:
    if style == "columns":
        return card_height(look, entry, width / 2)
    rows, extra = card_height(look, entry, width)
    if style == "rows":
        return 2 * rows, 2 * extra + EDGE
    tab_rows = 2 if style == "tiles" else 1
    return rows + tab_rows, extra + _TAB_EXTRA * tab_rows
