"""The small parts of the record book: cars, records, streaks and pairs."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.cars import Car
from scorekeeper.games.record_book import GameRecord, Partnership, PlayerRecord, RecordKind, Rivalry
from scorekeeper.games.wording.records import RECORD_NAMES, record_unit
from scorekeeper.locale import Translator
from scorekeeper.ui.look import Action, Look
from scorekeeper.ui.theme import ASPHALT, GOLD, LIGHT, ON_SKY_MUTED, SKY, Palette
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import GAP, spoken, stack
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


def column_width(look: Look) -> float:
    """The room for a card and its margins, as it would be with text of the usual size."""
    return min(look.width / look.scale / (2 if look.wide else 1), 580)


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


def score_text(t: Translator, wins: tuple[int, int]) -> str:
    return f"{t.number(wins[0])} – {t.number(wins[1])}"


def rivalry_row(look: Look, rivalry: Rivalry, action: Action) -> ft.Control:
    """Two names, their score, and a bar that shares out their games."""
    first, second = rivalry.names
    left, right = (color_of(look, own) for own in rivalry.cars)
    score = score_text(look.t, rivalry.wins)
    names: list[ft.Control] = [
        look.label(first, 16, left, bold=True, expand=True),
        look.label(score, 20, bold=True),
        look.label(second, 16, right, bold=True, expand=True, text_align=ft.TextAlign.RIGHT),
    ]
    ties, bar = _score_bar(look, rivalry)
    chevron = Icon(ft.Icons.CHEVRON_RIGHT, color=look.colors.muted)
    content = Row([stack([Row(names, spacing=8), bar], 2, expand=True), chevron], spacing=4)
    said = f"{first} {score} {second}. {ties}".strip()
    padding = ft.Padding.symmetric(vertical=6)
    return tappable(look, said, action, content, padding=padding, border_radius=12)


def score_row(look: Look, title: str, rivalry: Rivalry) -> ft.Control:
    """One of the scores on a rivalry's own page."""
    score = score_text(look.t, rivalry.wins)
    words = Row([look.text(title, expand=True), look.text(score, 20, bold=True)])
    ties, bar = _score_bar(look, rivalry)
    return spoken(f"{title}: {score}. {ties}".strip(), stack([words, bar], 2))


def _score_bar(look: Look, rivalry: Rivalry) -> tuple[str, ft.Control]:
    """The shared wins in words, if any, and the bar between the two cars."""
    t = look.t
    left, right = (color_of(look, own) for own in rivalry.cars)
    won, lost = rivalry.wins
    bar = shares_bar([(won, left), (rivalry.ties, look.colors.line), (lost, right)], 8)
    cars = [own_car(look, own, 30) for own in rivalry.cars]
    row = Row([cars[0], Box(bar, expand=True), cars[1]], spacing=8)
    if not rivalry.ties:
        return "", row
    ties = t.plural("{n} shared win", "{n} shared wins", rivalry.ties)
    note = look.label(ties, 14, look.colors.muted, text_align=ft.TextAlign.CENTER)
    return ties, stack([row, note], 2)
