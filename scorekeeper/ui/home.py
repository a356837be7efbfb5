"""`/`: the game under way, or else a new one."""

from scorekeeper.games.cars import Car
from scorekeeper.games.failure import Failure
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui.board.screen import Board
from scorekeeper.ui.navigation import Routes
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.frame import dead_end


class Home(Screen):
    """Stands for the screen that it shows."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.game_id = app.seat.home_game()
        self.screen = self._open()

    def follow(self) -> Notice | None:
        if not self._keeps_its_game() and self.game_id != self.app.seat.home_game():
            self.game_id = self.app.seat.home_game()
            self.screen = self._open()
        return self.screen.follow()

    def after_action(self, notice: Notice | None) -> Notice | None:
        return self.screen.after_action(notice)

    def draw(self) -> Frame:
        return self.screen.draw()

    def shown_rules(self) -> Rules | None:
        return self.screen.shown_rules()

    def shown_cars(self) -> tuple[Car, ...]:
        return self.screen.shown_cars()

    def _keeps_its_game(self) -> bool:
        """The host's page stays on its game when that game ends, to show who won."""
        if not (self.app.seat.is_host and self.game_id):
            return False
        try:
            self.app.seat.scored(self.game_id)
        except Failure:
            return False
        return True

    def _open(self) -> Screen:
        if self.game_id:
            return Board(self.app, self.game_id)
        if not self.app.seat.is_host:
            return _NothingShared(self.app)
        from scorekeeper.ui.setup.new_game import NewGame  # not needed while a game is under way

        return NewGame(self.app)


class _NothingShared(Screen):
    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self) -> Frame:
        t = self.app.t
        if self.app.seat.shared_game_deleted:
            return dead_end(self.app, t("The host has deleted this game."))
        return dead_end(self.app, t("The game will appear here as soon as the host starts it."))


ROUTES: Routes = {"/": Home}
