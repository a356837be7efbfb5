"""Figures on kilometre stones: side by side during a game, and as a podium at its end."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.scoring.values import MAX_SIDES
from scorekeeper.ui.look import Action, Look
from scorekeeper.ui.theme import DARK, GOLD, LIGHT, ON_SKY, ON_SKY_MUTED, RED
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import spoken, stack

UNRANKED = 0
MOST_STONES = 3
MOST_NAMES = MAX_SIDES  # on one stone: more are only counted
NARROWEST = 88
ALSO_RAN_HEIGHT = 30
METALS = {1: GOLD, 2: "#d5dbe3", 3: "#e3b48a"}
_LETTER_WIDTH = 0.56  # in ems, near enough for bold text


class Position(NamedTuple):
    """Where somebody stands. `side` says which of the look's cars is theirs."""

    side: int
    name: str
    figure: str
    place: int = UNRANKED  # from 1
    status: str = ""
    travelled: float = 0  # 1 is the finish line
    unit: str = ""
    action: Action | None = None  # for a tap on a stone that is not shared

    @property
    def spoken(self) -> str:
        """What a screen reader says."""
        figure = f"{self.figure} {self.unit}".strip()
        return ". ".join(filter(None, [f"{self.name}: {figure}", self.status]))


#: The sides on one stone. On a podium, equals share theirs.
Step = Sequence[Position]


def stones_fit(look: Look, count: int) -> bool:
    """Whether that many stones can stand side by side."""
    return count <= MOST_STONES and _width(look, count, look.width) >= NARROWEST * look.scale


def stones(look: Look, positions: Sequence[Position], widest: float) -> ft.Control:
    """A stone for each side."""
    return _row(look, [[position] for position in positions], widest, on_podium=False)


def podium_steps(order: Sequence[Position]) -> list[Step]:
    """The sides in the first three places, grouped by place."""
    placed = [position for position in order if position.place in METALS]
    return [list(equals) for _, equals in groupby(placed, lambda position: position.place)]


def podium(look: Look, steps: Sequence[Step], widest: float) -> ft.Control:
    """A stone for each step, as high as its place. Of three, the first is in the middle."""
    if len(steps) == MOST_STONES:
        steps = [steps[1], steps[0], steps[2]]
    return _row(look, steps, widest, on_podium=True)


def also_ran(look: Look, position: Position) -> ft.Control:
    """A line for a side that is not on the podium, for a dark ground."""
    place = ordinal(look.t, position.place)
    row: list[ft.Control] = [
        look.text(place, 15, ON_SKY_MUTED, width=30 * look.scale if place else 0),
        look.text(position.name, 17, ON_SKY, expand=True),
        look.text(position.figure, 19, ON_SKY, bold=True),
    ]
    if not look.cramped:
        color = look.color(position.side, DARK)
        row.insert(1, car(look, position.side, 36 * look.scale, color))
    return spoken(position.spoken, Row(row, spacing=8))


def _width(look: Look, count: int, widest: float) -> float:
    return min((look.width - _gap(look) * (count + 1)) / count, widest)


def _gap(look: Look) -> float:
    return max(look.width / 40, 10)


def _row(look: Look, steps: Sequence[Step], widest: float, on_podium: bool) -> ft.Control:
    width = _width(look, len(steps), widest)
    longest = max(["0,000", *map(_figure, steps)], key=len)
    figure_size = look.fitted(longest, width * 0.88, width)
    most_names = max(len(_names(look, step)) for step in steps)
    last_place = max(step[0].place for step in steps)
    drawn: list[ft.Control] = []
    for step in steps:
        rise = (last_place - step[0].place) * width * 0.17 if on_podium else None
        face = _face(look, step, width, figure_size, most_names)
        if not on_podium:  # they are level, or a long name would look like a lead
            face = Box(face, expand=True)
        parts = [_cap(look, step, width), face, _foot(look, step[0], width, rise)]
        stone = stack(parts, 0, width=width)
        said = ". ".join(position.spoken for position in step)
        if len(step) == 1 and step[0].action:
            drawn.append(tappable(look, said, step[0].action, stone, ink=False))
        else:
            drawn.append(spoken(said, stone))
    edge = ft.CrossAxisAlignment.END if on_podium else ft.CrossAxisAlignment.STRETCH
    return Row(
        drawn,
        spacing=_gap(look),
        alignment=ft.MainAxisAlignment.CENTER,
        vertical_alignment=edge,
        intrinsic_height=not on_podium,
    )


def _figure(step: Step) -> str:
    """Those who share a past game's win may have different totals."""
    return " / ".join(dict.fromkeys(position.figure for position in step))


def _names(look: Look, step: Step) -> list[tuple[str, str]]:
    """Each with its colour. A stone is white by night too, so it takes the daytime ones."""
    if len(step) > MOST_NAMES:
        return [(look.t("{n} players", n=len(step)), LIGHT.ink)]
    return [(position.name, look.color(position.side, LIGHT)) for position in step]


def _cap(look: Look, step: Step, width: float) -> ft.Control:
    height = width / 3
    step = step[:MOST_NAMES]
    car_width = min(height * 1.1, width * 0.7 / len(step))
    cars: list[ft.Control] = [car(look, position.side, car_width, "#ffffff") for position in step]
    return Box(
        Row(cars, spacing=2, tight=True),
        bgcolor=look.color(step[0].side, LIGHT) if len(step) == 1 else RED,
        height=height,
        alignment=ft.Alignment(0, 0.4),
        border_radius=ft.BorderRadius.vertical(top=height),
    )


def _face(look: Look, step: Step, width: float, figure_size: float, most_names: int) -> ft.Control:
    """Each stone has room for `most_names`, or a shared one would look a place higher."""
    center = ft.TextAlign.CENTER
    room = width / look.scale
    largest = max(room / 8, 14)
    lines: list[ft.Control] = []
    for name, color in _names(look, step):
        size = min(largest, (room - 8) / (_LETTER_WIDTH * len(name)))
        words = look.label(
            name,
            max(size, 12, largest / 2),
            color,
            bold=True,
            text_align=center,
            max_lines=3 if most_names == 1 else 1,
            overflow=ft.TextOverflow.ELLIPSIS,
        )
        lines.append(words)
    spare = (most_names - len(lines)) * largest * look.scale * 1.25
    figure = _figure(step)
    lines.append(
        look.label(figure, figure_size, LIGHT.ink, bold=True, text_align=center, no_wrap=True)
    )
    if unit := step[0].unit:
        lines += [look.label(unit, 13, LIGHT.muted, text_align=center), Box(height=4)]
    return Box(
        stack(lines, 0, tight=True),
        alignment=ft.Alignment(0, 1),
        bgcolor=LIGHT.card,
        padding=ft.Padding(4, width / 28 + spare / 2, 4, spare / 2),
    )


def _foot(look: Look, position: Position, width: float, rise: float | None) -> ft.Control:
    """`rise` is None off the podium."""
    room = width / look.scale
    size = max(room / 12, 13) if rise is None else max(room / 9, 15)
    first = position.place == 1
    marked = first or rise is not None
    status: ft.Control = look.label(
        position.status or " ", size, LIGHT.ink, bold=marked, text_align=ft.TextAlign.CENTER
    )
    if first and (len(position.status) * _LETTER_WIDTH + 2) * size < room:
        star = Icon(ft.Icons.STAR, color=LIGHT.ink, size=size * look.scale * 1.1)
        status = Row([star, status], spacing=size / 4, tight=True)
    return Box(
        status,
        bgcolor=METALS[position.place] if marked else LIGHT.line,
        padding=ft.Padding.symmetric(horizontal=2, vertical=width / 40 + (rise or 0) / 2),
        alignment=CENTER,
    )
