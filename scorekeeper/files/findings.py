"""Problems found in a file, and a file's text made safe to print."""

import re
from typing import NamedTuple

_LONGEST_QUOTE = 40
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LINE_BREAKS = re.compile("[\t\n\r\u2028\u2029]")
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")


class Finding(NamedTuple):
    """A problem or a warning. `hand` and `side` count from 0; the message counts from 1."""

    code: str
    hand: int | None
    side: int | None
    message: str


def printable(text: str) -> str:
    """The text on one line, with no direction mark, and its control characters as escapes."""
    if text.isprintable():
        return text
    text = _LINE_BREAKS.sub(" ", _DIRECTION_MARKS.sub("", text))
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def excerpt(text: str) -> str:
    """The start of something found in a file, fit to be quoted in a message."""
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}…"
    return printable(text)
