"""JSON, parsed by the standard library once its size and depth are known to be safe."""

import json
import re
from array import array
from itertools import accumulate
from typing import Any

from scorekeeper.files.findings import excerpt
from scorekeeper.files.plain_text import cut_off
from scorekeeper.games.archive import MAX_GAMES_IN_ARCHIVE
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_PLAYERS
from scorekeeper.locale import Phrase
from scorekeeper.scoring.values import MAX_HANDS, MAX_SIDES

MAX_DEPTH = 32  # a stack overflow is fatal on Pyodide
# An export of 64 MB stays under these. 64 MB of "{}," would take gigabytes as objects.
MAX_BRACKETS = 4_000_000
MAX_COMMAS = 7_000_000
MAX_ITEMS = 150_000  # numbers or texts in one list
MAX_FIELDS = 20_000  # in one object

#: The value of a key that is given twice. No field accepts it, so validation finds its place.
REPEATED = object()

_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1, as signed bytes


def parse_json(text: str) -> Any:
    """The value of a JSON text, without its null fields. Raises Failure if it has none."""
    if not text or text.isspace():
        raise Failure("empty", Phrase("The file is empty."))
    _check_size(text)
    try:
        # Not strict: a tab or a line break typed inside a note is harmless.
        return json.loads(text, object_pairs_hook=_fields, parse_float=_decimal, strict=False)
    except json.JSONDecodeError as error:
        was_left_open = text.lstrip().startswith("{") and error.msg != "Extra data"
        if was_left_open and text.find("}", error.pos) < 0:
            raise cut_off(error.lineno) from None
        phrase = Phrase(
            "Line {line}, column {column}, at “{found}”: This is not valid JSON.",
            line=error.lineno,
            column=error.colno,
            found=excerpt(re.split("[\r\n]", text[error.pos : error.pos + 20])[0]),
        )
        raise Failure("syntax", phrase) from None
    except ValueError:  # Python reads no number of over 4,300 digits
        raise Failure("syntax", Phrase("This number is far too large.")) from None


def _check_size(text: str) -> None:
    punctuation = _punctuation_outside_strings(text)
    steps = punctuation.translate(_DEPTH_STEPS, b",")[: 2 * MAX_BRACKETS]
    if max(accumulate(array("b", steps)), default=0) > MAX_DEPTH:
        raise Failure("limit", Phrase("A file is nested at most {limit} deep.", limit=MAX_DEPTH))
    if (
        punctuation.count(b"[") + punctuation.count(b"{") > MAX_BRACKETS
        or punctuation.count(b",") > MAX_COMMAS
        or b"," * MAX_ITEMS in punctuation
    ):
        raise _too_much()


def _punctuation_outside_strings(text: str) -> bytes:
    unescaped = text.encode("ascii", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    punctuation = unescaped.translate(None, _NOT_PUNCTUATION).replace(b'""', b"")
    if punctuation.count(b'"') > MAX_COMMAS:
        raise _too_much()
    return re.sub(rb'"[^"]*"?', b"", punctuation)


def _too_much() -> Failure:
    phrase = Phrase(
        "This holds far more than a file can: at most {games} games, each of {hands} hands and "
        "{sides} sides of 1 to {players} players.",
        games=MAX_GAMES_IN_ARCHIVE,
        hands=MAX_HANDS,
        sides=MAX_SIDES,
        players=MAX_PLAYERS,
    )
    return Failure("limit", phrase)


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_FIELDS:
        raise _too_much()
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields[key] = REPEATED if key in fields else value
    if None in fields.values():
        return {key: value for key, value in fields.items() if value is not None}
    return fields


def _decimal(text: str) -> float | str:
    # 2.000 may be two thousand. Left as text, it is refused rather than read as 2.
    return text if _THOUSANDS.fullmatch(text) else float(text)
