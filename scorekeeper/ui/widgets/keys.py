"""The keys of the pad and of the live race. Each is told its size, so that none ever moves.

The gap between keys is inside them, so that every pixel is a target. They have no ripple: a key's
own colour answers the tap, a few frames sooner. A greyed key still takes a tap, to say why.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.game import Game
from scorekeeper.games.wording.entry import short_name
from scorekeeper.scoring.facts import SideFacts
from scorekeeper.ui.look import TOUCH, Action, Call, Look, memoized
from scorekeeper.ui.theme import GOLD, LIGHT, RED
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import spoken, stack

Size = tuple[float, float]  # a width and a height
KeyKind = Literal["plain", "greyed", "main", "dark", "asking"]
NumberStyle = Literal["count", "step", "hundred", "goal", "digit"]

GAP = 4
SAFETY_ICON = ft.Icons.SHIELD
COUP_ICON = ft.Icons.BOLT
_SMALLEST_TEXT = 10.5
_FADED = "#8b97a6"  # on the sky and on paper alike
_LETTER_EMS = dict.fromkeys("mwMW…", 0.88) | dict.fromkeys(" ilj.,:'’", 0.3)


def ems(text: str) -> float:
    """About how wide a text is, in font sizes: Flet cannot measure it before it is drawn."""
    return 0.2 + sum(_LETTER_EMS.get(letter, 0.58) for letter in text)


def fitting_name(look: Look, name: str, names: Sequence[str], width: float) -> str:
    """As much of a name as can be read in that width, and still differs from the other `names`."""
    letter = 1.08 * ems(name) / len(name) * _smallest_text(look)
    return short_name(name, names, max(int(width / letter), 5))


def _smallest_text(look: Look) -> float:
    return _SMALLEST_TEXT * math.sqrt(look.scale)


def least_key_height(look: Look) -> float:
    """A key is tall enough for a finger, and for large text."""
    return max(TOUCH, 36 * look.scale)


def safety_icons(facts: SideFacts) -> tuple[ft.IconData, ...]:
    """A shield for each safety, and a bolt in its place for a Coup Fourré."""
    plain = facts.safeties - facts.coups_fourres
    return (COUP_ICON,) * facts.coups_fourres + (SAFETY_ICON,) * plain


def line(
    look: Look,
    text: str,
    size: float,
    room: float,
    color: str | None = None,
    *,
    bold: bool = False,
    **options: Any,
) -> ft.Text:
    """One line, `size` pixels high. In too little `room` it shrinks, and then is cut short."""
    size = min(size, max(room / ems(text), _SMALLEST_TEXT))
    cut = ft.TextOverflow.ELLIPSIS
    return look.label(
        text, size / look.scale, color, bold=bold, max_lines=1, overflow=cut, **options
    )


@memoized
def Sentence(
    look: Look,
    text: str,
    size: Size,
    largest: float,
    color: str | None = None,
    *,
    bold: bool = False,
    align: ft.TextAlign = ft.TextAlign.LEFT,
) -> ft.Control:
    """Words as large as fit in a box that never grows. A screen reader hears each change."""
    width, height = size
    smallest = _smallest_text(look)
    pixels = largest
    while True:
        lines = max(int(height / pixels / 1.2), 1)
        wrapping = 1 if lines == 1 else 1.2
        if ems(text) * pixels * wrapping <= (width - 6) * lines or pixels <= smallest:
            break
        pixels -= 0.5
    cut = ft.TextOverflow.ELLIPSIS
    words = look.text(
        text, pixels / look.scale, color, bold=bold, max_lines=lines, overflow=cut, text_align=align
    )
    place = ft.Alignment(-1, 0) if align == ft.TextAlign.LEFT else CENTER
    box = Box(words, width=width, height=height, padding=ft.Padding(6, 0, 0, 0), alignment=place)
    return spoken(text, box, live_region=True)


def centered(parts: Sequence[ft.Control], spacing: float = 0) -> ft.Control:
    """Parts one under the other, each in the middle."""
    middle = ft.CrossAxisAlignment.CENTER
    return Column(list(parts), spacing=spacing, tight=True, horizontal_alignment=middle)


def grid(keys: Sequence[ft.Control], across: int) -> ft.Control:
    """Keys in rows of so many."""
    rows = (list(keys[first : first + across]) for first in range(0, len(keys), across))
    return stack([Row(row, spacing=0) for row in rows], 0)


def key(
    look: Look,
    name: str,
    action: Action,
    content: ft.Control,
    size: Size,
    *,
    selected: bool | None = None,
    repeats: bool = False,
    on_hold: Action | None = None,
    **face: Any,
) -> ft.Control:
    """`content` on a key of that width and height. `face` has the options of its box."""
    face = {"border_radius": 10, "alignment": CENTER, **face}
    drawn = Box(content, margin=GAP / 2, width=size[0] - GAP, height=size[1] - GAP, **face)
    return tappable(
        look,
        name,
        action,
        drawn,
        selected=selected,
        repeats=repeats,
        on_hold=on_hold,
        ink=False,
        bgcolor=ft.Colors.TRANSPARENT,
    )


@memoized
def NumberKey(
    look: Look,
    text: str,
    name: str,
    action: Action,
    size: Size,
    chosen: str | None = None,
    style: NumberStyle = "count",
    *,
    saved: bool = False,
    greyed: bool = False,
) -> ft.Control:
    """`chosen` is the colour of the side that chose it. `saved`: a correction replaces this one."""
    colors = look.colors
    fill: str | None = {"hundred": colors.line, "goal": colors.card}.get(style, colors.key)
    ink = colors.red if style == "goal" else colors.ink
    outline = ft.Border.all(2, colors.red) if style == "goal" else None
    if chosen:
        fill, ink, outline = chosen, colors.on_side, None
    elif saved:
        fill, outline = colors.warning, ft.Border.all(2, GOLD)
    elif greyed:
        fill, ink, outline = None, colors.line, None
    points = look.fitted(text, size[0] - 11, min(size[0], size[1] / look.scale) * 0.38)
    words = look.label(text, points, ink, bold=style != "step" or bool(chosen), no_wrap=True)
    selected = None if style == "digit" else bool(chosen)
    return key(
        look,
        name,
        action,
        words,
        size,
        selected=selected,
        repeats=style == "digit",
        bgcolor=fill,
        border=outline,
    )


@memoized
def CardKey(
    look: Look,
    km: int,
    name: str,
    action: Action,
    size: Size,
    cap: str,
    on_cap: str = "",
    face: str = LIGHT.card,
    *,
    greyed: bool = False,
) -> ft.Control:
    """A distance card, drawn as a kilometre stone. `cap` and `face` are pale colours."""
    width, height = size[0] - GAP, size[1] - GAP
    cap_height = max(height * 0.3, 14)
    ink = LIGHT.ink
    if greyed:
        cap = ft.Colors.with_opacity(0.2, cap)
        face = ft.Colors.with_opacity(0.2, LIGHT.line)
        ink = _FADED
    words = line(look, on_cap, cap_height * 0.7, width * 0.8, ink, bold=True)
    figure = look.fitted("200", width * 0.76, (height - cap_height) * 0.72 / look.scale)
    stone: list[ft.Control] = [
        Box(
            words if on_cap else None,
            bgcolor=cap,
            width=width,
            height=cap_height,
            alignment=ft.Alignment(0, 0.6),
            border_radius=ft.BorderRadius.vertical(top=cap_height),
        ),
        Box(
            look.label(str(km), figure, ink, bold=True, no_wrap=True),
            bgcolor=face,
            height=height - cap_height,
            alignment=CENTER,
            border_radius=ft.BorderRadius.vertical(bottom=6),
        ),
    ]
    return key(look, name, action, Column(stone, spacing=0), size, repeats=True)


@memoized
def WordKey(
    look: Look,
    text: str,
    action: Action,
    size: Size,
    kind: KeyKind = "plain",
    icon: ft.IconData | None = None,
    *,
    detail: str = "",
    name: str = "",
    selected: bool | None = None,
    color: str | None = None,
    changed: bool = False,
    on_hold: Action | None = None,
) -> ft.Control:
    """A button with a line or two, and a tick box if it can be `selected`.

    `color` is for when it is selected. `changed` adds a pencil.
    """
    colors = look.colors
    fill, ink = {
        "plain": (colors.key, colors.ink),
        "greyed": (colors.key, colors.muted),
        "main": (RED, "#ffffff"),
        "dark": (colors.ink, colors.paper),
        "asking": (colors.warning, colors.ink),
    }[kind]
    if selected is not None:
        icon = ft.Icons.CHECK_BOX if selected else ft.Icons.CHECK_BOX_OUTLINE_BLANK
    if selected:
        fill, ink = (color, colors.on_side) if color else (colors.ink, colors.paper)
    tall = min(size[1], TOUCH * 1.15 * look.scale)
    icon_size = tall * (0.45 if size[0] > 120 else 0.36)
    row: list[ft.Control] = [Icon(icon, color=ink, size=icon_size)] if icon else []
    room = size[0] - GAP - 8
    if icon:
        room -= icon_size + 4
    if changed:
        room -= 18
    lines: list[ft.Control] = [
        line(look, text, tall * (0.31 if detail else 0.37), room, ink, bold=True)
    ]
    if detail:
        lines.append(line(look, detail, tall * 0.27, room, ink))
    if text:
        words = Column(lines, spacing=0, tight=True) if icon else centered(lines)
        row.append(Box(words, expand=True, expand_loose=True))
    if changed:
        row.append(Icon(ft.Icons.EDIT, color=ink if selected else colors.red, size=14))
    return key(
        look,
        name or text,
        action,
        Row(row, spacing=4, tight=True),
        size,
        selected=selected,
        on_hold=on_hold,
        bgcolor=fill,
        border_radius=12,
        padding=ft.Padding.symmetric(horizontal=4),
    )


def side_keys(
    look: Look,
    game: Game,
    sides: Sequence[int],
    name: Callable[[str], str],
    choose: Callable[[int], object],
    size: Size,
) -> list[ft.Control]:
    """The answers to "who?": each side's car over its name. `name` words one for a reader."""
    ink = look.colors.on_side
    tall = min(size[1], 72 * look.scale)
    names = [side.name for side in game.sides]
    keys = []
    for side in sides:
        short = fitting_name(look, names[side], names, size[0] - 8)
        words = line(look, short, tall * 0.3, size[0] - 8, ink, bold=True)
        content = centered([car(look, side, tall * 0.62, ink), words])
        fill = look.color(side)
        keys.append(key(look, name(names[side]), Call(choose, side), content, size, bgcolor=fill))
    return keys


def caller_keys(
    look: Look, game: Game, callers: list[int], choose: Callable[[int], object], size: Size
) -> ft.Control:
    """The answers to "who called the extension?", in a row of that size."""
    t = look.t

    def name(side: str) -> str:
        return t("Called the extension: {side}", side=side)

    key_size = (size[0] / len(callers), size[1])
    return Row(side_keys(look, game, callers, name, choose, key_size), spacing=0, tight=True)
