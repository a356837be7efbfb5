import io

import openpyxl
import pytest

from scorekeeper.files.export import export
from scorekeeper.files.findings import printable
from scorekeeper.files.spreadsheet import limits
from scorekeeper.games.archive import Archive
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.sheets import blank_sheet
from tests.files.reading import found, refusal
from tests.samples import example_game

ARCHIVE = Archive(games=[example_game()])
HEADINGS = {
    "en": "Game|Date|Rules|Race (km)|Hand|Side|Players|Played|Distance|Safeties|All four safeties|"
    "Coups Fourrés|Trip Completed|Delayed Action|Safe Trip|Extension|Shut-Out|Adjustment|"
    "Entered total|Race won|Hand total|Running total|Won the game|Note",
    "fr": "Partie|Date|Règles|Course (km)|Manche|Camp|Joueurs|A joué|Bornes|Bottes|"
    "Les quatre bottes|Coups fourrés|Manche gagnée|Couronnement|Sans 200|Allonge|Capot|Ajustement|"
    "Total saisi|Course gagnée|Total de la manche|Cumul|Partie gagnée|Note",
}
SHEETS = {"en": ["Games", "Hands", "League table"], "fr": ["Parties", "Manches", "Classement"]}


@pytest.mark.parametrize("language", HEADINGS)
def test_the_words_that_formulas_rely_on_never_change(language):
    first_line = export(ARCHIVE, ".csv", language).content.decode("utf-16").splitlines()[0]
    assert first_line.replace('"', "").replace("\t", "|") == HEADINGS[language]
    workbook = export(ARCHIVE, ".xlsx", language, league=[]).content
    assert openpyxl.load_workbook(io.BytesIO(workbook)).sheetnames == SHEETS[language]


@pytest.mark.parametrize(("suffix", "cells"), [(".csv", 5 * 24), (".xlsx", 2 * 11 + 5 * 25)])
def test_a_spreadsheet_warns_exactly_when_an_import_would_refuse_it(monkeypatch, suffix, cells):
    monkeypatch.setattr(limits, "MAX_CELLS", cells)
    content, warnings = export(ARCHIVE, suffix, "en")
    assert (warnings, len(found(content).games)) == ([], 1)
    monkeypatch.setattr(limits, "MAX_CELLS", cells - 1)
    content, (warning,) = export(ARCHIVE, suffix, "en")
    assert "too large to be imported again" in str(warning)
    assert "at most" in refusal(content)


def test_an_archive_or_a_form_that_cannot_be_read_back_says_so(monkeypatch):
    monkeypatch.setattr("scorekeeper.files.export.MAX_BYTES", 100)
    assert "too large to be imported again" in str(export(ARCHIVE, ".json", "en").warnings[0])
    monkeypatch.setattr("scorekeeper.sheets.document.MAX_FIELDS", 100)
    assert "too large to be imported again" in blank_sheet(CLASSIC, fillable=True).warnings[0]


def test_direction_marks_around_a_name_are_never_spelt_out():
    name = "\u202aLéa\u202c"
    archive = Archive(games=[example_game(sides=[{"players": [name]}, {"players": ["Hugo"]}])])
    assert printable(name) == "Léa"
    assert '\t"Léa"\t' in export(archive, ".csv", "en").content.decode("utf-16")
