"""Puts a sheet's parts in order, and gives its rows the height that the page allows."""

from scorekeeper.games.standings import Standings
from scorekeeper.sheets.chart import chart
from scorekeeper.sheets.commentary import hand_notes, headline, with_short_names
from scorekeeper.sheets.grid import Grid
from scorekeeper.sheets.pages import Pages
from scorekeeper.sheets.roster import ranking, seats
from scorekeeper.sheets.sheet import Sheet

_PRINTED_ROW, _ROOMY_ROW = 13.0, 17.0
_LOWEST_WRITTEN_ROW, _HIGHEST_WRITTEN_ROW = 17.5, 26.0
_CHART = 190
# Paper can be printed again when it runs out; a form cannot.
_HANDS_ON_PAPER, _HANDS_IN_A_FORM, _HANDS_TO_GO_ON = 4, 12, 6


def blank_pages(sheet: Sheet) -> Pages:
    pages, grid = Pages(sheet), Grid(sheet, by_hand=True)
    pages.add(seats(sheet))
    bands = max(1, pages.room // grid.height(_LOWEST_WRITTEN_ROW))
    filling = (pages.room / bands - grid.height(0)) / len(sheet.rows) - 0.01
    hands = sheet.rules.hand_limit or (_HANDS_IN_A_FORM if sheet.form else _HANDS_ON_PAPER)
    _add_hands(pages, sheet, grid, min(filling, _HIGHEST_WRITTEN_ROW), hands, fill_page=True)
    return pages


def filled_pages(sheet: Sheet, table: Standings) -> Pages:
    assert sheet.game
    sheet = sheet._replace(game=(game := with_short_names(sheet, sheet.game)))
    played = len(game.hands)
    by_hand = bool(sheet.form) or not played
    pages, grid = Pages(sheet), Grid(sheet, by_hand)
    pages.add([headline(sheet, game, table), *ranking(sheet, table), chart(sheet, table, _CHART)])
    if by_hand:
        hands = played + (_HANDS_TO_GO_ON if sheet.form else 1)
        _add_hands(pages, sheet, grid, _LOWEST_WRITTEN_ROW, hands, fill_page=True)
    else:
        roomy = played <= grid.hands_across and grid.height(_ROOMY_ROW) + 80 < pages.room
        _add_hands(pages, sheet, grid, _ROOMY_ROW if roomy else _PRINTED_ROW, played)
    return pages


def _add_hands(
    pages: Pages, sheet: Sheet, grid: Grid, row_height: float, least: int, fill_page: bool = False
) -> None:
    first = 0
    while first < least or (fill_page and grid.height(row_height) <= pages.room):
        end = first + grid.hands_across
        hands = range(first, end if fill_page else min(end, least))
        blocks = [grid.band(hands, row_height)]
        if sheet.game:
            blocks += hand_notes(sheet, sheet.game, hands)
        pages.add(blocks, keep=sum(block.height for block in blocks))
        first = end
