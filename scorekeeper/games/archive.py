"""The content of an export: games, favourites and house rules. A book holds the rest too."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import Game, Side
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import Model

BOOK_FORMAT = 3
MAX_GAMES = 20_000  # in a spreadsheet or another app's file: a game a day for over fifty years
MAX_GAMES_IN_ARCHIVE = 120_000  # more than an export of 64 MB can hold


def too_many_games(limit: int = MAX_GAMES) -> Failure:
    return Failure("limit", Phrase("A file holds at most {limit} games. Split it.", limit=limit))


class Entry(NamedTuple):
    """What a book says of each of its games, so that a known one need not be read."""

    id: str
    checksum: int
    turn: Annotated[int, Field(ge=0, lt=2**53)]  # orders the games that have one date


ChoiceKind = Literal["bin", "name", "car"]


class Choice(Model):
    """Something decided on one device about a game or a player. See `store.choices`."""

    kind: ChoiceKind
    subject: Annotated[str, Field(max_length=200)]
    token: Annotated[str, Field(max_length=100)]
    value: str | None = None  # None once a later choice has replaced it

    @model_validator(mode="after")
    def _gives_a_name(self) -> "Choice":
        if self.kind == "name" and self.value and not _is_name(self.value):
            raise PydanticCustomError("control_character", "A name is one line of plain text")
        return self


def _is_name(text: str) -> bool:
    try:
        return Side(players=(text,)).name == text
    except ValueError:
        return False


class Book(Model):
    """What an export leaves on the device."""

    index: tuple[Entry, ...] = ()  # for the archive's games, and then for those of the bin
    bin: tuple[Game, ...] = ()
    choices: tuple[Choice, ...] = ()


class Archive(Model):
    """Two games with one id are two versions of it: the first is the one that counts."""

    games: tuple[Game, ...] = ()
    favourites: tuple[Favourite, ...] = ()
    house_rules: tuple[HouseRules, ...] = ()
    book: Book | None = Field(default=None, exclude_if=lambda book: book is None)

    @property
    def format(self) -> int:
        """The lowest file format that holds all of it."""
        if self.book:
            return BOOK_FORMAT
        formats = [game.format for game in self.games]
        formats += [favourite.format for favourite in self.favourites]
        return max([1, *formats, *(house.format for house in self.house_rules)])
