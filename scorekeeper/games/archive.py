"""Everything that a move to a new device carries."""

from typing import Literal

from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import FORMAT, Game
from scorekeeper.scoring.values import Model


class Archive(Model):
    """Two games with one id are two versions of it: the first is the one that counts."""

    format: Literal[1] = FORMAT
    games: tuple[Game, ...] = ()
    favourites: tuple[Favourite, ...] = ()
    house_rules: tuple[HouseRules, ...] = ()
