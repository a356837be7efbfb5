import subprocess
import sys

import pytest
import uharfbuzz

from scorekeeper import fonts
from scorekeeper.ui.look import RARE_CHARACTER
from tests.tools import catalogues


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("Zoë Дмитрий Nguyễn\u202f’", []),
        ("Léa ❤️ 👨‍👩‍👧 🇫🇷", ["Emoji"]),
        ("Ɛfua", ["Latin"]),
        ("שרה محمد", ["Arabic", "Hebrew"]),
        ("李 さくら 민준", ["CJK"]),
    ],
)
def test_a_name_needs_only_its_own_fonts(name, needed):
    assert ([font.name for font in fonts.fonts_needed(name)], fonts.missing(name)) == (needed, [])


def test_what_no_font_has_is_listed_once():
    assert fonts.missing("aᏣbᏣ\ue000\0\U0010ffff") == ["Ꮳ", "\ue000", "\0", "\U0010ffff"]


def test_the_table_promises_nothing_that_the_installed_fonts_lack():
    starts, ranges = fonts._table()
    for font in (fonts.ROBOTO, *fonts.EXTRA_FONTS):
        promised = {
            code
            for first, (last, owner) in zip(starts, ranges, strict=True)
            if owner == font
            for code in range(first, last + 1)
        }
        assert promised, font.name
        assert promised <= set(uharfbuzz.Face(font.path().read_bytes()).unicodes), font.name


def test_what_screens_take_for_ordinary_needs_no_font():
    letters = [chr(code) for code in range(0xA0, 0x3000) if not RARE_CHARACTER.match(chr(code))]
    assert [one for one in letters if fonts.font_for(one) is not fonts.ROBOTO] == []


@pytest.mark.parametrize("path", catalogues.CATALOGUES, ids=lambda path: path.name)
def test_our_own_texts_need_no_font(path):
    assert fonts.fonts_needed(str(catalogues.translations(path))) == []


def test_the_check_loads_no_font_and_no_library():
    program = (
        "import sys; from scorekeeper.fonts import missing; missing('李🦄');"
        "print([m for m in sys.modules if m.startswith(('manimgx', 'noto', 'uharf', 'font'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"[]"
