"""The games, by year and month, and the deleted ones."""

from dataclasses import dataclass, field
from itertools import groupby

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.record_book import ALL_TIME, Period
from scorekeeper.games.wording.records import month_name
from scorekeeper.locale import calendar_day
from scorekeeper.store import Summary
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import Call, Look, memoized
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.records.search import (
    PAGE,
    Place,
    Search,
    in_pairs,
    kept_in_place,
    search_field,
    show_more,
)
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.widgets.buttons import Button, Chip, IconButton, ListRow, flow
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.game_row import GameRow
from scorekeeper.ui.widgets.layout import Part, beside, card, heading, scrolling


@dataclass
class _Browsing:
    """It outlasts a look at a game, until the history is closed."""

    search: Search = field(default_factory=Search)
    place: Place = field(default_factory=Place)
    year: int | None = None
    month: int | None = None
    every_year: bool = False

    @property
    def period(self) -> Period:
        if not self.year:
            return ALL_TIME
        return Period.of_month(self.year, self.month) if self.month else Period.of_year(self.year)

    def choose(self, year: int | None, month: int | None = None) -> None:
        self.year, self.month, self.every_year, self.search.shown = year, month, False, PAGE

    def show_every_year(self) -> None:
        self.every_year = True


@dataclass
class _Erasing:
    game_id: str | None = None

    def ask(self, game_id: str | None) -> None:
        self.game_id = game_id


def show_games_of(app: App, name: str) -> None:
    app.forget(_Browsing)
    app.kept(_Browsing, _Browsing).search.type(name)
    app.go("/history")


def history(app: App) -> ft.Control:
    t, look, store, state = app.t, app.look, app.seat.store, app.kept(_Browsing, _Browsing)
    search = state.search
    games = store.summaries(search=search.text, period=state.period, limit=search.shown + 1)
    parts: list[Part] = [search_field(look, search, t("Search by player or title"))]
    if contested := len(store.conflicts()):
        title = t.plural("{n} game has two versions", "{n} games have two versions", contested)
        choose = ListRow(look, title, Call(app.go, "/versions"), ft.Icons.CALL_SPLIT)
        parts.append(card(look, None, choose, padding=6, bgcolor=look.colors.warning))
    parts += _calendar(app, state)
    for (year, month), of_month in groupby(games[: search.shown], _month_of):
        rows = [_Listed(_with_cars(app, game), app, game) for game in of_month]
        title = f"{month_name(t, month)} {year}"
        parts.append(Box(heading(look, title), padding=ft.Padding(12, 4, 0, 0)))
        parts += rows
    if not games:
        narrowed = search.text.strip() or state.year
        nothing = t("No game found.") if narrowed else t("Your games will be listed here.")
        parts.append(card(look, None, look.text(nothing)))
    links = [
        ListRow(look, t("Add a past game"), Call(app.go, "/history/add"), ft.Icons.POST_ADD),
        ListRow(
            look, t("Deleted games"), Call(app.go, "/history/deleted"), ft.Icons.RESTORE_FROM_TRASH
        ),
    ]
    parts += [
        show_more(look, search.more, len(games) > search.shown),
        card(look, None, *links, spacing=0, padding=6),
    ]
    body = kept_in_place(app, state.place, scrolling(look, parts))
    return frame(app, t("History"), body, back=Call(_close, app))


def _close(app: App) -> None:
    app.forget(_Browsing)
    app.back()


def _month_of(game: Summary) -> tuple[int, int]:
    day = calendar_day(game.started_at)
    return day.year, day.month


def _with_cars(app: App, game: Summary) -> Look:
    return app.look._replace(cars=app.seat.store.cars(game.sides))


def _calendar(app: App, state: _Browsing) -> list[Part]:
    """The years to choose from and, once one is chosen, its months."""
    t, look, years = app.t, app.look, app.seat.store.years()
    if not years and not state.year:
        return []
    few = 5 if look.wide else 2
    shown = years if state.every_year or len(years) <= few + 1 else years[:few]
    if state.year and state.year not in shown:
        shown = [*shown[:-1], state.year]
    chips = [
        Chip(look, str(year) if year else t("All"), Call(state.choose, year), year == state.year)
        for year in (None, *shown)
    ]
    if len(shown) < len(years):
        chips.append(Chip(look, "…", state.show_every_year, name=t("Other years")))
    if not state.year:
        return [flow(chips)]
    counts = app.seat.store.months(state.year, state.search.text)
    short = t("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    months = [
        Chip(
            look,
            short[month - 1],
            Call(state.choose, state.year, None if month == state.month else month),
            month == state.month,
            name=f"{month_name(t, month)}: "
            + t.plural("{n} game", "{n} games", counts.get(month, 0)),
        )
        for month in range(1, 13)
        if month in counts or month == state.month
    ]
    return [flow(chips), card(look, None, flow(months), padding=8) if months else None]


@memoized
def _Listed(look: Look, app: App, game: Summary) -> ft.Control:
    t = look.t
    row = GameRow(look, game, Call(app.go, game_route(game.id)), t("Open"))
    name = t("Delete the game of {date}", date=t.date(game.started_at))
    delete = IconButton(
        look,
        ft.Icons.DELETE_OUTLINE,
        name,
        Call(game_actions.delete, app, game.id),
        look.colors.muted,
    )
    return Box(
        Row([Box(row, expand=True), delete], spacing=0),
        bgcolor=look.colors.card,
        border_radius=18,
        padding=4,
    )


def deleted(app: App) -> ft.Control:
    t, look, search, erasing = app.t, app.look, app.local(Search), app.local(_Erasing)
    games = app.seat.store.summaries(search=search.text, deleted=True, limit=search.shown + 1)

    def binned(game: Summary) -> ft.Control:
        asked = erasing.game_id == game.id
        if asked:  # Cancel comes under the finger that asked
            buttons = [
                Button(look, t("Erase it"), Call(_erase, app, game.id), "danger"),
                Button(look, t("Cancel"), Call(erasing.ask, None)),
            ]
        else:
            buttons = [
                Button(look, t("Bring back"), Call(game_actions.bring_back, app, game.id)),
                Button(look, t("Erase for good"), Call(erasing.ask, game.id), "danger"),
            ]
        warning = look.text(t("This cannot be undone."), 15, look.colors.red) if asked else None
        row = GameRow(_with_cars(app, game), game, None)
        return card(look, None, row, warning, beside(look, buttons), padding=8)

    rows = in_pairs(look, [binned(game) for game in games[: search.shown]], look.wide)
    nothing = t("No game found.") if search.text.strip() else t("No deleted games.")
    parts = [
        search_field(look, search, t("Search by player or title")),
        *(rows or [card(look, None, look.text(nothing))]),
        show_more(look, search.more, len(games) > search.shown),
    ]
    return frame(app, t("Deleted games"), scrolling(look, parts, broad=True), back=app.back)


async def _erase(app: App, game_id: str) -> None:
    t = app.t
    await app.seat.erase_game(game_id)
    app.notice = Notice(t("The game is erased for good."))
