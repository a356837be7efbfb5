from io import BytesIO

import pytest
from pypdf import PdfReader

from scorekeeper.games.favourites import HouseRules
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.ui.host import Device
from scorekeeper.ui.rules.next_game import SETTING, NextGame
from scorekeeper.ui.transfer import preview
from tests.hosts.server.client import controls
from tests.sheets.games import long_game

pytestmark = pytest.mark.anyio


@pytest.fixture
def delivered(monkeypatch):
    """The name and the text of each PDF handed to the user."""
    files = {}

    async def deliver(self, name, content, media_type):
        files[name] = " ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages)
        return True

    monkeypatch.setattr(Device, "deliver", deliver)
    monkeypatch.setattr(preview, "DELAY", 0)
    return files


async def previewed(user, text):
    def pictures():
        return [str(one.get("src")) for one in controls(user.client.page) if one["_c"] == "Image"]

    while not any(f">{text}</text>" in svg for svg in pictures()):
        await user.client.read()


async def test_a_games_sheet_is_previewed_and_downloaded(user, delivered):
    await user.go("/game/example/print")
    await previewed(user, "2,825 points")
    await user.tap("Download the PDF")
    await user.sees("Your file is ready")
    ((name, text),) = delivered.items()
    assert (name.endswith("-lea-hugo-camille-thomas.pdf"), "2,825" in text) == (True, True)


async def test_the_screen_leads_with_the_pdf_and_send(user, delivered):
    await user.go("/game/example/print")
    folded = {"Blank sheets", "PDF form, to carry on in", "Copy the message", "Game file (JSON)"}
    folded |= {"Spreadsheet (Excel)", "Spreadsheet (CSV)"}
    assert {"Download the PDF", "Send"} <= user.buttons().keys()
    assert not folded & user.buttons().keys()
    await user.tap("Blank sheets and other files")
    assert folded <= user.buttons().keys()


async def test_blank_sheets_follow_the_box_chosen_since_last_time(user, store, delivered):
    await user.go("/print")
    await previewed(user, "Classic · First to 5,000 points")
    await user.go("/history")
    store.put_setting(SETTING, NextGame(rules="dujardin-race").model_dump_json())
    await user.go("/print")
    assert any(name.startswith("Current French edition") for name in user.buttons())


async def test_a_blank_sheet_starts_from_the_games_players(user, store, delivered):
    store.put_house_rules(HouseRules(name="Papi’s", rules=CLASSIC.changed(trip=450), race=1250))
    await user.go("/game/example/print")
    await user.tap("Blank sheets and other files", "Blank sheets", "Players or teams 3", "Paper A5")
    await user.type("Name 3", "Mamie")
    await user.type("Title, such as “Christmas at Granny’s”", "Easter")
    await user.tap("Classic…", "Papi’s")
    await previewed(user, "Papi’s · Race to 1,250 km · First to 5,000 points")
    await user.tap("Download the PDF")
    await user.sees("Your file is ready")
    text = delivered["mille-bornes-blank-sheet-a5-papi-s-easter.pdf"]
    assert all(word in text for word in ("Léa & Hugo", "Mamie", "Easter", "450"))


async def test_a_sheet_that_cannot_be_made_says_why_in_its_preview(user, delivered):
    await user.go("/print")
    await user.type("Name 1", "a" * 300)
    await user.sees("of up to 249 characters")
    await user.type("Name 1", "Ana")
    await previewed(user, "Ana")


async def test_a_font_is_given_to_the_page_only_once_a_name_needs_it(user, delivered):
    await user.go("/print")
    await user.type("Name 1", "Zoë Дмитрий")
    assert not user.client.page.get("fonts")
    await user.type("Name 1", "Zoë 🦄")
    assert user.client.page["fonts"] == {"Scorekeeper Emoji": "fonts/emoji.ttf"}
    assert not user.fields()["Name 1"].get("helper")


async def test_a_character_with_no_font_is_pointed_out_as_it_is_typed(user, delivered):
    await user.go("/print")
    await user.type("Name 1", "ᏣᎳ")
    assert "no font for 2 of these characters" in user.fields()["Name 1"]["helper"]


async def test_a_total_stays_to_the_right_of_a_hebrew_name(user, store, delivered):
    store.add(long_game(1, ["שרה", "Ana"], id="hebrew"))
    await user.go("/game/hebrew/print")
    assert user.shows("שרה\N{LEFT-TO-RIGHT MARK}: ")
