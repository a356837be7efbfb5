"""The games, by year and month, and the deleted ones."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.record_book import ALL_TIME, Period
from scorekeeper.games.wording.records import month_name
from scorekeeper.locale import calendar_day
from scorekeeper.store import Store, Summary
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import Call, Look, memoized
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.records.lists import PAGE, Scroll, Search, in_pairs, show_more
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, Chip, IconButton, ListRow, flow
from scorekeeper.ui.widgets.game_row import GameRow
from scorekeeper.ui.widgets.layout import Part, beside, card, heading, scrolling


class History(Screen):
    """Every game, or just those that have all of `players`."""

    def __init__(self, app: App, players: Sequence[str] = ()) -> None:
        self.app = app
        self.players = players
        self.search = Search()
        self.scroll = Scroll()
        self.year: int | None = None
        self.month: int | None = None

    def choose(self, year: int | None, month: int | None = None) -> None:
        self.year, self.month = year, month
        self.search.shown = PAGE

    def draw(self) -> Frame:
        app, search = self.app, self.search
        t, look = app.t, app.look
        games = app.seat.store.summaries(
            search=search.text, players=self.players, period=self._period(), limit=search.shown + 1
        )
        parts: list[Part] = [search.field(look, t("Search by players or title"))]
        if contested := len(app.seat.store.conflicts()):
            title = t.plural("{n} game has two versions", "{n} games have two versions", contested)
            choose = ListRow(look, title, Call(app.go, "/versions"), ft.Icons.CALL_SPLIT)
            parts.append(card(look, None, choose, padding=6, bgcolor=look.colors.warning))
        parts += [self._years(), self._months()]
        for (year, month), of_month in groupby(games[: search.shown], _month_of):
            title = f"{month_name(t, month)} {year}"
            parts.append(Box(heading(look, title), padding=ft.Padding(12, 4, 0, 0)))
            parts += [_ListedGame(_with_cars(app, game), app, game) for game in of_month]
        if not games:
            narrowed = search.text.strip() or self.year or self.players
            nothing = t("No game found.") if narrowed else t("Your games will be listed here.")
            parts.append(card(look, None, look.text(nothing)))
        parts.append(show_more(look, search.more, len(games) > search.shown))
        links = [
            ListRow(look, title, Call(app.go, route), icon)
            for title, route, icon in (
                (t("Import scores"), "/import", ft.Icons.FILE_UPLOAD),
                (t("Players and their cars"), "/players", ft.Icons.GROUP),
                (t("Deleted games"), "/history/deleted", ft.Icons.RESTORE_FROM_TRASH),
            )
        ]
        parts.append(card(look, None, *links, spacing=0, padding=6))
        add = Call(app.go, "/history/add")
        return Frame(
            t.listed(self.players) or t("History"),
            self.scroll.keep(app, scrolling(look, parts)),
            Button(look, t("Add a past game"), add, icon=ft.Icons.POST_ADD),
            back=app.back,
        )

    def _period(self) -> Period:
        if self.year and self.month:
            return Period.of_month(self.year, self.month)
        return Period.of_year(self.year) if self.year else ALL_TIME

    def _years(self) -> Part:
        t, look = self.app.t, self.app.look
        years = self.app.seat.store.years()
        if not years and not self.year:
            return None
        chips = [
            Chip(look, str(year or t("All")), Call(self.choose, year), year == self.year)
            for year in (None, *years)
        ]
        return flow(chips) if look.wide else ft.Row(chips, spacing=8, scroll=ft.ScrollMode.AUTO)

    def _months(self) -> Part:
        t, look = self.app.t, self.app.look
        if not self.year:
            return None
        counts = self.app.seat.store.months(self.year, self.search.text, self.players)
        if self.month:
            counts.setdefault(self.month, 0)
        short_names = t("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
        chips = []
        for month, count in sorted(counts.items()):
            chosen = month == self.month
            toggle = Call(self.choose, self.year, None if chosen else month)
            name = f"{month_name(t, month)}: " + t.plural("{n} game", "{n} games", count)
            chips.append(Chip(look, short_names[month - 1], toggle, chosen, name=name))
        return card(look, None, flow(chips), padding=8) if chips else None


def _month_of(game: Summary) -> tuple[int, int]:
    day = calendar_day(game.started_at)
    return day.year, day.month


def _with_cars(app: App, game: Summary) -> Look:
    return app.look._replace(cars=app.seat.store.cars(game.sides))


@memoized
def _ListedGame(look: Look, app: App, game: Summary) -> ft.Control:
    t = look.t
    row = GameRow(look, game, Call(app.go, game_route(game.id)), t("Open"))
    name = t("Delete the game of {date}", date=t.date(game.started_at))
    delete = Call(game_actions.delete, app, game.id)
    button = IconButton(look, ft.Icons.DELETE_OUTLINE, name, delete, look.colors.muted)
    content = Row([Box(row, expand=True), button], spacing=0)
    return Box(content, bgcolor=look.colors.card, border_radius=18, padding=4)


class DeletedGames(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self.search = Search()
        self.to_erase: str | None = None  # the id of the game that is being asked about

    def ask(self, game_id: str | None) -> None:
        self.to_erase = game_id

    async def erase(self, game_id: str) -> Notice:
        t = self.app.t
        await self.app.seat.write(Store.erase, game_id)
        return Notice(t("The game is erased for good."))

    def draw(self) -> Frame:
        app, search = self.app, self.search
        t, look = app.t, app.look
        games = app.seat.store.summaries(search=search.text, deleted=True, limit=search.shown + 1)
        rows = in_pairs(look, [self._card(game) for game in games[: search.shown]])
        nothing = t("No game found.") if search.text.strip() else t("No deleted games.")
        parts = [
            search.field(look, t("Search by players or title")),
            *(rows or [card(look, None, look.text(nothing))]),
            show_more(look, search.more, len(games) > search.shown),
        ]
        return Frame(t("Deleted games"), scrolling(look, parts, broad=True), back=app.back)

    def _card(self, game: Summary) -> ft.Control:
        t, look = self.app.t, self.app.look
        warning = None
        buttons = [
            Button(look, t("Bring back"), Call(game_actions.bring_back, self.app, game.id)),
            Button(look, t("Erase for good"), Call(self.ask, game.id), "danger"),
        ]
        if self.to_erase == game.id:
            warning = look.text(t("This cannot be undone."), 15, look.colors.red)
            buttons = [  # Cancel comes under the finger that asked
                Button(look, t("Erase it"), Call(self.erase, game.id), "danger"),
                Button(look, t("Cancel"), Call(self.ask, None)),
            ]
        row = GameRow(_with_cars(self.app, game), game, None)
        return card(look, None, row, warning, beside(look, buttons), padding=8)
