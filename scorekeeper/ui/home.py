"""`/`: the game under way, or else a new one."""

from scorekeeper.games.cars import Car
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui.navigation import Routes
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App


class Home(Screen):
    """Stands for the screen that it shows."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.game_id = app.seat.home_game()
        self.screen = self._open(self.game_id)

    def follow(self) -> Notice | None:
        game_id = self.game_id if self._keeps_its_game() else self.app.seat.home_game()
        if game_id != self.game_id:
            self.screen = self._open(game_id)
            self.game_id = game_id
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

    def _open(self, game_id: str | None) -> Screen:
        """Imports only the screen that it shows, for a quicker start."""
        if game_id:
            from scorekeeper.ui.board.screen import Board

            return Board(self.app, game_id)
        if self.app.seat.is_host:
            from scorekeeper.ui.setup.new_game import NewGame

            return NewGame(self.app)
        why = Phrase("The game will appear here as soon as the host starts it.")
        if self.app.seat.shared_game_deleted:
            why = Phrase("The host has deleted this game.")
        raise Failure("nothing_shared", why)


ROUTES: Routes = {"/": Home}
