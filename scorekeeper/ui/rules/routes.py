"""The addresses of the rules."""

from functools import partial

from scorekeeper.ui.navigation import GAME, Routes
from scorekeeper.ui.rules.change import ChangeRules
from scorekeeper.ui.rules.guide import Guide

# The finder has no entry: it is opened by the form that it fills, and a reload goes home.
ROUTES: Routes = {
    "/how-to-play": partial(Guide, "how-to-play"),
    "/rules": partial(Guide, "points"),
    f"{GAME}/how-to-play": partial(Guide, "how-to-play"),
    f"{GAME}/referee": partial(Guide, "referee"),
    f"{GAME}/rules": partial(Guide, "points"),
    f"{GAME}/change-rules": ChangeRules,
}
