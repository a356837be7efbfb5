"""Fits text into a width. ReportLab's own splitter lets a long word run over the edge."""

import re
from collections.abc import Iterator, Sequence

from scorekeeper.sheets.style import Type

# Where a line may break, best first: after a player, after a space, after any letter.
_BREAKS = (re.compile("(?<= & )"), re.compile("(?<= )"), re.compile("(?<=.)"))


def wrapped(text: str, style: Type, room: float, *, by_player: bool = False) -> list[str]:
    lines = [""]
    for piece in _pieces(text, style, room, _BREAKS if by_player else _BREAKS[1:]):
        if lines[-1] and style.width((lines[-1] + piece).rstrip(" ")) > room:
            lines.append("")
        lines[-1] += piece
    return [line.strip(" ") for line in lines]


def clipped(text: str, style: Type, room: float) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if style.width(text) <= room:
        return text
    room -= style.width("…")
    for count, letter in enumerate(text):
        room -= style.width(letter)
        if room < 0:
            return text[:count].rstrip() + "…"
    return text


def _pieces(
    text: str, style: Type, room: float, breaks: Sequence[re.Pattern[str]]
) -> Iterator[str]:
    if not breaks or style.width(text.rstrip(" ")) <= room:
        yield text
        return
    for part in breaks[0].split(text):
        yield from _pieces(part, style, room, breaks[1:])
