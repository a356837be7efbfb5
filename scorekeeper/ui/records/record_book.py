"""The record book for a period, and each player's page of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.record_book import GameRecord, PlayerPage, PlayerRecord, RecordBook, Rivalry
from scorekeeper.games.wording.records import RANKING_NAMES, percent, place_name, tally
from scorekeeper.ui.delivery import Pdf, download_pdf
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import as_segment, game_route
from scorekeeper.ui.records import charts, league, parts
from scorekeeper.ui.records.day_field import today
from scorekeeper.ui.records.history import History
from scorekeeper.ui.records.known_players import no_such_player
from scorekeeper.ui.records.lists import Scroll, show_more
from scorekeeper.ui.records.rivalry import RivalryScreen
from scorekeeper.ui.records.view import View
from scorekeeper.ui.screen import Frame, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import DARK, GOLD, ON_SKY, ON_SKY_MUTED
from scorekeeper.ui.widgets.buttons import Button, ListRow, choices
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


class _BookPage(Screen):
    """What the book and a player's page both have: records, rivalries and partners."""

    def __init__(self, app: App, view: View | None = None) -> None:
        self.app = app
        self.view = view or View(app)
        self.scroll = Scroll()
        self.unfolded: set[str] = set()  # the lists that are shown whole

    def open_rivalry(self, first: str, second: str) -> None:
        route = f"/statistics/{as_segment(first)}/against/{as_segment(second)}"
        self.app.go(route, RivalryScreen(self.app, first, second, self.view))

    def _folded(
        self, name: str, items: Sequence[T], draw: Callable[[T], ft.Control], count: int
    ) -> list[Part]:
        """The first few items, and a button for the rest."""
        if name in self.unfolded or len(items) <= count + 1:
            return [*map(draw, items)]
        more = show_more(self.app.look, Call(self.unfolded.add, name), True)
        return [*map(draw, items[:count]), more]

    def _records(self, title: str, records: Sequence[GameRecord]) -> list[Part]:
        look = self.app.look
        if not records:
            return []
        tiles = [
            parts.record_tile(look, record, Call(self.app.go, game_route(record.game_id)))
            for record in records
        ]
        rows = [beside(look, tiles[at : at + 2], 12) for at in range(0, len(tiles), 2)]
        return [Box(heading(look, title), padding=ft.Padding(14, 4, 0, 0)), *rows]

    def _pairs(self, page: RecordBook | PlayerPage) -> list[Part]:
        t, look = self.app.t, self.app.look

        def rivalry_row(rivalry: Rivalry) -> ft.Control:
            return parts.rivalry_row(look, rivalry, Call(self.open_rivalry, *rivalry.names))

        rivals = self._folded("rivals", page.rivalries, rivalry_row, PAIR_ROWS)
        partners_row = partial(parts.partners_row, look)
        partners = self._folded("partners", page.partners, partners_row, PAIR_ROWS)
        return [
            card(look, t("Rivalries"), *rivals, spacing=4) if rivals else None,
            card(look, t("Best partners"), *partners, spacing=12) if partners else None,
        ]


class Book(_BookPage):
    def open_player(self, name: str) -> None:
        self.app.go(f"/statistics/{as_segment(name)}", PlayerFigures(self.app, name, self.view))

    def draw(self) -> Frame:
        app, view = self.app, self.view
        t, look = app.t, app.look
        book = app.seat.store.record_book(view.period, view.by, view.only)
        to_paper = Call(download_pdf, app, Pdf("record_book", book, {})) if book.table else None
        show_players = Call(app.go, "/players")
        links = [
            ListRow(look, t("Players and their cars"), show_players, ft.Icons.GROUP),
            ListRow(look, t("Add a past game"), Call(app.go, "/history/add"), ft.Icons.POST_ADD),
            ListRow(look, t("A PDF to pin on the fridge"), to_paper, ft.Icons.PRINT, at_once=True),
        ]
        body = scrolling(
            look,
            [self._league_table(book), self._streaks(book)],
            [
                *self._records(t("Records"), book.records),
                *self._pairs(book),
                card(look, None, *links, spacing=0, padding=6),
            ],
            top=parts.roadside(look, view.chips(), self._cover(book)),
        )
        tools = [
            (ft.Icons.GROUP, t("Players"), show_players),
            (ft.Icons.PRINT, t("Print this book"), to_paper),
        ]
        return Frame(t("Record book"), self.scroll.keep(app, body), back=app.back, tools=tools)

    def _cover(self, book: RecordBook) -> ft.Control:
        t, look = self.app.t, self.app.look
        games = t.plural("{n} finished game", "{n} finished games", book.games)
        caption = f"{self.view.name()} · {games}"
        words = look.text(caption, 15, ON_SKY_MUTED, text_align=ft.TextAlign.CENTER)
        return stack([spoken(caption, words), league.podium(look, book, self.open_player)], 8)

    def _league_table(self, book: RecordBook) -> ft.Control:
        t, look = self.app.t, self.app.look
        if not book.table:
            how = t("Play a game with your names, or copy one in from an old notebook.")
            return card(look, None, look.text(how))

        def table_row(row: PlayerRecord) -> ft.Control:
            return league.row(look, book, row, Call(self.open_player, row.name))

        # The fold never comes between equals.
        last_place = book.table[:TABLE_ROWS][-1].place or len(book.table)
        count = max(TABLE_ROWS, sum(0 < row.place <= last_place for row in book.table))
        rows = self._folded("table", book.table, table_row, count)
        names = {by: t.say(name) for by, name in RANKING_NAMES.items()}
        rankings = choices(look, names, book.by, self.view.rank, t("Rank by"))
        return card(look, t("League table"), rankings if book.games else None, stack(rows, 0))

    def _streaks(self, book: RecordBook) -> Part:
        t, look = self.app.t, self.app.look
        running = book.period.last >= today() and not self.view.only
        draw = partial(parts.streak_row, look, running=running)
        rows = self._folded("streaks", book.streaks, draw, STREAK_ROWS)
        return card(look, t("Winning streaks"), *rows, spacing=12) if rows else None


def imported_book(app: App) -> Book:
    """The book of just the games that the last import added."""
    last_import = app.seat.store.last_change("import")
    return Book(app, View(app, last_import.added if last_import else ()))


class PlayerFigures(_BookPage):
    def __init__(self, app: App, name: str, view: View | None = None) -> None:
        super().__init__(app, view)
        self.name = name

    def open_games(self, name: str) -> None:
        self.app.go("/history", History(self.app, [name]))

    def draw(self) -> Frame:
        app, view = self.app, self.view
        t, look = app.t, app.look
        page = app.seat.store.player_page(self.name, view.period, view.by, view.only)
        if page is None:
            raise no_such_player(app)
        row = page.record
        buttons = [
            Button(look, t("Games"), Call(self.open_games, row.name), icon=ft.Icons.HISTORY),
            Button(look, t("Name and car"), Call(app.go, f"/players/{as_segment(row.name)}")),
        ]
        body = scrolling(
            look,
            [charts.wins_card(look, page), self._figures(row), beside(look, buttons)],
            [*self._records(t("Personal bests"), page.records), *self._pairs(page)],
            top=parts.roadside(look, view.chips(), self._portrait(row)),
        )
        return Frame(row.name, self.scroll.keep(app, body), back=app.back)

    def _portrait(self, row: PlayerRecord) -> ft.Control:
        t, look = self.app.t, self.app.look
        period, place = self.view.name(), place_name(t, row.place)
        games = tally(t, row.games, row.wins)
        words = [
            look.text(period, 15, ON_SKY_MUTED),
            look.text(place, 32, GOLD if row.place == 1 else ON_SKY, bold=True) if place else None,
            look.text(games, 17, ON_SKY, bold=True),
        ]
        color = parts.color_of(look, row.car, DARK)
        car = parts.own_car(look, row.car, 70 if look.cramped else 130, color)
        text = Box(stack(words, 0), expand=True, padding=ft.Padding(8, 0, 0, 12))
        shown = Row([text, car], vertical_alignment=ft.CrossAxisAlignment.END)
        return spoken(". ".join(filter(None, [place, period, games])), shown)

    def _figures(self, row: PlayerRecord) -> Part:
        t, look = self.app.t, self.app.look
        figures = {}
        if row.games:
            figures[t("Games won")] = percent(t, row.percent_won)
            figures[t("Most wins in a row")] = t.number(row.longest_streak)
        if row.points:
            figures[t("Points")] = t.number(row.points)
        if row.hands:
            figures[t("Hands played for points")] = t.number(row.hands)
            figures[t("Average hand")] = t.number(row.average_hand)
        if row.races:
            figures[t("Races won")] = t("{won} of {n}", won=row.races_won, n=row.races)
        if row.hands or row.races:
            figures[t("Coups Fourrés")] = t.number(row.coups_fourres)
        rows = [figure_row(look, title, figure) for title, figure in figures.items()]
        return card(look, t("In figures"), *rows) if rows else None
