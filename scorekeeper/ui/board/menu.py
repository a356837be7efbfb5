"""Everything that is not scoring."""

import flet as ft

from scorekeeper.games.edits import favourite_of
from scorekeeper.games.game import Game
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import HOME, game_route
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import ListRow
from scorekeeper.ui.widgets.display import display_card
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import Part, card, scrolling


def menu(app: App, game_id: str | None = None) -> ft.Control:
    t, look = app.t, app.look
    game = app.seat.scored(game_id).game if game_id else None
    general = _general(app, game) if app.seat.is_host else display_card(app)
    parts = ([_this_game(app, game)], [general]) if game else ([general], [])
    return frame(app, t("Menu"), scrolling(look, *parts), back=Call(app.back, game_id))


def _this_game(app: App, game: Game) -> ft.Control:
    t, look, icons = app.t, app.look, ft.Icons

    def screen(title: str, name: str, icon: ft.IconData) -> ft.Control:
        return ListRow(look, title, Call(app.go, game_route(game.id, name)), icon)

    rows: list[Part] = [
        screen(t("Score sheet"), "print", icons.PRINT),
        screen(t("Rules"), "rules", icons.MENU_BOOK),
    ]
    if app.seat.is_host:
        favourite = favourite_of(game)
        details = t("Date and title") if game.result is None else t("Result, date and title")
        rows += [
            screen(t("Share with the table"), "share", icons.QR_CODE_2) if app.sharing else None,
            screen(t("Pass the game on"), "pass", icons.QR_CODE_2)
            if app.device.site_address
            else None,
            screen(t("Players and deal"), "players", icons.GROUP),
            screen(details, "details", icons.EVENT),
            screen(t("Change the rules"), "change-rules", icons.TUNE),
            ListRow(
                look,
                t("Keep as a favourite"),
                Call(game_actions.keep_favourite, app, favourite),
                icons.STAR_OUTLINE,
                at_once=True,
            ),
            ListRow(
                look,
                t("Reopen the game") if game.ended else t("End the game now"),
                Call(game_actions.set_ended, app, game.id, not game.ended),
                icons.SPORTS_SCORE,
                at_once=True,
            )
            if game.result is None
            else None,
            ListRow(
                look,
                t("Delete the game"),
                Call(_delete, app, game.id),
                icons.DELETE_OUTLINE,
                at_once=True,
            ),
        ]
    return card(look, t("This game"), *rows, spacing=0)


def _general(app: App, game: Game | None) -> ft.Control:
    t, look, icons = app.t, app.look, ft.Icons
    places = [
        (t("New game"), "/new", icons.ADD),
        (t("History"), "/history", icons.HISTORY),
        (t("Record book"), "/statistics", icons.EMOJI_EVENTS),
        (t("Players and their cars"), "/players", icons.DIRECTIONS_CAR),
        (t("Add a past game"), "/history/add", icons.POST_ADD),
        *([] if game else [(t("Rules"), "/rules", icons.MENU_BOOK)]),
        (t("Blank sheets"), "/print", icons.DESCRIPTION_OUTLINED),
        (t("Import scores"), "/import", icons.DOWNLOAD),
        (t("Settings and backup"), "/settings", icons.SETTINGS),
    ]
    rows = (ListRow(look, title, Call(app.go, route), icon) for title, route, icon in places)
    return card(look, "Scorekeeper", *rows, spacing=0)


async def _delete(app: App, game_id: str) -> None:
    await game_actions.delete(app, game_id)
    app.go(HOME)
