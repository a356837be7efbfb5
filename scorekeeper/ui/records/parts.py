"""The parts of the record book: the podium, the league table, records, pairs and the chart."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.cars import Car
from scorekeeper.games.record_book import (
    ChartBar,
    GameRecord,
    Partnership,
    PlayerRecord,
    RecordKind,
    Rivalry,
)
from scorekeeper.games.wording.records import (
    RECORD_NAMES,
    month_name,
    percent,
    record_unit,
    tally,
)
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.ui.look import Action, Look
from scorekeeper.ui.theme import ASPHALT, GOLD, LIGHT, ON_SKY_MUTED, SKY, Palette
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import GAP, spoken, stack
from scorekeeper.ui.widgets.road import against_hills

_CENTER, _RIGHT = ft.TextAlign.CENTER, ft.TextAlign.RIGHT
_BOTTOM = ft.CrossAxisAlignment.END
_MEDALS = {1: GOLD, 2: "#d5dae1", 3: "#e8bf98"}
_ICONS: dict[RecordKind, ft.IconData] = {
    "best_hand": ft.Icons.STAR,
    "biggest_win": ft.Icons.SPORTS_SCORE,
    "comeback": ft.Icons.TRENDING_UP,
    "most_coups": ft.Icons.BOLT,
    "biggest_race_win": ft.Icons.SPORTS_SCORE,
    "race_comeback": ft.Icons.TRENDING_UP,
}
_BARS_IN_A_ROW = 12
_TALLEST_BAR = 110


def color_of(look: Look, own: Car, palette: Palette | None = None) -> str:
    return look._replace(cars=(own,)).color(0, palette)


def own_car(look: Look, own: Car, width: float = 40, color: str = "") -> ft.Control:
    """A player's car, outside any game."""
    return car(look._replace(cars=(own,)), 0, width, color)


def roadside(look: Look, *parts: ft.Control | None) -> ft.Control:
    """The top of a page: `parts` against the sky, the last of them standing on the road."""
    dash = [Box(width=26, height=2, bgcolor=ON_SKY_MUTED) for _ in range(int(look.width // 55))]
    line = Row(list(dash), alignment=ft.MainAxisAlignment.SPACE_AROUND)
    kerb = ft.Border.symmetric(vertical=ft.BorderSide(2, LIGHT.line))
    road = Box(line, bgcolor=ASPHALT, height=24, border=kerb, alignment=CENTER)
    side = max(GAP, (look.width - 620 * look.scale) / 2)
    scene = Box(stack(parts), padding=ft.Padding(side, 2, side, 0))
    return stack(
        [against_hills(scene, look.width) if look.wide else Box(scene, bgcolor=SKY), road], 0
    )


def podium(look: Look, leaders: Sequence[tuple[PlayerRecord, Action]]) -> ft.Control:
    """Up to three kilometre stones, with the first in the middle."""
    width = min((look.width - 2 * GAP - 16) / 3, 150 * look.scale)
    stones = [_stone(look, row, action, width) for row, action in leaders]
    if len(stones) == 3:
        stones[:2] = stones[1::-1]
    return Row(stones, spacing=8, alignment=ft.MainAxisAlignment.CENTER, vertical_alignment=_BOTTOM)


def _stone(look: Look, row: PlayerRecord, action: Action, width: float) -> ft.Control:
    t, color = look.t, color_of(look, row.car, LIGHT)  # a stone is white by night too
    wins, place = t.number(row.wins), ordinal(t, row.place)
    cap = Box(
        own_car(look, row.car, width * 0.42, "#ffffff"),
        bgcolor=color,
        height=round(width * 0.4),
        alignment=ft.Alignment(0, 0.5),
        border_radius=ft.BorderRadius.vertical(top=width * 0.4),
    )
    size = look.fitted(wins, width - 12, 46 if row.place == 1 else 32)
    words = [
        look.label(row.name, 15, color, bold=True, text_align=_CENTER, **_at_most(2)),
        look.label(wins, size, LIGHT.ink, bold=True, text_align=_CENTER),
        look.label(t.plural("win", "wins", row.wins), 13, LIGHT.muted, text_align=_CENTER),
    ]
    foot = Box(
        look.label(place, 15, LIGHT.ink, bold=True),
        bgcolor=_MEDALS[row.place],
        padding=ft.Padding.symmetric(vertical={1: 14, 2: 10, 3: 3}[row.place]),
        alignment=CENTER,
    )
    face = Box(stack([Box(stack(words, 0), padding=4), foot], 0), bgcolor=LIGHT.card)
    stone = stack([cap, face], 0)
    return tappable(look, f"{place}: {row.name}", action, stone, width=width, ink=False)


def _at_most(lines: int) -> dict[str, Any]:
    return {"max_lines": lines, "overflow": ft.TextOverflow.ELLIPSIS}


def _column_width(look: Look) -> float:
    """The room for a card and its margins, as it would be with text of the usual size."""
    return min(look.width / look.scale / (2 if look.wide else 1), 580)


def _league_columns(look: Look) -> int:
    """Of wins, games and the percentage, as many as leave room for a name."""
    room = _column_width(look)
    return 3 if room >= 385 else 2 if room >= 340 else 0


def league_heading(look: Look) -> ft.Control | None:
    t = look.t
    titles: list[ft.Control] = [
        look.label(title, 13, look.colors.muted, text_align=_RIGHT, width=width * look.scale)
        for title, width in ((t("Wins"), 70), (t("Games"), 50), ("%", 50))[: _league_columns(look)]
    ]
    row = Row(titles, spacing=0, alignment=ft.MainAxisAlignment.END)
    return Box(row, padding=ft.Padding.only(right=4)) if titles else None


def league_row(look: Look, row: PlayerRecord, most_wins: int, action: Action) -> ft.Control:
    t, colors = look.t, look.colors
    place = Box(
        look.label(t.number(row.place or None), 14, LIGHT.ink if _medal(row) else None, bold=True),
        width=26 * look.scale,
        height=26 * look.scale,
        bgcolor=_medal(row),
        border_radius=13 * look.scale,
        alignment=CENTER,
    )
    lane = _shares([(row.wins, color_of(look, row.car)), (most_wins - row.wins, None)])
    name: list[ft.Control | None] = [look.label(row.name, 17, bold=True, **_at_most(2)), lane]
    figures: list[ft.Control] = []
    if not (columns := _league_columns(look)):
        name.append(look.label(tally(t, row.games, row.wins), 14, colors.muted))
    else:
        right: dict[str, Any] = {"text_align": _RIGHT, "width": 50 * look.scale}
        figures = [
            look.label(t.number(row.wins), 19, bold=True, **{**right, "width": 44 * look.scale}),
            look.label(t.number(row.games), **right),
            look.label(percent(t, row.percent_won), 14, colors.muted, **right),
        ]
        del figures[columns:]
    car_box = Box(own_car(look, row.car, 36), padding=ft.Padding.symmetric(horizontal=8))
    return tappable(
        look,
        f"{row.name}: {tally(t, row.games, row.wins)}",
        action,
        Row([place, car_box, stack(name, 3, expand=True), *figures], spacing=0),
        padding=ft.Padding.symmetric(horizontal=4, vertical=10),
        border_radius=12,
    )


def _medal(row: PlayerRecord) -> str | None:
    return _MEDALS.get(row.place) if row.wins else None


def _shares(shares: Sequence[tuple[int, str | None]], height: float = 5) -> ft.Control:
    """A bar cut in proportion."""
    parts = [
        Box(bgcolor=color, height=height, border_radius=height / 2, expand=n)
        for n, color in shares
        if n
    ]
    return Row(list(parts) or [Box(height=height)], spacing=3)


def record_tile(look: Look, record: GameRecord, action: Action) -> ft.Control:
    t, colors = look.t, look.colors
    title, unit = t.say(RECORD_NAMES[record.kind]), record_unit(t, record)
    figure, who = t.number(record.value), " & ".join(record.names)
    when = " · ".join(filter(None, [t.date(record.started_at), record.title]))
    badge = Box(
        Icon(_ICONS[record.kind], color=LIGHT.ink, size=20),
        width=36,
        height=36,
        border_radius=18,
        bgcolor=GOLD,
    )
    holder = look.label(who, 15, color_of(look, record.car), bold=True, expand=True, **_at_most(3))
    parts = [
        Row([badge, look.label(title, 14, bold=True, expand=True)], spacing=8),
        look.label(figure, look.fitted(figure, 125 * look.scale, 36), bold=True),
        look.label(unit, 13, colors.muted),
        Box(
            Row([own_car(look, record.car, 30), holder], spacing=6), padding=ft.Padding.only(top=6)
        ),
        look.label(when, 13, colors.muted, **_at_most(2)),
    ]
    name = f"{title}: {figure} {unit}. {who}, {when}"
    return tappable(
        look, name, action, stack(parts, 2), bgcolor=colors.card, border_radius=18, padding=12
    )


def streak_row(look: Look, row: PlayerRecord, running: bool) -> ft.Control:
    """`running` is true if the period reaches today, so that its last streak may go on."""
    t, colors = look.t, look.colors
    longest = t("{n} in a row", n=row.longest_streak)
    words: list[ft.Control] = [look.text(row.name, bold=True)]
    said = f"{row.name}: {longest}"
    if running and row.current_streak > 1:
        same = row.current_streak == row.longest_streak
        now = t("Still going") if same else t("{n} in a row now", n=row.current_streak)
        flame = Icon(ft.Icons.LOCAL_FIRE_DEPARTMENT, color=colors.red, size=16)
        words.append(Row([flame, look.text(now, 14, colors.red, expand=True)], spacing=2))
        said += f". {now}"
    return _with_figure(look, said, [own_car(look, row.car, 36)], words, longest)


def partners_row(look: Look, pair: Partnership) -> ft.Control:
    t, who = look.t, " & ".join(pair.names)
    games = t.plural("{n} game together", "{n} games together", pair.games)
    wins = t.plural("{n} win", "{n} wins", pair.wins)
    cars = [Column([own_car(look, own, 36) for own in pair.cars], spacing=2)]
    words = [look.text(who, bold=True), look.note(games)]
    return _with_figure(look, f"{who}: {games}, {wins}", cars, words, wins)


def _with_figure(
    look: Look, said: str, cars: Sequence[ft.Control], words: Sequence[ft.Control], figure: str
) -> ft.Control:
    shown = look.text(figure, 17, bold=True)
    if look.cramped:
        return spoken(said, Row([*cars, stack([*words, shown], 0, expand=True)]))
    return spoken(said, Row([*cars, stack(words, 0, expand=True), shown]))


def rivalry_row(look: Look, rivalry: Rivalry) -> ft.Control:
    t, (one, other), (won, lost) = look.t, rivalry.names, rivalry.wins
    left, right = (color_of(look, own) for own in rivalry.cars)
    score = f"{t.number(won)} – {t.number(lost)}"
    ties = t.plural("{n} shared win", "{n} shared wins", rivalry.ties) if rivalry.ties else ""
    names = [
        look.text(one, 16, left, bold=True, expand=True),
        look.text(score, 20, bold=True),
        look.text(other, 16, right, bold=True, expand=True, text_align=_RIGHT),
    ]
    bar = _shares([(won, left), (rivalry.ties, look.colors.line), (lost, right)], 8)
    cars = [own_car(look, own, 30) for own in rivalry.cars]
    parts = [
        Row(list(names), spacing=8),
        Row([cars[0], Box(bar, expand=True), cars[1]], spacing=8),
        look.note(ties, text_align=_CENTER) if ties else None,
    ]
    return spoken(f"{one} {score} {other}. {ties}".strip(), stack(parts, 2))


def wins_chart(look: Look, bars: Sequence[ChartBar], own: Car) -> ft.Control:
    """A bar for each month or year: as tall as its games, and coloured as far as its wins."""
    t, colors, color = look.t, look.colors, color_of(look, own)
    most, said = max(bar.games for bar in bars), []
    size, width = 12, 46 if len(bars) <= 6 else 30
    room = (_column_width(look) - 52) / min(len(bars), _BARS_IN_A_ROW) - 4
    joint = "" if len(f"{most}/{most}") * 6.6 < room else "\n"

    def drawn(bar: ChartBar) -> ft.Control:
        name = label = str(bar.year)
        if bar.month:
            name = month_name(t, bar.month)
            label = name[0]
        elif len(bars) > 7:
            label = f"’{label[2:]}"
        if bar.games:
            said.append(f"{name}: {tally(t, bar.games, bar.wins)}")
        height = max(_TALLEST_BAR * bar.games / most, 2)
        round_top = ft.BorderRadius.vertical(top=7)
        wins = Box(
            height=height * bar.wins / max(bar.games, 1),
            width=width,
            bgcolor=color,
            border_radius=round_top if bar.wins == bar.games else None,
        )
        games = Box(
            wins,
            height=height,
            width=width,
            bgcolor=colors.line,
            border_radius=round_top,
            alignment=ft.Alignment(0, 1),
        )
        figure = f"{t.number(bar.wins)}{joint}/{t.number(bar.games)}"
        above = look.text(figure, size, bold=True, text_align=_CENTER)
        return Column(
            [
                *([above] if bar.games else []),
                games,
                look.text(label, size, colors.muted, no_wrap=True),
            ],
            spacing=3,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            expand=True,
        )

    rows = [
        Row([*map(drawn, bars[at : at + _BARS_IN_A_ROW])], spacing=4, vertical_alignment=_BOTTOM)
        for at in range(0, len(bars), _BARS_IN_A_ROW)
    ]
    key: list[ft.Control] = []
    for shade, word in ((color, t("Won")), (colors.line, t("Lost"))):
        key += [Box(width=12, height=12, border_radius=3, bgcolor=shade), look.note(word + "  ")]
    legend = Row(key, spacing=6, alignment=ft.MainAxisAlignment.CENTER)
    return spoken("; ".join(said), stack([*rows, legend], 8), image=True)


def last_results(look: Look, row: PlayerRecord) -> ft.Control:
    """The latest games, oldest first: a cup for a win, a dot for a loss."""
    t, results = look.t, row.results[-10 if look.width >= 370 else -8 :]
    marks = [
        Icon(ft.Icons.EMOJI_EVENTS, color=color_of(look, row.car), size=27)
        if result == "W"
        else Icon(ft.Icons.CIRCLE, color=look.colors.line, size=15, margin=6)
        for result in results
    ]
    title = t("The latest games")
    wins = t.plural("{n} win", "{n} wins", results.count("W"))
    shown = [look.note(title), Row(list(marks), spacing=5, run_spacing=5, wrap=True)]
    return spoken(f"{title}: {wins}", stack(shown, 4))
