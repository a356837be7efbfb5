"""The upper half of the pad: each side's facts."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row, Stack
from scorekeeper.games.entry import points_in
from scorekeeper.games.wording.entry import safeties_laid, side_differs, signed
from scorekeeper.games.wording.rules import line_name
from scorekeeper.scoring.facts import SAFETY_COUNT, SideFacts
from scorekeeper.ui.look import TOUCH, Call, Look, memoized
from scorekeeper.ui.pad.control import Pad
from scorekeeper.ui.pad.layout import EDGE, LABEL_WIDTH, Layout, card_height, label_height
from scorekeeper.ui.widgets.buttons import IconButton, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.keys import (
    NumberKey,
    Size,
    centered,
    ems,
    fitting_name,
    grid,
    key,
    line,
    safety_icons,
)
from scorekeeper.ui.widgets.layout import Part, spoken, stack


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


class _Count(NamedTuple):
    """A row of keys for how many safeties, or how many Coups Fourrés."""

    label: str
    chosen: int
    saved: int
    most: int
    choose: Callable[[int, int], object]


def draw_sides(look: Look, pad: Pad, layout: Layout) -> tuple[Part, ft.Control]:
    """The tabs, if the layout has any, and the cards of the sides that are shown."""
    views = _views(pad)
    card_width = layout.sides_width / 2 if layout.style == "columns" else layout.sides_width
    rows, extra = card_height(look, pad.entry, card_width)
    size = (card_width, rows * layout.row + extra)

    def card(view: SideView) -> ft.Control:
        return _SideCard(look, pad, view, pad.entry.asks_safeties, size, layout.row)

    if layout.style == "rows":
        return None, stack([card(view) for view in views], EDGE)
    if layout.style == "columns":
        return None, Row([card(view) for view in views], spacing=0)
    across = math.ceil(len(views) / layout.tab_rows)
    tab = (layout.sides_width / across, layout.row)
    names = tuple(view.name for view in views)
    # A tab is not told what it does not show, so that the other sides' taps do not redraw it.
    tabs = [
        _SideTab(look, pad, view._replace(total=None, most_safeties=0), names, tab)
        for view in views
    ]
    return grid(tabs, across), card(views[pad.side])


def _views(pad: Pad) -> list[SideView]:
    game, entry, saved = pad.draft.game, pad.entry, pad.saved_entry
    views = []
    for side, score in enumerate(entry.scores()):
        facts = entry.facts(side)
        aimed = pad.side == side and not pad.asks_own_side
        progress = game.rules.progress(facts)
        view = SideView(
            side=side,
            name=game.sides[side].name,
            facts=facts,
            typed=entry.entries[side].total if entry.as_totals else None,
            typing=aimed and pad.typing_total,
            total=None if game.rules.counts_races else score.total,
            progress=None if entry.as_totals or progress == (facts.km or 0) else progress,
            hundreds=pad.hundreds if aimed else None,
            saved=saved.facts(side) if saved and side_differs(saved, entry, side) else None,
            most_safeties=pad.most_safeties(side),
            aimed=aimed,
        )
        views.append(view)
    return views


@memoized
def _SideCard(
    look: Look, pad: Pad, view: SideView, counts: bool, size: Size, row: float
) -> ft.Control:
    """A side's name and total so far, over its counts or the sum being typed."""
    t, side, facts = look.t, view.side, view.facts
    width, height = size
    rows: list[Part] = [_Head(look, pad, view._replace(most_safeties=0), (width, row))]
    if view.typed is not None:
        rows.append(_sum(look, view, (width, row)))
    elif counts and not facts.absent:
        saved = view.saved or facts
        most = view.most_safeties
        label = line_name(t, "safety")
        safeties = _Count(label, facts.safeties, saved.safeties, most, pad.set_safeties)
        label = line_name(t, "coup_fourre")
        coups = _Count(label, facts.coups_fourres, saved.coups_fourres, most, pad.set_coups)
        rows += [_Counts(look, side, view.name, count, (width, row)) for count in (safeties, coups)]
    is_all_head = view.aimed and height < 2 * row
    # Behind the keys rather than around them: Flutter rebuilds all that is inside a changed box.
    backing = Box(
        bgcolor=look.color(side) if is_all_head else look.colors.card,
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
        total = points_in(view.typed)
        return t("Total?") if total is None else t.number(total)
    if view.hundreds is not None:
        return f"{t.number(view.hundreds)}…"
    return t("Distance?") if facts.km is None else t.distance(facts.km)


def _summary(look: Look, view: SideView) -> str:
    """The distance, and what else the counts do not show. A typed total has its own display."""
    t, facts = look.t, view.facts
    if view.typed is not None and not facts.absent:
        return ""
    parts = [_distance(look, view)]
    if facts.km == 0 and view.total is not None:
        parts.append(line_name(t, "shut_out"))
    if view.progress is not None:
        parts.append(t("{n} with safeties", n=view.progress))
    if facts.adjustment:
        parts.append(signed(t, facts.adjustment))
    return " · ".join(parts)


@memoized
def _Head(look: Look, pad: Pad, view: SideView, size: Size) -> ft.Control:
    t, colors, side = look.t, look.colors, view.side
    summary = _summary(look, view)
    figure = "" if view.total is None else t.number(view.total)
    narrow = size[0] < 260
    tall = min(size[1], 56 * look.scale)
    ink = colors.on_side if view.aimed else None
    figure_room = 52 if narrow else min(size[0] * 0.22, 90)
    room = size[0] - TOUCH - 10
    if not narrow:
        room -= 48 + figure_room
    name = line(look, view.name, tall * 0.34, room, ink or look.color(side), bold=True)
    top: list[ft.Control] = [Box(name, expand=True, expand_loose=True)]
    if view.saved:
        top.append(Icon(ft.Icons.EDIT, color=ink or colors.red, size=tall * 0.3))
    if narrow:
        room -= figure_room
    under = line(look, summary, tall * 0.31, room, ink, expand=True)
    total = line(look, figure, tall * (0.35 if narrow else 0.5), figure_room, ink, bold=True)
    second = Row([under, total] if narrow else [under], spacing=2)
    words = stack([Row(top, spacing=2), second if summary else None], 0, tight=True, expand=True)
    content = Row([words] if narrow else [car(look, side, 40, ink or ""), words, total], spacing=8)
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
    more = t("More for {side}", side=view.name)
    show_more = Call(pad.show, "more", side)
    dots = IconButton(look, ft.Icons.MORE_VERT, more, show_more, ink or colors.muted)
    fill = look.color(side) if view.aimed else None
    corners = ft.BorderRadius.vertical(top=12)
    return Box(Row([picked, dots], spacing=0), bgcolor=fill, border_radius=corners)


@memoized
def _Counts(look: Look, side: int, name: str, row: _Count, size: Size) -> ft.Control:
    """Where there is no room for a 0, the lit key is tapped again."""
    t = look.t
    width, height = size
    above = label_height(look, width)
    room = width if above else width - LABEL_WIDTH * look.scale - 12
    numbers = range(0 if room >= 5 * TOUCH else 1, SAFETY_COUNT + 1)
    key_size = (max(min((room - 8) / len(numbers), height * 1.15), TOUCH), height)
    keys = []
    for n in numbers:
        lit = n == row.chosen
        color = look.color(side) if n else look.colors.muted
        number = NumberKey(
            look,
            str(n),
            t("{what}: {n}, {side}", what=row.label, n=n, side=name),
            Call(row.choose, side, 0 if lit and 0 not in numbers else n),
            key_size,
            color if lit else None,
            saved=n == row.saved,
            greyed=n > row.most,
        )
        keys.append(number)
    indent = ft.Padding(10, 1, 0, 0)
    if above:
        label = Box(line(look, row.label, above * 0.76, width), height=above, padding=indent)
        return stack([label, Row(keys, spacing=0, alignment=ft.MainAxisAlignment.CENTER)], 0)
    words = look.label(row.label, min(15, height / 3 / look.scale), max_lines=2)
    label = Box(words, expand=True, padding=indent)
    return Row([label, *keys, Box(width=4)], spacing=0)


def _sum(look: Look, view: SideView, size: Size) -> ft.Control:
    """The sum as typed. Until a key is tapped it looks selected, since a digit will replace it."""
    t, colors = look.t, look.colors
    terms = re.findall(r"[+-]|[0-9]+|[^-+0-9]+", view.typed or "")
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
def _SideTab(
    look: Look, pad: Pad, view: SideView, names: tuple[str, ...], size: Size
) -> ft.Control:
    """One of several sides, of which only the chosen one has its keys on the screen."""
    t, colors, facts = look.t, look.colors, view.facts
    color = colors.on_side if view.aimed else look.color(view.side)
    ink = colors.on_side if view.aimed else colors.ink
    tall = min(size[1], 60 * look.scale)
    room = size[0] - 8
    known = facts.km if view.typed is None else points_in(view.typed)
    figure = "?" if known is None else t.number(known)
    if facts.absent:
        figure = "\N{EN DASH}"
    summary = [_distance(look, view)]
    icons: list[ft.IconData] = []
    if view.typed is None:
        summary += safeties_laid(t, facts)
        icons += safety_icons(facts)
    if view.saved:
        icons.append(ft.Icons.EDIT)
    car_width = min(tall * 0.62, room * 0.36)
    digits = min(tall * 0.33, (room - car_width) / ems(figure))
    mark = min(tall * 0.26, room / 3 / max(len(icons), 1))
    marks = [Icon(icon, color=ink, size=mark) for icon in icons]
    name_room = room - mark * len(icons)
    short = fitting_name(look, view.name, names, name_room)
    words = line(look, short, tall * 0.28, name_room, color, bold=True)
    name = Box(words, expand=True, expand_loose=True)
    distance = line(look, figure, digits, room, ink, bold=True)
    under = Row([car(look, view.side, car_width, color), distance], spacing=room / 25, tight=True)
    content = centered([Row([name, *marks], spacing=0, tight=True), under])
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
