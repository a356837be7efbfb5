"""Turns bytes into text, however an editor or a spreadsheet saved them."""

from contextlib import suppress
from typing import NamedTuple

from scorekeeper.locale import Phrase

_UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = {"cp1252": "Windows-1252", "mac-roman": "Mac OS Roman", "cp850": "DOS 850"}
_BYTE_ORDER_MARK = "\ufeff"


class Decoded(NamedTuple):
    text: str
    warning: Phrase | None = None  # set for an old code page, which is always a guess


def decode(content: bytes) -> Decoded:
    """The text in UTF-8, UTF-16, UTF-32 or the nearest of three old code pages.

    Raises UnicodeDecodeError if it is not text, or is cut off within a character.
    """
    # UTF-8 needs no guess, and chardet takes 0.15 s to load. Zeros mean UTF-16 or UTF-32.
    if b"\0" not in content[:4]:
        with suppress(UnicodeDecodeError):
            return Decoded(content.decode().lstrip(_BYTE_ORDER_MARK))
    import chardet

    guess = chardet.detect(content, include_encodings=[*_UNICODE, *_CODE_PAGES], compat_names=False)
    encoding = guess["encoding"] or "ascii"
    text = content.decode(encoding).lstrip(_BYTE_ORDER_MARK)
    if encoding not in _CODE_PAGES:
        return Decoded(text)
    warning = Phrase(
        "This file is not UTF-8, and was read as {encoding}. Check its accents.",
        encoding=_CODE_PAGES[encoding],
    )
    return Decoded(text, warning)
