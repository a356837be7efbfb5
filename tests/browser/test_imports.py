"""Scores coming in and a game travelling, in Chromium."""

import io
import re

import zxingcpp
from PIL import Image

from tests.browser.player import THEM, US, Player
from tests.browser.serving import Served
from tests.files.reading import IMPORTS, found
from tests.samples import DATA

BY_PLAYER = (
    "Jour\tPilote\tPunti\n2025-01-04\tMamie\t5275\n2025-01-04\tInès\t3950\n"
    "2025-02-01\tMamie\t5100\n2025-02-01\tOscar\t4025\n"
)


def test_a_row_for_each_player_is_pasted_given_roles_and_fills_the_league_table(browser, tmp_path):
    phone = {"width": 390, "height": 664}
    with Served(tmp_path / "data") as app, Player.on(browser, phone).open(app.url) as player:
        player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        player.go("/import")
        player.page.evaluate("text => navigator.clipboard.writeText(text)", BY_PLAYER)
        player.type("Paste here", "")
        player.page.keyboard.press("Control+V")
        player.tap("Read what I pasted")
        player.sees(re.compile("names seem to be in the cells"))
        player.tap("Pilote: Names", "Not used")
        player.sees(re.compile("It takes two columns of players"))
        player.tap("Pilote: Not used", "Names")
        player.sees("2 new games")
        player.press(player.aim("Add 2 games"), times=2)
        player.sees("2 games added.", re.compile("Mamie.*2 wins"), re.compile("Oscar.*0 wins"))


def scanned(player):
    """The link in the QR code on the screen, as a camera would read it."""
    player.tap("Menu", "Continue on another phone")
    player.sees("QR code of the game")
    for _ in range(40):  # Flutter paints a picture some frames after it names it
        if codes := zxingcpp.read_barcodes(Image.open(io.BytesIO(player.page.screenshot()))):
            return codes[0].text
        player.pause()
    raise AssertionError("no QR code on the screen")


def choose(player, path):
    player.go("/import")
    player.upload("Choose a file", path)


def test_offline_a_game_travels_by_link_and_by_pdf_and_workbooks_go_both_ways(
    browser, host, tmp_path
):
    with Player.on(browser).open(host.site) as first, Player.on(browser) as second:
        choose(first, DATA / "example.json")
        first.tap("Carry on with this game")
        second.open(link := scanned(first))
        assert link.startswith(f"{host.site}#g=")
        for player in (first, second):
            player.waits_for("performance.getEntriesByName('kept').length")
        host.stop()
        assert not any("g=" in path for path, _ in host.sent)

        second.sees("1 new game")
        second.tap("Carry on with this game")
        second.sees_totals({US: "2,825", THEM: "2,550"})
        second.tap("Menu", "End the game now")
        second.sees(re.compile("Léa and Hugo win"))
        first.page.goto(scanned(second))
        first.sees("1 game to update")
        first.tap("Import")
        first.sees("1 game brought up to date.")

        first.tap("Menu", "Score sheet")
        (tmp_path / "game.pdf").write_bytes(first.download("Download the PDF"))
        choose(second, tmp_path / "game.pdf")
        second.sees("1 game is already here")
        for kind, words in (
            ("xlsx", "3 new games"),
            ("xls", re.compile(r"family\.xls ")),
            ("ods", re.compile("family.ods")),
        ):
            choose(first, IMPORTS / "libreoffice" / f"family.{kind}")
            first.sees(words)
        first.tap("Add 3 games")
        first.sees("3 games added.")
        first.go("/settings")
        assert len(found(first.download(re.compile(r"^Spreadsheet \(Excel\)"))).games) == 4
