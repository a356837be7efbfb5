"""A game: its sides, its rules and a list of facts. Everything else is derived."""

import os
import unicodedata
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_core import PydanticCustomError

from scorekeeper.scoring.facts import Hand, Race
from scorekeeper.scoring.presets import CLASSIC, spelt_out
from scorekeeper.scoring.problems import Problem, hand_problems, hand_warnings
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import (
    AS_WHOLE,
    LONGEST_TO_TIDY,
    MAX_HANDS,
    MAX_SIDES,
    MIN_SIDES,
    Model,
)

FORMAT: Literal[1] = 1
MAX_NAME = 60
MAX_PLAYERS = 4


def _tidy_name(value: object) -> object:
    if not isinstance(value, str) or len(value) > LONGEST_TO_TIDY:
        return value
    name = unicodedata.normalize("NFC", value).strip()
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise PydanticCustomError("control_character", "A name is one line of plain text")
    return name


def _in_utc(moment: datetime) -> datetime:
    if not 1971 <= moment.year <= 2999:
        raise PydanticCustomError("date_range", "A date is between 1971 and 2999")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return os.urandom(12).hex()


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_tidy_name)]
Moment = Annotated[datetime, AfterValidator(_in_utc)]
Index = Annotated[int, Field(ge=0, le=MAX_HANDS), AS_WHOLE]
AnyRules = Annotated[Rules, BeforeValidator(spelt_out)]


class Side(Model):
    players: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_PLAYERS)]
    team: bool = False  # a team that goes by one name
    left: bool = False  # absent from the hands to come

    @property
    def is_team(self) -> bool:
        return self.team or len(self.players) > 1

    @property
    def name(self) -> str:
        return " & ".join(self.players)


class Dealer(Model):
    side: Index = 0
    player: Index = 0


class PlayedHand(Hand):
    """A hand of a game. `was` is what it said before its last correction."""

    was: Hand | None = None

    @classmethod
    def of(cls, hand: Hand, was: Hand | None = None) -> "PlayedHand":
        return cls(**{**hand.__dict__, "was": was})

    @property
    def facts(self) -> Hand:
        return Hand(**{name: value for name, value in self.__dict__.items() if name != "was"})


class Game(Model):
    """It may hold impossible hands, so that `problems` can report them all at once."""

    format: Annotated[Literal[1], AS_WHOLE] = FORMAT
    id: str = Field(min_length=1, max_length=100, default_factory=new_id)
    started_at: Moment = Field(default_factory=now)
    changed_at: Moment = Field(default_factory=now)
    rules: AnyRules = CLASSIC
    race: Race
    sides: tuple[Side, ...]
    first_dealer: Dealer = Dealer()
    hands: Annotated[tuple[PlayedHand, ...], Field(max_length=MAX_HANDS)] = ()
    ended: bool = False
    # Marks of this game's earlier states, oldest first: how an import tells later from earlier.
    lineage: tuple[Annotated[str, Field(max_length=100)], ...] = ()

    def problems(self) -> list[Problem]:
        """All that keeps the game from being scored."""
        seated = MIN_SIDES <= len(self.sides) <= MAX_SIDES
        problems = [] if seated else [Problem("side_count")]
        for index, hand in enumerate(self.hands):
            found = hand_problems(hand, len(self.sides) if seated else hand.size, self.race)
            problems += [problem._replace(hand=index) for problem in found]
        return problems

    def warnings(self) -> list[Problem]:
        return [
            warning._replace(hand=index)
            for index, hand in enumerate(self.hands)
            for warning in hand_warnings(hand)
        ]
