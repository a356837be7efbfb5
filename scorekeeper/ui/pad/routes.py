"""The pad's addresses."""

from scorekeeper.ui.navigation import GAME, HAND, Routes
from scorekeeper.ui.pad.screen import PadScreen

ROUTES: Routes = {f"{GAME}/pad": PadScreen, f"{GAME}/(correct|insert)/{HAND}": PadScreen}
