"""A copy of the package gains a bonus, or a language, by just the edits that the manual lists."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from pypdf import PdfReader

from scorekeeper.games.wording.cards import FAMILIES, printed_name
from scorekeeper.scoring.presets import CLASSIC
from tests.samples import DATA
from tests.tools import catalogues

ROOT = Path(__file__).parents[2]
FROZEN = sorted(path.parent for path in DATA.glob("format-*/contents.json"))


class Trial:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "scorekeeper", folder / "scorekeeper")
        shutil.copytree(ROOT / "assets", folder / "assets")

    def insert(self, module, text, *, after):
        path = self.folder / "scorekeeper" / module
        source = path.read_text("utf-8")
        assert source.count(after) == 1
        path.write_text(source.replace(after, after + text), "utf-8")

    def python(self, *arguments):
        paths = os.pathsep.join([str(self.folder), str(ROOT)])
        environment = {**os.environ, "PYTHONPATH": paths, "PYTHONUTF8": "1", "LANGUAGE": "en"}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=self.folder, env=environment, encoding="utf-8")

    def run(self, *arguments):
        return self.python("-m", "scorekeeper", *arguments)

    def screens(self, language):
        """Every text of every screen, by the screen's name."""
        return json.loads(self.python("-m", "tests.trials.read_screens", language))

    def pdf_text(self, *arguments):
        self.run(*arguments, "-o", "trial.pdf")
        return "\n".join(page.extract_text() for page in PdfReader(self.folder / "trial.pdf").pages)


# A bonus


@pytest.fixture(scope="module")
def with_bonus(tmp_path_factory):
    trial = Trial(tmp_path_factory.mktemp("bonus"))
    trial.insert("scoring/rules.py", '    "halfway",\n', after='    "shut_out",\n')
    trial.insert("scoring/rules.py", "    halfway: Points = 0\n", after="    shut_out: Points\n")
    row = """\n    "halfway": BonusRow(
        Phrase("Halfway"), Phrase("For 500 or more"), lambda side: (side.facts.km or 0) >= 500
    ),"""
    trial.insert("scoring/bonuses.py", row, after="        _shut_outs,\n    ),")
    return trial


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.name)
def test_a_new_bonus_changes_no_old_game(with_bonus, frozen, tmp_path):
    data = shutil.copytree(frozen / "store", tmp_path / "data")
    archive = frozen / "archive.json"
    with_bonus.run("import", archive, "--data", data)
    with_bonus.run("export", "--data", data, "-o", tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == archive.read_bytes()


def test_a_typed_file_keeps_the_id_that_it_was_given(with_bonus, tmp_path):
    def imported_id(run, data):
        run("import", DATA / "example.json", "--data", data)
        run("export", "--data", data, "-o", data / "all.json")
        return json.loads((data / "all.json").read_bytes())["games"][0]["id"]

    before = imported_id(Trial(tmp_path / "unchanged").run, tmp_path / "before")
    assert imported_id(with_bonus.run, tmp_path / "after") == before


def test_a_new_bonus_is_scored_printed_and_kept(with_bonus, tmp_path):
    game = json.loads((DATA / "example.json").read_bytes()) | {"rules": {"halfway": 50}}
    (path := tmp_path / "game.json").write_text(json.dumps(game), "utf-8")
    assert json.loads(with_bonus.run("score", path, "--json"))["totals"] == [2925, 2650]
    assert "Halfway" in with_bonus.run("score", path)
    assert "Halfway" in with_bonus.pdf_text("sheet", path)
    with_bonus.run("import", path, "--data", tmp_path)
    with_bonus.run("export", "--data", tmp_path, "-o", tmp_path / "all.csv")
    assert "Halfway" in (tmp_path / "all.csv").read_text("utf-16")
    with_bonus.run("export", "--data", tmp_path, "-o", tmp_path / "all.json")
    assert json.loads((tmp_path / "all.json").read_bytes())["games"][0]["rules"]["halfway"] == 50


# A language: English in Cyrillic letters, so that any Latin word has escaped the catalogue.

LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
TRANSLITERATION = str.maketrans(LATIN + LATIN.upper(), CYRILLIC + CYRILLIC.upper())
TYPED_BY_USERS = """Mamie Zoë Hugo Léa Thomas Camille Ana Marie Antoinette de la Tour Auvergne et du
Val Grâce II Noël chez Hugues"""
THE_SAME_EVERYWHERE = "Scorekeeper Mille Bornes km miles English Français"


def transliterated(text):
    parts = re.split(r"(\{[^{}]*\}|%\(\w+\)[sr]|%s)", text)
    parts[::2] = [part.translate(TRANSLITERATION) for part in parts[::2]]
    return "".join(parts)


def latin_words(text):
    on_the_cards = " ".join(printed_name(CLASSIC, card) for family in FAMILIES for card in family)
    allowed = re.findall(r"\w+", f"{TYPED_BY_USERS} {THE_SAME_EVERYWHERE} {on_the_cards}")
    return set(re.findall("[A-Za-zÀ-ÿ]{2,}", text)).difference(allowed)


@pytest.fixture(scope="module")
def with_language(tmp_path_factory):
    trial = Trial(tmp_path_factory.mktemp("language"))
    record = '\n    "ru": Locale("Руский", "\'", "{year} {month} {day}", "yyyy-mm-dd"),'
    trial.insert("locale/languages.py", record, after="LANGUAGES: dict[Language, Locale] = {")
    catalogue = Catalog(locale="en")
    for text in catalogues.texts_in_code():
        if isinstance(text, tuple):
            catalogue.add(text, tuple(map(transliterated, text)))
        else:
            catalogue.add(text, transliterated(text))
    with (trial.folder / "scorekeeper/locale/ru.mo").open("wb") as file:
        write_mo(file, catalogue)
    return trial


def test_a_new_language_reaches_every_screen(with_language):
    screens = with_language.screens("ru")
    assert {name: words for name, text in screens.items() if (words := latin_words(text))} == {}
    assert "2'825" in screens["board"]


@pytest.mark.parametrize(
    "arguments",
    [["sheet"], ["sheet", DATA / "example.json"], ["sheet", "--memo"]],
    ids=["blank", "filled", "memo"],
)
def test_a_new_language_reaches_every_sheet(with_language, arguments):
    text = with_language.pdf_text(*arguments, "--lang", "ru")
    assert transliterated("Safeties") in text
    assert latin_words(text) == set()


@pytest.mark.parametrize("name", ["games.csv", "games.xlsx"])
def test_a_new_language_reaches_the_spreadsheets_which_are_read_back(with_language, tmp_path, name):
    with_language.run("import", DATA / "example.json", "--data", tmp_path)
    with_language.run("export", "--data", tmp_path, "-o", tmp_path / name, "--lang", "ru")
    if name.endswith(".csv"):
        text = (tmp_path / name).read_text("utf-16").splitlines()[0]
    else:
        sheets = openpyxl.load_workbook(tmp_path / name)
        text = " ".join([*sheets.sheetnames, *(cell.value for s in sheets for cell in s[1])])
    assert transliterated("Players") in text
    assert latin_words(text) == set()
    assert json.loads(with_language.run("score", tmp_path / name, "--json"))["totals"] == [
        2825,
        2550,
    ]
