"""Puts a sheet's parts in order, at the sizes that make the best use of the paper."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings
from scorekeeper.sheets.chart import chart
from scorekeeper.sheets.commentary import hand_notes, headline, with_short_names
from scorekeeper.sheets.grid import Grid
from scorekeeper.sheets.pages import Pages
from scorekeeper.sheets.roster import ranking, seats
from scorekeeper.sheets.sheet import Block, Sheet

# Heights, roomiest first.
_PRINTED_ROWS = (19.0, 17.0, 15.0, 14.0, 13.0, 12.0, 11.2)
_WRITTEN_ROWS = (26.0, 23.0, 21.0, 19.0, 17.5)
_CHARTS = (270, 230, 190, 155)
# Paper can be printed again when it runs out; a form cannot.
_HANDS_ON_PAPER, _HANDS_IN_A_FORM, _HANDS_TO_GO_ON = 4, 12, 6


def blank_pages(sheet: Sheet) -> Pages:
    pages, grid = Pages(sheet), Grid(sheet, by_hand=True)
    pages.add(seats(sheet))
    bands = max(1, pages.room // grid.height(min(_WRITTEN_ROWS)))
    filling = (pages.room / bands - grid.height(0)) / len(sheet.rows) - 0.01
    row_height = max(min(filling, max(_WRITTEN_ROWS)), min(_WRITTEN_ROWS))
    hands = sheet.rules.hand_limit or (_HANDS_IN_A_FORM if sheet.form else _HANDS_ON_PAPER)
    _add_hands(pages, grid, row_height, hands)
    return pages


def filled_pages(sheet: Sheet, game: Game, table: Standings) -> Pages:
    """The roomiest layout among those that take the fewest pages."""
    game = with_short_names(sheet, game)
    grid = Grid(sheet, by_hand=bool(sheet.form) or not game.hands)
    hands = max(1, len(game.hands) + (_HANDS_TO_GO_ON if sheet.form else 0))
    opening = [headline(sheet, game, table), *ranking(sheet, table)]

    @cache
    def notes(hands: range) -> list[Block]:
        return list(hand_notes(sheet, game, hands))

    def laid_out(row_height: float, chart_height: float) -> Pages:
        pages = Pages(sheet)
        pages.add([*opening, chart(sheet, table, chart_height)])
        _add_hands(pages, grid, row_height, hands, notes)
        return pages

    sizes = product(_WRITTEN_ROWS if grid.by_hand else _PRINTED_ROWS, _CHARTS)
    return min((laid_out(*size) for size in sizes), key=len)


def _add_hands(
    pages: Pages,
    grid: Grid,
    row_height: float,
    least: int,
    notes: Callable[[range], Sequence[Block]] = lambda hands: (),
) -> None:
    """A grid to be filled by hand goes on to the bottom of its last page."""
    first = 0
    while first < least or (grid.by_hand and grid.height(row_height) <= pages.room):
        end = first + grid.hands_across
        hands = range(first, end if grid.by_hand else min(end, least))
        blocks = [grid.band(hands, row_height), *notes(hands)]
        pages.add(blocks, keep=sum(block.height for block in blocks))
        first = end
