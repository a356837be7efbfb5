"""Workbooks in and out, and the limits of every reader of other people's files."""

import io
import re
import shutil
import subprocess
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from scorekeeper.files.workbook import games_workbook
from scorekeeper.games.failure import Failure
from scorekeeper.locale import translator
from scorekeeper.store import Store
from tests.files.reading import IMPORTS, found, games, refusal
from tests.files.too_large import TOO_LARGE, repacked
from tests.samples import example_game

SAVED = IMPORTS / "libreoffice"
LOG = [
    "2025-01-04 Mamie/Inès = 5275 3950",
    "2025-01-18 Mamie/Inès/Oscar = 4100 2200 5025",
]
HANDS = "2024-12-25 Léa & Hugo/Zoé & Max: 2200 750, 625 1800"


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_what_libreoffice_saved_reads_alike(kind):
    """A log, a sheet of hands with formulas, a sheet of notes, a summary and a hidden sheet."""
    read = found((SAVED / f"family.{kind}").read_bytes())
    assert games((SAVED / f"family.{kind}").read_bytes()) == [*LOG, HANDS]
    assert read.contents.remarks == (
        "Left out: 2 rows that are not scores (the first is sheet “Victoires”, row 2), "
        "1 column (Lieu).",
    )
    french = found((SAVED / "family.csv").read_bytes()).games
    assert read.games[:2] == french


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_cell_in_error_is_not_an_absence(kind):
    assert refusal((SAVED / f"error.{kind}").read_bytes()).startswith(
        "In sheet “Scores”, row 3, column C: Hugo has “#DIV/0!”"
    )


def workbook(*rows):
    content = io.BytesIO()
    with Workbook(content) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return content.getvalue()


def test_a_formula_is_never_run():
    """XlsxWriter stores 0 as every formula's value; other programs store none."""
    content = workbook(["Léa", "Hugo"], ["=1900+300", 750], [100, "=SUM(B2:B2)"])
    assert "row 2, column A: Léa has “=1900+300”, a formula that was saved" in refusal(content)
    bare = repacked(content, "xl/worksheets/sheet1.xml", b"</f><v>0</v>", b"</f><v/>")
    assert "Hugo has “=SUM(B2:B2)”" in refusal(bare)
    assert games(repacked(bare, "xl/worksheets/sheet1.xml", b"SUM(B2:B2)", b"25"))[0].endswith(
        "2200 750, 100 25"
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_past_a_limit_is_refused(name):
    make, words = TOO_LARGE[name]
    assert words in refusal(make())


@given(st.sampled_from(["xlsx", "xls", "ods"]), st.floats(0, 1), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_gives_games_or_a_clear_refusal(kind, where, junk):
    content = bytearray((SAVED / f"error.{kind}").read_bytes())
    at = int(where * len(content))
    content[at : at + len(junk)] = junk
    with suppress(Failure):
        assert found(bytes(content)).games


def test_another_zip_file_is_told_from_a_workbook():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        packed.writestr("word/document.xml", "<a/>")
    assert "not an XLSX, XLS or ODS workbook" in refusal(content.getvalue())


# Our own workbook

GAMES = [
    example_game(id="007", started_at="2026-07-14", ended=True, title="=1+1"),
    example_game(
        id="past",
        started_at="2019-12-25",
        sides=[{"players": ["@Mamie"]}, {"players": ["1/2"]}],
        hands=[],
        result=[5025, None],
        ended=True,
    ),
]


@pytest.fixture
def ours(tmp_path):
    with Store(tmp_path / "data") as store:
        for game in GAMES:
            store.add(game)
        return games_workbook(GAMES, store.league_table(), translator("en"))


def sheets_of(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def check_values(sheets):
    assert list(sheets) == ["Games", "Hands", "League table"]
    assert [row[:8] for row in sheets["Games"][1:]] == [
        [date(2019, 12, 25), "", "@Mamie", "@Mamie", 5025, "1/2", "", ""],
        [date(2026, 7, 14), "=1+1", "Léa & Hugo", "Léa & Hugo", 2825, "Camille & Thomas", 2550, 2],
    ]
    assert sheets["Games"][2][-1] == "007"
    assert sheets["Hands"][0][2:8] == [
        *("Hand", "Players", "Hand total", "Running total", "Distance", "Safeties")
    ]
    assert [row[2:8] for row in sheets["Hands"][3:5]] == [
        [1, "Léa & Hugo", 2200, 2200, 1000, 200],
        [1, "Camille & Thomas", 750, 750, 650, 100],
    ]
    assert [1, "Léa", 1, 1, 1] in [row[:5] for row in sheets["League table"]]


def test_our_workbook_has_real_dates_and_numbers_and_names_as_text(ours):
    check_values(sheets_of(ours))
    parts = zipfile.ZipFile(io.BytesIO(ours))
    for number in (1, 2, 3):
        xml = parts.read(f"xl/worksheets/sheet{number}.xml").decode()
        assert 'state="frozen"' in xml
        assert "<f>" not in xml
    widths = re.findall(r' width="([\d.]+)', parts.read("xl/worksheets/sheet1.xml").decode())
    assert max(map(float, widths)) > len("Camille & Thomas")


@pytest.mark.slow
def test_libreoffice_opens_our_workbook_with_the_same_values(ours, tmp_path):
    (tmp_path / "ours.xlsx").write_bytes(ours)
    program = shutil.which("soffice")
    assert program, "this test needs LibreOffice Calc"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", "ods", "ours.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    check_values(sheets_of((tmp_path / "ours.ods").read_bytes()))
    assert games((tmp_path / "ours.ods").read_bytes()) == games(ours)
