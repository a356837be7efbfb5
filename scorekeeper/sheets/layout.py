"""Puts a score sheet's parts in order, at the sizes that make the best use of the paper."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import ceil

from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings
from scorekeeper.games.wording.rules import describe_rules, switch_sentences
from scorekeeper.scoring.facts import SHORT_RACE
from scorekeeper.scoring.rules import Rules
from scorekeeper.sheets import summary
from scorekeeper.sheets.chart import chart, race_lanes, races
from scorekeeper.sheets.grid import Grid
from scorekeeper.sheets.pages import Block, Frame, Pages, foot_lines
from scorekeeper.sheets.pen import RIGHT, Box, Pen
from scorekeeper.sheets.sheet import Sheet
from scorekeeper.sheets.text import SMALL, STRONG

# The heights of a row, roomiest first. Only stretching goes beyond the second.
_PRINTED_ROWS = (22.0, 19.0, 17.0, 15.0, 14.0, 13.0, 12.0, 11.2)
_WRITTEN_ROWS = (32.0, 26.0, 23.0, 21.0, 19.0, 17.5, 15.5)

# Paper can be printed again when it runs out; a form cannot.
_FEWEST_IN_A_FORM, _MOST_ON_PAPER = 12, 24
SPARE_HANDS = 6  # in the form of a game


def hands_for_a_game(rules: Rules, sides: int, *, fillable: bool) -> int:
    """How many hands a blank sheet needs so as to hold a whole game, even a slow one."""
    if rules.hand_limit:
        return rules.hand_limit
    if rules.counts_races:
        hands = sides * (rules.target - 1) + 1
    else:  # with four sides or more, the leader finishes less often and gets fewer safeties
        hands = ceil(rules.target / (850 if sides < 4 else 625))
    return max(min(hands, _MOST_ON_PAPER), _FEWEST_IN_A_FORM if fillable else 1)


def blank_pages(sheet: Sheet) -> Pages:
    """The seats, then empty hands for a whole game."""
    hands = hands_for_a_game(sheet.rules, len(sheet.names), fillable=bool(sheet.form))
    opening = [*summary.title(sheet), *summary.seats(sheet)]
    return _with_grid(sheet, opening, Grid(sheet, by_hand=True), hands, lambda hands: ())


def filled_pages(sheet: Sheet, game: Game, standings: Standings) -> Pages:
    """Who won or leads, a picture of the game, then its hands."""
    game = summary.with_short_names(game)
    opening = [*summary.title(sheet), summary.headline(sheet, game, standings)]
    if game.has_head_starts:
        opening.append(summary.head_starts(sheet, game))
    if game.result is not None:
        pages = Pages(_frame(sheet))
        pages.add([*opening, *summary.road_ranking(sheet, summary.result_lanes(sheet, standings))])
        return pages
    if not game.hands:
        opening += summary.seats(sheet)
    elif not game.rules.counts_races:
        opening += [*summary.ranking(sheet, standings, keyed=True), chart(sheet, standings)]
    elif len(game.hands) == 1 and not game.has_head_starts:
        opening += summary.road_ranking(sheet, race_lanes(sheet, game, 0))
    else:
        opening += [*summary.ranking(sheet, standings, keyed=False), *races(sheet, game)]
    grid = Grid(sheet, by_hand=bool(sheet.form) or not game.hands)
    hands = len(game.hands) + SPARE_HANDS if sheet.form else max(1, len(game.hands))
    notes = cache(lambda hands: list(summary.hand_notes(sheet, game, hands)))
    return _with_grid(sheet, opening, grid, hands, notes)


def _with_grid(
    sheet: Sheet,
    opening: Sequence[Block],
    grid: Grid,
    least: int,
    notes: Callable[[range], Sequence[Block]],
) -> Pages:
    """The roomiest layout among those that take the fewest pages and fill them.

    A grid to be filled by hand goes on past `least` hands, to the bottom of its last page.
    """
    frame = _frame(sheet)
    tallest, *heights = _WRITTEN_ROWS if grid.by_hand else _PRINTED_ROWS

    def laid_out(row_height: float) -> Pages:
        pages = Pages(frame)
        pages.add(opening)
        first = 0
        while first < least or (grid.by_hand and grid.height(row_height) <= pages.room):
            end = first + grid.hands_across
            hands = range(first, end if grid.by_hand else min(end, least))
            pages.add([grid.band(hands, row_height, tallest), *notes(hands)], together=True)
            first = end
        return pages

    return min(map(laid_out, heights), key=lambda pages: (len(pages), pages.has_gaps))


def _frame(sheet: Sheet) -> Frame:
    t = sheet.t
    rules = sheet.rules
    terms = describe_rules(t, rules, sheet.race, sheet.saved)
    sentences = [t("Rules: {terms}.", terms=terms)]
    if rules.counts_races:
        sentences.append(t("Whoever gets furthest wins the race. In a tie, each wins one."))
    elif sheet.race is None and "extension" in rules.priced():
        sentences.append(t("Only a race to {n} {unit} has an extension.", n=SHORT_RACE))
    foot = " ".join(sentences + switch_sentences(t, rules, sheet.race))
    date = t.date(sheet.game.started_at) if sheet.game else ""
    return Frame(
        t,
        sheet.area,
        kind=t("Score sheet"),
        subtitle=terms,
        cars=sheet.cars[: len(sheet.names)],
        reminder=" · ".join(filter(None, [sheet.title, date, *sheet.names])),
        foot=foot_lines(foot.replace(f" {t.unit}", f"\N{NO-BREAK SPACE}{t.unit}"), sheet.area),
        corner=partial(_date, date) if date else partial(_blanks, sheet),
    )


def _date(date: str, pen: Pen, box: Box) -> float:
    pen.text(box.right, box.y + 10.3, date, STRONG, RIGHT)
    return box.right - STRONG.width(date)


def _blanks(sheet: Sheet, pen: Pen, box: Box) -> float:
    t = sheet.t
    blanks = [] if sheet.race else [("race", t("Distance ({unit})"), 34)]
    blanks.append(("date", t("Date"), 66))
    x = left = box.right - sum(SMALL.width(label) + 14 + width for _, label, width in blanks)
    for field, label, width in blanks:
        pen.text(x + 10, box.y + 11, label, SMALL)
        x += SMALL.width(label) + 14 + width
        summary.write_in(pen, sheet, box._replace(x=x - width, width=width), field, label)
    return left + 10
