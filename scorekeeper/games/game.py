"""A game: its sides, its rules and a list of facts. Everything else is derived."""

import os
import unicodedata
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from scorekeeper.games.dates import Moment, now
from scorekeeper.scoring.facts import RACES, Hand, Race
from scorekeeper.scoring.presets import CLASSIC, completed_rules
from scorekeeper.scoring.problems import Problem, hand_problems, hand_warnings
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import (
    AS_WHOLE,
    LONGEST_TO_TIDY,
    MAX_HANDS,
    MAX_SIDES,
    MIN_SIDES,
    Model,
    Points,
)

FORMAT = 3  # the newest file format
FIRST_YEAR_OF_FORMAT_2 = 1971
MAX_NAME = 60
MAX_TITLE = 100
MAX_PLAYERS = 4


def _tidy_name(value: object) -> object:
    if not isinstance(value, str) or len(value) > LONGEST_TO_TIDY:
        return value
    name = unicodedata.normalize("NFC", value).strip()
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise PydanticCustomError("control_character", "A name is one line of plain text")
    return name


def one_line(text: str) -> str:
    """Typed or pasted text made fit for a name or a title: single spaces, no control character."""
    plain = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return unicodedata.normalize("NFC", " ".join("".join(plain).split()))


def new_id() -> str:
    return os.urandom(12).hex()


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_tidy_name)]
Title = Annotated[str, Field(max_length=MAX_TITLE), BeforeValidator(_tidy_name)]
Index = Annotated[int, Field(ge=0, le=MAX_HANDS), AS_WHOLE]
_Winners = Annotated[tuple[Index, ...], AfterValidator(lambda sides: tuple(sorted(set(sides))))]
AnyRules = Annotated[Rules, BeforeValidator(completed_rules)]


class Side(Model):
    """A player alone, or a team."""

    players: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_PLAYERS)]
    team: bool = False  # a team that goes by one name
    left: bool = False  # absent from the hands to come
    # A head start, in points or races. At 0 it is not written, so older games keep their text.
    start: Points = Field(default=0, exclude_if=lambda start: start == 0)

    @property
    def is_team(self) -> bool:
        return self.team or len(self.players) > 1

    @property
    def name(self) -> str:
        return " & ".join(self.players)


class Dealer(Model):
    """A player, by the index of their side and their index within it."""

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
        """The hand without its `was`."""
        return Hand(**{name: value for name, value in self.__dict__.items() if name != "was"})

    def fits_format_1(self) -> bool:
        """True if it has every distance, and its `was` is possible in a race to 700 or 1000."""
        if any(side.km is None and not side.absent for side in self.sides or ()):
            return False
        was = self.was
        return not (was and all(hand_problems(was, self.size, CLASSIC, race) for race in RACES))


class Game(Model):
    """A game. It may hold impossible hands, so that `problems` can report them all at once."""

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
    title: Title = ""
    # A past game, in place of hands: each side's final total, or None where it is forgotten.
    result: tuple[Points | None, ...] | None = None
    winners: _Winners | None = None  # as stated with a result. Ask `standings` who won.

    @model_validator(mode="before")
    @classmethod
    def _with_derived_fields(cls, fields: object) -> object:
        """A file's `format` follows from its content, and a game with a result has ended."""
        if not isinstance(fields, dict):
            return fields
        given = {name: value for name, value in fields.items() if name != "format"}
        return given if given.get("result") is None else {"ended": True, **given}

    @model_validator(mode="after")
    def _result_stands_alone(self) -> Self:
        if self.result is None:
            if self.winners is not None:
                raise PydanticCustomError("winners_without_result", "Winners need a result")
        elif self.hands:
            raise PydanticCustomError("result_and_hands", "A game has hands or a result, not both")
        elif self.has_head_starts:
            raise PydanticCustomError("result_and_start", "A game with a result has no head start")
        elif not self.ended:
            raise PydanticCustomError("result_not_ended", "A game with a result has ended")
        elif any(side >= len(self.sides) for side in self.winners or ()):
            raise PydanticCustomError("unknown_winner", "A winner is one of the sides")
        return self

    @property
    def format(self) -> int:
        """The lowest file format that holds this game."""
        if self.has_head_starts or self.started_at.year < FIRST_YEAR_OF_FORMAT_2:
            return 3
        old = (
            self.rules.format == 1
            and self.race in RACES
            and not self.title
            and self.result is None
            and all(hand.fits_format_1() for hand in self.hands)
        )
        return 1 if old else 2

    @property
    def has_head_starts(self) -> bool:
        return any(side.start for side in self.sides)

    @property
    def is_dated(self) -> bool:
        """False if no date was given, so that `started_at` is only when it was made or read."""
        return "started_at" in self.model_fields_set

    def problems(self) -> list[Problem]:
        """Every reason why the game cannot be scored. Empty if it can."""
        seated = MIN_SIDES <= len(self.sides) <= MAX_SIDES
        matched = self.result is None or len(self.result) == len(self.sides)
        problems = [] if seated and matched else [Problem("side_count")]
        for index, hand in enumerate(self.hands):
            count = len(self.sides) if seated else hand.size
            found = hand_problems(hand, count, self.rules, self.race)
            problems += [problem._replace(hand=index) for problem in found]
        return problems

    def warnings(self) -> list[Problem]:
        """What is odd in the game's hands, but allowed."""
        return [
            warning._replace(hand=index)
            for index, hand in enumerate(self.hands)
            for warning in hand_warnings(hand)
        ]
