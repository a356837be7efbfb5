"""The lower half of the pad: the distances, the cards, the digits of a total, or "who are you?"."""

import math
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.entry import DISTANCE_CARDS, SAFETIES, Safety
from scorekeeper.games.wording.cards import card_name
from scorekeeper.scoring.facts import KM_STEP
from scorekeeper.ui.look import Call, Look, memoized
from scorekeeper.ui.pad.control import ERASE, Pad
from scorekeeper.ui.pad.layout import ACROSS, Layout, key_rows, stepped_across
from scorekeeper.ui.theme import DARK, LIGHT, RED
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.keys import (
    CardKey,
    NumberKey,
    NumberStyle,
    Sentence,
    Size,
    WordKey,
    centered,
    grid,
    key,
    side_keys,
)
from scorekeeper.ui.widgets.layout import stack

_HUNDRED = 100
_THOUSAND = 1000


class _Question(NamedTuple):
    """Whose distance the keys ask for, and what is known so far."""

    side: int
    name: str
    km: int | None
    saved_km: int | None  # what a correction started from
    goal: int
    most: int  # the keys past it are greyed
    last: int  # there are no keys past it


class _Marks(NamedTuple):
    """The distances of one row that stand out."""

    chosen: int | None
    color: str | None
    saved: int | None
    goal: int | None
    most: int


def draw_keys(look: Look, pad: Pad, layout: Layout) -> ft.Control:
    """The keys that the pad's state calls for."""
    entry, side, saved = pad.entry, pad.side, pad.saved_entry
    width, row = layout.keys_width, layout.key_row
    size = (width, row * key_rows(look, entry, layout))
    asked = _Question(
        side=side,
        name=pad.draft.game.sides[side].name,
        km=entry.km(side),
        saved_km=saved.km(side) if saved else None,
        goal=entry.goal,
        most=pad.most_km(side),
        last=entry.longest_km,
    )
    if pad.asks_own_side:
        shown = own_side_keys(look, pad, size, row)
    elif entry.as_totals:
        shown = _Digits(look, pad, width, row)
    elif pad.panel == "cards":
        shown = _card_keys(look, pad, asked, size, row)
    elif layout.all_keys:
        shown = _AllKeys(look, pad, asked, width, row)
    else:
        shown = _SteppedKeys(look, pad, asked, pad.thousands, pad.hundreds, width, row)
    return Box(shown, height=size[1])


@memoized
def _AllKeys(look: Look, pad: Pad, asked: _Question, width: float, row: float) -> ft.Control:
    size = (width / ACROSS, row)
    distances = range(KM_STEP, asked.last + 1, KM_STEP)
    question = _HowFar(look, pad, asked.side, asked.name, (width - size[0], row))
    rows: list[ft.Control] = [Row([question, _row(look, pad, asked, range(1), size)], spacing=0)]
    for first in range(0, len(distances), ACROSS):
        rows.append(_row(look, pad, asked, distances[first : first + ACROSS], size))
    return stack(rows, 0)


@memoized
def _SteppedKeys(
    look: Look,
    pad: Pad,
    asked: _Question,
    thousands: int | None,
    hundreds: int | None,
    width: float,
    row: float,
) -> ft.Control:
    """The hundreds, a thousand at a time. The four distances of one then replace the question."""
    t = look.t
    size = (width / stepped_across(look), row)
    goal = _THOUSAND if asked.last == _THOUSAND else asked.goal  # it has a key of its own
    last_stepped = asked.last - KM_STEP if goal == asked.last else asked.last
    pages = range(0, last_stepped + 1, _THOUSAND)
    lit = hundreds
    if lit is None and asked.km is not None and asked.km != goal:
        lit = asked.km // _HUNDRED * _HUNDRED
    page = thousands
    if page is None:
        page = min((lit or 0) // _THOUSAND * _THOUSAND, pages[-1])
    keys = [
        NumberKey(
            look,
            f"{t.number(km)}+",
            t("{least} to {most} {unit}", least=km, most=km + _HUNDRED - KM_STEP),
            Call(pad.pick_hundreds, km),
            size,
            look.color(asked.side) if km == lit else None,
            greyed=km > asked.most,
        )
        for km in range(page, page + _THOUSAND, _HUNDRED)
    ]
    if len(pages) > 1:
        other = pages[(pages.index(page) + 1) % len(pages)]
        name = t("Distances from {n} {unit}", n=other)
        turn = Call(pad.pick_thousands, other)
        keys.append(NumberKey(look, f"{t.number(other)}…", name, turn, size, None, "hundred"))
    goal_size = (size[0] * (12 - len(keys)), row)
    keys.append(_row(look, pad, asked, range(goal, goal + 1), goal_size))
    if hundreds is None:
        top = _HowFar(look, pad, asked.side, asked.name, (width, row))
    else:
        exact = range(hundreds, hundreds + _HUNDRED, KM_STEP)
        top = _row(look, pad, asked, exact, (width / len(exact), row))
    return stack([top, grid(keys, stepped_across(look))], 0)


def _row(look: Look, pad: Pad, asked: _Question, distances: range, size: Size) -> ft.Control:
    """Tells a row only what concerns it, so that the others are not redrawn."""

    def here(km: int | None) -> int | None:
        return km if km is not None and km in distances else None

    chosen = here(asked.km)
    color = None if chosen is None else look.color(asked.side)
    most = min(asked.most, distances[-1])
    marks = _Marks(chosen, color, here(asked.saved_km), here(asked.goal), most)
    return _KeyRow(look, pad, distances, marks, size)


@memoized
def _KeyRow(look: Look, pad: Pad, distances: range, marks: _Marks, size: Size) -> ft.Control:
    def distance_key(km: int) -> ft.Control:
        style: NumberStyle = "step" if km % _HUNDRED else "hundred"
        return NumberKey(
            look,
            look.t.number(km),
            f"{km} {look.t.unit}",
            Call(pad.pick_km, km),
            size,
            marks.color if km == marks.chosen else None,
            "goal" if km == marks.goal else style,
            saved=km == marks.saved,
            greyed=km > marks.most,
        )

    return Row([distance_key(km) for km in distances], spacing=0)


@memoized
def _HowFar(look: Look, pad: Pad, side: int, name: str, size: Size) -> ft.Control:
    t = look.t
    width, height = size
    button = (min(2.2 * height, width * 0.35), height)
    count = Call(pad.show, "cards", side)
    cards = WordKey(look, t("Cards"), count, button, icon=ft.Icons.STYLE, name=t("Count the cards"))
    asked = t("{side}: how far?", side=name)
    prompt = _prompt(look, asked, look.color(side), (width - button[0], height))
    return Row([prompt, cards], spacing=0)


def _prompt(look: Look, text: str, color: str, size: Size) -> ft.Control:
    return Sentence(look, text, size, size[1] * 0.37, color, bold=True)


def _card_keys(look: Look, pad: Pad, asked: _Question, size: Size, row: float) -> ft.Control:
    """For those who would rather not add: the cards, tapped as they lie on the table."""
    t, entry, side = look.t, pad.entry, asked.side
    own = entry.entries[side]
    width = size[0]
    height = min((size[1] - row) / 2, 2.2 * row)
    cards = []
    for card in DISTANCE_CARDS:
        played = own.cards.count(card)
        cards.append(
            CardKey(
                look,
                card,
                t("Card of {km} {unit}, {n} played", km=card, n=played),
                Call(pad.count_card, side, card),
                (width / len(DISTANCE_CARDS), height),
                look.color(side, DARK) if played else RED,
                f"× {played}" if played else "",
                LIGHT.key,
                greyed=not own.may_count(card, asked.most),
            )
        )
    safeties = [
        _SafetyCard(look, pad, side, safety, entry.holder_of(safety), (width / 4, height))
        for safety in SAFETIES
        if entry.asks_safeties
    ]
    words = t("{side}: tap each card", side=asked.name)
    if own.counted_km:
        words = t("{side}: {facts}", side=asked.name, facts=t.distance(own.counted_km))
    back = WordKey(
        look,
        "",
        Call(pad.take_back, side),
        (row, row),
        "plain" if own.cards else "greyed",
        ft.Icons.BACKSPACE_OUTLINED,
        name=t("Take back the last card"),
    )
    button = min(2 * row, width * 0.27)
    numbers = WordKey(look, t("Numbers"), Call(pad.show, "distance", side), (button, row))
    top = [_prompt(look, words, look.color(side), (width - button - row, row)), back, numbers]
    return stack([Row(keys, spacing=0) for keys in (top, cards, safeties)], 0)


@memoized
def _SafetyCard(
    look: Look, pad: Pad, side: int, safety: Safety, holder: int | None, size: Size
) -> ft.Control:
    colors = look.colors
    name = card_name(look.t, pad.entry.rules, safety)
    own = holder == side
    fill: str | None = colors.key
    ink = colors.ink
    if own:
        fill, ink = look.color(side), colors.on_side
    elif holder is not None:
        fill, ink = None, colors.line
    letters = max(min(size[1] * 0.16, size[0] * 0.13), 10)
    picture = min(size[1] - 2.5 * letters - 5, size[1] * 0.5)
    parts = [
        drawing(safety, ink, width=picture, height=picture),
        look.label(name, letters / look.scale, ink, bold=True, text_align=ft.TextAlign.CENTER),
    ]
    action = Call(pad.name_safety, side, safety, not own)
    return key(look, name, action, centered(parts), size, selected=own, bgcolor=fill)


@memoized
def _Digits(look: Look, pad: Pad, width: float, row: float) -> ft.Control:
    t = look.t
    size = (width / 4, row)

    def digit(text: str, name: str = "", typed: str = "", keys: int = 1) -> ft.Control:
        action = Call(pad.type_total, typed or text)
        return NumberKey(look, text, name or text, action, (size[0] * keys, row), None, "digit")

    erase = Icon(ft.Icons.BACKSPACE_OUTLINED, color=look.colors.ink, size=row * 0.45)
    back = Call(pad.type_total, ERASE)
    rows = [
        [
            *map(digit, "123"),
            key(look, t("Erase"), back, erase, size, repeats=True, bgcolor=look.colors.line),
        ],
        [*map(digit, "456"), digit("\N{MINUS SIGN}", t("Minus"), "-")],
        [*map(digit, "789"), digit("+", t("Plus"))],
        [digit("0", keys=2), digit("00", keys=2)],
    ]
    return stack([Row(keys, spacing=0) for keys in rows], 0)


def own_side_keys(look: Look, pad: Pad, size: Size, row: float) -> ft.Control:
    """A guest's first question."""
    t = look.t
    game = pad.draft.game
    sides = range(len(game.sides))
    across = 2 if len(sides) in (2, 4) else 3
    rows = math.ceil(len(sides) / across)
    key_size = (size[0] / across, min((size[1] - row) / rows, 2 * row))

    def name(side: str) -> str:
        return t("I score for {side}", side=side)

    keys = side_keys(look, game, sides, name, pad.choose_own_side, key_size)
    asked = _prompt(look, t("Who are you scoring for?"), look.colors.ink, (size[0], row))
    return stack([asked, grid(keys, across)], 0)
