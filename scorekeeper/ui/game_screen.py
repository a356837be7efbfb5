"""The base of the screens that are about one game."""

from scorekeeper.games.cars import Car
from scorekeeper.live.table import ScoredGame
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui.screen import Screen
from scorekeeper.ui.state import App


class GameScreen(Screen):
    def __init__(self, app: App, game_id: str) -> None:
        self.app = app
        self.game_id = game_id

    @property
    def scored(self) -> ScoredGame:
        """The game as it is now. Raises Failure if it is gone, or out of this seat's reach."""
        return self.app.seat.scored(self.game_id)

    def shown_rules(self) -> Rules | None:
        return self.scored.game.rules

    def shown_cars(self) -> tuple[Car, ...]:
        return self.scored.cars

    def back(self) -> None:
        self.app.back(self.game_id)


def hand_id_of(scored: ScoredGame, segment: str) -> str:
    """The hand that an address names. A number stands for the hand that has it now."""
    if segment.isdecimal() and int(segment) <= len(scored.hand_ids):
        return scored.hand_ids[int(segment) - 1]
    return segment
