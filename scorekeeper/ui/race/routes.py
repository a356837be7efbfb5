"""The live race's address."""

from scorekeeper.ui.navigation import GAME, Routes
from scorekeeper.ui.race.screen import LiveRace

ROUTES: Routes = {f"{GAME}/live": LiveRace}
