"""Favourites and named house rules."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from scorekeeper.games.game import AnyRules, Name, Side
from scorekeeper.scoring.facts import RACES, Race
from scorekeeper.scoring.presets import has_house_values
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES, Model


class Favourite(Model):
    """The sides, rules and race of a game to start again. Equal favourites are one."""

    sides: Annotated[tuple[Side, ...], Field(min_length=MIN_SIDES, max_length=MAX_SIDES)]
    rules: AnyRules
    race: Race

    @property
    def format(self) -> int:
        """The lowest file format that holds it."""
        if any(side.start for side in self.sides):
            return 3
        return self.rules.format if self.race in RACES else 2


class HouseRules(Model):
    """Rules kept under a name, offered beside the presets."""

    name: Name
    rules: AnyRules
    # None: the default for the table. It is then not written, as in format 1.
    race: Race | None = Field(default=None, exclude_if=lambda race: race is None)

    @property
    def format(self) -> int:
        """The lowest file format that holds them."""
        return self.rules.format if self.race is None else 2


def saved_as(rules: Rules, race: int | None, saved: Sequence[HouseRules]) -> HouseRules | None:
    """The saved house rules that a game is played by, if any.

    The closest match wins. Another target or race still matches a set with values of its own.
    """
    matches = [house for house in saved if house.rules == rules and house.race == race]
    matches += [house for house in saved if house.rules == rules and house.race is None]
    if saved and has_house_values(rules):
        matches += [house for house in saved if house.rules.scores_like(rules)]
    return next(iter(matches), None)
