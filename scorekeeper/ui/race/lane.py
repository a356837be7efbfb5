"""One side's lane in the live race: its distance, its car on the road, and its cards."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import flet as ft
import flet.canvas as cv

from scorekeeper.flet_private.controls import Box, Icon, Row, Stack
from scorekeeper.games.entry import BIG_CARD, DISTANCE_CARDS, SAFETY_CARDS, Card, SafetyCard
from scorekeeper.games.wording.entry import safeties_laid
from scorekeeper.locale import Translator
from scorekeeper.scoring.facts import SideFacts
from scorekeeper.ui.look import TOUCH, Action, Call, Look, memoized
from scorekeeper.ui.theme import ASPHALT, DARK, GOLD, LIGHT, ON_SKY, ON_SKY_MUTED, SKY
from scorekeeper.ui.widgets.drawings import CAR_RATIO, car
from scorekeeper.ui.widgets.keys import COUP_ICON, SAFETY_ICON, CardKey, centered, ems, key, line
from scorekeeper.ui.widgets.layout import spoken, stack
from scorekeeper.ui.widgets.road import DRIVE

_LIGHTER_SKY = "#21466d"
_TOOL = "#3a5f87"
_NARROWEST_KEY = 39  # only where the other choice is to hide a lane
_EDGE = 3
_WIDE_FROM = 720
# The least height of each style of lane.
_LEAST_WIDE, _LEAST_DENSE, _LEAST_STACKED, _LEAST_TALL = 65, 74, 111, 215


class Shape(NamedTuple):
    """How a lane is laid out, and the heights of its parts.

    "watch" has no keys. "wide" has them beside the name, and "dense" in one row under the road.
    "stacked" has the safeties beside the name, and "tall" has them in a row of their own.
    """

    style: Literal["watch", "wide", "dense", "stacked", "tall"]
    width: float
    height: float
    head: float
    road: float
    cards: float = 0
    tools: float = 0


def lane_shape(width: float, height: float, keys: bool, safeties: bool) -> Shape:
    """The layout for that room, which its text fills. If nothing fits, it is taller than asked."""
    if not keys:
        height = max(height, 52)
        road = min(height * 0.4, width / 7)
        return Shape("watch", width, height, min(height * 0.94 - road, road * 2.2), road)
    if width >= _WIDE_FROM:
        spare = max(height - _LEAST_WIDE, 0)
        head, road = min(TOUCH + spare * 0.4, 140), min(17 + spare * 0.42, 120)
        return Shape("wide", width, _LEAST_WIDE + spare, head, road, head)
    if height >= _LEAST_TALL:
        cards, road = min(height * 0.29, 120), min(height * 0.19, 76)
        tools = min(max(height * 0.18, TOUCH), 64)
        head = min(height - 14 - cards - road - tools, 110)
        return Shape("tall", width, height, head, road, cards, tools)
    in_a_row = len(DISTANCE_CARDS) + 1 + len(SAFETY_CARDS) * safeties
    if height < _LEAST_STACKED and width - 2 * _EDGE >= in_a_row * _NARROWEST_KEY:
        spare = max(height - _LEAST_DENSE, 0)
        half = (_LEAST_DENSE - TOUCH + spare * 0.8) / 2
        return Shape("dense", width, _LEAST_DENSE + spare, half, half, TOUCH)
    spare = max(height - _LEAST_STACKED, 0)
    head, road, cards = TOUCH + spare * 0.15, 15 + min(spare * 0.38, 24), TOUCH + spare * 0.22
    return Shape("stacked", width, _LEAST_STACKED + spare, head, road, cards)


class LaneView(NamedTuple):
    side: int
    name: str
    facts: SideFacts
    progress: int
    goal: int
    big_cards_left: int
    ways: tuple[tuple[int, ...], ...]  # to finish
    playable: tuple[Card, ...]
    finishing: tuple[int, ...]  # the cards that would finish alone
    cards: tuple[Card, ...]  # laid so far
    result: str  # once the hand is over: the points, or the place
    lines: str  # where those points come from
    decided: bool  # somebody has arrived, so the result stands in place of the cards
    won: bool


class Driver(NamedTuple):
    """What a lane's keys do."""

    lay: Callable[[int, Card], object]
    take_back: Callable[[int, tuple[Card, ...]], object]
    safeties: bool  # whether there are keys for them


@memoized
def Lane(
    look: Look, view: LaneView, shape: Shape, driver: Driver | None, lighter: bool
) -> ft.Control:
    width = shape.width - 2 * _EDGE
    parts: list[ft.Control]
    if driver is None:
        head = _head(look, view, min(width, 7 * shape.head), shape.head, watched=True)
        parts = [
            Box(head, width=width, alignment=ft.Alignment(0, 0)),
            _road(look, view, shape.width, shape.road),
        ]
    elif shape.style == "wide":
        keys = _keys(look, view, driver, min(width * 0.58, 9 * shape.cards), shape.cards, True)
        head = _head(look, view, width - min(width * 0.58, 9 * shape.cards) - 8, shape.head)
        parts = [
            Row([head, keys], spacing=8, tight=True),
            _road(look, view, shape.width, shape.road),
        ]
    elif shape.style == "dense":
        tall = shape.head + shape.road
        figure = _figure(look, view, tall * 0.78, tall * 2.3)
        left = width - tall * 2.4
        named = Box(_name(look, view, shape.head * 0.8, left), width=left, height=shape.head)
        above = centered([named, _road(look, view, left, shape.road)])
        right = Box(figure, width=width - left, alignment=ft.Alignment(0.8, 0))
        top = spoken(_described(look.t, view), Row([above, right], spacing=0, tight=True))
        parts = [top, _keys(look, view, driver, width, shape.cards, True)]
    elif shape.style == "stacked":
        size = (max(TOUCH, min(shape.head * 1.1, width / 6)), shape.head)
        tools = _safety_keys(look, view, driver, size)
        head = _head(look, view, width - size[0] * len(tools), shape.head)
        parts = [
            Row([head, *tools], spacing=0, tight=True),
            _road(look, view, shape.width, shape.road),
            _keys(look, view, driver, width, shape.cards, False),
        ]
    else:
        size = (width / 3, shape.tools)
        tools = [*_safety_keys(look, view, driver, size), _take_back(look, view, driver, size)]
        parts = [
            _head(look, view, width, shape.head),
            _road(look, view, shape.width, shape.road),
            Box(_cards(look, view, driver, width, shape.cards), padding=ft.Padding(0, 4, 0, 0)),
            Box(Row(tools, spacing=0, alignment=ft.MainAxisAlignment.END), width=width),
        ]
    fill = _LIGHTER_SKY if lighter else SKY
    middle = ft.Alignment(0, 0)
    return Box(
        centered(parts), bgcolor=fill, width=shape.width, height=shape.height, alignment=middle
    )


def what_is_left(t: Translator, left: int, ways: tuple[tuple[int, ...], ...]) -> str:
    """'425 to go', or near the goal '125 to go: 100 + 25, or 75 + 50'."""
    sums = [" + ".join(map(str, way)) for way in ways[:2]]
    if not sums:
        return t("{n} to go", n=left)
    cards = t("{first}, or {second}", first=sums[0], second=sums[1]) if sums[1:] else sums[0]
    return t("{n} to go: {cards}", n=left, cards=cards)


def _big_cards(t: Translator, left: int) -> str:
    return t("{n} × 200 left", n=left) if left else t("No 200 left")


def _described(t: Translator, view: LaneView) -> str:
    left = view.goal - view.progress
    parts = [t("{side}: {facts}", side=view.name, facts=t.distance(view.progress))]
    if not view.decided and left > 0:
        parts += [what_is_left(t, left, view.ways), _big_cards(t, view.big_cards_left)]
    return ". ".join(filter(None, [*parts, *safeties_laid(t, view.facts), view.result]))


def _figure(look: Look, view: LaneView, size: float, room: float) -> ft.Control:
    fitting = look.fitted("0,000" if view.goal > 999 else "000", room, size / look.scale)
    color = GOLD if view.won else ON_SKY
    return look.label(look.t.number(view.progress), fitting, color, bold=True, no_wrap=True)


def _badges(view: LaneView, size: float) -> list[ft.Control]:
    """A shield for each safety, and a bolt in its place for a Coup Fourré."""
    coups = view.facts.coups_fourres
    icons = [COUP_ICON if n < coups else SAFETY_ICON for n in range(view.facts.safeties)]
    return [Icon(icon, color=GOLD, size=size) for icon in icons]


def _name(look: Look, view: LaneView, size: float, room: float) -> ft.Control:
    """The name with the safeties after it, on one line."""
    badges = _badges(view, size)
    name = line(
        look, view.name, size, room - size * len(badges), look.color(view.side, DARK), bold=True
    )
    return Row(
        [Box(name, padding=ft.Padding(5, 0, 4, 0), expand=True, expand_loose=True), *badges],
        spacing=0,
    )


def _head(
    look: Look, view: LaneView, width: float, height: float, watched: bool = False
) -> ft.Control:
    """The name over the safeties, and the distance as the large figure."""
    t, figure_room = look.t, min(width * 0.46, height * 2.2)
    room = width - figure_room - 16
    size = min(height * 0.38, max(room / 7, 16))
    under = _badges(view, size * 0.95)
    note = "" if view.decided and not watched else view.result
    if note or watched:
        note = note or _big_cards(t, view.big_cards_left)
        color = GOLD if view.result else ON_SKY_MUTED
        words = line(look, note, size * 0.75, room - size * len(under), color)
        under.append(Box(words, padding=ft.Padding(size / 4 * bool(under), 0, 0, 0), expand=True))
    name = line(look, view.name, size, room, look.color(view.side, DARK), bold=True)
    left = stack([name, Row(under, spacing=0) if under else None], 0, tight=True)
    row = Row([Box(left, expand=True), _figure(look, view, height * 0.78, figure_room)], spacing=4)
    box = Box(row, width=width, height=height, padding=ft.Padding.symmetric(horizontal=6))
    return spoken(_described(t, view), box)


def _road(look: Look, view: LaneView, width: float, height: float) -> ft.Control:
    """What is left is written on the road, on whichever side of the car has the room."""
    color = look.color(view.side, DARK)
    car_width = (height - 2) * (0.95 if height < 30 else 0.8) / CAR_RATIO
    chequer = max(height / 6, 4)
    finish = width - 2 * chequer - car_width * 0.55
    left = view.goal - view.progress
    at = (
        2 + (finish - car_width - 2) * view.progress / view.goal
        if left > 0
        else width - car_width - 2
    )
    ahead, behind = finish - at - car_width - 8, at - 8
    words = _to_go(look, view, max(ahead, behind), height)
    written = Box(words, bgcolor=ASPHALT, padding=ft.Padding.symmetric(horizontal=4))
    sign = Box(
        written if left > 0 and not view.decided else None,
        left=2,
        top=0,
        width=finish - 6,
        height=height,
        alignment=ft.Alignment(1 if ahead > behind else -1, 0),
    )
    top = (height - car_width * CAR_RATIO) / 2
    driven = car(look, view.side, car_width, color, left=at, top=top, animate_position=DRIVE)
    return Stack(
        [_Tarmac(width, height, finish, chequer), sign, driven], width=width, height=height
    )


def _to_go(look: Look, view: LaneView, room: float, height: float) -> ft.Control:
    """On one line, or on two if the road is wide. Failing that, it gives only one way to finish."""
    t, left = look.t, view.goal - view.progress
    text, size = what_is_left(t, left, view.ways), min(max(height * 0.5, 11), height * 0.8)
    if not view.ways:
        return line(look, text, size, room, ON_SKY)
    if ems(text) * size > room and height >= 34:
        first, _, ways = text.partition(": ")
        halves = (f"{first}:", ways)
        return centered([line(look, half, height * 0.38, room, GOLD, bold=True) for half in halves])
    if ems(text) * 10.5 > room:
        text = what_is_left(t, left, view.ways[:1])
    return line(look, text, size, room, GOLD, bold=True)


@memoized
def _Tarmac(width: float, height: float, finish: float, chequer: float) -> ft.Control:
    def dashed(thickness: float, dash: float, gap: float, color: str) -> ft.Paint:
        style = ft.PaintingStyle.STROKE
        return ft.Paint(color, stroke_width=thickness, stroke_dash_pattern=[dash, gap], style=style)

    middle = dashed(max(height / 24, 1), height * 0.5, height * 0.45, "#76808d")
    shapes: list[cv.Shape] = [
        cv.Rect(0, 0, width, height, paint=ft.Paint(ASPHALT)),
        cv.Line(0, height / 2, finish - 4, height / 2, middle),
    ]
    for column in range(2):
        x = finish + chequer * (column + 0.5)
        shapes.append(
            cv.Line(x, chequer * column, x, height, dashed(chequer, chequer, chequer, ON_SKY))
        )
    return cv.Canvas(shapes, width=width, height=height)


def _keys(
    look: Look, view: LaneView, driver: Driver, width: float, height: float, with_safeties: bool
) -> ft.Control:
    """The cards, then the tools, in one row."""
    count = len(DISTANCE_CARDS) + 1 + len(SAFETY_CARDS) * (with_safeties and driver.safeties)
    size = (width / count, height)
    tools = _safety_keys(look, view, driver, size) if with_safeties and not view.decided else []
    tools.append(_take_back(look, view, driver, size))
    cards = _cards(look, view, driver, width - size[0] * len(tools), height)
    return Row([cards, *tools], spacing=0, tight=True)


def _cards(look: Look, view: LaneView, driver: Driver, width: float, height: float) -> ft.Control:
    t, side = look.t, view.side
    if view.decided:
        return _result(look, view, width, height)
    left = t("{n} left", n=view.big_cards_left)
    keys = [
        CardKey(
            look,
            card,
            f"{t.distance(card)}, {view.name}",
            Call(driver.lay, side, card) if card in view.playable else None,
            (width / len(DISTANCE_CARDS), height),
            look.color(side, DARK),
            left if card == BIG_CARD else "",
            GOLD if card in view.finishing else LIGHT.card,
        )
        for card in DISTANCE_CARDS
    ]
    return Row(keys, spacing=0, tight=True)


def _result(look: Look, view: LaneView, width: float, height: float) -> ft.Control:
    ink = LIGHT.ink if view.won else ON_SKY
    size = min(height * 0.42, width / 10)
    cup: list[ft.Control] = (
        [Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=size * 1.2)] if view.won else []
    )
    parts: list[ft.Control] = [
        Row(
            [*cup, line(look, view.result, size, width - 50, ink, bold=True)], spacing=6, tight=True
        )
    ]
    if view.lines:
        parts.append(line(look, view.lines, size * 0.58, width - 16, ink))
    return Box(
        centered(parts),
        bgcolor=GOLD if view.won else None,
        border_radius=10,
        margin=2,
        padding=ft.Padding.symmetric(horizontal=4),
        width=width - 4,
        height=height - 4,
        alignment=ft.Alignment(0, 0),
    )


def _card_name(t: Translator, card: Card) -> str:
    if isinstance(card, int):
        return t.distance(card)
    return t("Safety") if card == "safety" else t("Coup Fourré")


def _safety_keys(
    look: Look, view: LaneView, driver: Driver, size: tuple[float, float]
) -> list[ft.Control]:
    def tool(card: SafetyCard) -> ft.Control:
        text = _card_name(look.t, card)
        action = Call(driver.lay, view.side, card) if card in view.playable else None
        icon = SAFETY_ICON if card == "safety" else COUP_ICON
        return _Tool(look, icon, GOLD, text, f"{text}, {view.name}", action, size)

    return list(map(tool, SAFETY_CARDS)) if driver.safeties else []


def _take_back(look: Look, view: LaneView, driver: Driver, size: tuple[float, float]) -> ft.Control:
    t = look.t
    name = t("Take back the last card of {side}", side=view.name)
    action = Call(driver.take_back, view.side, view.cards) if view.cards else None
    return _Tool(
        look, ft.Icons.BACKSPACE_OUTLINED, ON_SKY, t("Take back"), name, action, size, False
    )


@memoized
def _Tool(
    look: Look,
    icon: ft.IconData,
    color: str,
    text: str,
    name: str,
    action: Action | None,
    size: tuple[float, float],
    repeats: bool = True,
) -> ft.Control:
    ink = ON_SKY
    if not action:
        ink = color = ft.Colors.with_opacity(0.35, ON_SKY)
    content: ft.Control
    if size[0] >= 100:
        words = line(look, text, size[1] * 0.3, size[0] - 36, ink, bold=True)
        content = Row([Icon(icon, color=color, size=size[1] * 0.4), words], spacing=3, tight=True)
    else:
        small = min(max(min(size) * 0.21, 9.5), 14)
        words = look.label(
            text, small / look.scale, ink, max_lines=2, text_align=ft.TextAlign.CENTER
        )
        broken = len(text) * small * 0.5 > size[0] - 4
        picture = Icon(icon, color=color, size=size[1] * (0.33 if broken else 0.46))
        content = centered([picture, words])
    fill = _TOOL if action else ft.Colors.with_opacity(0.3, _TOOL)
    return key(look, name, action, content, size, repeats=repeats, bgcolor=fill)
