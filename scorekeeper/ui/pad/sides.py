"""The upper half of the pad: each side's facts, and how the hand ended."""

import re
from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row, Semantics, Stack
from scorekeeper.games.entry import FinishBonus, HandEntry, points_in
from scorekeeper.games.game import Game
from scorekeeper.games.wording.entry import safeties_laid, signed
from scorekeeper.games.wording.rules import line_name
from scorekeeper.scoring.facts import SAFETY_COUNT, SHORT_RACE, Hand, SideFacts
from scorekeeper.ui.look import TOUCH, Call, Look, memoized
from scorekeeper.ui.pad.control import Pad
from scorekeeper.ui.pad.keys import Size
from scorekeeper.ui.widgets.buttons import Button, Chip, IconButton, flow, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.keys import (
    COUP_ICON,
    SAFETY_ICON,
    NumberKey,
    WordKey,
    centered,
    ems,
    key,
    line,
)
from scorekeeper.ui.widgets.layout import Part, card, scrolling, side_heading, spoken, stack

_CARD_FOOT = 4  # under a card's last row
_LABEL_WIDTH = 62
_LABEL_HEIGHT = 17


class SideView(NamedTuple):
    side: int
    name: str
    facts: SideFacts
    typed: str | None  # in a hand of totals
    typing: bool  # whether a digit now adds to it, rather than replacing it
    total: int | None  # None where races are counted
    progress: int | None  # where safeties have moved the car
    hundreds: int | None  # the half of a distance that is known
    saved: SideFacts | None  # what a correction has replaced
    most_safeties: int
    aimed: bool


def _label_height(look: Look, width: float) -> float:
    """What a row of counts needs above it, if its label does not fit beside it."""
    beside = width >= SAFETY_COUNT * TOUCH + _LABEL_WIDTH * look.scale + 12
    return 0 if beside else _LABEL_HEIGHT * look.scale


def card_height(look: Look, entry: HandEntry, width: float) -> tuple[int, float]:
    """The height of a side's card: so many rows of keys, and so many pixels more."""
    if entry.as_totals:
        return 2, _CARD_FOOT
    if entry.asks_safeties:
        return 3, _CARD_FOOT + 2 * _label_height(look, width)
    return 1, _CARD_FOOT


@memoized
def SideCard(
    look: Look, pad: Pad, view: SideView, counts: bool, size: Size, row: float
) -> ft.Control:
    """A side's name and total so far, over its counts or the sum being typed."""
    t, side, facts, (width, height) = look.t, view.side, view.facts, size
    rows: list[Part] = [_Head(look, pad, view, (width, row))]
    if view.typed is not None:
        rows.append(_sum(look, view, (width, row)))
    elif counts:
        saved = view.saved or facts
        both = (
            (line_name(t, "safety"), facts.safeties, saved.safeties, pad.set_safeties),
            (line_name(t, "coup_fourre"), facts.coups_fourres, saved.coups_fourres, pad.set_coups),
        )
        if not facts.absent:
            most = view.most_safeties
            rows += [_Counts(look, side, view.name, most, width, row, *one) for one in both]
    # Behind the keys rather than around them: Flutter rebuilds all that is inside a changed box.
    backing = Box(
        bgcolor=look.colors.card,
        border_radius=12,
        border=ft.Border.all(2, look.color(side)) if view.aimed else None,
        width=width,
        height=height,
    )
    return Stack([backing, stack(rows, 0, width=width)])


def _distance(look: Look, view: SideView) -> str:
    t, facts = look.t, view.facts
    if facts.absent:
        return t("Not playing")
    if view.typed is not None:
        return t("Total?") if (total := points_in(view.typed)) is None else t.number(total)
    if view.hundreds is not None:
        return f"{t.number(view.hundreds)}…"
    return t("Distance?") if facts.km is None else t.distance(facts.km)


@memoized
def _Head(look: Look, pad: Pad, view: SideView, size: Size) -> ft.Control:
    t, colors, side, facts = look.t, look.colors, view.side, view.facts
    parts = [] if view.typed is not None and not facts.absent else [_distance(look, view)]
    if facts.km == 0 and view.total is not None and view.typed is None:
        parts.append(line_name(t, "shut_out"))
    if view.progress is not None:
        parts.append(t("{n} with safeties", n=view.progress))
    if facts.adjustment and view.typed is None:
        parts.append(signed(t, facts.adjustment))
    summary = " · ".join(parts)
    narrow, tall = size[0] < 260, min(size[1], 56 * look.scale)
    filled = narrow and view.aimed  # an outline alone is lost between two cards that touch
    ink = colors.on_side if filled else None
    figure = "" if view.total is None else t.number(view.total)
    figure_room = (52 if narrow else min(size[0] * 0.22, 90)) if figure else 0
    room = size[0] - TOUCH - 10 - (0 if narrow else 48 + figure_room)
    name = line(
        look,
        view.name,
        tall * 0.34,
        room - 16 * bool(view.saved),
        ink or look.color(side),
        bold=True,
    )
    top: list[ft.Control] = [Box(name, expand=True, expand_loose=True)]
    if view.saved:
        top.append(Icon(ft.Icons.EDIT, color=ink or colors.red, size=tall * 0.3))
    under = line(look, summary, tall * 0.31, room - figure_room * narrow, ink, expand=True)
    total = line(look, figure, tall * (0.35 if narrow else 0.5), figure_room, ink, bold=True)
    if narrow:
        content: ft.Control = stack(
            [Row(top, spacing=2), Row([under, total], spacing=2)], 0, tight=True
        )
    else:
        words = stack([Row(top, spacing=4), Row([under]) if summary else None], 0, tight=True)
        content = Row([car(look, side), Box(words, expand=True), total], spacing=8)
    said = t("{side}: {facts}", side=view.name, facts=summary or _distance(look, view))
    if figure and view.typed is None:
        said += ". " + t("Total {n}", n=view.total)
    picked = tappable(
        look,
        said,
        Call(pad.point_at, side),
        content,
        selected=view.aimed,
        width=size[0] - TOUCH,
        height=size[1],
        padding=ft.Padding(10, 2, 0, 0),
        alignment=ft.Alignment(-1, 0),
        bgcolor=ft.Colors.TRANSPARENT,
        ink=False,
    )
    more, name_of_more = Call(pad.show, "more", side), t("More for {side}", side=view.name)
    dots = IconButton(look, ft.Icons.MORE_VERT, name_of_more, more, ink or colors.muted)
    fill = look.color(side) if filled else None
    corners = ft.BorderRadius.vertical(top=12)
    return Box(Row([picked, dots], spacing=0), bgcolor=fill, border_radius=corners)


@memoized
def _Counts(
    look: Look,
    side: int,
    name: str,
    most: int,
    width: float,
    row: float,
    what: str,
    count: int,
    saved: int,
    choose: Callable[[int, int], None],
) -> ft.Control:
    """Where there is no room for a 0, the lit key is tapped again."""
    t, above = look.t, _label_height(look, width)
    room = width - (0 if above else _LABEL_WIDTH * look.scale + 12)
    numbers = range(0 if room >= 5 * TOUCH else 1, SAFETY_COUNT + 1)
    size = (max(min((room - 8) / len(numbers), row * 1.15), TOUCH), row)
    keys = [
        NumberKey(
            look,
            str(n),
            t("{what}: {n}, {side}", what=what, n=n, side=name),
            Call(choose, side, 0 if n == count and numbers[0] else n)
            if n <= max(most, count)
            else None,
            size,
            (look.color(side) if n else look.colors.muted) if n == count else None,
            "count",
            n == saved,
        )
        for n in numbers
    ]
    if above:
        label = Box(
            line(look, what, above * 0.76, width), height=above, padding=ft.Padding(10, 1, 0, 0)
        )
        return stack([label, Row(keys, spacing=0, alignment=ft.MainAxisAlignment.CENTER)], 0)
    label = Box(look.label(what, 15, max_lines=2), expand=True, padding=ft.Padding(10, 0, 0, 0))
    return Row([label, *keys, Box(width=4)], spacing=0)


def _sum(look: Look, view: SideView, size: Size) -> ft.Control:
    """The sum as typed. Until a key is tapped it looks selected, since a digit will replace it."""
    t, colors, typed = look.t, look.colors, view.typed or ""
    terms = re.findall(r"[+-]|[0-9]+|[^-+0-9]+", typed)
    text = " ".join(t.number(int(term)) if term.isdigit() else term for term in terms)
    room = size[0] - 36
    fits = int(room / 9)
    shown = text if len(text) <= fits else "…" + text[-fits:]
    words = line(look, shown or t("Total?"), size[1] * 0.5, room, None if text else colors.muted)
    lit = Box(words, bgcolor=colors.warning if text and not view.typing else None, border_radius=4)
    display = Box(
        lit,
        height=size[1] - 6,
        margin=ft.Margin(8, 0, 8, 6),
        padding=ft.Padding.symmetric(horizontal=10),
        alignment=ft.Alignment(1, 0),
        bgcolor=colors.paper,
        border_radius=10,
    )
    return spoken(t("Total of {side}: {sum}", side=view.name, sum=text), display, live_region=True)


@memoized
def SideTab(look: Look, pad: Pad, view: SideView, size: Size) -> ft.Control:
    """One of several sides, of which only the chosen one has its keys on the screen."""
    t, colors, facts = look.t, look.colors, view.facts
    color = colors.on_side if view.aimed else look.color(view.side)
    ink = colors.on_side if view.aimed else colors.ink
    tall, room = min(size[1] - 3, (size[1] + 54 * look.scale) / 2), size[0] - 8
    known = points_in(view.typed) if view.typed is not None else facts.km
    figure = "\N{EN DASH}" if facts.absent else "?" if known is None else t.number(known)
    laid = facts.safeties if view.typed is None else 0
    icons = [COUP_ICON if n < facts.coups_fourres else SAFETY_ICON for n in range(laid)]
    icons += [ft.Icons.EDIT] if view.saved else []
    wide = size[0] >= 125
    mark = min(tall * 0.28, (room - (70 if wide else tall * 0.45)) / max(len(icons), 1))
    marks = [Icon(icon, color=ink, size=mark) for icon in icons]
    content: ft.Control
    if wide:
        name = line(look, view.name, tall * 0.28, room - 56, color, bold=True)
        under = Row(
            [line(look, figure, tall * 0.33, 60, ink, bold=True), Box(width=4), *marks], spacing=0
        )
        words = Box(stack([name, under], 0, tight=True), expand=True)
        content = Row([Box(width=0), car(look, view.side, 36, color), words], spacing=6)
    else:
        content = centered(
            [
                Row([car(look, view.side, tall * 0.45, color), *marks], spacing=0, tight=True),
                line(look, view.name, tall * 0.24, room, color, bold=True),
                line(look, figure, tall * 0.28, room, ink, bold=True),
            ]
        )
    summary = [_distance(look, view), *(safeties_laid(t, facts) if laid else [])]
    fill = colors.warning if view.saved else colors.card
    return key(
        look,
        f"{view.name}, " + ", ".join(summary),
        Call(pad.point_at, view.side),
        content,
        size,
        selected=view.aimed,
        bgcolor=look.color(view.side) if view.aimed else fill,
        padding=ft.Padding.symmetric(horizontal=2),
    )


# How the hand ended


def asks_ending(game: Game) -> bool:
    """True if the row for the extension and the finisher's bonuses can ever hold anything."""
    priced = game.rules.priced()
    return game.race == SHORT_RACE or "delayed_action" in priced or "safe_trip" in priced


def ending_row(
    look: Look, pad: Pad, game: Game, entry: HandEntry, saved: Hand | None, size: Size
) -> ft.Control:
    """Empty until a side is at the goal. Its room is kept from the start, so that nothing moves."""
    t, callers, finisher = look.t, entry.possible_callers(), entry.finisher
    hand = entry.hand()
    saved = saved if saved and saved.sides else hand

    def extension(side: int, width: float) -> ft.Control:
        name, called = game.sides[side].name, hand.extension_by == side
        forced = called and len(callers) == 1 and entry.must_have_extended
        return WordKey(
            look,
            line_name(t, "extension") if width > 80 else name,
            None if forced else Call(pad.set_caller, None if called else side),
            (width, size[1]),
            "asking",
            _tick(called) if width > 80 else None,
            detail=name if width > 80 else line_name(t, "extension"),
            name=t("Called the extension: {side}", side=name),
            selected=called,
            changed=hand.extension_by != saved.extension_by and width > 80,
            color=look.color(side),
        )

    def bonus(side: int, kind: FinishBonus, why: str, width: float) -> ft.Control:
        name, earned = game.sides[side].name, getattr(hand, kind)
        counted = kind == "safe_trip" and entry.counted_safe_trip is not None
        why = t("From the cards") if counted else why
        detail = f"{name} · {why}"
        return WordKey(
            look,
            line_name(t, kind),
            None if counted else Call(pad.set_bonus, side, kind, not earned),
            (width, size[1]),
            "asking",
            _tick(earned),
            detail=detail if ems(detail) * 12 * look.scale < width - 38 else name,
            name=t("{bonus}: {why}", bonus=line_name(t, kind), why=why),
            selected=earned,
            changed=earned != getattr(saved, kind),
            color=look.color(side),
        )

    keys: list[ft.Control] = []
    if entry.caller_unknown:
        keys = [extension(side, size[0] / len(callers)) for side in callers]
    else:
        reasons: dict[FinishBonus, str] = {
            "delayed_action": t("The deck ran out"),
            "safe_trip": t("No 200 laid"),
        }
        asked = [kind for kind in reasons if game.rules.value(kind) or getattr(saved, kind)]
        words = {kind: len(line_name(t, kind)) + 8 for kind in asked}
        first = len(line_name(t, "extension")) + 8 if callers else 0
        letter = size[0] / max(first + sum(words.values()), 30)
        if callers:
            keys = [
                extension(
                    callers[0] if hand.extension_by is None else hand.extension_by, first * letter
                )
            ]
        if finisher is not None and asked:
            both = Row(
                [bonus(finisher, kind, reasons[kind], words[kind] * letter) for kind in asked],
                spacing=0,
            )
            whose = t("Bonuses of {side}", side=game.sides[finisher].name)
            keys.append(Semantics(content=both, label=whose, container=True))
    return Box(Row(keys, spacing=0), height=size[1])


def _tick(on: bool) -> ft.IconData:
    return ft.Icons.CHECK_BOX if on else ft.Icons.CHECK_BOX_OUTLINE_BLANK


def more_form(look: Look, pad: Pad, game: Game, entry: HandEntry) -> ft.Control:
    """The rarer entries: an adjustment, a note, a side that sits out, a guest's own side."""
    t, side = look.t, pad.side
    name, own = game.sides[side].name, entry.entries[side]
    fields: list[Part] = []
    if not entry.as_totals and (not game.rules.counts_races or own.facts.adjustment):
        fields += [
            look.note(t("A penalty, such as -100, or a bonus of your own.")),
            Field(
                look,
                t("Adjustment, in points"),
                pad.adjustments.get(side, str(own.facts.adjustment or "")),
                lambda text: pad.type_adjustment(side, text),
                "signed",
                error=pad.adjustment_error(side),
            ),
        ]
    if not entry.as_totals:
        fields.append(
            Field(look, t("Note"), own.facts.note, lambda text: pad.type_note(side, text))
        )
    out, toggle = t("Sits this hand out"), Call(pad.set_absent, side, not own.absent)
    chips = [Chip(look, out, toggle, own.absent, name=f"{out}, {name}")]
    if not pad.app.seat.is_host:
        mine = Call(pad.choose_own_side, side)
        chips.append(Chip(look, t("I score for {side}", side=name), mine, pad.own_side == side))
    done = Button(look, t("Done"), Call(pad.show, "distance", side), icon=ft.Icons.CHECK)
    heading = side_heading(look, side, name)
    return scrolling(look, [card(look, None, heading, *fields, flow(chips), done, spacing=14)])
