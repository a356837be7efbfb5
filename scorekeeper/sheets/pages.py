"""Deals blocks onto pages, each with its heading and its foot."""

from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.games.wording.rules import ending, race_name, rules_name, switch_sentences
from scorekeeper.scoring.facts import LONG_RACE, SHORT_RACE
from scorekeeper.sheets.drawings import car, road, stone
from scorekeeper.sheets.pen import RIGHT, Box, Pen, Stroke
from scorekeeper.sheets.roster import write_in
from scorekeeper.sheets.sheet import Block, Sheet
from scorekeeper.sheets.style import BODY, RULE, SMALL, SOFT_INK, STRONG, Type
from scorekeeper.sheets.wrapping import clipped, wrapped

TITLE = "Mille Bornes"
_MASTHEAD, _RUNNING_HEAD = 58, 26
_PAGE_NUMBER = 78  # the width kept for it


class Pages:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._rules = _foot_lines(_rules_in_force(sheet), sheet.area.width - _PAGE_NUMBER)
        self._foot = sheet.area.bottom - len(self._rules) * SMALL.leading
        self._pages: list[list[tuple[float, Block]]] = [[]]
        self._next = sheet.area.y + _MASTHEAD

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def room(self) -> float:
        """The height still free on the last page."""
        return self._foot - 10 - self._next

    def add(self, blocks: Iterable[Block], keep: float = 0) -> None:
        """`keep` is a height that the blocks would rather not see split over two pages."""
        if self.room < keep <= self._foot - self._sheet.area.y - 2 * _RUNNING_HEAD:
            self._turn()
        for block in blocks:
            if block.height > self.room:
                self._turn()
            self._pages[-1].append((self._next, block))
            self._next += block.height

    def draw(self, pen: Pen, page: int) -> None:
        if page:
            _running_head(pen, self._sheet)
        else:
            _masthead(pen, self._sheet)
        for top, block in self._pages[page]:
            block.draw(pen, top)
        area, t = self._sheet.area, self._sheet.t
        pen.across(area.x, area.right, self._foot - 4, Stroke(RULE, 0.8, (7, 7)))
        pen.lines(area.x, (self._foot + area.bottom) / 2, self._rules, SMALL)
        number = t("Page {n} of {count}", n=page + 1, count=len(self))
        pen.text(area.right, area.bottom - SMALL.leading / 2, number, SMALL, RIGHT)

    def _turn(self) -> None:
        self._pages.append([])
        self._next = self._sheet.area.y + _RUNNING_HEAD


@lru_cache(maxsize=1)  # a layout is tried at several sizes
def _foot_lines(text: str, room: float) -> list[str]:
    return wrapped(text, SMALL, room)


def _terms(sheet: Sheet) -> list[str]:
    t = sheet.t
    race = [race_name(t, sheet.race)] if sheet.race else []
    return [rules_name(t, sheet.rules), *race, ending(t, sheet.rules)]


def _rules_in_force(sheet: Sheet) -> str:
    """All but the values, which stand beside their rows."""
    t, rules = sheet.t, sheet.rules
    sentences = [t("Rules: {terms}.", terms=" · ".join(_terms(sheet)))]
    if rules.counts_races:
        sentences.append(t("The greatest distance wins the race; sides that tie win one each."))
    elif sheet.race is None and "extension" in rules.priced():
        sentences.append(t("Only a race to {km} km has an extension.", km=str(SHORT_RACE)))
    text = " ".join(sentences + switch_sentences(t, rules, sheet.race))
    return text.replace(" km", "\N{NO-BREAK SPACE}km")


def _masthead(pen: Pen, sheet: Sheet) -> None:
    area, t = sheet.area, sheet.t
    ground, left = area.y + 52, area.x + 56
    road(pen, Box(area.x, ground - 8, area.width, 10))
    stone(pen, area.x + 26, ground - 6, 46, str(LONG_RACE))
    title = Type(22, bold=True)
    pen.text(left, area.y + 12, TITLE, title)
    subtitle = Type(10, colour=SOFT_INK)
    pen.text(left + title.width(TITLE) + 8, area.y + 16.3, t("Score sheet"), subtitle)
    terms = " · ".join(_terms(sheet))
    pen.text(left, area.y + 32, terms, BODY.shrunk(terms, area.width - 215, 6))
    for side in range(len(sheet.names)):
        car(pen, area.right - 18 - 27 * side, ground - 7, side, 0.95, numbered=False)
    if sheet.game:
        pen.text(area.right, area.y + 16.3, t.date(sheet.game.started_at), STRONG, RIGHT)
        return
    blanks = [] if sheet.race else [("race", t("Race (km)"), 34)]
    blanks.append(("date", t("Date"), 72))
    x = area.right - sum(SMALL.width(label) + 14 + width for _, label, width in blanks)
    for name, label, width in blanks:
        pen.text(x + 10, area.y + 17, label, SMALL)
        x += SMALL.width(label) + 14 + width
        write_in(pen, sheet, Box(x - width, area.y + 6, width, 15), name, label)


def _running_head(pen: Pen, sheet: Sheet) -> None:
    area, t = sheet.area, sheet.t
    road(pen, Box(area.x, area.y + 19, area.width, 5))
    stone(pen, area.x + 12, area.y + 20, 20)
    pen.text(area.x + 28, area.y + 9, TITLE, Type(12, bold=True))
    date = [t.date(sheet.game.started_at)] if sheet.game else []
    recalled = " · ".join([*date, *filter(None, sheet.names)]) or t("Score sheet")
    pen.text(area.right, area.y + 10, clipped(recalled, SMALL, area.width - 120), SMALL, RIGHT)
