"""The addresses for seating players and starting a game."""

from scorekeeper.ui.navigation import GAME, Routes
from scorekeeper.ui.setup.new_game import ChooseBox, NewGame
from scorekeeper.ui.setup.players import Players

ROUTES: Routes = {"/new": NewGame, "/new/rules": ChooseBox, f"{GAME}/players": Players}
