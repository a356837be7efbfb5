"""`/`: the game under way, or else a new one."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.games.failure import Failure
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.frame import dead_end


@dataclass
class _Shown:
    """The host's page stays on its game when that game ends, to show who won."""

    game_id: str | None = None


def home(app: App) -> ft.Control:
    shown = app.local(_Shown)
    if app.seat.is_host and shown.game_id:
        try:
            app.seat.scored(shown.game_id)
        except Failure:
            shown.game_id = None
    if not (app.seat.is_host and shown.game_id):
        shown.game_id = app.seat.home_game()
    if shown.game_id:
        from scorekeeper.ui.board.screen import board

        scored = app.seat.scored(shown.game_id)
        app.show_game(scored.game.rules, scored.cars)
        return board(app, shown.game_id)
    if app.seat.is_host:
        from scorekeeper.ui.setup.new_game import new_game

        return new_game(app)
    t = app.t
    return dead_end(app, t("The game will appear here as soon as the host starts it."))
