"""Every distance on its own key: one tap, and no keyboard."""

import math

import flet as ft

from scorekeeper.scoring.facts import KM_STEP, LONG_RACE
from scorekeeper.ui.controls import Box, Row
from scorekeeper.ui.look import TOUCH, Do, Look, piece
from scorekeeper.ui.screens.pad.control import Pad
from scorekeeper.ui.screens.pad.keys import Key
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.layout import spoken, stack

_DISTANCES = tuple(range(KM_STEP, LONG_RACE + 1, KM_STEP))


def keys_across(look: Look, width: float) -> int:
    """Eight keys make a row of 200 km. Large text gets fewer, but never fewer than will fit."""
    fitting = max(int(width // TOUCH), 1)
    return min(max(int(width // (TOUCH * look.scale)), 4), fitting, 8)


def keys_height(look: Look, width: float) -> float:
    return (math.ceil(len(_DISTANCES) / keys_across(look, width)) + 1) * TOUCH + 4


def prompt(look: Look, side: int, text: str) -> ft.Control:
    words = look.text(
        text,
        16,
        look.colors.sides[side],
        bold=True,
        max_lines=None if look.cramped else 2,
        overflow=ft.TextOverflow.CLIP if look.cramped else ft.TextOverflow.ELLIPSIS,
    )
    return spoken(text, Box(words, padding=ft.Padding(8, 0, 0, 0)), live_region=True)


def with_prompt(look: Look, asked: ft.Control, tools: list[ft.Control]) -> ft.Control:
    if look.cramped:
        return stack([asked, Row(tools, spacing=4, wrap=True)], 4)
    return Row([Box(asked, expand=True), *tools], spacing=0)


@piece
def DistanceKeys(
    look: Look,
    pad: Pad,
    side: int,
    name: str,
    km: int | None,
    goal: int,
    goal_taken: bool,
    width: float,
    key_height: float,
) -> ft.Control:
    t, color = look.t, look.colors.sides[side]
    across = keys_across(look, width)
    key = (width / across, key_height)
    zero = Key(look, "0", "0 km", Do(pad.pick_km, 0), color if km == 0 else None, *key)
    count = Do(pad.show, "cards", side)
    cards = Button(look, t("Cards"), count, "quiet", ft.Icons.STYLE, name=t("Count the cards"))
    rows = [with_prompt(look, prompt(look, side, t("{side}: how far?", side=name)), [cards, zero])]
    for first in range(0, len(_DISTANCES), across):
        row = _DISTANCES[first : first + across]
        chosen = (km, color) if km in row else None
        rows.append(_KeyRow(look, pad, row, chosen, goal, goal_taken and LONG_RACE in row, key))
    return stack(rows, 0)


@piece
def _KeyRow(
    look: Look,
    pad: Pad,
    distances: tuple[int, ...],
    chosen: tuple[int | None, str] | None,
    goal: int,
    goal_taken: bool,
    size: tuple[float, float],
) -> ft.Control:
    keys = [
        Key(
            look,
            str(km),
            f"{km} km",
            None if goal_taken and km == LONG_RACE else Do(pad.pick_km, km),
            chosen[1] if chosen and chosen[0] == km else None,
            *size,
            "goal" if km == goal else "step" if km % 100 else "hundred",
        )
        for km in distances
    ]
    return Row(keys, spacing=0)
