"""The base model and the kinds of value that facts and rules are made of."""

import unicodedata
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import PydanticCustomError

from scorekeeper.text.numbers import read_plain_whole

MAX_POINTS = 1_000_000
MAX_HANDS = 1_000
MAX_NOTE = 500
MIN_SIDES = 2
MAX_SIDES = 6
# No tidying brings a longer text within its limit, so it is refused without that work.
LONGEST_TO_TIDY = 4 * MAX_NOTE

# Distances and counts are bounded by `problems`, which must still be able to print them.
_HUGE = 10**40


class Model(BaseModel):
    """Frozen, and strict about unknown fields: a misspelt one would silently cost points."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def changed(self, **changes: Any) -> Self:
        """A validated copy with some fields replaced."""
        return type(self)(**{**self.__dict__, **changes})


def _whole(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int:
        if abs(value) < _HUGE:
            return value
        raise PydanticCustomError("huge_number", "This number is far too large")
    if isinstance(value, str) and (number := read_plain_whole(value)) is not None:
        return number
    raise PydanticCustomError("whole_number", "Input should be a whole number")


def composed(value: object) -> object:
    """Text with its accents composed, so that equal words compare equal."""
    if isinstance(value, str) and len(value) <= LONGEST_TO_TIDY:
        return unicodedata.normalize("NFC", value)
    return value


def keyword(value: object) -> object:
    """A preset's or a switch's name, whatever its case and the spaces around it."""
    return value.strip().lower() if isinstance(value, str) else value


AS_WHOLE = BeforeValidator(_whole)
AS_KEYWORD = BeforeValidator(keyword)

Whole = Annotated[int, AS_WHOLE]
Points = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS), AS_WHOLE]
Note = Annotated[str, Field(max_length=MAX_NOTE), BeforeValidator(composed)]
