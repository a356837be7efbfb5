"""Two players' games against each other."""

import flet as ft

from scorekeeper.flet_private.controls import Row
from scorekeeper.games.record_book import RivalryPage
from scorekeeper.games.wording.records import score_text
from scorekeeper.ui.look import Look
from scorekeeper.ui.records import charts, parts
from scorekeeper.ui.records.history import History
from scorekeeper.ui.records.known_players import no_such_player
from scorekeeper.ui.records.view import View
from scorekeeper.ui.screen import Frame, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import DARK, ON_SKY
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.layout import Part, card, figure_row, scrolling, spoken, stack

RECENT = (10, 30)
_CENTER = ft.TextAlign.CENTER
_SIDES = (ft.TextAlign.LEFT, ft.TextAlign.RIGHT)


class RivalryScreen(Screen):
    def __init__(self, app: App, first: str, second: str, view: View | None = None) -> None:
        self.app = app
        self.names = (first, second)
        self.view = view or View(app)

    def open_games(self) -> None:
        self.app.go("/history", History(self.app, self.names))

    def draw(self) -> Frame:
        app, view = self.app, self.view
        t, look = app.t, app.look
        page = app.seat.store.rivalry_page(*self.names, view.period, view.only)
        if page is None:
            raise no_such_player(app)
        top = parts.roadside(look, view.chips(), _face_to_face(look, page))
        games = Button(look, t("Their games"), self.open_games, icon=ft.Icons.HISTORY)
        if page.gains:
            chart = card(look, t("The lead, game by game"), charts.lead_chart(look, page))
            body = scrolling(look, [chart], [_figures(look, page), games], top=top)
        else:
            nothing = look.text(t("Neither has beaten the other in this period."))
            body = scrolling(look, [card(look, None, nothing), games], top=top)
        return Frame(t("Rivalry"), body, back=app.back)


def _face_to_face(look: Look, page: RivalryPage) -> ft.Control:
    score = score_text(look.t, page.score().wins)
    names: list[ft.Control] = []
    road: list[ft.Control] = []
    for name, car, align in zip(page.names, page.cars, _SIDES, strict=True):
        color = parts.color_of(look, car, DARK)
        names.append(look.text(name, 18, color, bold=True, text_align=align, expand=True))
        road.append(parts.own_car(look, car, 72, color))
    size = look.fitted(score, look.width / 2.5, 44)
    road.insert(1, look.text(score, size, ON_SKY, bold=True, text_align=_CENTER, expand=True))
    shown = stack([Row(names), Row(road, vertical_alignment=ft.CrossAxisAlignment.END)], 0)
    return spoken(f"{page.names[0]} {score} {page.names[1]}", shown)


def _figures(look: Look, page: RivalryPage) -> Part:
    t = look.t
    scores = {t.plural("{n} game", "{n} games", len(page.gains)): page.score()}
    for count in RECENT:
        if len(page.gains) > count:
            scores[t("The last {n} games", n=count)] = page.score(count)
    for title, won in ((t("Hands won"), page.hands_won), (t("Races won"), page.races_won)):
        if any(won):
            scores[title] = page.score()._replace(wins=won, ties=0)
    rows = [spoken(*parts.score_row(look, title, score)) for title, score in scores.items()]
    if (margin := page.average_margin) is not None:
        leader = page.names[0] if margin > 0 else page.names[1]
        detail = t("Points a game, in favour of {name}", name=leader) if margin else ""
        rows.append(figure_row(look, t("Average margin"), t.number(abs(margin)), detail, 20))
    return card(look, t("In figures"), *rows, spacing=14)
