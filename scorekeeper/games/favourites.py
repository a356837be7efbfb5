"""What a table keeps for next time."""

from typing import Annotated

from pydantic import Field

from scorekeeper.games.game import AnyRules, Name, Side
from scorekeeper.scoring.facts import Race
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES, Model


class Favourite(Model):
    """The sides, rules and race of a game to start again. Equal favourites are one."""

    sides: Annotated[tuple[Side, ...], Field(min_length=MIN_SIDES, max_length=MAX_SIDES)]
    rules: AnyRules
    race: Race


class HouseRules(Model):
    """Rules kept under a name, offered beside the presets."""

    name: Name
    rules: AnyRules
