"""The small parts of the record book: cars, records, streaks and pairs."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.cars import Car
from scorekeeper.games.record_book import GameRecord, Partnership, PlayerRecord, RecordKind, Rivalry
from scorekeeper.games.wording.records import RECORD_NAMES, record_unit, score_text
from scorekeeper.ui.look import Action, Look
from scorekeeper.ui.theme import ASPHALT, GOLD, LIGHT, ON_SKY_MUTED, SKY, Palette
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import GAP, figure_row, stack
from scorekeeper.ui.widgets.road import against_hills

_ICONS: dict[RecordKind, ft.IconData] = {
    "best_hand": ft.Icons.STAR,
    "biggest_win": ft.Icons.SPORTS_SCORE,
    "comeback": ft.Icons.TRENDING_UP,
    "most_coups": ft.Icons.BOLT,
    "biggest_race_win": ft.Icons.SPORTS_SCORE,
    "race_comeback": ft.Icons.TRENDING_UP,
}


def color_of(look: Look, own: Car, palette: Palette | None = None) -> str:
    """A player's colour, outside any game."""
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


def at_most(lines: int) -> dict[str, Any]:
    """The options that cut a text short after that many lines."""
    return {"max_lines": lines, "overflow": ft.TextOverflow.ELLIPSIS}


def shares_bar(shares: Sequence[tuple[int, str | None]], height: float = 5) -> ft.Control:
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
    holder = look.label(who, 15, color_of(look, record.car), bold=True, expand=True, **at_most(3))
    parts = [
        Row([badge, look.label(title, 14, bold=True, expand=True)], spacing=8),
        look.label(figure, look.fitted(figure, 125 * look.scale, 36), bold=True),
        look.label(unit, 13, colors.muted),
        Box(
            Row([own_car(look, record.car, 30), holder], spacing=6), padding=ft.Padding.only(top=6)
        ),
        look.label(when, 13, colors.muted, **at_most(2)),
    ]
    name = f"{title}: {figure} {unit}. {who}, {when}"
    return tappable(
        look, name, action, stack(parts, 2), bgcolor=colors.card, border_radius=18, padding=12
    )


def streak_row(look: Look, row: PlayerRecord, running: bool) -> ft.Control:
    """`running` is true if the period reaches today, so that its last streak may go on."""
    t, now = look.t, ""
    if running and row.current_streak == row.longest_streak:
        now = t("Still going")
    elif running and row.current_streak > 1:
        now = t("{n} in a row now", n=row.current_streak)
    words = figure_row(look, row.name, t("{n} in a row", n=row.longest_streak), now, 16)
    return Row([own_car(look, row.car, 36), Box(words, expand=True)])


def partners_row(look: Look, pair: Partnership) -> ft.Control:
    t = look.t
    games = t.plural("{n} game together", "{n} games together", pair.games)
    wins = t.plural("{n} win", "{n} wins", pair.wins)
    cars = Column([own_car(look, own, 36) for own in pair.cars], spacing=2)
    return Row([cars, Box(figure_row(look, " & ".join(pair.names), wins, games, 16), expand=True)])


def rivalry_row(look: Look, rivalry: Rivalry, action: Action) -> ft.Control:
    """Two names and their score, which lead to the rivalry's page."""
    chevron = Icon(ft.Icons.CHEVRON_RIGHT, color=look.colors.muted)
    first, second = rivalry.names
    said, shown = score_row(look, f"{first} – {second}", rivalry)
    content = Row([Box(shown, expand=True), chevron], spacing=4)
    padding = ft.Padding.symmetric(vertical=6)
    return tappable(look, said, action, content, padding=padding, border_radius=12)


def score_row(look: Look, title: str, rivalry: Rivalry) -> tuple[str, ft.Control]:
    """A score in words, and drawn as a bar shared out between the two cars."""
    t = look.t
    score = score_text(t, rivalry.wins)
    left, right = (color_of(look, own) for own in rivalry.cars)
    won, lost = rivalry.wins
    bar = shares_bar([(won, left), (rivalry.ties, look.colors.line), (lost, right)], 8)
    cars = [own_car(look, own, 30) for own in rivalry.cars]
    said = f"{title}: {score}"
    lines: list[ft.Control] = [
        Row([look.label(title, expand=True), look.label(score, 20, bold=True)]),
        Row([cars[0], Box(bar, expand=True), cars[1]], spacing=8),
    ]
    if rivalry.ties:
        ties = t.plural("{n} shared win", "{n} shared wins", rivalry.ties)
        said += f". {ties}"
        lines.append(look.label(ties, 14, look.colors.muted, text_align=ft.TextAlign.CENTER))
    return said, stack(lines, 2)
