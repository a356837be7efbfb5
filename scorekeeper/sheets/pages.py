"""Puts blocks on pages, and draws each page's heading and foot."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scorekeeper.games.cars import Car
from scorekeeper.locale import Translator
from scorekeeper.scoring.facts import LONG_RACE
from scorekeeper.sheets.drawings import CAR_WIDTH, car, road, stone
from scorekeeper.sheets.pen import RIGHT, RULE, Box, Pen, Stroke
from scorekeeper.sheets.text import BODY, SMALL, SOFT_INK, TextStyle, clipped, wrapped

GAME_NAME = "Mille Bornes"
_FIRST_HEADING, _NEXT_HEADING = 58, 26
_PAGE_NUMBER = 78  # the width kept for it
_MOST_LEFT_EMPTY = 0.2  # of a page that is not the last


class Block(NamedTuple):
    """Something as wide as the page, which is never split. `draw` is given its box."""

    height: float
    draw: Callable[[Pen, Box], None]
    stretch: float = 0  # how much taller it may be drawn, to fill a page


class Frame(NamedTuple):
    """What surrounds the blocks."""

    t: Translator
    area: Box  # the page within its margins
    kind: str  # beside the game's name: "Score sheet"
    subtitle: str
    cars: Sequence[Car]
    reminder: str  # heads every page but the first
    foot: Sequence[str]  # from `foot_lines`
    corner: Callable[[Pen, Box], float]  # draws at the right of the box; returns its left edge


def foot_lines(text: str, area: Box) -> list[str]:
    """The text of a page's foot, wrapped to leave room for its number."""
    return wrapped(text, SMALL, area.width - _PAGE_NUMBER)


class Pages:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._foot = frame.area.bottom - len(frame.foot) * SMALL.leading
        self._pages: list[list[Block]] = [[]]
        self._rooms = [self._foot - 10 - frame.area.y - _FIRST_HEADING]

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def room(self) -> float:
        """The height still free on the last page."""
        return self._rooms[-1]

    @property
    def has_gaps(self) -> bool:
        """True if a page before the last is left with much room, even once stretched."""
        most = _MOST_LEFT_EMPTY * self._frame.area.height
        pages = zip(self._pages[:-1], self._rooms, strict=False)
        return any(room - sum(block.stretch for block in page) > most for page, room in pages)

    def add(self, blocks: Iterable[Block], *, together: bool = False) -> None:
        """Blocks go `together` to the next page, unless that would leave much of this one empty."""
        blocks = list(blocks)
        nearly_full = self.room < _MOST_LEFT_EMPTY * self._frame.area.height
        if together and nearly_full and sum(block.height for block in blocks) > self.room:
            self._turn()
        for block in blocks:
            if block.height > self.room:
                self._turn()
            self._pages[-1].append(block)
            self._rooms[-1] -= block.height

    def draw(self, page: int, pen: Pen) -> None:
        """Draws the page of this index, with its blocks stretched into the room that is left."""
        t = self._frame.t
        area = self._frame.area
        blocks = self._pages[page]
        if page == 0:
            _first_heading(pen, self._frame)
            top = area.y + _FIRST_HEADING
        else:
            _next_heading(pen, self._frame)
            top = area.y + _NEXT_HEADING
        share = min(1, self._rooms[page] / (sum(block.stretch for block in blocks) or 1))
        for block in blocks:
            box = Box(area.x, top, area.width, block.height + share * block.stretch)
            block.draw(pen, box)
            top = box.bottom
        pen.across(area.x, area.right, self._foot - 4, Stroke(RULE, 0.8, (7, 7)))
        pen.lines(area.x, (self._foot + area.bottom) / 2, self._frame.foot, SMALL)
        number = t("Page {n} of {count}", n=page + 1, count=len(self))
        pen.text(area.right, area.bottom - SMALL.leading / 2, number, SMALL, RIGHT)

    def _turn(self) -> None:
        self._pages.append([])
        self._rooms.append(self._foot - 10 - self._frame.area.y - _NEXT_HEADING)


def _first_heading(pen: Pen, frame: Frame) -> None:
    area = frame.area
    ground = area.y + 52
    left = area.x + 56
    road(pen, Box(area.x, ground - 8, area.width, 10))
    stone(pen, area.x + 26, ground - 6, 46, str(LONG_RACE))
    large = TextStyle(22, bold=True)
    kind = TextStyle(10, color=SOFT_INK)
    pen.text(left, area.y + 12, GAME_NAME, large)
    corner = frame.corner(pen, Box(area.x, area.y + 6, area.width, 15))
    after = left + large.width(GAME_NAME) + 8
    if after + kind.width(frame.kind) + 8 < corner:
        pen.text(after, area.y + 16.3, frame.kind, kind)
    pitch = CAR_WIDTH + 1
    room = area.right - left - pitch * len(frame.cars) - 10
    style = BODY.shrunk(frame.subtitle, room, 6.5)
    pen.text(left, area.y + 32, clipped(frame.subtitle, style, room), style)
    for at, which in enumerate(reversed(frame.cars)):
        car(pen, area.right - 18 - pitch * at, ground - 7, which, 0.95)


def _next_heading(pen: Pen, frame: Frame) -> None:
    area = frame.area
    road(pen, Box(area.x, area.y + 19, area.width, 5))
    stone(pen, area.x + 12, area.y + 20, 20)
    pen.text(area.x + 28, area.y + 9, GAME_NAME, TextStyle(12, bold=True))
    reminder = clipped(frame.reminder or frame.kind, SMALL, area.width - 120)
    pen.text(area.right, area.y + 10, reminder, SMALL, RIGHT)
