"""A player's wins over time, and the lead in a rivalry."""

from itertools import accumulate

import flet as ft
import flet.canvas as cv

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.record_book import ChartBar, PlayerPage, PlayerRecord, RivalryPage
from scorekeeper.games.wording.records import day_name, month_name, tally
from scorekeeper.ui.look import Look
from scorekeeper.ui.records.parts import color_of
from scorekeeper.ui.widgets.layout import Part, card, spoken, stack

_BARS_IN_A_ROW = 12
_TALLEST_BAR = 110
_LEAD_HEIGHT = 150
_MOST_POINTS = 200


def _card_width(look: Look) -> float:
    """The room inside a card."""
    return min(look.width / (2 if look.wide else 1), 576 * look.scale) - 52


def wins_card(look: Look, page: PlayerPage) -> Part:
    """A bar for each month or year: as tall as its games, and coloured as far as its wins."""
    t, bars = look.t, page.chart
    if not bars:
        return None
    color = color_of(look, page.record.car)
    drawn = [_bar(look, bar, bars, color) for bar in bars]
    bottom = ft.CrossAxisAlignment.END
    rows = [
        Row(drawn[at : at + _BARS_IN_A_ROW], spacing=4, vertical_alignment=bottom)
        for at in range(0, len(bars), _BARS_IN_A_ROW)
    ]
    key: list[ft.Control] = []
    for shade, word in ((color, t("Won")), (look.colors.line, t("Lost"))):
        key += [Box(width=12, height=12, border_radius=3, bgcolor=shade), look.note(word + "  ")]
    legend = Row(key, spacing=6, alignment=ft.MainAxisAlignment.CENTER)
    said = [
        f"{month_name(t, bar.month) if bar.month else bar.year}: {tally(t, bar.games, bar.wins)}"
        for bar in bars
        if bar.games
    ]
    chart = spoken("; ".join(said), stack([*rows, legend], 8), image=True)
    title = (
        t("Wins in {year}", year=str(bars[0].year)) if bars[0].month else t("Wins, year by year")
    )
    return card(look, title, chart, _last_results(look, page.record))


def _bar(look: Look, bar: ChartBar, bars: tuple[ChartBar, ...], color: str) -> ft.Control:
    t = look.t
    most = max(other.games for other in bars)
    width = 46 if len(bars) <= 6 else 30
    height = max(_TALLEST_BAR * bar.games / most, 2)
    wins = Box(height=height * bar.wins / max(bar.games, 1), width=width, bgcolor=color)
    games = Box(
        wins,
        height=height,
        width=width,
        bgcolor=look.colors.line,
        border_radius=ft.BorderRadius.vertical(top=7),
        alignment=ft.Alignment(0, 1),
    )
    label = str(bar.year)
    if bar.month:
        label = month_name(t, bar.month)[0]
    elif len(bars) > 7:
        label = f"’{label[2:]}"
    parts: list[ft.Control] = [games, look.text(label, 12, look.colors.muted, no_wrap=True)]
    if bar.games:
        room = _card_width(look) / look.scale / min(len(bars), _BARS_IN_A_ROW) - 4
        line_break = "" if len(f"{most}/{most}") * 6.6 < room else "\n"
        figure = f"{t.number(bar.wins)}{line_break}/{t.number(bar.games)}"
        parts.insert(0, look.text(figure, 12, bold=True, text_align=ft.TextAlign.CENTER))
    return Column(parts, spacing=3, horizontal_alignment=ft.CrossAxisAlignment.CENTER, expand=True)


def _last_results(look: Look, row: PlayerRecord) -> ft.Control:
    """The latest games, oldest first: a cup for a win, a dot for a loss."""
    t = look.t
    results = row.results[-10:]
    marks: list[ft.Control] = [
        Icon(ft.Icons.EMOJI_EVENTS, color=color_of(look, row.car), size=27)
        if result == "W"
        else Icon(ft.Icons.CIRCLE, color=look.colors.line, size=15, margin=6)
        for result in results
    ]
    title = t("The latest games")
    wins = t.plural("{n} win", "{n} wins", results.count("W"))
    shown = [look.note(title), Row(marks, spacing=5, run_spacing=5, wrap=True)]
    return spoken(f"{title}: {wins}", stack(shown, 4))


def lead_chart(look: Look, page: RivalryPage) -> ft.Control:
    """The first player's lead in games above a line, and the second's below it."""
    t = look.t
    leads = list(accumulate(page.gains, initial=0))
    highest, lowest = max(leads), min(leads)
    last = len(page.gains)
    width = _card_width(look)
    game_height = _LEAD_HEIGHT / max(highest - lowest, 1)
    level = highest * game_height
    games = [*range(0, last, 1 + last // _MOST_POINTS), last]
    shapes: list[cv.Shape] = []
    captions = []
    for name, car, sign in zip(page.names, page.cars, (1, -1), strict=True):
        color = color_of(look, car)
        outline: list[cv.Path.PathElement] = [cv.Path.MoveTo(0, level)]
        for game in games:
            y = level - sign * max(sign * leads[game], 0) * game_height
            outline.append(cv.Path.LineTo(round(width * game / last, 1), round(y, 1)))
        shapes.append(cv.Path([*outline, cv.Path.LineTo(width, level)], ft.Paint(color=color)))
        if widest := max(sign * lead for lead in leads):
            caption = t("{name} ahead, by {n} at most", name=name, n=widest)
        else:
            caption = t("{name} never ahead", name=name)
        captions.append(look.text(caption, 14, color, bold=True))
    shapes.append(
        cv.Line(0, level, width, level, ft.Paint(color=look.colors.ink, stroke_width=1.5))
    )
    days = [look.note(day_name(t, page.days[end])) for end in (0, -1)]
    dates = Row(list(days), alignment=ft.MainAxisAlignment.SPACE_BETWEEN, wrap=True)
    canvas = cv.Canvas(shapes, width=width, height=_LEAD_HEIGHT)
    return stack([captions[0], canvas, captions[1], dates], 6)
