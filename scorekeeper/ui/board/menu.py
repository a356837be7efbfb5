"""Everything that is not scoring, in at most ten rows."""

import flet as ft

from scorekeeper.games.edits import favourite_of
from scorekeeper.ui import game_actions
from scorekeeper.ui.board.ending import end_game, reopen_game
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import HOME, game_route
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import ListRow
from scorekeeper.ui.widgets.display import display_card
from scorekeeper.ui.widgets.layout import card, scrolling


class MainMenu(Screen):
    """The menu when no game is shown."""

    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self) -> Frame:
        app, t = self.app, self.app.t
        more = [
            _link(app, t("Players and their cars"), "/players", ft.Icons.DIRECTIONS_CAR),
            _link(app, t("Add a past game"), "/history/add", ft.Icons.POST_ADD),
            _link(app, t("Rules"), "/how-to-play", ft.Icons.MENU_BOOK),
            _link(app, t("Blank sheets"), "/print", ft.Icons.DESCRIPTION_OUTLINED),
            _link(app, t("Import scores"), "/import", ft.Icons.DOWNLOAD),
        ]
        return Frame(t("Menu"), scrolling(app.look, [_app_card(app, *more)]), back=app.back)


class GameMenu(GameScreen):
    def draw(self) -> Frame:
        app, t = self.app, self.app.t
        rows = [
            self._link(t("Score sheet"), "print", ft.Icons.PRINT),
            self._link(t("Rules"), "how-to-play", ft.Icons.MENU_BOOK),
        ]
        if app.seat.is_host:
            rows += self._host_rows()
        this_game = card(app.look, t("This game"), *rows, spacing=0)
        return Frame(t("Menu"), scrolling(app.look, [this_game], [_app_card(app)]), back=self.back)

    def _host_rows(self) -> list[ft.Control]:
        app, t, game = self.app, self.app.t, self.scored.game
        rows = []
        if app.sharing:
            rows.append(self._link(t("Share with the table"), "share", ft.Icons.QR_CODE_2))
        elif app.device.site_address:
            rows.append(self._link(t("Continue on another phone"), "pass", ft.Icons.QR_CODE_2))
        rows.append(self._link(t("Players and dealer"), "players", ft.Icons.GROUP))
        flag = ft.Icons.SPORTS_SCORE
        if not game.ended:
            rows.append(_command(app, t("End the game now"), Call(end_game, app, game.id), flag))
        elif game.result is None:
            rows.append(_command(app, t("Reopen the game"), Call(reopen_game, app, game.id), flag))
        return [*rows, self._link(t("Edit or delete the game"), "more", ft.Icons.EDIT)]

    def _link(self, title: str, name: str, icon: ft.IconData) -> ft.Control:
        return _link(self.app, title, game_route(self.game_id, name), icon)


class MoreMenu(GameScreen):
    """What is seldom done to a game."""

    def follow(self) -> None:
        self.app.seat.require_host()

    def draw(self) -> Frame:
        app, t, game = self.app, self.app.t, self.scored.game
        details = t("Date and title") if game.result is None else t("Result, date and title")
        keep = Call(game_actions.keep_favourite, app, favourite_of(game))
        rows = [
            _link(app, details, game_route(game.id, "details"), ft.Icons.EVENT),
            _link(app, t("Change the rules"), game_route(game.id, "change-rules"), ft.Icons.TUNE),
            _command(app, t("Keep as a favourite"), keep, ft.Icons.STAR_OUTLINE),
            _command(app, t("Delete the game"), self.delete, ft.Icons.DELETE_OUTLINE),
        ]
        body = scrolling(app.look, [card(app.look, None, *rows, spacing=0)])
        return Frame(t("This game"), body, back=self.back)

    async def delete(self) -> Notice:
        notice = await game_actions.delete(self.app, self.game_id)
        self.app.go(HOME)
        return notice


def _app_card(app: App, *more: ft.Control) -> ft.Control:
    """The rest of the app. All that a guest has of it is the display's settings."""
    if not app.seat.is_host:
        return display_card(app)
    t = app.t
    rows = [
        _link(app, t("New game"), "/new", ft.Icons.ADD),
        _link(app, t("History"), "/history", ft.Icons.HISTORY),
        _link(app, t("Record book"), "/statistics", ft.Icons.EMOJI_EVENTS),
        *more,
        _link(app, t("Settings and backup"), "/settings", ft.Icons.SETTINGS),
    ]
    return card(app.look, "Scorekeeper", *rows, spacing=0)


def _link(app: App, title: str, route: str, icon: ft.IconData) -> ft.Control:
    return ListRow(app.look, title, Call(app.go, route), icon)


def _command(app: App, title: str, action: Action, icon: ft.IconData) -> ft.Control:
    return ListRow(app.look, title, action, icon, at_once=True)
