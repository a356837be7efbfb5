"""What the table hands to a screen."""

from typing import NamedTuple

from scorekeeper.games.cars import DEFAULT_CARS, Car
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings
from scorekeeper.store import Action, Steps


class ScoredGame(NamedTuple):
    """A game with all that is derived from it."""

    game: Game
    standings: Standings
    steps: Steps
    cars: tuple[Car, ...] = DEFAULT_CARS
    hand_ids: tuple[str, ...] = ()
    saved_rules: tuple[HouseRules, ...] = ()  # those that score like the game's, and may name them

    def __hash__(self) -> int:
        """Quick however long the game is."""
        return hash((self.game.id, len(self.game.hands)))


class Step(NamedTuple):
    """A change that was written, and the game that it left. Undo takes back this one only."""

    action: Action
    game: Game
