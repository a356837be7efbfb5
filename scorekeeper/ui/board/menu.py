"""Everything that is not scoring, in at most ten rows."""

import flet as ft

from scorekeeper.games.edits import favourite_of
from scorekeeper.ui import game_actions
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import HOME, game_route
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import ListRow
from scorekeeper.ui.widgets.display import display_card
from scorekeeper.ui.widgets.layout import card, scrolling


class Menu(Screen):
    """With no game, it has room for what is otherwise a screen further on."""

    def __init__(self, app: App, game_id: str | None = None) -> None:
        self.app = app
        self.game_id = game_id

    def draw(self) -> Frame:
        app = self.app
        cards = [self._app_card() if app.seat.is_host else display_card(app)]
        if self.game_id:
            cards.insert(0, self._game_card(self.game_id))
        body = scrolling(app.look, cards[:1], cards[1:])
        return Frame(app.t("Menu"), body, back=Call(app.back, self.game_id))

    def _game_card(self, game_id: str) -> ft.Control:
        app, t, game = self.app, self.app.t, self.app.seat.scored(game_id).game
        rows = []

        def add(title: str, path: str, icon: ft.IconData) -> None:
            rows.append(_link(app, title, game_route(game_id, path), icon))

        add(t("Score sheet"), "print", ft.Icons.PRINT)
        add(t("Rules"), "how-to-play", ft.Icons.MENU_BOOK)
        if app.seat.is_host:
            if app.sharing:
                add(t("Share with the table"), "share", ft.Icons.QR_CODE_2)
            elif app.device.site_address:
                add(t("Continue on another phone"), "pass", ft.Icons.QR_CODE_2)
            add(t("Players and dealer"), "players", ft.Icons.GROUP)
            if not game.ended:
                end = Call(game_actions.end_game, app, game_id)
                rows.append(_command(app, t("End the game now"), end, ft.Icons.SPORTS_SCORE))
            elif game.result is None:
                reopen = Call(game_actions.reopen_game, app, game_id)
                rows.append(_command(app, t("Reopen the game"), reopen, ft.Icons.SPORTS_SCORE))
            add(t("Edit or delete the game"), "more", ft.Icons.EDIT)
        return card(app.look, t("This game"), *rows, spacing=0)

    def _app_card(self) -> ft.Control:
        app, t = self.app, self.app.t
        places = [
            (t("New game"), "/new", ft.Icons.ADD),
            (t("History"), "/history", ft.Icons.HISTORY),
            (t("Record book"), "/statistics", ft.Icons.EMOJI_EVENTS),
        ]
        if not self.game_id:
            places += [
                (t("Players and their cars"), "/players", ft.Icons.DIRECTIONS_CAR),
                (t("Add a past game"), "/history/add", ft.Icons.POST_ADD),
                (t("Rules"), "/how-to-play", ft.Icons.MENU_BOOK),
                (t("Blank sheets"), "/print", ft.Icons.DESCRIPTION_OUTLINED),
                (t("Import scores"), "/import", ft.Icons.DOWNLOAD),
            ]
        places.append((t("Settings and backup"), "/settings", ft.Icons.SETTINGS))
        return card(app.look, "Scorekeeper", *(_link(app, *place) for place in places), spacing=0)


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


def _link(app: App, title: str, route: str, icon: ft.IconData) -> ft.Control:
    return ListRow(app.look, title, Call(app.go, route), icon)


def _command(app: App, title: str, action: Action, icon: ft.IconData) -> ft.Control:
    return ListRow(app.look, title, action, icon, at_once=True)
