"""One side's lane in the live race: its distance, its car on the road, and its cards."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row, Stack
from scorekeeper.games.entry import BIG_CARD, DISTANCE_CARDS, SAFETY_CARDS, Card
from scorekeeper.games.stakes import Win
from scorekeeper.games.wording.entry import safeties_laid
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import SideFacts
from scorekeeper.ui.look import TOUCH, Action, Call, Look, memoized
from scorekeeper.ui.theme import ASPHALT, DARK, GOLD, LIGHT, ON_SKY, ON_SKY_MUTED, SKY
from scorekeeper.ui.widgets.buttons import CENTER
from scorekeeper.ui.widgets.drawings import CAR_RATIO, car
from scorekeeper.ui.widgets.keys import (
    COUP_ICON,
    SAFETY_ICON,
    CardKey,
    Size,
    centered,
    ems,
    fitting_name,
    key,
    line,
    safety_icons,
)
from scorekeeper.ui.widgets.layout import spoken, stack
from scorekeeper.ui.widgets.road import DRIVE, KERB, Tarmac, chequer_size

LIGHTER_SKY = "#21466d"
_TOOL = "#3a5f87"
_TAKE_BACK_ICON = ft.Icons.BACKSPACE_OUTLINED
_NARROWEST_KEY = 39  # only where the other choice is to hide a lane
_EDGE = 3
_WIDE_FROM = 720
_LARGE_TEXT = 1.25  # from this scale, a lane grows with the text, even if the track must scroll
# The least height of each style of lane.
_LEAST_WIDE, _LEAST_DENSE, _LEAST_STACKED, _LEAST_TALL = 65, 74, 111, 215
_WINS = {
    "anyhow": Phrase("Finishing wins the game"),
    "with_no_200": Phrase("Finishing with no 200 wins the game"),
}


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


class LaneView(NamedTuple):
    side: int
    name: str
    names: tuple[str, ...]  # of all the sides
    facts: SideFacts
    progress: int
    goal: int
    big_cards_left: int
    ways: tuple[tuple[int, ...], ...]  # to finish
    playable: tuple[Card, ...]
    has_cards: bool  # that can be taken back
    game_total: int | None  # None if the game is this one race
    win: Win | None  # whether finishing would win the game
    asks_winner: bool  # no card is played yet, so the winner alone may be tapped
    result: str  # once the hand is over: the points, or the place
    lines: str  # where those points come from
    decided: bool  # somebody has arrived, so the result stands in place of the cards
    won: bool


class _Playable(NamedTuple):
    cards: tuple[Card, ...]
    left: int
    big_cards_left: int


class Driver(NamedTuple):
    """What a lane's keys do."""

    play: Callable[[int, Card], object]
    take_back: Callable[[int], object]
    save_winner: Callable[[int], object]
    safeties: bool  # whether there are keys for them


def lane_shape(look: Look, size: Size, driver: Driver | None) -> Shape:
    """The layout for that room, which its text fills. If nothing fits, it is taller than asked."""
    width, height = size
    if driver is None:
        height = max(height, 52 * look.scale)
        road = min(height * 0.4, width / 7)
        return Shape("watch", width, height, min(height * 0.94 - road, road * 2.2), road)
    if width >= _WIDE_FROM:
        spare = max(height - _LEAST_WIDE, _LEAST_WIDE * (look.scale - 1), 0)
        head = min(TOUCH + spare * 0.4, 140)
        return Shape("wide", width, _LEAST_WIDE + spare, head, min(17 + spare * 0.42, 120), head)
    if look.scale >= _LARGE_TEXT:
        height = max(height, _LEAST_TALL, 160 * look.scale)
    if height >= _LEAST_TALL:
        cards = min(height * 0.29, 120)
        road = min(height * 0.19, 76)
        tools = min(max(height * 0.2, TOUCH), 64 * look.scale)
        head = min(height - 14 - cards - road - tools, 110)
        return Shape("tall", width, height, head, road, cards, tools)
    if height < _LEAST_STACKED and width - 2 * _EDGE >= _key_count(driver) * _NARROWEST_KEY:
        spare = max(height - _LEAST_DENSE, 0)
        half = (_LEAST_DENSE - TOUCH + spare * 0.8) / 2
        return Shape("dense", width, _LEAST_DENSE + spare, half, half, TOUCH)
    spare = max(height - _LEAST_STACKED, 0)
    road = 15 + min(spare * 0.38, 24)
    head, cards = TOUCH + spare * 0.15, TOUCH + spare * 0.22
    return Shape("stacked", width, _LEAST_STACKED + spare, head, road, cards)


def _key_count(driver: Driver) -> int:
    safeties = len(SAFETY_CARDS) if driver.safeties else 0
    return len(DISTANCE_CARDS) + safeties + 1


@memoized
def Lane(
    look: Look, view: LaneView, shape: Shape, driver: Driver | None, *, lighter: bool
) -> ft.Control:
    """With no `driver`, it has no keys."""
    content = centered(_rows(look, view, shape, driver))
    fill = LIGHTER_SKY if lighter else SKY
    return Box(content, bgcolor=fill, width=shape.width, height=shape.height, alignment=CENTER)


def _rows(look: Look, view: LaneView, shape: Shape, driver: Driver | None) -> list[ft.Control]:
    width = shape.width - 2 * _EDGE
    if driver and shape.style == "dense":
        top = _dense_head(look, view, driver, width, shape.head)
        return [top, _key_row(look, view, driver, (width, shape.cards))]
    road = _road(look, view, shape.width, shape.road)
    if driver is None:
        return [_head(look, view, None, (width * 0.95, shape.head)), road]
    if shape.style == "wide":
        keys_width = min(width * 0.58, 9 * shape.cards)
        head = _head(look, view, driver, (width - keys_width - 8, shape.head))
        keys = _key_row(look, view, driver, (keys_width, shape.cards))
        return [Row([head, keys], spacing=8, tight=True), road]
    if shape.style == "stacked":
        size = (max(TOUCH, min(shape.head * 1.1, width / 6)), shape.head)
        tools = _safety_keys(look, view, driver, size)
        head = _head(look, view, driver, (width - size[0] * len(tools), shape.head))
        keys = _key_row(look, view, driver._replace(safeties=False), (width, shape.cards))
        return [Row([head, *tools], spacing=0, tight=True), road, keys]
    size = (width / 3, shape.tools)
    tools = [*_safety_keys(look, view, driver, size), _take_back(look, view, driver, size)]
    return [
        _head(look, view, driver, (width, shape.head)),
        road,
        Box(_cards(look, view, driver, (width, shape.cards)), padding=ft.Padding(0, 4, 0, 0)),
        Box(Row(tools, spacing=0, alignment=ft.MainAxisAlignment.END), width=width),
    ]


# Its words


def _what_is_left(t: Translator, left: int, ways: tuple[tuple[int, ...], ...]) -> str:
    """'425 to go', near the goal '125 to go: 100 + 25, or 75 + 50', and then 'Needs a 50'."""
    sums = [" + ".join(map(str, way)) for way in ways]
    if not sums:
        return t("{n} to go", n=left)
    cards = sums[0] if len(sums) == 1 else t("{first}, or {second}", first=sums[0], second=sums[1])
    if len(ways[0]) == 1:
        return t("Needs a {cards}", cards=cards)
    return t("{n} to go: {cards}", n=left, cards=cards)


def _big_cards(t: Translator, left: int) -> str:
    return t("{n} × 200 left", n=left) if left else t("Both 200s played")


def _described(t: Translator, view: LaneView) -> str:
    left = view.goal - view.progress
    parts = [t("{side}: {facts}", side=view.name, facts=t.distance(view.progress))]
    if not view.decided and left > 0:
        parts += [_what_is_left(t, left, view.ways), _big_cards(t, view.big_cards_left)]
    return ". ".join(filter(None, [*parts, *safeties_laid(t, view.facts), view.result]))


def _note(look: Look, view: LaneView, watched: bool, size: float, room: float) -> ft.Control:
    """The game total, and then as much as fits of what else there is to say."""
    t = look.t
    notes = [] if view.game_total is None else [t("Game total {n}", n=view.game_total)]
    if view.win:
        notes.append(t.say(_WINS[view.win]))
    if view.result and (watched or not view.decided):
        notes.append(view.result)
    elif watched:
        notes.append(_big_cards(t, view.big_cards_left))
    said = t("{side}: {facts}", side=view.name, facts=". ".join(notes))
    while len(notes) > 1 and ems(" · ".join(notes)) * size * 0.8 > room:
        notes.pop()
    color = GOLD if view.win else ON_SKY_MUTED
    words = line(look, " · ".join(notes), size, room, color, bold=bool(view.win))
    return spoken(said, words) if notes else words


# Its head


def _figure(look: Look, view: LaneView, driver: Driver | None, size: Size) -> ft.Control:
    """The distance, which a screen reader hears at each card. Before any, the winner's key."""
    t = look.t
    width, height = size
    if driver and view.asks_winner:
        letters = min(height * 0.5, 19 * look.scale)
        cup = Icon(ft.Icons.EMOJI_EVENTS, color=LIGHT.ink, size=letters * 1.1)
        won = line(look, t("Winner"), letters, width - letters * 1.1 - 14, LIGHT.ink, bold=True)
        name = t("{side} won", side=view.name)
        content = Row([cup, won], spacing=3, tight=True)
        fill = look.color(view.side, DARK)
        return key(look, name, Call(driver.save_winner, view.side), content, size, bgcolor=fill)
    widest = "0,000" if view.goal > 999 else "000"
    points = look.fitted(widest, width - 6, height * 0.78 / look.scale)
    color = GOLD if view.won else ON_SKY
    figure = look.label(t.number(view.progress), points, color, bold=True, no_wrap=True)
    box = Box(figure, width=width, padding=ft.Padding(0, 0, 6, 0), alignment=ft.Alignment(1, 0))
    return spoken(_described(t, view), box, live_region=True)


@memoized
def _Name(
    look: Look, side: int, names: tuple[str, ...], icons: tuple[ft.IconData, ...], size: Size
) -> ft.Control:
    """The name with the safeties after it, on one line."""
    width, height = size
    badges = [Icon(icon, color=GOLD, size=height) for icon in icons]
    room = width - height * len(badges) - 4
    short = fitting_name(look, names[side], names, room)
    name = line(look, short, height, room, look.color(side, DARK), bold=True)
    words = Box(name, padding=ft.Padding(0, 0, 4, 0), expand=True, expand_loose=True)
    return Row([words, *badges], spacing=0)


def _head(look: Look, view: LaneView, driver: Driver | None, size: Size) -> ft.Control:
    """The name, the game total under or beside it, and the distance as the large figure."""
    width, height = size
    figure_width = min(width * 0.38, height * 2.2)
    room = width - figure_width - 10
    icons = safety_icons(view.facts)
    words: ft.Control
    if width > 12 * height:
        name = _Name(look, view.side, view.names, icons, (room * 0.35, height * 0.6))
        note = _note(look, view, driver is None, height * 0.5, room * 0.65)
        words = Row([Box(name, width=room * 0.35), note], spacing=0)
    else:
        letters = min(height * 0.38, max(room / 7, 16))
        name = _Name(look, view.side, view.names, icons, (room, letters))
        note = _note(look, view, driver is None, letters * 0.75, room)
        words = stack([name, note], 0, tight=True)
    left = Box(words, width=width - figure_width, padding=ft.Padding(6, 0, 4, 0))
    figure = _figure(look, view, driver, (figure_width, height))
    return Box(Row([left, figure], spacing=0), width=width, height=height)


def _dense_head(look: Look, view: LaneView, driver: Driver, width: float, row: float) -> ft.Control:
    """The name and the game total over the road, and the distance beside both."""
    figure_width = max(row * 4.2, 70)
    left = width - figure_width
    note_width = 0 if view.game_total is None else min(left * 0.45, row * 5.6)
    name_size = (left - note_width - 10, row * 0.8)
    name = _Name(look, view.side, view.names, safety_icons(view.facts), name_size)
    note = _note(look, view, False, row * 0.66, note_width)
    named = Row([Box(name, expand=True), note], spacing=0)
    top = Box(named, width=left, height=row, padding=ft.Padding.symmetric(horizontal=5))
    figure = _figure(look, view, driver, (figure_width, 2 * row))
    return Row([centered([top, _road(look, view, left, row)]), figure], spacing=0, tight=True)


# Its road


def _road(look: Look, view: LaneView, width: float, height: float) -> ft.Control:
    """What is left is written on the road, on whichever side of the car has the room."""
    color = look.color(view.side, DARK)
    car_width = (height - 2) * (0.95 if height < 30 else 0.8) / CAR_RATIO
    half = height / 2 - KERB
    finish = width - 2 * chequer_size(half) - car_width * 0.55
    left = view.goal - view.progress
    at = width - car_width - 2
    if left > 0:
        at = 2 + (finish - car_width - 2) * view.progress / view.goal
    inset = max(width / 40 - 8, 2)  # a TV crops its edges
    ahead = finish - at - car_width - 8
    behind = at - inset - 6
    words = _to_go(look, view, max(ahead, behind), height)
    written = Box(words, bgcolor=ASPHALT, padding=ft.Padding.symmetric(horizontal=4))
    sign = Box(
        written if left > 0 and not view.decided else None,
        left=inset,
        top=0,
        width=finish - inset - 4,
        height=height,
        alignment=ft.Alignment(1 if ahead > behind else -1, 0),
    )
    top = (height - car_width * CAR_RATIO) / 2
    driven = car(look, view.side, car_width, color, left=at, top=top, animate_position=DRIVE)
    return Stack([Tarmac(width, half, 2, finish), sign, driven], width=width, height=height)


def _to_go(look: Look, view: LaneView, room: float, height: float) -> ft.Control:
    """With too little room, it gives only one way to finish."""
    left = view.goal - view.progress
    text = _what_is_left(look.t, left, view.ways)
    size = min(max(height * 0.5, 11), height * 0.8)
    if ": " in text and height >= 34 and ems(text) * size > room:
        halves = text.replace(": ", ":\n").splitlines()
        return centered([line(look, half, height * 0.36, room, GOLD, bold=True) for half in halves])
    if ems(text) * 10.5 > room:
        text = _what_is_left(look.t, left, view.ways[:1])
    return line(look, text, size, room, GOLD if view.ways else ON_SKY, bold=bool(view.ways))


# Its keys


def _key_row(look: Look, view: LaneView, driver: Driver, size: Size) -> ft.Control:
    """The cards, then the tools."""
    width, height = size
    tool = (width / _key_count(driver), height)
    tools = [] if view.decided else _safety_keys(look, view, driver, tool)
    tools.append(_take_back(look, view, driver, tool))
    cards = _cards(look, view, driver, (width - tool[0] * len(tools), height))
    return Row([cards, *tools], spacing=0, tight=True)


def _cards(look: Look, view: LaneView, driver: Driver, size: Size) -> ft.Control:
    if view.decided:
        return _result(look, view, *size)
    left = min(view.goal - view.progress, BIG_CARD + 1)  # further off, the cards look the same
    playable = _Playable(view.playable, left, view.big_cards_left)
    return _CardRow(look, view.side, view.name, playable, driver, size)


@memoized
def _CardRow(
    look: Look, side: int, name: str, playable: _Playable, driver: Driver, size: Size
) -> ft.Control:
    t = look.t
    keys = [
        CardKey(
            look,
            card,
            f"{t.distance(card)}, {name}",
            Call(driver.play, side, card),
            (size[0] / len(DISTANCE_CARDS), size[1]),
            look.color(side, DARK),
            t("{n} left", n=playable.big_cards_left) if card == BIG_CARD else "",
            GOLD if card >= playable.left else LIGHT.card,
            greyed=card not in playable.cards,
        )
        for card in DISTANCE_CARDS
    ]
    return Row(keys, spacing=0, tight=True)


def _result(look: Look, view: LaneView, width: float, height: float) -> ft.Control:
    ink = LIGHT.ink if view.won else ON_SKY
    size = min(height * 0.42, width / 10)
    top: list[ft.Control] = [line(look, view.result, size, width - 50, ink, bold=True)]
    if view.won:
        top.insert(0, Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=size * 1.2))
    parts: list[ft.Control] = [Row(top, spacing=6, tight=True)]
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
        alignment=CENTER,
    )


def _safety_keys(look: Look, view: LaneView, driver: Driver, size: Size) -> list[ft.Control]:
    if not driver.safeties:
        return []
    t = look.t
    faces = {"safety": (SAFETY_ICON, t("Safety")), "coup_fourre": (COUP_ICON, t("Coup Fourré"))}
    keys = []
    for card in SAFETY_CARDS:
        icon, text = faces[card]
        play = Call(driver.play, view.side, card)
        greyed = card not in view.playable
        keys.append(_Tool(look, icon, text, f"{text}, {view.name}", play, size, greyed))
    return keys


def _take_back(look: Look, view: LaneView, driver: Driver, size: Size) -> ft.Control:
    t = look.t
    name = t("Take back the last card of {side}", side=view.name)
    action = Call(driver.take_back, view.side)
    return _Tool(look, _TAKE_BACK_ICON, t("Take back"), name, action, size, not view.has_cards)


@memoized
def _Tool(
    look: Look, icon: ft.IconData, text: str, name: str, action: Action, size: Size, greyed: bool
) -> ft.Control:
    width, height = size
    is_card = icon != _TAKE_BACK_ICON
    fill, ink = _TOOL, ON_SKY
    color = GOLD if is_card else ON_SKY
    if greyed:
        fill = ft.Colors.with_opacity(0.3, _TOOL)
        ink = color = ft.Colors.with_opacity(0.35, ON_SKY)
    letters = min(height * 0.3, max((width - 8) / 5.8, 11))  # "Coup Fourré" is 5.8 ems
    middle = ft.TextAlign.CENTER
    words = look.label(text, letters / look.scale, ink, max_lines=2, text_align=middle)
    on_two_lines = ems(text) * letters > width
    picture = Icon(icon, color=color, size=height * (0.33 if on_two_lines else 0.46))
    content = centered([picture, words])
    return key(look, name, action, content, size, repeats=is_card, bgcolor=fill)
