"""The record book for a period, and each player's page of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.record_book import (
    ALL_TIME,
    GameRecord,
    Period,
    PlayerPage,
    PlayerRecord,
    RecordBook,
)
from scorekeeper.games.wording.records import day_name, percent, period_name, tally
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.ui.look import Call, Look
from scorekeeper.ui.navigation import as_segment, game_route
from scorekeeper.ui.records import parts
from scorekeeper.ui.records.day_field import day_field, is_month_first, today, typed_days
from scorekeeper.ui.records.history import show_games_of
from scorekeeper.ui.records.known_players import no_such_player
from scorekeeper.ui.records.search import Place, kept_in_place, show_more
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import DARK, GOLD, ON_SKY, ON_SKY_MUTED
from scorekeeper.ui.widgets.buttons import Button, Chip, ListRow, flow
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import (
    Part,
    beside,
    card,
    figure_row,
    heading,
    scrolling,
    spoken,
    stack,
)

T = TypeVar("T")

TABLE_ROWS = 8
STREAK_ROWS = 3
PAIR_ROWS = 2
_CENTER = ft.TextAlign.CENTER


@dataclass
class _Reading:
    """Where the reader is. It outlasts a look at a game, until the book is closed."""

    period: Period | None = None  # None until one is chosen
    choosing: bool = False
    typed: list[str] = field(default_factory=lambda: ["", ""])  # the first day and the last
    unfolded: set[object] = field(default_factory=set)
    places: dict[str, Place] = field(default_factory=dict)

    def choose(self, period: Period) -> None:
        self.period, self.choosing, self.typed = period, False, ["", ""]

    def show_all_choices(self) -> None:
        self.choosing = not self.choosing


def record_book(app: App) -> ft.Control:
    t, look, reading = app.t, app.look, app.kept(_Reading, _Reading)
    years = app.seat.store.years()
    book = app.seat.store.record_book(_period(app, reading, years))
    to_paper = Call(_print, app, book) if book.table else None
    fridge = t("A PDF to pin on the fridge")
    links = card(
        look,
        None,
        ListRow(look, fridge, to_paper, ft.Icons.PRINT, at_once=True) if to_paper else None,
        ListRow(look, t("Players and their cars"), Call(app.go, "/players"), ft.Icons.GROUP),
        ListRow(look, t("Add a past game"), Call(app.go, "/history/add"), ft.Icons.POST_ADD),
        spacing=0,
        padding=6,
    )
    top = parts.roadside(look, _periods(app, reading, years) if years else None, _cover(app, book))
    streaks = _streaks(look, book)
    pairs = _pairs(app, reading, book, "")
    records = _records(app, t("Records"), book.records)
    table = _league_table(app, reading, book)
    if look.wide and records:
        body = scrolling(look, [table, streaks, links], [*records, *pairs], top=top)
    else:
        body = scrolling(look, [table, *records, streaks, *pairs, links], top=top)
    tools = [(ft.Icons.PRINT, t("Print this book"), to_paper)]
    body = _in_place(app, reading, body)
    return frame(app, t("Record book"), body, back=Call(_close, app), tools=tools)


def _in_place(app: App, reading: _Reading, body: ft.Control) -> ft.Control:
    return kept_in_place(app, reading.places.setdefault(app.navigation.route, Place()), body)


def _close(app: App) -> None:
    app.forget(_Reading)
    app.back()


async def _print(app: App, book: RecordBook) -> None:
    from scorekeeper.ui.transfer.printing import print_book

    await print_book(app, book)


def _open_player(app: App, name: str) -> None:
    route = f"/statistics/{as_segment(name)}"
    app.kept(_Reading, _Reading).places.pop(route, None)
    app.go(route)


# The period


def _period(app: App, reading: _Reading, years: list[int]) -> Period:
    """The one chosen. Until then this year, or all time if this year has no game yet."""
    this_year = today().year
    return reading.period or (Period.of_year(this_year) if this_year in years else ALL_TIME)


def _periods(app: App, reading: _Reading, years: list[int]) -> ft.Control:
    t, night = app.t, app.look._replace(colors=DARK)
    period = _period(app, reading, years)
    shown = years if reading.choosing else years[: 4 if app.look.wide else 1]
    if period.year and period.year not in shown:
        shown = [*shown[:-1], period.year]
    offered = [*map(Period.of_year, shown), ALL_TIME]
    chips = [
        Chip(night, period_name(t, one), Call(reading.choose, one), one == period)
        for one in offered
    ]
    name = t("Other dates")
    text = name if night.width >= 380 * night.scale else "…"
    other = Chip(night, text, reading.show_all_choices, period not in offered, name=name)
    row = flow([*chips, other], alignment=ft.MainAxisAlignment.CENTER)
    return stack([row, _two_dates(app, reading) if reading.choosing else None])


def _two_dates(app: App, reading: _Reading) -> ft.Control:
    t = app.t

    def read(end: int) -> Period | None:
        text = reading.typed[end]
        return typed_days(text, is_month_first(app), today().year) if text.strip() else ALL_TIME

    def typed(end: int, text: str) -> None:
        reading.typed[end] = text
        start, stop = read(0), read(1)
        if start and stop and start.first <= stop.last:
            reading.period = Period(start.first, stop.last)

    def one(end: int, label: str, when_empty: str) -> ft.Control:
        days = read(end)
        said = when_empty if days == ALL_TIME else day_name(t, days[end]) if days else None
        return day_field(app, label, reading.typed[end], lambda text: typed(end, text), said)

    start, stop = read(0), read(1)
    backwards = start and stop and start.first > stop.last
    fields = [one(0, t("From"), t("The very first game")), one(1, t("To"), t("The latest game"))]
    warning = app.look.text(t("The second date is before the first."), 15, app.look.colors.red)
    return card(app.look, None, beside(app.look, fields), warning if backwards else None)


# The book


def _cover(app: App, book: RecordBook) -> ft.Control:
    t, look = app.t, app.look
    leaders = [(row, Call(_open_player, app, row.name)) for row in book.table[:3] if row.wins]
    games = t.plural("{n} finished game", "{n} finished games", book.games)
    caption = f"{period_name(t, book.period)} · {games}"
    if leaders:
        words = look.text(caption, 15, ON_SKY_MUTED, text_align=_CENTER)
        return stack([spoken(caption, words), parts.podium(look, leaders)], 8)
    invitation = t("The podium is waiting for its first winner.")
    words = look.text(invitation, 18, GOLD, bold=True, text_align=_CENTER)
    period = look.text(caption, 15, ON_SKY_MUTED, text_align=_CENTER)
    shown = stack([period, words, drawing("stone", width=68, height=80)], 8)
    return spoken(f"{caption}. {invitation}", shown)


def _league_table(app: App, reading: _Reading, book: RecordBook) -> ft.Control:
    t, look = app.t, app.look
    if not book.table:
        how = t("Play a game with your names, or copy one in from an old notebook.")
        return card(look, None, look.text(how))

    def row(record: PlayerRecord) -> ft.Control:
        action = Call(_open_player, app, record.name)
        return parts.league_row(look, record, book.table[0].wins, action)

    rows = _folded(look, reading, "table", book.table, row, TABLE_ROWS)
    return card(look, t("League table"), parts.league_heading(look), *rows, spacing=0)


def _folded(
    look: Look,
    reading: _Reading,
    key: object,
    items: Sequence[T],
    draw: Callable[[T], ft.Control],
    count: int = PAIR_ROWS,
) -> list[Part]:
    """The first few items, and a button for the rest."""
    shown = items if key in reading.unfolded or len(items) <= count + 1 else items[:count]
    more = show_more(look, Call(reading.unfolded.add, key), len(shown) < len(items))
    return [*map(draw, shown), more]


def _records(app: App, title: str, records: Sequence[GameRecord]) -> list[Part]:
    look = app.look
    tiles = [parts.record_tile(look, one, Call(app.go, game_route(one.game_id))) for one in records]
    if not tiles:
        return []
    rows = [beside(look, tiles[at : at + 2], 12) for at in range(0, len(tiles), 2)]
    return [Box(heading(look, title), padding=ft.Padding(14, 4, 0, 0)), *rows]


def _streaks(look: Look, book: RecordBook) -> Part:
    t, running = look.t, book.period.last >= today()
    streaks = book.streaks
    if not streaks:
        return None
    shown, hottest = streaks[:STREAK_ROWS], max(streaks, key=lambda row: row.current_streak)
    if running and hottest.current_streak > 1 and hottest not in shown:
        shown.append(hottest)
    rows = (parts.streak_row(look, row, running) for row in shown)
    return card(look, t("Winning streaks"), *rows, spacing=12)


def _pairs(app: App, reading: _Reading, page: RecordBook | PlayerPage, name: str) -> list[Part]:
    t, look = app.t, app.look
    rivals = _folded(
        look, reading, ("rivals", name), page.rivalries, lambda one: parts.rivalry_row(look, one)
    )
    partners = _folded(
        look, reading, ("partners", name), page.partners, lambda one: parts.partners_row(look, one)
    )
    return [
        card(look, t("Rivalries"), *rivals, spacing=14) if page.rivalries else None,
        card(look, t("Best partners"), *partners, spacing=12) if page.partners else None,
    ]


# A player's page


def player(app: App, name: str) -> ft.Control:
    t, look, reading = app.t, app.look, app.kept(_Reading, _Reading)
    years = app.seat.store.years()
    period = _period(app, reading, years)
    if not (page := app.seat.store.player_page(name, period)):
        return no_such_player(app)
    row = page.record
    buttons = [
        Button(look, t("Games"), Call(show_games_of, app, row.name), icon=ft.Icons.HISTORY),
        Button(look, t("Name and car"), Call(app.go, f"/players/{as_segment(row.name)}")),
    ]
    body = scrolling(
        look,
        [_chart(look, page), _figures(look, row), beside(look, buttons)],
        [*_records(app, t("Personal bests"), page.records), *_pairs(app, reading, page, row.name)],
        top=parts.roadside(look, _periods(app, reading, years), _portrait(look, row, period)),
    )
    return frame(app, row.name, _in_place(app, reading, body), back=app.back)


def _portrait(look: Look, row: PlayerRecord, period: Period) -> ft.Control:
    t = look.t
    place = ordinal(t, row.place)
    color = parts.color_of(look, row.car, DARK)
    lines = [period_name(t, period), tally(t, row.games, row.wins)]
    words = [
        look.text(lines[0], 15, ON_SKY_MUTED),
        look.text(place, 40, GOLD if row.place == 1 else ON_SKY, bold=True) if place else None,
        look.text(lines[1], 17, ON_SKY, bold=True),
    ]
    shown = Row(
        [
            Box(stack(words, 0), expand=True, padding=ft.Padding(8, 0, 0, 12)),
            parts.own_car(look, row.car, 70 if look.cramped else 130, color),
        ],
        vertical_alignment=ft.CrossAxisAlignment.END,
    )
    return spoken(". ".join(filter(None, [place, *lines])), shown)


def _chart(look: Look, page: PlayerPage) -> Part:
    t = look.t
    if not page.chart:
        return None
    year = str(page.chart[0].year)
    title = t("Wins in {year}", year=year) if page.chart[0].month else t("Wins, year by year")
    chart = parts.wins_chart(look, page.chart, page.record.car)
    return card(look, title, chart, parts.last_results(look, page.record))


def _figures(look: Look, row: PlayerRecord) -> Part:
    t = look.t
    figures = []
    if row.games:
        figures += [
            (t("Games won"), percent(t, row.percent_won)),
            (t("Most wins in a row"), t.number(row.longest_streak)),
        ]
    if row.hands:
        figures += [
            (t("Hands played for points"), t.number(row.hands)),
            (t("Average hand"), t.number(row.average_hand)),
        ]
    if row.races:
        figures.append((t("Races won"), t("{won} of {n}", won=row.races_won, n=row.races)))
    if row.hands or row.races:
        figures.append((t("Coups Fourrés"), t.number(row.coups_fourres)))
    rows = [figure_row(look, *figure) for figure in figures]
    return card(look, t("In figures"), *rows) if rows else None
