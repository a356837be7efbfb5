"""The lower half of the pad: the distances, the cards, the digits of a total, or "who are you?"."""

import math
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.entry import DISTANCE_CARDS, SAFETIES, HandEntry, Safety
from scorekeeper.games.game import Game
from scorekeeper.games.wording.rules import SAFETY_NAMES
from scorekeeper.scoring.facts import KM_STEP
from scorekeeper.ui.look import Call, Look, memoized
from scorekeeper.ui.pad.control import ERASE, Pad
from scorekeeper.ui.theme import DARK, LIGHT, RED
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.keys import CardKey, NumberKey, SideKey, WordKey, centered, key
from scorekeeper.ui.widgets.layout import spoken, stack

ACROSS = 8  # a row is 200 km, so the hundreds line up
STEPPED_ROWS = 3
DIGIT_ROWS = 4
_HUNDRED, _THOUSAND = 100, 1000

Size = tuple[float, float]


class Question(NamedTuple):
    """Whose distance the keys ask for, and what is known so far."""

    side: int
    name: str
    km: int | None
    saved_km: int | None  # what a correction started from
    goal: int
    most: int  # the keys past it cannot be tapped
    last: int  # there are no keys past it


def last_distance(entry: HandEntry) -> int:
    return entry.rules.longest_distance(entry.furthest_goal)


def rows_for_all(entry: HandEntry) -> int:
    """The rows that a key for each distance takes, with the question's."""
    return max(1 + math.ceil(last_distance(entry) / (ACROSS * KM_STEP)), STEPPED_ROWS)


@memoized
def AllKeys(look: Look, pad: Pad, asked: Question, width: float, row: float) -> ft.Control:
    size = (width / ACROSS, row)
    distances = range(KM_STEP, asked.last + 1, KM_STEP)
    rows = (distances[first : first + ACROSS] for first in range(0, len(distances), ACROSS))
    question = _HowFar(look, pad, asked.side, asked.name, (width - size[0], row))
    top = Row([question, _row(look, pad, asked, range(1), size)], spacing=0)
    return stack([top, *(_row(look, pad, asked, one, size) for one in rows)], 0)


@memoized
def SteppedKeys(
    look: Look,
    pad: Pad,
    asked: Question,
    thousands: int | None,
    hundreds: int | None,
    width: float,
    row: float,
) -> ft.Control:
    """The hundreds, a thousand at a time. The four distances of one then replace the question."""
    t, size = look.t, (width / 6, row)
    goal = asked.goal if asked.last != _THOUSAND else _THOUSAND  # it has a key of its own
    pages = range(0, asked.last + (goal < asked.last), _THOUSAND)
    known = None if asked.km in (None, goal) else (asked.km or 0) // _HUNDRED * _HUNDRED
    lit = known if hundreds is None else hundreds
    page = min((lit or 0) // _THOUSAND * _THOUSAND, pages[-1]) if thousands is None else thousands
    keys = [
        NumberKey(
            look,
            f"{t.number(km)}+",
            t("{least} to {most} {unit}", least=km, most=km + _HUNDRED - KM_STEP),
            Call(pad.pick_hundreds, km) if km <= min(asked.most, asked.last) else None,
            size,
            look.color(asked.side) if km == lit else None,
        )
        for km in range(page, page + _THOUSAND, _HUNDRED)
    ]
    if len(pages) > 1:
        other = pages[(pages.index(page) + 1) % len(pages)]
        name = t("Distances from {n} {unit}", n=other)
        turn = Call(pad.pick_thousands, other)
        keys.append(NumberKey(look, f"{t.number(other)}…", name, turn, size, None, "hundred"))
    keys.append(_row(look, pad, asked, range(goal, goal + 1), (size[0] * (12 - len(keys)), row)))
    if hundreds is None:
        top = _HowFar(look, pad, asked.side, asked.name, (width, row))
    else:
        exact = range(hundreds, hundreds + _HUNDRED, KM_STEP)
        top = _row(look, pad, asked, exact, (width / len(exact), row))
    return stack([top, Row(keys[:6], spacing=0), Row(keys[6:], spacing=0)], 0)


def _row(look: Look, pad: Pad, asked: Question, distances: range, size: Size) -> ft.Control:
    """Tells a row only what concerns it, so that the others are not redrawn."""

    def here(km: int | None) -> int | None:
        return km if km is not None and km in distances else None

    color = look.color(asked.side) if here(asked.km) is not None else None
    most = min(max(asked.most, 0), distances[-1])
    return _KeyRow(
        look,
        pad,
        distances,
        here(asked.km),
        color,
        here(asked.saved_km),
        here(asked.goal),
        most,
        size,
    )


@memoized
def _KeyRow(
    look: Look,
    pad: Pad,
    distances: range,
    chosen: int | None,
    color: str | None,
    saved: int | None,
    goal: int | None,
    most: int,
    size: Size,
) -> ft.Control:
    keys = [
        NumberKey(
            look,
            look.t.number(km),
            f"{km} {look.t.unit}",
            Call(pad.pick_km, km) if km <= most else None,
            size,
            color if km == chosen else None,
            "goal" if km == goal else "step" if km % _HUNDRED else "hundred",
            km == saved,
        )
        for km in distances
    ]
    return Row(keys, spacing=0)


@memoized
def _HowFar(look: Look, pad: Pad, side: int, name: str, size: Size) -> ft.Control:
    t, count = look.t, Call(pad.show, "cards", side)
    button = (min(2.2 * size[1], size[0] * 0.35), size[1])
    cards = WordKey(look, t("Cards"), count, button, icon=ft.Icons.STYLE, name=t("Count the cards"))
    asked = t("{side}: how far?", side=name)
    return Row(
        [_prompt(look, asked, look.color(side), size[0] - button[0], size[1]), cards], spacing=0
    )


def _prompt(look: Look, text: str, color: str, width: float, height: float) -> ft.Control:
    size = min(height * 0.36, max(2.8 * width / len(text), 12)) / look.scale
    cut = ft.TextOverflow.ELLIPSIS
    words = look.text(text, size, color, bold=True, max_lines=2, overflow=cut)
    left = ft.Alignment(-1, 0)
    box = Box(words, padding=ft.Padding(8, 0, 2, 0), width=width, height=height, alignment=left)
    return spoken(text, box, live_region=True)


def card_keys(
    look: Look, pad: Pad, entry: HandEntry, asked: Question, size: Size, row: float
) -> ft.Control:
    """For those who would rather not add: the cards, tapped as they lie on the table."""
    t, side, width = look.t, asked.side, size[0]
    own, height = entry.entries[side], min((size[1] - row) / 2, 2.2 * row)
    cards = []
    for card in DISTANCE_CARDS:
        laid = own.cards.count(card)
        cards.append(
            CardKey(
                look,
                card,
                t("Card of {km} {unit}, {n} laid", km=card, n=laid),
                Call(pad.count_card, side, card) if own.may_count(card, asked.most) else None,
                (width / len(DISTANCE_CARDS), height),
                look.color(side, DARK) if laid else RED,
                f"× {laid}" if laid else "",
                LIGHT.key,
            )
        )
    safeties = [
        _SafetyCard(look, pad, side, safety, entry.holder_of(safety), (width / 4, height))
        for safety in (SAFETIES if entry.asks_safeties else ())
    ]
    back = Call(pad.take_back, side, own.cards) if own.cards else None
    erase, numbers = ft.Icons.BACKSPACE_OUTLINED, Call(pad.show, "distance", side)
    button = min(2 * row, width * 0.27)
    words = t("{side}: tap each card", side=asked.name)
    top = [
        _prompt(look, words, look.color(side), width - button - row, row),
        WordKey(look, "", back, (row, row), icon=erase, name=t("Take back the last card")),
        WordKey(look, t("Numbers"), numbers, (button, row)),
    ]
    return stack([Row(one, spacing=0) for one in (top, cards, safeties)], 0)


@memoized
def _SafetyCard(
    look: Look, pad: Pad, side: int, safety: Safety, holder: int | None, size: Size
) -> ft.Control:
    colors, name, own = look.colors, look.t.say(SAFETY_NAMES[safety]), holder == side
    ink = colors.on_side if own else colors.ink if holder is None else colors.line
    letters = max(min(size[1] * 0.16, size[0] * 0.13), 10)
    picture = min(size[1] - 2.5 * letters - 5, size[1] * 0.5)
    parts = [
        drawing(safety, ink, width=picture, height=picture),
        look.label(name, letters / look.scale, ink, bold=True, text_align=ft.TextAlign.CENTER),
    ]
    fill = look.color(side) if own else colors.key if holder is None else None
    action = Call(pad.name_safety, side, safety, not own) if holder in (None, side) else None
    return key(look, name, action, centered(parts), size, selected=own, bgcolor=fill)


@memoized
def Digits(look: Look, pad: Pad, width: float, row: float) -> ft.Control:
    t, size = look.t, (width / 4, row)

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


def own_side_keys(look: Look, pad: Pad, game: Game, size: Size, row: float) -> ft.Control:
    """A guest's first question."""
    t, count = look.t, len(game.sides)
    across = 2 if count in (2, 4) else 3
    one = (size[0] / across, min((size[1] - row) / math.ceil(count / across), 2 * row))
    keys = [
        SideKey(
            look,
            index,
            side.name,
            t("I score for {side}", side=side.name),
            Call(pad.choose_own_side, index),
            one,
        )
        for index, side in enumerate(game.sides)
    ]
    asked = _prompt(look, t("Who are you scoring for?"), look.colors.ink, size[0], row)
    return stack(
        [asked, *(Row(keys[at : at + across], spacing=0) for at in range(0, count, across))], 0
    )
