"""Says which font draws a character, on screen and on paper, without opening any font.

`characters.txt` lists what each font draws. `python -m tests.tools.fonts` writes it.
"""

import unicodedata
from bisect import bisect_right
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.bundled import package_folder

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


class Font(NamedTuple):
    """A font file in an installed package."""

    name: str
    package: str
    file: str

    @property
    def family(self) -> str:
        """Its name in a screen's text styles."""
        return f"Scorekeeper {self.name}"

    @property
    def web_name(self) -> str:
        """The file's name on a site."""
        return f"{self.name.lower()}.{self.file.rpartition('.')[2]}"

    @property
    def is_installed(self) -> bool:
        """False on a phone, or if the package has moved the file."""
        return find_spec(self.package) is not None and self.path().is_file()

    def path(self) -> "Traversable":
        """Only for a font that `is_installed`."""
        return package_folder(self.package) / self.file


_SCRIPTS = (
    "Arabic Hebrew Armenian Georgian Ethiopic Devanagari Bengali Gurmukhi Gujarati Oriya Tamil "
    "Telugu Kannada Malayalam Sinhala Thai Lao Khmer Myanmar"
)

ROBOTO = Font("Roboto", "font_roboto", "files/Roboto-Regular.ttf")
#: The fonts for what Roboto lacks. A character goes to the first that has it.
EXTRA_FONTS = (
    Font("Emoji", "manimgx_fonts", "NotoEmoji[wght].ttf"),
    Font("Latin", "manimgx_fonts", "NotoSans[wght].ttf"),
    *(Font(name, "manimgx_fonts", f"NotoSans{name}[wght].ttf") for name in _SCRIPTS.split()),
    Font("Symbols", "manimgx_fonts", "NotoSansSymbols[wght].ttf"),
    Font("CJK", "noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"),
)

_JOINER = "\N{ZERO WIDTH JOINER}"


def font_for(character: str) -> Font | None:
    """None if no font has it. A space or an invisible character counts as Roboto's."""
    if is_invisible(character) or character.isspace():
        return ROBOTO
    starts, ranges = _table()
    last, font = ranges[bisect_right(starts, ord(character)) - 1]
    if starts[0] <= ord(character) <= last:
        return font
    return None


def fonts_needed(text: str) -> list[Font]:
    """Those of `EXTRA_FONTS` that the text needs."""
    used = {font_for(character) for character in set(text)}
    return [font for font in EXTRA_FONTS if font in used]


def missing(text: str) -> list[str]:
    """The characters that no font has, each once."""
    return [character for character in dict.fromkeys(text) if font_for(character) is None]


def is_invisible(character: str) -> bool:
    """True for joiners, direction marks, tags and variation selectors."""
    code = ord(character)
    is_selector = 0xFE00 <= code <= 0xFE0F or 0xE0100 <= code <= 0xE01EF
    return is_selector or unicodedata.category(character) == "Cf"


def clusters(text: str) -> list[str]:
    """The text cut only where that splits no accent from its letter, and no emoji in two."""
    found: list[str] = []
    for character in text:
        if found and _continues(found[-1], character):
            found[-1] += character
        else:
            found.append(character)
    return found


def _continues(cluster: str, character: str) -> bool:
    if character.isascii():
        return False
    is_skin_tone = 0x1F3FB <= ord(character) <= 0x1F3FF
    ends_a_flag = len(cluster) == 1 and all(
        0x1F1E6 <= ord(half) <= 0x1F1FF for half in (cluster, character)
    )
    is_mark = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    return is_mark or is_skin_tone or ends_a_flag or cluster.endswith(_JOINER)


@cache
def _table() -> tuple[list[int], list[tuple[int, Font]]]:
    """The first code of each range, in order, and beside each its last code and its font."""
    fonts = {font.name: font for font in (ROBOTO, *EXTRA_FONTS)}
    ranges = []
    for line in (package_folder(__name__) / "characters.txt").read_text("ascii").splitlines():
        name, *spans = line.split()
        for span in spans:
            first, _, last = span.partition("-")
            ranges.append((int(first, 16), int(last or first, 16), fonts[name]))
    ranges.sort()
    return [first for first, _, _ in ranges], [(last, font) for _, last, font in ranges]
