import io

import pytest
from pypdf import PdfReader

from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.sheets.memo import memo_sheet


def only_page(printed):
    (page,) = PdfReader(io.BytesIO(printed.pdf)).pages
    return page


def text_of(printed):
    return " ".join(only_page(printed).extract_text().split())


@pytest.mark.parametrize("preset", PRESETS)
def test_the_longest_language_stays_above_the_foot_of_the_smallest_paper(preset):
    lines = []

    def note(text, matrix, text_matrix, *_):
        if text.strip():
            lines.append((text_matrix[5], text))

    page = only_page(memo_sheet(PRESETS[preset].rules, language="fr", paper="a5"))
    page.extract_text(visitor_text=note)
    heights = [abs(height) for height, _ in lines]
    foot = next(abs(height) for height, text in lines if "Page 1" in text)
    assert foot in (min(heights), max(heights))


def test_it_has_the_boxs_cards_rulings_and_points():
    text = text_of(memo_sheet(PRESETS["parker-brothers"].rules))
    for words in ("Parker Brothers", "700 miles", "Out of Gas", "is discarded", "Shut-Out", "500"):
        assert words in text
    assert " km" not in text


def test_it_is_for_this_table_and_its_house_rules():
    rules = CLASSIC.changed(trip=450, shut_out=0)
    text = text_of(memo_sheet(rules, players=4, teams=True, race=1000))
    assert "Partners sit opposite" in text
    assert "450" in text
    for words in ("take out", "xtension", "Shut-Out"):
        assert words not in text
